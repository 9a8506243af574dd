"""Fitting a song's notes to the voices.

Each part is split into lines of one note at a time: its top notes, its lowest, and then the rest.
Every part's first line comes before any part's second. The first eight lines have a voice each, and
the notes of the others go wherever there is a gap. Voices that are left over take the notes that
the pedal holds.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise

from cart.assets.audio.midi.general import KIT
from cart.assets.audio.midi.song import QUARTER, MidiNote
from cart.hardware.sound import VOICE_COUNT

SIXTEENTH = QUARTER // 4


@dataclass
class Arrangement:
    voices: list[list[MidiNote]] = field(default_factory=list)  # the most important first
    dropped: Counter[str] = field(default_factory=Counter)  # notes, by part
    shortened: int = 0


def arrange(notes: list[MidiNote], end: int) -> Arrangement:
    """Afterwards each note has the end that it is played with."""
    parts = defaultdict(list)
    for note in notes:
        note.end = min(note.end, end)
        parts[note.part].append(note)
    ranked = sorted(
        ((depth, line) for part in parts.values() for depth, line in enumerate(_lines(part))),
        key=lambda pair: (pair[0], -_weight(pair[1])),
    )
    lines = [line for _, line in ranked]
    arrangement = Arrangement(lines[:VOICE_COUNT])
    for line in lines[VOICE_COUNT:]:
        # Its own part's voices are tried first, and then the least important.
        voices = sorted(arrangement.voices, key=lambda voice: voice[0].part == line[0].part)[::-1]
        for note in line:
            _fill_gap(arrangement, voices, note)
    arrangement.voices = _with_pedal(arrangement.voices)
    for voice in arrangement.voices:
        for note, limit in zip(voice, next_starts(voice, end), strict=True):
            note.end = min(note.rings_until, limit)
    return arrangement


def next_starts(voice: list[MidiNote], end: int) -> list[int]:
    return [*(note.start for note in voice[1:]), end]


def _with_pedal(lines: list[list[MidiNote]]) -> list[list[MidiNote]]:
    """A pedalled part's notes share its voices. Any left over go to the part that needs them most,
    and rank with its first line.
    """
    parts = [line[0].part for line in lines]
    pools = {part: [line for line in lines if line[0].part == part] for part in parts}
    pedalled = {part: _spread(pool, len(pool)) for part, pool in pools.items() if _cuts(pool)}
    pools |= pedalled
    cuts = {part: _cuts(pool) for part, pool in pedalled.items()}
    while len(parts) < VOICE_COUNT and any(cuts.values()):
        part = max(cuts, key=cuts.__getitem__)
        pools[part] = _spread(pools[part], len(pools[part]) + 1)
        cuts[part] = _cuts(pools[part])
        parts.insert(parts.index(part), part)
    return [voice for part in parts if (voice := pools[part].pop(0))]


def _spread(lines: list[list[MidiNote]], count: int) -> list[list[MidiNote]]:
    """Over some voices. A key that is struck again ends its own note, or else the oldest ends."""
    voices: list[list[MidiNote]] = [[] for _ in range(count)]
    for note in sorted(chain(*lines), key=lambda each: (each.start, -each.pitch)):
        let_go = [voice for voice in voices if not voice or _gives_way(voice[-1], note)] or voices
        same = (voice for voice in let_go if voice and voice[-1].pitch == note.pitch)
        free = (voice for voice in let_go if not (voice and _is_cut(voice[-1], note)))
        chosen = next(chain(same, free), None)
        (min(let_go, key=lambda voice: voice[-1].start) if chosen is None else chosen).append(note)
    return voices


def _cuts(voices: list[list[MidiNote]]) -> int:
    return sum(_is_cut(*pair) for voice in voices for pair in pairwise(voice))


def _is_cut(note: MidiNote, following: MidiNote) -> bool:
    """Whether the pedal holds it well into another key's note."""
    rings_on = note.rings_until - following.start > SIXTEENTH
    return rings_on and note.instrument != KIT and note.pitch != following.pitch


def _lines(part: list[MidiNote]) -> list[list[MidiNote]]:
    lines: list[list[MidiNote]] = []
    spare: list[MidiNote] = []  # with no hope of a voice, unless the other parts rest
    for note in _by_importance(part):
        line = next((line for line in lines if _gives_way(line[-1], note)), None)
        if line:
            line[-1].end = min(line[-1].end, note.start)
            line.append(note)
        elif len(lines) < VOICE_COUNT:
            lines.append([note])
        else:
            spare.append(note)
    return [*lines, spare] if spare else lines


def _by_importance(part: list[MidiNote]) -> Iterator[MidiNote]:
    """In order of time. Of two notes that are the same, only the louder is needed."""
    for _, together in groupby(part, lambda note: note.start):
        notes = {note.pitch: note for note in sorted(together, key=lambda note: note.level)}
        chord = [notes[pitch] for pitch in sorted(notes)]
        yield from chord if chord[0].instrument == KIT else [chord.pop(), *chord[:1], *chord[:0:-1]]


def _gives_way(last: MidiNote, note: MidiNote) -> bool:
    """Players let a key up a little after they strike the next."""
    overlap = last.end - note.start
    return overlap <= min(SIXTEENTH, (last.end - last.start) // 3)


def _weight(line: list[MidiNote]) -> float:
    return float(sum((note.level * min(note.end - note.start, QUARTER)) ** 0.5 for note in line))


def _fill_gap(arrangement: Arrangement, voices: list[list[MidiNote]], note: MidiNote) -> None:
    """In the first voice that has room for all of it, or else the one with most."""
    room, voice, at = 0, voices[0], 0
    for each in voices:
        place = bisect_right(each, note.start, key=lambda other: other.start)
        if place and not _gives_way(each[place - 1], note):
            continue
        until = min(each[place].start, note.end) if place < len(each) else note.end
        if until - note.start > room:
            room, voice, at = until - note.start, each, place
    if room < min(note.end - note.start, SIXTEENTH):
        arrangement.dropped[note.part] += 1
        return
    arrangement.shortened += note.start + room < note.end
    note.end = note.start + room
    voice.insert(at, note)
