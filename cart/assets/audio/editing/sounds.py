"""Changing the settings between the braces of an instrument, or of an @."""

import cmath
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cart.assets.audio.editing.source import (
    MmlSource,
    Splice,
    checked_name,
    inside,
    without_comments,
)
from cart.assets.audio.instruments import (
    FINE_VIBRATO,
    PLAIN_WAVES,
    SETTINGS,
    TABLE_SIZE,
    Instrument,
)
from cart.assets.audio.scanner import NAME, NUMBER
from cart.hardware import NAMES

HARMONICS = TABLE_SIZE // 2 - 1
_WAVE_WORDS = (*PLAIN_WAVES, "wave", "harmonics", "sample")
_SETTING = re.compile(
    rf"(?P<word>note(?=\s+o)|sample\b|{NAME.pattern})"
    r"(?:(?<=\bnote)\s+o\s*[0-9]+\s*[a-g][-+#]*"
    rf'|(?<=\bsample)\s*(?:"[^"]*"|{NAME.pattern})'
    rf"|(?:[\s,]*{NUMBER.pattern})*)",
    re.IGNORECASE,
)


class Knob(NamedTuple):
    """One number of a setting."""

    setting: str
    position: int
    label: str
    low: int
    high: int
    unit: str
    read: Callable[[Instrument], float]


def _cents(instrument: Instrument) -> float:
    coarse = max(instrument.vibrato_depth - FINE_VIBRATO, 0)
    return min((instrument.vibrato_depth - coarse + coarse * 256 / 11) / 2.56, 1200)


def _hertz(instrument: Instrument) -> float:
    step: float = NAMES["FRAMES_PER_SECOND"] / 256
    hertz = instrument.vibrato_rate * step
    return round(hertz, 0 if abs(round(hertz) - hertz) < step / 2 else 1) or 6


KNOBS = {
    f"{knob.setting} {knob.label}".lower(): knob
    for knob in (
        Knob("envelope", 0, "Attack", 0, 255, "frames", lambda i: i.attack),
        Knob("envelope", 1, "Decay", 0, 255, "frames", lambda i: i.decay),
        Knob("envelope", 2, "Sustain", 0, 100, "%", lambda i: round(i.sustain / 2.55)),
        Knob("envelope", 3, "Release", 0, 255, "frames", lambda i: i.release),
        Knob("duty", 0, "Width", 1, 99, "%", lambda i: round(i.duty / 2.56)),
        Knob("duty", 1, "Drift", -20, 20, "", lambda i: i.duty_sweep),
        Knob("vibrato", 0, "Depth", 0, 1200, "cents", lambda i: round(_cents(i))),
        Knob("vibrato", 1, "Rate", 1, 20, "Hz", _hertz),
        Knob("vibrato", 2, "Delay", 0, 60, "frames", lambda i: i.vibrato_delay),
        Knob("arpeggio", 0, "Second", -24, 24, "semitones", lambda i: i.arpeggio_1),
        Knob("arpeggio", 1, "Third", -24, 24, "semitones", lambda i: i.arpeggio_2),
        Knob("arpeggio", 2, "Each", 1, 16, "frames", lambda i: i.arpeggio_frames or 2),
        Knob("bend", 0, "From", -48, 48, "semitones", lambda i: round(i.bend / 256, 2)),
        Knob("bend", 1, "Over", 0, 60, "frames", lambda i: i.bend_frames or 4 * (not i.bend)),
        Knob("detune", 0, "Detune", -100, 100, "cents", lambda i: round(i.detune / 2.56)),
        Knob("volume", 0, "Level", 0, 200, "%", lambda i: round(i.volume * 100)),
    )
}


