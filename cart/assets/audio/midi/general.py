"""General MIDI's programs and drums, as the nearest built-in instruments."""

from bisect import bisect_right

DRUM_CHANNEL = 9
KIT = "drums"

# Each serves from its program, counted from 0, up to the next.
_PROGRAMS = {
    0: "piano",
    6: "pluck",  # harpsichord, clavinet
    8: "bell",
    16: "organ",
    24: "pluck",  # guitars
    29: "saw",  # distorted guitars
    31: "pluck",
    32: "bass",
    40: "violin",
    45: "pluck",  # pizzicato, harp
    47: "low_tom",  # timpani
    48: "violin",
    49: "strings",
    52: "flute",  # voices
    55: "brass",
    64: "pulse",  # reeds
    72: "flute",
    80: "pulse",
    81: "saw",  # leads
    87: "bass",
    88: "strings",  # pads
    96: "bell",
    104: "pluck",
    108: "bell",
    109: "pulse",
    112: "bell",
    115: "high_tom",
    119: "rumble",  # sound effects
}
_FIRSTS = list(_PROGRAMS)
GAINS = {"pulse": 0.6, "saw": 0.8}  # these never fade, and would drown the rest

# The kit's notes, the most important first, with the keys that each plays. Any other is the hat.
DRUMS = {
    "d": (31, 37, 38, 39, 40),  # snare
    "c": (35, 36),  # kick
    "g": (41, 43, 45, 61, 64, 66, 79, 86, 87),  # low tom
    "a": (47, 48, 50, 56, 60, 62, 63, 65, 67, 68, 76, 77, 78),  # high tom
    "b": (49, 52, 55, 57),  # crash
    "f": (46, 58, 74, 81, 83, 84),  # open hat
    "e": (),
}


def instrument_of(program: int) -> str:
    return _PROGRAMS[_FIRSTS[bisect_right(_FIRSTS, program) - 1]]


def drum_of(key: int) -> int:
    """Its place in DRUMS."""
    return next((n for n, keys in enumerate(DRUMS.values()) if key in keys), len(DRUMS) - 1)
