"""Pictures being edited: their pixels, the tools that paint them, and their frames."""
