"""The record of a run, and going to any moment of it."""
