"""Questions about a machine and its past."""
