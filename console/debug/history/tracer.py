"""Runs frames of a history again on a machine of its own, and records what they did."""

import mmap
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy
from numpy.typing import NDArray

from cart.cart import Cart
from cart.hardware import NAMES
from console.board.backtrace import guess_calls
from console.board.memory import WRITABLE
from console.core._koma import ffi, lib
from console.debug.history.cursor import FRAME_END, Cursor
from console.debug.history.history import FRAME_T_STATES, History
from console.debug.history.position import Position
from console.debug.symbolizer import Symbolizer
from console.machine import Machine

if TYPE_CHECKING:
    from console.debug.checks import Checks, Fault

# As struct step and struct event in debug.h.
STEP = numpy.dtype(
    {"names": ["t_state", "pc", "level", "depth", "kind", "calls"], "formats": [*"iIIBBB"]},
    align=True,
)
EVENT = numpy.dtype(
    {"names": ["step", "address", "kind", "before", "after"], "formats": [*"IIBBB"]},
    align=True,
)
KEPT_STACKS = 256
STACK_LEAD_FRAMES = 2  # calls made this long before a position are seen, and older ones guessed


class Mark(NamedTuple):
    """Asks for events of one kind at some bus addresses or ports."""

    event: int
    addresses: range


class TraceEvent(NamedTuple):
    position: Position  # before the instruction
    pc: int  # on the bus
    kind: int
    address: int
    before: int
    after: int


@dataclass(frozen=True)
class Trace:
    """One frame. The arrays hold good only until the next trace is made."""

    frame: int
    steps: NDArray[Any]
    raw_events: NDArray[Any]
    first_stack: Any  # a struct call_stack *
    end_t_state: int  # negative if the cart exited before this frame

    def events(self, kinds: int) -> Iterator[TraceEvent]:
        if len(self.raw_events):
            yield from self._events(self.raw_events[self.raw_events["kind"] & kinds != 0])

    def last_event(self, kinds: int, before: Position, changes_only: bool) -> TraceEvent | None:
        if not len(self.raw_events):
            return None
        raw = self.raw_events[self.raw_events["kind"] & kinds != 0]
        if changes_only:
            raw = raw[raw["before"] != raw["after"]]
        if self.frame == before.frame:
            raw = raw[self.steps["t_state"][raw["step"]] < before.t_state]
        return next(self._events(raw[-1:]), None)

    def _events(self, raw: NDArray[Any]) -> Iterator[TraceEvent]:
        steps = self.steps[raw["step"]].tolist()
        for (t_state, pc, *_), (_, address, kind, *values) in zip(steps, raw.tolist(), strict=True):
            yield TraceEvent(Position(self.frame, t_state), pc, kind, address, *values)


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._time = None if seconds is None else time.perf_counter() + seconds

    @property
    def has_passed(self) -> bool:
        return self._time is not None and time.perf_counter() > self._time


