"""Instruments: their settings as MML spells them, and the ones that are built in."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from asm.diagnostics import did_you_mean
from cart.assets.audio.scanner import NUMBER, Place, Scanner
from cart.hardware import NAMES

TABLE_SIZE = NAMES["WAVE_TABLE_SIZE"]
PLAIN_WAVES = ("pulse", "triangle", "saw", "sine", "noise", "rumble", "metal")
SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
NOTE_NAME = re.compile(r"[a-g][-+#]*", re.IGNORECASE)
FINE_VIBRATO = 128  # depths above this go in 11ths of a semitone

BUILT_IN = """
instrument bass     { harmonics 100 55 30 18 10 6  envelope 0 24 65 3 }
instrument pluck    { pulse  duty 20 2  envelope 0 36 0 6 }
instrument piano    { harmonics 100 55 32 16 9 5  envelope 0 110 0 9 }
instrument organ    { harmonics 100 80 45 50 0 25 0 30  envelope 1 0 100 3 }
instrument strings  { saw  envelope 12 0 100 20  vibrato 10 5 10  volume 80 }
instrument violin   { strings  envelope 3 0 100 8  vibrato 12 5.5 14 }
instrument brass    { saw  envelope 2 14 70 5  bend -0.6 3  vibrato 14 5.5 18 }
instrument flute    { harmonics 100 22 10 3  envelope 4 10 85 7  vibrato 16 5 14 }
instrument bell     { harmonics 100 0 0 45 0 0 25 0 0 0 14  envelope 0 70 0 40 }
instrument kick     { sine  bend 26 4  envelope 0 16 0 6  note o1 a  volume 125 }
instrument snare    { noise  bend 10 4  envelope 0 11 0 6  note o5 g }
instrument hat      { noise  envelope 0 3 0 2  note o8 c  volume 45 }
instrument open_hat { noise  envelope 0 16 0 6  note o8 c  volume 45 }
instrument low_tom  { triangle  bend 9 12  envelope 0 18 0 8  note o2 e  volume 120 }
instrument high_tom { low_tom  note o3 c }
instrument crash    { noise  envelope 0 70 0 50  note o7 e  volume 70 }
kit drums { c kick  d snare  e hat  f open_hat  g low_tom  a high_tom  b crash }
"""


@dataclass(frozen=True, slots=True)
class Instrument:
    # The chip's own record, field for field.
    wave: str = "pulse"
    duty: int = 128
    attack: int = 0
    decay: int = 0
    sustain: int = 255
    release: int = 0
    duty_sweep: int = 0
    vibrato_depth: int = 0
    vibrato_rate: int = 0
    vibrato_delay: int = 0
    arpeggio_1: int = 0
    arpeggio_2: int = 0
    arpeggio_frames: int = 0
    source: bytes | str | Path | None = None  # a wavetable, a sample's label, or a file
    # What the compiler works into each note. Pitches are semitones in 8.8.
    bend: int = 0
    bend_frames: int = 0
    detune: int = 0
    volume: float = 1.0
    note: int = 60


Kit: TypeAlias = Mapping[int, Instrument]  # by semitone within the octave
Changes: TypeAlias = dict[str, Any]  # to an Instrument's fields


def note_name(scanner: Scanner) -> int:
    """note_name = letter ("+" | "#" | "-")*. Gives semitones above the octave's c."""
    if not (text := scanner.take(NOTE_NAME)):
        raise scanner.place().error("expected a note, a to g")
    return SEMITONES[text[0].lower()] + len(text) - 1 - 2 * text.count("-")


def _frames(scanner: Scanner, what: str, default: int | None = None) -> int:
    return round(scanner.number(f"{what} in frames", 0, 255, default))


def _table(levels: list[float], place: Place) -> Changes:
    """Centred, and as loud as fits."""
    mean = sum(levels) / len(levels)
    peak = max(abs(level - mean) for level in levels)
    if peak < 1e-9:
        raise place.error("this wave is flat, so it would be silent")
    table = bytes(round(127 * (level - mean) / peak) & 0xFF for level in levels)
    return {"wave": "table", "source": table}


def _numbers(scanner: Scanner, what: str, fewest: int, most: int) -> list[float]:
    place, numbers = scanner.place(), []
    while scanner.sees(NUMBER):
        numbers.append(scanner.number("a level", -65535, 65535))
    if not fewest <= len(numbers) <= most:
        raise place.error(f"{what} takes {fewest} to {most} numbers, not {len(numbers)}")
    return numbers


