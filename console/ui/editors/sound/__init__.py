"""The Sound workspace: a piano roll, effects and instruments."""