class Tracer:
    def __init__(self, cart: Cart, history: History) -> None:
        self.history = history
        self.machine = Machine(cart)
        self.cursor = Cursor(self.machine, history, is_lost=True)
        self._names = Symbolizer(cart)
        self._marks: tuple[Mark, ...] = ()
        self._mark_bytes = _zeros(NAMES["BUS_SIZE"], numpy.dtype("u1"))
        self._steps, self._events = _zeros(lib.MAX_STEPS, STEP), _zeros(lib.MAX_EVENTS, EVENT)
        self._buffers = {
            "marks": ffi.from_buffer("uint8_t[]", self._mark_bytes),
            "scratch": ffi.from_buffer("uint8_t[]", mmap.mmap(-1, len(WRITABLE))),
            "steps": ffi.from_buffer("struct step[]", self._steps),
            "events": ffi.from_buffer("struct event[]", self._events),
        }
        self.raw = ffi.new("struct trace *", self._buffers)
        self._last: Trace | None = None  # if it is of a whole frame
        self._checks: Checks | None = None
        self._faults: dict[int, list[Fault]] = {}  # of the frame that was last checked
        self._seen_stacks: dict[int, Any] = {}  # at the starts of frames traced up to lately

    @property
    def names(self) -> Symbolizer:
        """For the cart that is in its machine now."""
        if self._names.cart is not self.machine.cart:
            self._names = Symbolizer(self.machine.cart)
        return self._names

    def names_in(self, frame: int) -> Symbolizer:
        """For the cart that ends a frame."""
        cart = self.history.build_before(Position(frame + 1)).cart
        return self._names if self._names.cart is cart else Symbolizer(cart)

    def forget_after(self, position: Position, *, inclusive: bool = False) -> None:
        self.cursor.forget_after(position, inclusive=inclusive)
        self._faults = {}
        if self._last and self._last.frame >= position.frame:
            self._last = None
        for frame in [frame for frame in self._seen_stacks if frame > position.frame]:
            del self._seen_stacks[frame]

    def mark(self, marks: Iterable[Mark]) -> None:
        """Choose the events to record. Writes to ROM and stray returns always are."""
        marks = tuple(marks)
        if marks == self._marks:
            return
        for _, addresses in self._marks:
            self._mark_bytes[addresses.start : addresses.stop] = 0
        for event, addresses in marks:
            self._mark_bytes[addresses.start : addresses.stop] |= event
        writes = [mark.addresses for mark in marks if mark.event == lib.EVENT_WRITE]
        watched = [
            (start, stop - start)
            for addresses in writes
            if (start := max(addresses.start, WRITABLE.start))
            < (stop := min(addresses.stop, WRITABLE.stop))
        ]
        self.raw.watchpoints = self._buffers["watchpoints"] = ffi.new(
            "struct watchpoint[]", watched
        )
        self.raw.watchpoint_count = len(watched)
        self._marks, self._last = marks, None

    def trace(self, frame: int, until: int = FRAME_END) -> Trace:
        """Run a frame from its start. The machine is left at `until`, or at the frame's end."""
        last, raw = self._last, self.raw
        if last and last.frame == frame and until == FRAME_END:
            return last
        self.cursor.seek(Position(frame))
        if frame in self._seen_stacks:
            raw.stack = self._seen_stacks[frame][0]
        else:
            calls = guess_calls(self.machine)
            raw.stack = {"depth": len(calls), "calls": calls}
        first_stack = ffi.new("struct call_stack *", raw.stack)
        raw.step_count = raw.event_count = 0
        self.cursor.advance(until, raw)
        end = self.cursor.position
        trace = Trace(
            frame,
            self._steps[: raw.step_count],
            self._events[: raw.event_count],
            first_stack,
            end.t_state + (end.frame - frame) * FRAME_T_STATES if end.frame >= frame else -1,
        )
        self._last = trace if until == FRAME_END else None
        if end.frame > frame:
            self._seen_stacks[end.frame] = ffi.new("struct call_stack *", raw.stack)
            if len(self._seen_stacks) > KEPT_STACKS:
                del self._seen_stacks[next(iter(self._seen_stacks))]
        return trace

    def trace_with_registers(self, frame: int, until: int) -> tuple[Trace, bytes]:
        """A trace, and a struct z80 for each of its steps."""
        size = ffi.sizeof("struct z80")
        registers = mmap.mmap(-1, lib.MAX_STEPS * size)
        self.raw.registers, self._last = ffi.from_buffer("struct z80[]", registers), None
        try:
            trace = self.trace(frame, until)
        finally:
            self.raw.registers = ffi.NULL
        return trace, registers[: len(trace.steps) * size]

    def faults(self, frame: int) -> "list[Fault]":
        """Of one frame, checked by itself, so that they are the same however it is reached."""
        from console.debug.checks import Checks

        if frame not in self._faults:
            self.cursor.seek(Position(frame))
            edits = self.history.edits_between(Position(frame, 1), Position(frame, FRAME_END))
            if self.cursor.has_exited or any(edit.build for edit in edits):
                return []
            if not self._checks or self._checks.cart is not self.machine.cart:
                self._checks = Checks(self.machine.cart)
            self._checks.forget()
            self.cursor.advance(FRAME_END, ffi.new("struct trace *", {"checks": self._checks.raw}))
            self._faults = {frame: self._checks.take_faults()}
        return self._faults[frame]

    def lead_up_to(self, frame: int) -> None:
        """Run the frames before this one, so that it starts with a call stack that was seen."""
        if frame not in self._seen_stacks:
            for earlier in range(max(frame - STACK_LEAD_FRAMES, self.history.start.frame), frame):
                self.trace(earlier)

    def traces(self, frames: range) -> Iterator[Trace]:
        """Of these frames, as far as the cart runs before it exits."""
        for frame in frames:
            trace = self.trace(frame)
            if trace.end_t_state < 0:
                return
            yield trace

    def stretches_before(self, position: Position) -> Iterator[range]:
        """All frames up to a position, the latest first, in stretches that are cheap to run."""
        end, first = position.frame + 1, self.history.start.frame
        while end > first:
            longest = 4 * (position.frame + 1 - end) + 1
            start = max(self.history.snapshots.frame_before(end - 1), end - longest)
            yield range(start, end)
            end = start


def _zeros(count: int, kind: numpy.dtype[Any]) -> NDArray[Any]:
    """Mapped, so that the pages that nothing touches cost no memory."""
    return numpy.frombuffer(mmap.mmap(-1, count * kind.itemsize), kind)
