"""Tunes and effects in a project: their files, and hearing them."""
