"""The bytecode that the build writes and the library's sound driver plays.

koma.inc has each name with STREAM_ before it. The driver counts on the order of the commands.
"""

from enum import IntEnum


class Stream(IntEnum):
    """A byte below SET is a note to strike, and a wait follows it. A wait is 1 to 255 frames."""

    SET = 0x80  # plus the offset of a voice's register; then its value
    LOAD = 0x90  # a preset's address, a wait: copy registers `pitch` to `glide` from it, and strike
    RELEASE = 0x91  # a wait: key off
    WAIT = 0x92  # a wait
    JUMP = 0x93  # an address
    END_EFFECT = 0x94
    END_TUNE = 0x95
    # 65536ths of a frame to add up. A WAIT of 1 follows, for all tracks, once they make a frame.
    LAG = 0x96


class PresetFlag(IntEnum):
    """Bits of the byte after a preset's registers."""

    SUSTAINS = 0x01  # strike the note again when an effect gives way
    PAN_FOLLOWS = 0x80
