"""The debugger's panels, one to a file."""
