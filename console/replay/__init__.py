"""Replays: the inputs of a run, as text."""
