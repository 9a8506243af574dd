"""Aseprite's formats: its own files, and the tags of the JSON that it exports.

`document` reads a file, and `render` composes its frames with `blend`. The format is
docs/ase-file-specs.md in Aseprite's source. The libraries that read it need Python 3.12, and
compose a pixel at a time.
"""
