"""From the output of a pass to a program, with every section placed."""
