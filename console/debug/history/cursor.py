"""Moves a machine to any position in a history, by running again from a saved state."""

import time
from dataclasses import dataclass, field
from typing import Any

from console.board.state import for_rom
from console.core._koma import ffi, lib
from console.debug.history.edits import MachineEdit
from console.debug.history.history import FRAME_T_STATES, History
from console.debug.history.position import Position
from console.machine import Machine

FRAME_END = 1 << 30  # a T-state that no frame reaches


def position_of(machine: Machine) -> Position:
    return Position(machine.frame, machine.t_state)


@dataclass
class FrameSoFar:
    """What a frame has done, from its start up to the cursor."""

    number: int
    overruns_before: int
    tally: Any = field(default_factory=lambda: ffi.new("struct frame_tally *"))
    printed: bytes = b""
    failed: bool = False
    seconds: float = 0.0


class Cursor:
    """Nothing that the machine prints on the way reaches its output.

    Past the end of the history it runs on with the buttons last held.
    """

    def __init__(self, machine: Machine, history: History, *, is_lost: bool = False) -> None:
        self.machine, self.history = machine, history
        self.position = history.start
        self.is_lost = is_lost  # the machine's state does not belong to the history
        self.frame = FrameSoFar(machine.frame, machine.overruns)
        self._build = history.first_build  # the one in the machine, unless it is lost

    @property
    def has_exited(self) -> bool:
        return self.machine.exit_code is not None

    @property
    def busy_t_states(self) -> int:
        finished = self.frame.number < self.position.frame
        t_states = FRAME_T_STATES if finished else min(self.position.t_state, FRAME_T_STATES)
        return max(t_states - int(self.frame.tally.halted_t_states), 0)

    def forget_after(self, position: Position, *, inclusive: bool = False) -> None:
        """The history has changed after this position."""
        self.is_lost |= self.position > position or (inclusive and self.position == position)

    def seek(self, target: Position) -> None:
        """Go to the first position that is not before `target`, or as far as an exit."""
        target = max(target, self.history.start)
        nearest = self.history.nearest_state(target.frame)
        frame = self.position.frame
        is_past = self.position > target and (self.machine.in_frame or frame > target.frame)
        if self.is_lost or is_past or nearest > frame + 1:
            self.restore(nearest)
        elif frame + 1 >= target.frame:
            self._run_to(target)
            return
        # Whoever goes back usually goes back further, so leave states 0, 1, 2, 4... frames short.
        distance = target.frame - self.position.frame
        for short in [1 << bit for bit in reversed(range(min(distance.bit_length(), 7)))] + [0]:
            if short < distance:
                self._run_to(Position(target.frame - short))
                if not self.has_exited:
                    state = self.machine.save_state()
                    self.history.keep_state(self.position.frame, state, target.frame)
        self._run_to(target)

    def advance(self, until: int = FRAME_END, trace: Any = ffi.NULL) -> None:
        """Run within this frame, until a T-state or its end."""
        frame = self.position.frame
        if self.history.edits:
            after = Position(frame, self.position.t_state + 1)
            for edit in self.history.edits_between(after, Position(frame, until)):
                self._run(edit.position.t_state, trace)
                self.apply(edit)
        self._run(until, trace)
        if self.history.edits and self.position.frame != frame:
            self._apply_edits_here()

    def _run_to(self, target: Position) -> None:
        while self.position < target and not self.has_exited:
            self.advance(target.t_state if self.position.frame == target.frame else FRAME_END)

    def _run(self, until: int, trace: Any) -> None:
        machine, core, number = self.machine, self.machine.core, self.position.frame
        if until <= self.position.t_state and until < FRAME_END:
            return
        if self.frame.number != number:
            self.frame = FrameSoFar(number, machine.overruns)
        frame, inputs, began = self.frame, self.history.packed_inputs(number), time.perf_counter()
        while True:
            stop = lib.debug_run(core, min(until, FRAME_END), *inputs, frame.tally, trace)
            if length := lib.koma_take_printed(core):
                frame.printed += ffi.buffer(lib.koma_printed(core), length)[:]
            frame.failed |= stop == lib.STOP_FAILED
            if stop in (lib.STOP_DONE, lib.STOP_EXITED):
                break
        frame.seconds += time.perf_counter() - began
        self.position = position_of(machine)

    def restore(self, frame: int) -> None:
        """Go to a frame whose state the history can give."""
        machine, history = self.machine, self.history
        build = history.build_before(Position(frame))
        if self.is_lost or build is not self._build:
            machine.insert(build.cart)
            self._build = build
        # The state may be from after a reload at the frame's start, which is made again below.
        machine.load_state(for_rom(history.state(frame), machine.cart.rom_digest))
        self.position, self.is_lost = position_of(self.machine), False
        self.frame = FrameSoFar(frame, self.machine.overruns)
        self._apply_edits_here()

    def apply(self, edit: MachineEdit) -> None:
        edit.apply(self.machine)
        self._build = edit.build or self._build

    def _apply_edits_here(self) -> None:
        """A saved state may hold them already: applying them twice is the same as once."""
        for edit in self.history.edits_between(self.position, self.position):
            self.apply(edit)
