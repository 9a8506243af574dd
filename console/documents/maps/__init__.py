"""Tiled maps and tile sets as the Map workspace changes them."""
