"""MML in memory, and what it plays."""

import re
from pathlib import Path

from cart.assets.audio.editing.sheet import TUNE, Part, RollNote, Sheet
from cart.assets.audio.editing.source import MmlSource

C4, D4, E4, G4, C5 = 60, 62, 64, 67, 72
QUARTER, EIGHTH, BAR = 48, 24, 192


def source(text, **included):
    data = text if isinstance(text, bytes) else text.encode()
    return MmlSource(Path("tune.mml"), data, lambda path: (path, included[path.stem].encode()))


def sheet(text, **included):
    return Sheet(source(text, **included), TUNE)


def effect(text):
    file = source(text)
    return Sheet(file, Part("effect", next(iter(file.score.effects))))


def note(start, length, pitch):
    return RollNote(start, start + length, pitch)


def comments(sheet):
    return re.findall(r";.*", sheet.source.text)


def heard(sheet, track):
    """By the build's own account: each note's frames, sound, pitch and levels."""
    played = sheet.lanes[track].tracer.track

    def level(levels, frame):
        return [each.value for each in levels if each.frame <= frame][-1:] or [0]

    return [
        (
            n.frame,
            n.off,
            n.instrument,
            n.pitch,
            n.bend,
            n.glide,
            n.struck,
            level(played.volumes, n.frame),
            level(played.pans, n.frame),
        )
        for n in played.notes
    ]
