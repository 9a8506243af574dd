"""Putting a new build in the machine while keeping the place in the game."""
