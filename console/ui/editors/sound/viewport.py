"""Which part of a tune the piano roll shows, and where on the screen."""

from collections.abc import Sequence
from statistics import median

from imgui_bundle import ImVec2

from cart.assets.audio.editing.sheet import PITCHES, RollNote, Sheet
from cart.assets.audio.spelling import WHOLE

ROW, DRUM_ROW = 13, 66  # the heights of rows; a kit's shrink to fit
NARROWEST, WIDEST = 0.2, 6.0  # points a tick


class Viewport:
    def __init__(self) -> None:
        self.corner, self.size = ImVec2(0, 0), ImVec2(1, 1)  # of the notes' area
        self.left = 0.0  # ticks
        self.scale = 0.0  # points a tick; 0 until it has been fitted
        self.middle = 72.0  # the pitch halfway up
        self.rows: Sequence[int] = PITCHES

    @property
    def end(self) -> ImVec2:
        return self.corner + self.size

    @property
    def is_kit(self) -> bool:
        return self.rows is not PITCHES

    @property
    def ticks(self) -> float:
        return self.size.x / (self.scale or 1)

    @property
    def row_height(self) -> int:
        return (
            min(DRUM_ROW, max(int(self.size.y / max(len(self.rows), 1)), 1)) if self.is_kit else ROW
        )

    def place(self, corner: ImVec2, size: ImVec2, sheet: Sheet, rows: Sequence[int]) -> None:
        self.corner, self.size, self.rows = corner, ImVec2(max(size.x, 1), max(size.y, 1)), rows
        self.scale = self.scale or max(size.x / (4.25 * WHOLE), NARROWEST)
        self.left = max(min(self.left, sheet.end + WHOLE - self.ticks * 0.75), 0)
        half = size.y / ROW / 2
        self.middle = max(min(self.middle, PITCHES.stop - half), PITCHES.start + half)

    def x(self, tick: float) -> float:
        return round(self.corner.x + (tick - self.left) * self.scale)

    def tick(self, x: float) -> float:
        return max(self.left + (x - self.corner.x) / self.scale, 0)

    def top(self, pitch: int) -> float:
        """Of its row."""
        return self._foot() - (self.rows.index(pitch) + 1) * self.row_height

    def row(self, y: float) -> int:
        """The nearest, counted from the lowest."""
        return min(max(int((self._foot() - y - 0.5) // self.row_height), 0), len(self.rows) - 1)

    def visible(self) -> Sequence[int]:
        return self.rows[self.row(self.end.y) : self.row(self.corner.y) + 1]

    def zoom(self, factor: float, x: float) -> None:
        tick, self.scale = self.tick(x), min(max(self.scale * factor, NARROWEST), WIDEST)
        self.left = tick - (x - self.corner.x) / self.scale

    def show_time(self, tick: float) -> None:
        """Turns the page if it must."""
        if not self.left <= tick <= self.left + self.ticks * 0.96:
            self.left = tick - self.ticks * 0.04

    def show_pitch(self, pitch: int) -> None:
        reach = self.size.y / ROW / 2 - 2
        if pitch in PITCHES:
            self.middle = min(max(self.middle, pitch - reach), pitch + reach)

    def centre_on(self, notes: Sequence[RollNote], otherwise: int) -> None:
        pitches = [note.pitch for note in notes if note.pitch in PITCHES] or [otherwise]
        fits = (max(pitches) - min(pitches) + 2) * ROW < self.size.y
        self.middle = (max(pitches) + min(pitches) + 1) / 2 if fits else median(pitches)

    def _foot(self) -> float:
        """The y of the bottom of the lowest row."""
        if self.is_kit:
            return self.corner.y + len(self.rows) * self.row_height
        return round(self.corner.y + self.size.y / 2 + (self.middle - PITCHES.start) * ROW)
