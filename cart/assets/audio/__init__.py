"""Music, effects and samples.

MML goes through `scanner`, `score` (commands), `perform` (notes on frames) and `stream` (bytes for
the Z80 driver). `midi` turns a MIDI file into MML first. `editing` changes MML in place.
"""

MIDI_SUFFIXES = (".mid", ".midi", ".rmi", ".kar")
TUNE_SUFFIXES = (".mml", *MIDI_SUFFIXES)
