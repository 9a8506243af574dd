"""A pass over the statements, with its symbols, values and output."""
