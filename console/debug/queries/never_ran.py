"""Which code a history has run, found a little at a time on a machine of its own."""

import time
from collections.abc import Callable, Iterable

from console.board.coverage import Coverage, Covered
from console.debug.history.cursor import Cursor
from console.debug.history.history import History
from console.debug.history.position import Position
from console.machine import CartAssertion, Machine


class HistoryCoverage:
    """Since the last reload that moved code. Make another when the history is cut short."""

    def __init__(self, history: History, instructions_in: Callable[[int], Iterable[int]]) -> None:
        self.start = history.layout_start
        self._history, self._instructions_in = history, instructions_in
        self._coverage = Coverage()
        self._cursor = Cursor(Machine(history.first_build.cart), history, is_lost=True)
        self._cursor.machine.runner = self._coverage.runner
        self._frame = self.start.frame  # the next to look at
        self._traced: tuple[Position, set[int]] = self.start, set()  # the unfinished frame's

    def has_run(self, bus_address: int) -> bool:
        return (
            bool(self._coverage.marks[bus_address] & Covered.RAN) or bus_address in self._traced[1]
        )

    def catch_up(self, seconds: float) -> bool:
        """Whether it has now seen the whole history."""
        deadline, history = time.perf_counter() + seconds, self._history
        while self._frame < history.end.frame:
            if time.perf_counter() > deadline:
                return False
            self._mark_frame(self._frame)
            self._frame += 1
        if self._traced[0] != history.end:
            has_begun = history.end.frame - history.start.frame < len(history.pad1)
            self._traced = history.end, set(self._instructions_in(self._frame) if has_begun else ())
        return True

    def _mark_frame(self, frame: int) -> None:
        history, cursor = self._history, self._cursor
        if frame == self.start.frame or history.edits_between(Position(frame), Position(frame + 2)):
            cursor.is_lost = True  # the tracer, though slower, can stop at an edit
            for address in self._instructions_in(frame):
                self._coverage.marks[address] |= Covered.RAN
            return
        if cursor.is_lost:
            cursor.seek(Position(frame))
        machine = cursor.machine
        while machine.frame == frame and machine.exit_code is None:
            try:
                machine.run_frames(1, *history.inputs(frame))
            except CartAssertion:
                continue
