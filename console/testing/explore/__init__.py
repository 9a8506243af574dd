"""`koma explore`: a search of a game's states for faults, and for a way to make a condition true.

`koma docs explore` describes the method.
"""
