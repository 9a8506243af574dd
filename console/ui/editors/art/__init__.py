"""The Art workspace."""
