"""MIDI files, which become MML, so that one plays just as the text written out from it does.

`song` reads the notes, `arrange` fits them to the voices, and `notation` writes them.
"""
