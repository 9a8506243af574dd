"""`koma edit`: workspaces for a project's assets, beside its running game."""
