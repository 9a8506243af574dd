"""A tune or an effect as it is played: notes and levels, on frames."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from asm.diagnostics import Diagnostic
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.scanner import Place

DEFAULT_VOLUME = 12
MEDLEY_GAP_FRAMES = 30


@dataclass(slots=True)
class Note:
    frame: int
    instrument: Instrument
    pitch: int  # semitones, 8.8
    bend: int = 0
    glide: int = 0
    struck: bool = True  # or else it carries on from the note before
    off: int | None = None  # the frame of its key-off, unless the next note carries on


class Level(NamedTuple):
    frame: int
    value: float
    at_once: bool  # a step of a ramp; a plain change waits for the next note


@dataclass
class Track:
    name: str
    place: Place
    priority: int
    notes: list[Note] = field(default_factory=list)
    volumes: list[Level] = field(default_factory=lambda: [Level(0, DEFAULT_VOLUME, False)])
    pans: list[Level] = field(default_factory=list)
    frames: int = 0
    wholes: float = 0.0
    # What `stream` has written for it, by ending. An edit leaves most tracks as they were.
    written: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)


@dataclass
class Performance:
    tracks: list[Track]
    loop_frame: int | None
    frames: int
    warnings: list[Diagnostic]
    loop_error: float = 0  # the frames that rounding has taken from the loop, from -1 to 1


def medley(pieces: Iterable[Performance]) -> Performance:
    """One pass of each in turn, with a gap after it."""
    tracks: list[Track] = []
    start = 0
    for piece in pieces:
        tracks += [Track(part.name, part.place, 1) for part in piece.tracks[len(tracks) :]]
        for track, part in zip(tracks, piece.tracks, strict=False):
            track.notes += [
                replace(n, frame=start + n.frame, off=None if n.off is None else start + n.off)
                for n in part.notes
            ]
            for levels, more in ((track.volumes, part.volumes), (track.pans, part.pans)):
                levels += [
                    level._replace(frame=start + level.frame)
                    for level in more or [Level(0, 0, False)]
                    if level.frame < piece.frames
                ]
        tail = max(part.notes[-1].instrument.release for part in piece.tracks)
        start += piece.frames + tail + MEDLEY_GAP_FRAMES
    return Performance(tracks, None, start, [])
