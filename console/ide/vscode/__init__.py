"""The VS Code extension, and the Python that writes its grammars and packs it."""
