"""Rebuilding only what changed: a file's result is kept, and copied while it still fits."""
