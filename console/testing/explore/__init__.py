"""`koma explore`: a search of a game's states for faults, and for a way to make a condition true.

docs/explore.md describes the method.
"""
