"""The directives, one file to a family."""
