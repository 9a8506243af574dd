"""Reading Tiled's maps, tile sets, templates and classes.

The reader is our own because pytiled-parser opens files by itself, outside the build's sandbox.
"""
