"""The Python that generates the tables of the C core, and builds it."""
