"""From the text of source files to statements."""
