"""From a project folder to a cart."""
