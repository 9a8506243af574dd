"""The debugger: a timeline with breakpoints and steps, which can be asked about its past.

The modules behind the questions are imported when first asked: plain play needs none of them.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from asm.diagnostics import Failure, failure
from console.board.pointer import Pointer, pack_pointer
from console.core._koma import lib
from console.debug import breakpoints
from console.debug.breakpoints import Breakpoint, Stop, StopFinder
from console.debug.history.cursor import FRAME_END
from console.debug.history.history import DEFAULT_LIMIT_BYTES
from console.debug.history.position import Position
from console.debug.history.recovery import recovering
from console.debug.history.timeline import Timeline
from console.debug.history.tracer import Deadline
from console.debug.queries import busy_loop, stepping
from console.debug.queries.listing import Lister
from console.debug.queries.stack import Call, describe_calls
from console.debug.symbolizer import DisassembledLine, Symbolizer
from console.machine import Machine
from console.replay.format import Replay, as_replay

if TYPE_CHECKING:
    from console.debug.queries.last_write import PixelOrigin, Write
    from console.debug.queries.profile import Profile, Profiler
    from console.debug.queries.register_origin import RegisterStep
    from console.debug.queries.watches import Watch

KEPT_LOG_LINES = 1 << 20


class Debugger(Timeline):
    """A `place` is a bus address, or text: a label, an expression, or for code `file:line`."""

    def __init__(self, machine: Machine, history_bytes: int = DEFAULT_LIMIT_BYTES) -> None:
        super().__init__(machine, history_bytes)
        self._symbolizer = Symbolizer(machine.cart)
        self.breakpoints: list[Breakpoint] = []
        self.stop_on_rom_writes = True
        self.stop_on_faults = False
        self.patience_seconds: float | None = None  # how long one search may take
        self._log: deque[str] = deque(maxlen=KEPT_LOG_LINES)
        self._profiler: Profiler | None = None
        self._waypoint: Position | None = None  # the last place left that is no instruction

    @property
    def names(self) -> Symbolizer:
        """For the cart that is in the machine now."""
        if self._symbolizer.cart is not self.machine.cart:
            self._symbolizer = Symbolizer(self.machine.cart)
        return self._symbolizer

    @property
    def pc(self) -> int:
        """On the bus."""
        return int(lib.koma_bus_address(self.machine.core, self.machine.cpu.pc))

    # ---- Running ----

    @recovering
    def run_frame(
        self, pad1: int = 0, pad2: int = 0, pointer: Pointer | None = None
    ) -> Stop | None:
        """Play to the end of this frame, or a stop. From the past, this starts a new future."""
        inputs = pad1, pad2, pack_pointer(pointer)
        self.follow(None)
        if not self.is_at_end or self.history.held != inputs:
            self._start_new_future()
            self.history.held = inputs
        return self.replay_frame()

    @recovering
    def replay_frame(self) -> Stop | None:
        """Like run_frame with the recorded buttons, or past the end with those last held."""
        start, cursor = self.position, self._cursor
        target = Position(start.frame + 1)
        has_points = any(point.enabled for point in self.breakpoints)
        has_faults = self.stop_on_faults and self._tracer.faults(start.frame)
        if not (cursor.has_exited or has_points or has_faults):
            cursor.advance()
            wrote_to_rom = self.stop_on_rom_writes and cursor.frame.tally.wrote_to_rom
            if not (cursor.frame.failed or wrote_to_rom):
                if cursor.position > self.history.end:
                    self._record()
                return self._arrive(None)
            cursor.seek(start)
        return self._run_to_position(target)

    def run(
        self, frames: int, pad1: int = 0, pad2: int = 0, pointer: Pointer | None = None
    ) -> Stop | None:
        """run_frame, this many times or until it stops."""
        stops = (self.run_frame(pad1, pad2, pointer) for _ in range(frames))
        return next(filter(None, stops), None)

    def play(self, replay: Replay | str | Path, until: int | None = None) -> Stop | None:
        """run_frame with a replay's buttons, to its last frame, frame `until`, or a stop."""
        script = as_replay(replay)
        self._begin_as(script)
        frames = range(self.position.frame, script.last_frame if until is None else until)
        return next(filter(None, (self.run_frame(*script.inputs(frame)) for frame in frames)), None)

    @recovering
    def step(self, kind: stepping.StepKind = "instruction", *, backwards: bool = False) -> Stop:
        """A breakpoint on the way ends a forward step early. The future is kept."""
        if kind not in get_args(stepping.StepKind):
            raise failure(
                f"cannot step by {kind}", help=f"use one of {get_args(stepping.StepKind)}"
            )
        if kind == "frame":
            frame = self.position.frame
            target = Position(frame - (not self.machine.in_frame) if backwards else frame + 1)
            stop = self._finish_step(target, backwards, target.frame >= self.history.start.frame)
            self._stop_here_is_new = stop.reason in ("step", "start")
            return stop
        stepper = self._stepper()
        if kind == "out" and not stepper.is_in_call:
            return Stop("limit", self.position, "this is not inside a call")
        start, waypoint = self.position, self._waypoint
        is_at_instruction = stepper.is_at_instruction
        found = stepper.step(kind, backwards)
        target = found.position if found else stepper.reached
        if waypoint and min(start, target) < waypoint < max(start, target):
            return self._finish_step(waypoint, backwards, True)  # so that a step can be undone
        if not is_at_instruction:
            self._waypoint = start
        return self._finish_step(target, backwards, found)

    @recovering
    def run_to(self, place: int | str, *, backwards: bool = False) -> Stop:
        """Go to the next time that some code runs, or the last."""
        from console.debug.addresses import find_code

        stepper = self._stepper()
        found = stepper.find(self.position, backwards, inside=find_code(self.machine, place))
        return self._finish_step(found.position if found else stepper.reached, backwards, found)

    @recovering
    def continue_back(self) -> Stop:
        """Go back to the last breakpoint, failed assertion, write to ROM or fault."""
        finder, deadline, start = self._finder(), Deadline(self.patience_seconds), self.position
        first, last = self.history.start, Position(start.frame, start.t_state - 1)
        for frames in self._tracer.stretches_before(start):
            stop = None
            for trace in self._tracer.traces(frames):
                stop = next(finder.stops(trace, first, last, backwards=True), stop)
            if stop:
                self._travel(stop.position)
                return self._arrive(stop) or stop
            if deadline.has_passed and frames.start < start.frame:
                return self._finish_step(Position(frames.start), True, False)
        return self._finish_step(first, True, False)

    def _finder(self) -> StopFinder:
        return StopFinder(
            self._tracer, self.breakpoints, self.stop_on_rom_writes, self.stop_on_faults
        )

    def _stepper(self) -> stepping.Stepper:
        self._finder()  # so that one trace serves both the step and its breakpoints
        deadline = Deadline(self.patience_seconds)
        return stepping.Stepper(self._tracer, self.names, self.position, deadline)

    def _finish_step(self, target: Position, backwards: bool, found: object) -> Stop:
        if not backwards:
            self._stop_here_is_new = False
            if stop := self._run_to_position(target):
                return stop
        else:
            self._travel(target)
        self._stop_here_is_new = False
        if found:
            return Stop("step", self.position)
        if backwards and self.position == self.history.start:
            return Stop("start", self.position, "the history starts here")
        return Stop("limit", self.position, f"looked as far as frame {self.position.frame}")

    def _run_to_position(self, target: Position) -> Stop | None:
        frame, t_state = self.position
        first = Position(frame, t_state + (not self._stop_here_is_new))
        frames = range(frame, target.frame + (target.t_state > 0))
        finder, stop = self._finder(), None
        for trace in self._tracer.traces(frames):
            if stop := next(finder.stops(trace, first, target), None):
                break
        self._log += finder.logged
        self._travel(stop.position if stop else target)
        return self._arrive(stop)

    def _arrive(self, stop: Stop | None) -> Stop | None:
        self._stop_here_is_new = stop is None
        if stop and stop.breakpoint:
            stop.breakpoint.hits += 1
        if not stop and self._cursor.has_exited:
            return Stop("exit", self.position, f"exited with code {self.machine.exit_code}")
        return stop

    def _start_new_future(self, *, edited: bool = False) -> None:
        if self._profiler and self._profiler.frames.stop > self.position.frame:
            self._profiler = None
        self._waypoint = None
        super()._start_new_future(edited=edited)

    def _drop_helpers(self) -> None:
        self._profiler = None
        vars(self).pop("_lister", None)
        super()._drop_helpers()

    def write_number(self, place: int | str, size: int, expression: str) -> None:
        """As `write_memory`, with a value that may be signed."""
        value, bits = self.evaluate(expression), 8 * size
        if not -(1 << bits - 1) <= value < 1 << bits:
            raise failure(f"{expression} does not fit in {bits} bits")
        self.write_memory(place, (value % (1 << bits)).to_bytes(size, "little"))

    # ---- Breakpoints ----

    def add_breakpoint(
        self,
        place: int | str = "",
        kind: breakpoints.BreakpointKind = "execute",
        *,
        size: int | None = None,
        condition: str = "",
        log: str = "",
    ) -> Breakpoint:
        """To remove one, take it out of `breakpoints`. Kind "stack" needs no place.

        One with a `log` does not stop, but adds that text to what `take_log` gives.
        """
        is_earlier = self.position < self.history.layout_start
        machine = self.machine_at(self.history.end) if is_earlier else self.machine
        point = breakpoints.make_breakpoint(machine, kind, place, size, condition, log)
        self.breakpoints.append(point)
        return point

    def adopt_breakpoints(self, others: Iterable[Breakpoint]) -> list[Breakpoint]:
        """Set another build's breakpoints in this one. Returns those that no longer fit."""
        lost = []
        for old in list(others):
            try:
                log = old.log.text if old.log else ""
                new = self.add_breakpoint(
                    old.place, old.kind, size=old.size, condition=old.condition, log=log
                )
                new.enabled, new.owner = old.enabled, old.owner
            except Failure:
                lost.append(old)
        return lost

    def take_log(self) -> list[str]:
        """What log points have said since the last call."""
        lines = list(self._log)
        self._log.clear()
        return lines

    # ---- Questions. None moves the machine. ----

    def evaluate(self, expression: str) -> int:
        from console.board.conditions import Condition

        return Condition(expression).value(self.machine)

    def watch(self, text: str) -> "Watch":
        from console.debug.queries.watches import watch

        return watch(self.machine, text)

    def disassemble(self, bus_address: int, count: int) -> list[DisassembledLine]:
        lines = []
        for _ in range(count):
            lines.append(self.names.instruction(self.machine, bus_address))
            bus_address = (bus_address + len(lines[-1].code)) % len(self.machine.bus)
        return lines

    @recovering
    def call_stack(self, at: Position | None = None) -> list[Call]:
        """Now, or at another position. The innermost first."""
        at = max(self.history.start, min(at or self.position, self.history.end))
        self._tracer.lead_up_to(at.frame)
        self._tracer.trace(*at)
        return describe_calls(self._tracer.machine, self._tracer.names, self._tracer.raw.stack)

    @recovering
    def last_write(
        self,
        place: int | str,
        size: int | None = None,
        *,
        before: Position | None = None,
        changes_only: bool = False,
    ) -> "Write | None":
        """None if the history has no write to it. Raises SearchTooLong if patience runs out."""
        from console.debug.addresses import find_ram
        from console.debug.queries.last_write import find_last_write

        addresses, deadline = find_ram(self.machine, place, size), Deadline(self.patience_seconds)
        before = min(before or self.position, self.history.end)
        return find_last_write(self._tracer, addresses, before, deadline, changes_only)

    @recovering
    def register_origin(self, register: str) -> "list[RegisterStep]":
        """Of a register or a flag such as "carry": newest first, back to where it was made."""
        from console.debug.queries.register_origin import find_register_origin

        deadline = Deadline(self.patience_seconds)
        return find_register_origin(self._tracer, register, self.position, deadline)

    @recovering
    def explain_pixel(self, x: int, y: int) -> "list[PixelOrigin]":
        """Front to back: anything translucent, and then what hides the rest."""
        from console.debug.queries.last_write import explain_pixel

        deadline = Deadline(self.patience_seconds)
        return explain_pixel(self.machine, self._tracer, self.names, self.position, x, y, deadline)

    @recovering
    def profile(self, frames: range | int | None = None) -> "Profile":
        """Of one frame, of some, or of every finished frame.

        The last is kept and added to. If patience runs out it covers fewer; ask again for more.
        """
        from console.debug.queries.profile import Profiler

        first, end = self.history.start.frame, self.history.end.frame + self._cursor.has_exited
        if frames is None:
            if not self._profiler or self._profiler.frames.start < self.history.layout_start.frame:
                self._profiler = Profiler(self._tracer, self.history.layout_start.frame)
            profiler = self._profiler
        else:
            frames = range(frames, frames + 1) if isinstance(frames, int) else frames
            profiler = Profiler(self._tracer, max(frames.start, first))
            end = min(frames.stop, first + len(self.history.pad1))
        profiler.add_until(end, Deadline(self.patience_seconds))
        return profiler.profile()

    @recovering
    def runaway_loop(self) -> int | None:
        """If the cart has lately all but never waited for a frame, where its main loop stands."""
        if not (busy_loop.seldom_sleeps(self.history) and busy_loop.seldom_waits(self._tracer)):
            return None
        places = [call.pc for call in reversed(self.call_stack(self.history.end))]
        return next((pc for pc in places if not self.names.is_in_library(pc)), places[0])

    @recovering
    def instruction_costs(self, frame: int) -> dict[int, tuple[int, int]]:
        """By bus address: how often each instruction ran in a frame, and its T-states in all."""
        from console.debug.queries.profile import instruction_costs

        return instruction_costs(self._tracer.trace(frame)) if self._has(frame) else {}

    @recovering
    def trace(self, frame: int, until_t_state: int = FRAME_END) -> Iterator[str]:
        """A line for each instruction of a frame, with the registers before it."""
        return iter(list(self._lister.lines(frame, until_t_state)) if self._has(frame) else ())

    def _has(self, frame: int) -> bool:
        return self.history.start.frame <= frame <= self.history.end.frame

    @cached_property
    def _lister(self) -> Lister:
        return Lister(self._tracer)
