"""The C core, and the Python that generates its tables."""
