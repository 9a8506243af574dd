"""Finds where a step ends, in either direction, by searching traces."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy

from console.core._koma import lib
from console.debug.history.position import Position
from console.debug.history.tracer import Deadline, Tracer
from console.debug.symbolizer import Symbolizer

StepKind = Literal["instruction", "line", "over", "out", "frame"]

MAX_FRAMES = 600  # past the end of the history
NO_CALL = 0x10000


class Landing(NamedTuple):
    position: Position
    pc: int
    level: int  # higher in a caller than in what it calls


class Stepper:
    """A step lands only on an instruction: never on a stretch of HALT, or an interrupt's entry.

    When a search finds nothing, `reached` says how far it looked.
    """

    def __init__(
        self, tracer: Tracer, names: Symbolizer, start: Position, deadline: Deadline
    ) -> None:
        self._tracer, self._names, self._deadline = tracer, names, deadline
        self._start = self.reached = start

    def step(self, kind: StepKind, backwards: bool) -> Landing | None:
        if kind == "instruction":
            return self.find(self._start, backwards)
        here = self._here()
        if kind == "out":
            return self.find(self._start, backwards, level=here.level + 1)
        level = here.level if kind == "over" else None
        if not backwards:
            return self.find(self._start, False, level=level, outside=self._line(here.pc))
        last = self.find(self._start, True, level=level)
        if not last:
            return None
        # That is the end of the line before. Its start follows whatever is not part of it.
        level, line = level and last.level, self._line(last.pc)
        other = self.find(last.position, True, level=level, outside=line)
        frame, t_state = other.position if other else self.reached
        return self.find(Position(frame, t_state - (not other)), False, inside=line) or last

    @property
    def is_at_instruction(self) -> bool:
        return self._here().pc >= 0

    @property
    def is_in_call(self) -> bool:
        return self._here().level != NO_CALL

    def find(
        self,
        start: Position,
        backwards: bool,
        *,
        level: int | None = None,
        inside: Sequence[int] = (),
        outside: Sequence[int] = (),
    ) -> Landing | None:
        """The nearest instruction that fits. With a `level`, calls made from there are skipped."""
        history = self._tracer.history
        frames = range(start.frame, max(start.frame, history.end.frame) + MAX_FRAMES)
        if backwards:
            frames = range(start.frame, history.start.frame - 1, -1)
        for trace in self._tracer.traces(frames):
            steps = trace.steps[::-1] if backwards else trace.steps
            if trace.frame == start.frame:
                times = steps["t_state"]
                steps = steps[
                    numpy.count_nonzero(
                        times >= start.t_state if backwards else times <= start.t_state
                    ) :
                ]
            fits = steps["kind"] == lib.STEP_INSTRUCTION
            if level is not None and len(steps):
                levels = numpy.maximum(numpy.maximum.accumulate(steps["level"]), level)
                fits &= steps["level"] == levels
                level = int(levels[-1])
            if inside or outside:
                fits &= numpy.isin(steps["pc"], inside or outside, invert=not inside)
            if fits.any():
                t_state, pc, found_level, *_ = steps[fits.argmax()].item()
                return Landing(Position(trace.frame, t_state), pc, found_level)
            self.reached = Position(trace.frame + (not backwards))
            if self._deadline.has_passed:
                break
        return None

    def _here(self) -> Landing:
        """What is about to run. Before an interrupt or in HALT, its pc is of no line."""
        frame, t_state = self._start
        self._tracer.lead_up_to(frame)
        steps = self._tracer.trace(frame).steps
        if not len(steps):
            return Landing(self._start, -1, NO_CALL)
        step = steps[max(int(steps["t_state"].searchsorted(t_state, "right")) - 1, 0)]
        pc = int(step["pc"]) if step["kind"] == lib.STEP_INSTRUCTION else -1
        return Landing(self._start, pc, int(step["level"]))

    def _line(self, pc: int) -> list[int]:
        """The instructions of the source line that holds one. Without source, it alone."""
        debug, line = self._tracer.machine.cart.debug, self._names.line(pc)
        if not debug or not line:
            return [pc]
        return [pc, *(span.bus_address for span in debug.spans(line.file, line.line))]
