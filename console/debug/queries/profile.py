"""Where the T-states go, by routine."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy

from asm.diagnostics import printable
from console.core._koma import ffi, lib
from console.debug.history.history import FRAME_T_STATES
from console.debug.history.tracer import Deadline, Trace, Tracer


class RoutineCost(NamedTuple):
    """A coprocessor's stall counts for the routine that started the command."""

    name: str
    address: int  # on the bus
    self_t_states: int
    total_t_states: int  # with what it calls
    calls: int  # jumping or falling into it counts too
    worst_t_states: int  # its largest total in one frame
    worst_frame: int


@dataclass(frozen=True)
class Profile:
    frames: int
    routines: tuple[RoutineCost, ...]  # those that ran, the most T-states of their own first

    def __getitem__(self, name: str) -> RoutineCost:
        return {routine.name: routine for routine in self.routines}[name]

    def __str__(self) -> str:
        frames = max(self.frames, 1)
        busy = sum(routine.self_t_states for routine in self.routines) / frames
        lines = [
            f"{self.frames:,} frames, {busy:,.0f} T-states a frame: {busy / FRAME_T_STATES:.1%}",
            f"{'self':>9} {'share':>6} {'total':>9} {'calls':>8} {'worst':>9} {'in frame':>8}"
            "  routine",
        ]
        for name, _, own, total, calls, worst, worst_frame in self.routines:
            lines.append(
                f"{own / frames:9,.0f} {own / frames / FRAME_T_STATES:6.1%} {total / frames:9,.0f}"
                f" {calls / frames:8,.2f} {worst:9,} {worst_frame:8}  {printable(name)}"
            )
        return "\n".join(lines)


def instruction_costs(trace: Trace) -> dict[int, tuple[int, int]]:
    ran = trace.steps["kind"] == lib.STEP_INSTRUCTION
    lengths = numpy.diff(trace.steps["t_state"], append=trace.end_t_state)[ran]
    pcs, which, counts = numpy.unique(
        trace.steps["pc"][ran], return_inverse=True, return_counts=True
    )
    t_states = numpy.bincount(which, lengths).astype(int)
    return dict(
        zip(pcs.tolist(), zip(counts.tolist(), t_states.tolist(), strict=True), strict=True)
    )


class Profiler:
    """Adds up frames, in order. Code without source is split where it is called."""

    def __init__(self, tracer: Tracer, first_frame: int) -> None:
        self._tracer = tracer
        self._names = names = tracer.names_in(first_frame)
        self.frames = range(first_frame, first_frame)
        self._starts = numpy.unique(numpy.array([0, *names.routines[0]], numpy.uint32))
        # Rows: self, total, calls, worst, worst's frame.
        self._sums = numpy.zeros((5, len(self._starts)), numpy.uint64)

    def add_until(self, end: int, deadline: Deadline) -> None:
        frames = range(self.frames.stop, end)
        if frames:
            self._tracer.lead_up_to(frames.start)
        for trace in self._tracer.traces(frames):
            self._add(trace)
            self.frames = range(self.frames.start, trace.frame + 1)
            if deadline.has_passed:
                break

    def profile(self) -> Profile:
        routines = [
            RoutineCost(self._names.routine(start), start, *sums)
            for start, sums in zip(self._starts.tolist(), self._sums.T.tolist(), strict=True)
            if sums[1]
        ]
        routines.sort(key=lambda routine: -routine.self_t_states)
        return Profile(len(self.frames), tuple(routines))

    def _add(self, trace: Trace) -> None:
        if not self._tracer.machine.cart.debug:
            called = trace.steps["pc"][1:][trace.steps["calls"][:-1] != 0]
            new = numpy.setdiff1d(called, self._starts)
            places = numpy.searchsorted(self._starts, new)
            self._starts = numpy.insert(self._starts, places, new)
            self._sums = numpy.insert(self._sums, places, 0, axis=1)
        frame = numpy.zeros((3, len(self._starts)), numpy.uint64)
        starts = ffi.from_buffer("uint32_t[]", self._starts)
        rows = [ffi.from_buffer("uint64_t[]", row) for row in frame]
        profile = ffi.new("struct profile *", (starts, len(starts), *rows))
        lib.debug_profile(profile, self._tracer.raw, trace.first_stack, trace.end_t_state)
        self._sums[:3] += frame
        worse = frame[1] > self._sums[3]
        self._sums[3, worse], self._sums[4, worse] = frame[1, worse], trace.frame
