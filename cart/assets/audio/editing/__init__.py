"""Changing MML as an editor does, with no window.

The text is the only model. An `MmlSource` is a file, and a `Sheet` is one of its pieces as played,
with the place where each note is written. An edit replaces the few characters that it must, plays
the result to check it, and gives a new sheet. One that cannot be made raises `Failure`.
"""
