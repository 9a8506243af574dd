"""Maps and their tile sets."""