@dataclass(frozen=True)
class Braces:
    """Settings as they are written, and the instrument that they come to."""

    text: str  # of the whole file
    start: int
    end: int
    instrument: Instrument

    def value(self, knob: Knob) -> float:
        numbers = self._numbers(knob.setting)
        if knob.position < len(numbers):
            return float(numbers[knob.position][0])
        return knob.read(self.instrument)

    def is_written(self, knob: Knob) -> bool:
        return knob.position < len(self._numbers(knob.setting))

    def setting(self, knob: Knob, value: float) -> Splice:
        numbers = self._numbers(knob.setting)
        if knob.position < len(numbers):
            return Splice(*numbers[knob.position].span(), f"{value:g}")
        knobs = [each for each in KNOBS.values() if each.setting == knob.setting]
        values = [f"{value if each is knob else self.value(each):g}" for each in knobs]
        if numbers:
            end = numbers[-1].end()
            return Splice(end, end, " " + " ".join(values[len(numbers) : knob.position + 1]))
        return self._added(" ".join([knob.setting, *values]))

    def wave(self, words: str) -> Splice:
        """`words` are such as "saw" or "harmonics 100 50"."""
        waves = [found for found in self._written() if found["word"].lower() in _WAVE_WORDS]
        return Splice(*waves[-1].span(), words) if waves else self._added(words)

    def harmonics(self) -> list[float]:
        """The strength of each, as written or else as found in the wavetable."""
        strengths = [float(number[0]) for number in self._numbers("harmonics")]
        if not strengths and isinstance(table := self.instrument.source, bytes):
            levels = list(enumerate(memoryview(table).cast("b")))
            sizes = [
                abs(sum(v * cmath.exp(cmath.tau * 1j * k * n / TABLE_SIZE) for n, v in levels))
                for k in range(1, HARMONICS + 1)
            ]
            strengths = [round(100 * size / (max(sizes) or 1)) for size in sizes]
        return strengths + [0] * (HARMONICS - len(strengths))

    def with_harmonics(self, strengths: Sequence[float]) -> Splice:
        numbers = " ".join(f"{strength:g}" for strength in strengths)
        return self.wave("harmonics " + re.sub(r"( 0)+$", "", numbers))

    def _written(self) -> list[re.Match[str]]:
        return list(_SETTING.finditer(without_comments(self.text), self.start, self.end))

    def _numbers(self, setting: str) -> list[re.Match[str]]:
        last = [found for found in self._written() if found["word"].lower() == setting][-1:]
        return [n for f in last for n in NUMBER.finditer(f.string, f.end("word"), f.end())]

    def _added(self, words: str) -> Splice:
        written = self._written()
        if written:
            return Splice(written[-1].end(), written[-1].end(), f"  {words}")
        return Splice(self.start, self.start, f" {words}" + " " * (self.start == self.end))


def instrument_braces(source: MmlSource, name: str) -> Braces:
    block, instrument = source.defined("instrument")[name], source.score.sounds[name]
    assert isinstance(instrument, Instrument)
    return Braces(block.place.text, *inside(block), instrument)


def add_instrument(source: MmlSource, name: str, like: str) -> MmlSource:
    """It goes after the file's other instruments, and before whatever may play it."""
    score = source.score
    name = checked_name(name, [*score.sounds, *SETTINGS, "sample"])
    line = f"instrument {name} {{ {like} }}"
    own = [block for block in source.defined("instrument").values() if source.holds(block.place)]
    users = [
        block.place.offset
        for block in [*score.definitions, *score.tune.blocks]
        if source.holds(block.place) and block.kind in ("track", "effect")
    ]
    if not (score.tune.tracks or score.effects):
        users += [each.place.offset for each in score.tune.opening if each.action == "note"][:1]
    first_user = min(users, default=len(source.text))
    if ends := [block.end for block in own if block.end <= first_user or block.name == like]:
        splice = source.below(max(ends), line)
    else:
        splice = source.above(first_user, line) if users else source.below(first_user, line)
    edited = source.edited([splice])
    instrument_braces(edited, name)  # which raises any error
    return edited
