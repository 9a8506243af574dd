"""Writing notes in place of some steps, so that what comes after them is played as before."""

import re
from collections.abc import Sequence

from asm.diagnostics import failure
from cart.assets.audio.editing.sheet import KIT_PITCHES, RollNote, Sheet
from cart.assets.audio.editing.source import Splice, text_of, without_comments
from cart.assets.audio.editing.trace import PlayedCommand
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.score import Command
from cart.assets.audio.spelling import NOTE_NAMES, WHOLE, octave_marks, spelt

FLAT_NAMES = ("c", "d-", "d", "e-", "e", "f", "g-", "g", "a-", "a", "b-", "b")
GAP = re.compile(r"[<> \t]*")
_NEAR = 1e-3


def length_text(sheet: Sheet, start: float, end: float) -> str:
    ticks, frames = end - start, sheet.frame_at(end) - sheet.frame_at(start)
    if _is_whole(ticks):
        return spelt(round(ticks))
    if _is_whole(WHOLE / ticks) and ticks >= 1:
        return str(round(WHOLE / ticks))
    if _is_whole(frames):
        return f"%{round(frames)}"
    raise failure("the notes here are off the grid, and MML has no length for what would be left")


def head_and_length(command: Command) -> tuple[str, str]:
    """The text of a note, sweep, rest or tie, in two parts and without comments."""
    text = without_comments(text_of(command))
    head = text.rstrip("0123456789%.^ \t\n")
    return head, text[len(head) :]


def tie_mark(text: str, offset: int) -> str:
    """After `l8` or a ramp, a ^ would be read as more of that length."""
    return "^" if text[max(offset - 80, 0) : offset].rstrip().endswith("|") else "&"


def start_of(step: PlayedCommand) -> int:
    """Where its text begins, with its & or _ if that stands beside it."""
    place = step.command.place
    if step.join and step.join.scopes == step.scopes:
        join = step.join.command
        if GAP.fullmatch(place.text, join.end, place.offset) and join.end <= place.offset:
            return join.place.offset
    return place.offset


class Writer:
    """Replaces steps that stand side by side, with the octave marks round them."""

    def __init__(self, sheet: Sheet, steps: Sequence[PlayedCommand]) -> None:
        self._sheet, self._first, self._last = sheet, steps[0], steps[-1]
        self._text = text = sheet.source.text
        self._start = self._inner_start = start_of(self._first)
        while self._start and text[self._start - 1] in "<> \t":
            self._start -= 1
        gap = GAP.match(text, self._last.command.end)
        self._end = gap.end() if gap else self._last.command.end
        lead_in = text[self._start : self._first.command.place.offset]
        self._octave = self._first.settings.octave - _change(lead_in)
        self._names = FLAT_NAMES if sheet.source.prefers_flats else NOTE_NAMES

    def notes(self, notes: Sequence[RollNote]) -> Splice:
        """`notes` are those that sound during the steps. The rest of that time is rests."""
        words, now, end = [], self._first.start, self._last.end
        for note in notes:
            if note.start > now:
                words.append("r" + self._length(now, note.start))
            until = min(note.end, end)
            if note.start < now:
                mark = tie_mark(self._text, self._start)
                words.append(mark + length_text(self._sheet, now, until))
            else:
                words.append(self.head(note) + self._length(note.start, until))
            now = until
        if now < end:
            words.append("r" + self._length(now, end))
        return self.splice(" ".join(words))

    def head(self, note: RollNote) -> str:
        """All of a note but its length."""
        if note.sweep_from is not None:
            return f"({self._pitch(note.sweep_from)} {self._pitch(note.pitch)})"
        return {"": "", "&": "& ", "_": "_"}[note.join] + self._pitch(note.pitch)

    def splice(self, words: str) -> Splice:
        text, bare = self._text, words.lstrip("<>")
        lead = _shifted(text[self._start : self._inner_start], _change(words[: -len(bare)]), True)
        if not lead and text[self._start - 1 : self._start].isalnum():
            lead = " " * (bare[0].isalpha() and not text[self._start].isalpha())  # after a name
        trail = text[self._last.command.end : self._end]
        change = self._last.octave_after + _change(trail) - self._octave
        trail = _shifted(trail, change, text[self._end : self._end + 1].lower() in [*"abcdefg"])
        return Splice(self._start, self._end, lead + bare + trail)

    def _pitch(self, pitch: int) -> str:
        settings = self._first.settings
        is_kit = not isinstance(settings.sound, Instrument)
        if is_kit != (pitch in KIT_PITCHES):
            raise failure(f"the track plays {'drums' if is_kit else 'notes, not drums,'} here")
        if is_kit:
            return NOTE_NAMES[pitch]
        octave, semitone = divmod(pitch - settings.key - settings.pattern_key - 12, 12)
        marks, self._octave = octave_marks(octave - self._octave), octave
        return marks + self._names[semitone]

    def _length(self, start: float, end: float) -> str:
        usual = self._first.settings.length
        if not usual.frames and abs(WHOLE * usual.wholes - (end - start)) < _NEAR:
            return ""
        return length_text(self._sheet, start, end)


def _is_whole(number: float) -> bool:
    return number > 0.5 and abs(number - round(number)) < _NEAR


def _change(text: str) -> int:
    return text.count(">") - text.count("<")


def _shifted(gap: str, change: int, before_note: bool) -> str:
    """A gap between commands, with octave marks that add up to `change`."""
    if _change(gap) == change:
        return gap
    blank, marks = max(re.split("[<>]", gap), key=len), octave_marks(change)
    return blank + marks if before_note else marks + blank