def _wave(scanner: Scanner) -> Changes:
    place, levels = scanner.place(), _numbers(scanner, "wave", 2, TABLE_SIZE)
    spots = (divmod(n * len(levels), TABLE_SIZE) for n in range(TABLE_SIZE))
    steps = [after - level for level, after in zip(levels, levels[1:] + levels[:1], strict=True)]
    return _table([levels[i] + steps[i] * part / TABLE_SIZE for i, part in spots], place)


def _harmonics(scanner: Scanner) -> Changes:
    place, strengths = scanner.place(), _numbers(scanner, "harmonics", 1, TABLE_SIZE // 2 - 1)
    angles = (math.tau * n / TABLE_SIZE for n in range(TABLE_SIZE))
    levels = [sum(s * math.sin(k * angle) for k, s in enumerate(strengths, 1)) for angle in angles]
    return _table(levels, place)


def _duty(scanner: Scanner) -> Changes:
    return {
        "duty": round(scanner.number("the duty in percent", 1, 99) * 2.56),
        "duty_sweep": round(scanner.number("the duty's change", -127, 127, 0)),
    }


def _envelope(scanner: Scanner) -> Changes:
    return {
        "attack": _frames(scanner, "the attack"),
        "decay": _frames(scanner, "the decay"),
        "sustain": round(scanner.number("the sustain in percent", 0, 100) * 2.55),
        "release": _frames(scanner, "the release"),
    }


def vibrato(scanner: Scanner) -> Changes:
    depth = scanner.number("the depth in cents", 0, 1200) * 2.56
    if depth > FINE_VIBRATO:
        depth = FINE_VIBRATO + (depth - FINE_VIBRATO) * 11 / 256
    hertz = scanner.number("the rate in hertz", 0.2, 20, 6)
    return {
        "vibrato_depth": round(depth),
        "vibrato_rate": round(256 * hertz / NAMES["FRAMES_PER_SECOND"]),
        "vibrato_delay": _frames(scanner, "the delay", 0),
    }


def _arpeggio(scanner: Scanner) -> Changes:
    return {
        "arpeggio_1": round(scanner.number("the second note in semitones", -96, 96)),
        "arpeggio_2": round(scanner.number("the third note in semitones", -96, 96)),
        "arpeggio_frames": _frames(scanner, "each note's time", 2),
    }


def _bend(scanner: Scanner) -> Changes:
    return {
        "bend": round(scanner.number("the bend in semitones", -96, 96) * 256),
        "bend_frames": _frames(scanner, "the bend's time"),
    }


def _detune(scanner: Scanner) -> Changes:
    return {"detune": round(scanner.number("the detuning in cents", -2400, 2400) * 2.56)}


def _volume(scanner: Scanner) -> Changes:
    return {"volume": scanner.number("the volume in percent", 0, 400) / 100}


def _note(scanner: Scanner) -> Changes:
    scanner.expect("o", "and an octave, as in: note o2 a")
    return {"note": 12 * (scanner.integer("the octave", 0, 9) + 1) + note_name(scanner)}


SETTINGS: dict[str, Callable[[Scanner], Changes]] = {
    "wave": _wave,
    "harmonics": _harmonics,
    "duty": _duty,
    "envelope": _envelope,
    "vibrato": vibrato,
    "arpeggio": _arpeggio,
    "bend": _bend,
    "detune": _detune,
    "volume": _volume,
    "note": _note,
}


def settings(
    scanner: Scanner,
    known: Mapping[str, Instrument | Kit],
    sample: Callable[[], str | Path],
) -> Changes:
    """settings = "{" (wave | instrument | "sample" (name | file) | setting number*)* "}" """
    opening = scanner.place()
    scanner.expect("{", "and the instrument's settings")
    changes: Changes = {}
    while not scanner.skip("}"):
        if not scanner.peek():
            raise opening.error("this { is never closed")
        word, place = scanner.name("a setting, such as envelope")
        word = word.lower()
        if word in PLAIN_WAVES:
            changes |= {"wave": word, "source": None}
        elif word == "sample":
            changes |= {"wave": word, "source": sample()}
        elif word in SETTINGS:
            changes |= SETTINGS[word](scanner)
        elif isinstance(base := known.get(word), Instrument):
            if changes:
                raise place.error(f"instrument {word} must come before the settings that change it")
            changes = {field: getattr(base, field) for field in Instrument.__slots__}
        else:
            choices = [*PLAIN_WAVES, "sample", *SETTINGS]
            help = did_you_mean(word, [*choices, *known]) or f"choose from {', '.join(choices)}"
            raise place.error(f"{word} is not a setting or an instrument", help)
        scanner.skip(",")
    return changes


def changed(sound: Instrument | Kit, changes: Changes) -> Instrument | Kit:
    if isinstance(sound, Instrument):
        return replace(sound, **changes)
    return {note: replace(instrument, **changes) for note, instrument in sound.items()}
