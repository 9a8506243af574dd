"""The piano roll's state and commands: the track in hand, the cursor, the grid and the selection.

A command takes the sheet, and returns it as changed.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from asm.diagnostics import failure
from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sheet import PITCHES, Lane, RollNote, Sheet
from cart.assets.audio.editing.trace import rounded
from cart.assets.audio.editing.tracks import settings_at
from cart.assets.audio.instruments import Instrument, Kit
from cart.assets.audio.spelling import WHOLE

GRIDS = {f"1/{n}": WHOLE // n for n in (1, 2, 4, 8, 16, 32)} | {
    f"1/{n} triplet": WHOLE * 2 // (3 * n) for n in (4, 8, 16)
}


@dataclass
class Composer:
    track: int = 0
    cursor: float = 0
    grid: int = WHOLE // 8
    length: float = WHOLE // 8  # of the next note that is placed
    is_linked: bool = True  # see `change_notes`
    selection: set[RollNote] = field(default_factory=set)
    clipboard: list[RollNote] = field(default_factory=list)  # shared by every tune
    muted: set[str] = field(default_factory=set)
    soloed: set[str] = field(default_factory=set)

    def follow(self, sheet: Sheet) -> None:
        """After any change to the file, such as an undo."""
        self.track = min(self.track, len(sheet.lanes) - 1)
        self.cursor = min(self.cursor, sheet.end)
        self.selection = {note for note in self.lane(sheet).notes if note in self.selection}
        self.soloed &= {lane.name for lane in sheet.lanes}

    def lane(self, sheet: Sheet) -> Lane:
        return sheet.lanes[self.track]

    def choose_track(self, track: int) -> None:
        if track != self.track:
            self.track, self.selection = track, set()

    def set_grid(self, ticks: int) -> None:
        self.grid, self.length = ticks, ticks

    def silent(self, sheet: Sheet) -> set[str]:
        return {lane.name for lane in sheet.lanes} - self.soloed if self.soloed else self.muted

    def sound(self, sheet: Sheet) -> Instrument | Kit:
        return settings_at(self.lane(sheet), self.cursor).sound

    def rows(self, sheet: Sheet) -> Sequence[int]:
        """The pitches that can be played at the cursor, from the lowest."""
        sound = self.sound(sheet)
        return PITCHES if isinstance(sound, Instrument) else sorted(sound)

    def snapped(self, sheet: Sheet, tick: float, nearest: bool = False) -> float:
        """The grid starts afresh in each bar."""
        tick = max(tick + self.grid / 2 * nearest, 0)
        bar = sheet.bar_at(tick)[1]
        return rounded(bar + self.grid * math.floor(rounded((tick - bar) / self.grid)))

    def step_cursor(self, sheet: Sheet, steps: int) -> None:
        self.cursor = min(self.snapped(sheet, self.cursor + steps * self.grid, True), sheet.end)

    # Changes

    def place(self, sheet: Sheet, note: RollNote) -> Sheet:
        sheet = self._change(sheet, add=[note])
        self.cursor, self.length = note.start, note.end - note.start
        return sheet

    def erase(self, sheet: Sheet, notes: Collection[RollNote]) -> Sheet:
        return self._change(sheet, remove=notes)

    def type_note(self, sheet: Sheet, pitch: int) -> Sheet:
        end = rounded(self.cursor + self.grid)
        sheet = self._change(sheet, add=[RollNote(self.cursor, end, pitch)])
        self.cursor = end
        return sheet

    def type_tie(self, sheet: Sheet) -> Sheet:
        """Holds the note before the cursor for one more step."""
        before = self.lane(sheet).notes_in(self.cursor - 1e-3, self.cursor)
        if not before:
            raise failure("there is no note before the cursor to hold")
        end = rounded(self.cursor + self.grid)
        sheet = self._change(sheet, before, [before[0]._replace(end=max(end, before[0].end))])
        self.cursor = end
        return sheet

    def type_back(self, sheet: Sheet) -> Sheet:
        """Takes back the step before the cursor."""
        end = self.cursor
        self.step_cursor(sheet, -1)
        under = self.lane(sheet).notes_in(self.cursor, end)
        heads = [note._replace(end=self.cursor) for note in under if note.start < self.cursor]
        return self._change(sheet, under, heads)

    def shifted(self, sheet: Sheet, ticks: float, rows: int, longer: float) -> list[RollNote]:
        """The selection, moved as far as it can go."""
        pitches = self.rows(sheet)
        notes = sorted((n for n in self.selection if n.pitch in pitches), key=lambda n: n.start)
        if not notes:
            return []
        places = [pitches.index(note.pitch) for note in notes]
        rows = min(max(rows, -min(places)), len(pitches) - 1 - max(places))
        ticks = max(ticks, -notes[0].start)
        return [
            note.moved(
                ticks,
                pitches[place + rows] - note.pitch,
                max(longer, min(self.grid - (note.end - note.start), 0)),
            )
            for note, place in zip(notes, places, strict=True)
        ]

    def move(self, sheet: Sheet, ticks: float = 0, rows: int = 0, longer: float = 0) -> Sheet:
        notes, pitches = self.shifted(sheet, ticks, rows, longer), self.rows(sheet)
        sheet = self._change(sheet, [n for n in self.selection if n.pitch in pitches], notes)
        if len(notes) == 1:
            self.length = notes[0].end - notes[0].start
        return sheet

    def copy(self) -> None:
        if notes := sorted(self.selection, key=lambda note: note.start):
            self.clipboard[:] = [note.moved(-notes[0].start) for note in notes]

    def paste(self, sheet: Sheet) -> Sheet:
        """At the cursor, which goes on to the end of what was pasted."""
        notes = [note.moved(self.cursor) for note in self.clipboard]
        sheet = self._change(sheet, add=notes)
        self.cursor = max((note.end for note in notes), default=self.cursor)
        return sheet

    def duplicate(self, sheet: Sheet) -> Sheet:
        """After the selection: a whole number of bars on, if it is over half a bar long."""
        start = min((note.start for note in self.selection), default=0)
        span = max((note.end for note in self.selection), default=0) - start
        _, first, last = sheet.bar_at(start)
        if span > (last - first) / 2:
            span += -span % (last - first)
        return self._change(sheet, add=[note.moved(span) for note in self.selection])

    def _change(
        self, sheet: Sheet, remove: Collection[RollNote] = (), add: Iterable[RollNote] = ()
    ) -> Sheet:
        """The new notes become the selection."""
        new = list(add)
        sheet = change_notes(sheet, self.track, remove, new, self.is_linked)
        starts = {note.start for note in new}
        self.selection = {note for note in self.lane(sheet).notes if note.start in starts}
        return sheet
