"""A whole run: where it began, and everything that came into the machine since."""

from array import array
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from cart.hardware import NAMES
from console.debug.history.snapshots import Snapshots
from console.machine import Machine
from console.replay.format import Replay

FRAME_T_STATES = NAMES["FRAME_T_STATES"]
DEFAULT_LIMIT_BYTES = 64 << 20
KEPT_STATES = 32  # uncompressed, around the place last visited
FUTURE_WEIGHT = 64
PRINT_LIMIT_BYTES = 1 << 20
PRINT_OVERHEAD_BYTES = 128  # what Python spends on holding one frame's

# A snapshot is taken once running again from the last would cost this much.
SNAPSHOT_SECONDS = 0.006
SNAPSHOT_SPACING_FRAMES = range(4, 120)


class Position(NamedTuple):
    """A moment between two instructions.

    A frame's first moment has the T-states that the frame before ran over by, and comes before
    its pads are latched.
    """

    frame: int
    t_state: int = 0

    def __str__(self) -> str:
        return f"frame {self.frame}, T-state {self.t_state}"


class Edit(NamedTuple):
    """A change made from outside: bytes at a bus address, or a register's value."""

    position: Position
    target: int | str
    value: bytes | int

    def apply(self, machine: Machine) -> None:
        if isinstance(self.target, int) and isinstance(self.value, bytes):
            machine.bus[self.target : self.target + len(self.value)] = self.value
        else:
            setattr(machine.cpu, str(self.target), self.value)


class History:
    """The arrays have an entry for each frame that has begun, from `start.frame` on."""

    def __init__(self, start: Position, state: bytes, limit_bytes: int) -> None:
        self.start = self.end = start
        self.limit_bytes = limit_bytes
        self.snapshots = Snapshots(start.frame, state)
        self.pad1, self.pad2 = array("H"), array("H")
        self.busy_t_states = array("I")  # those not spent halted
        self.overran = bytearray()
        self.held = (0, 0)  # the pads of frames that have not begun
        self.plan: Replay | None = None  # ... unless this gives them
        self.edits: list[Edit] = []  # in order; a position's state includes the edits at it
        self.printed: dict[int, bytes] = {}  # by frame, in order; the oldest are forgotten
        self._printed_bytes = 0
        self._kept_states: dict[int, bytes] = {}  # by frame
        self._seconds_since_snapshot = 0.0

    @property
    def size_bytes(self) -> int:
        return self.snapshots.size_bytes + self._printed_bytes + 9 * len(self.pad1)

    def pads(self, frame: int) -> tuple[int, int]:
        index = frame - self.start.frame
        if 0 <= index < len(self.pad1):
            return self.pad1[index], self.pad2[index]
        return self.plan.pads(frame) if self.plan else self.held

    def edits_between(self, first: Position, last: Position) -> list[Edit]:
        """Both ends included."""
        start = bisect_left(self.edits, first, key=lambda edit: edit.position)
        return self.edits[start : bisect_right(self.edits, last, key=lambda edit: edit.position)]

    def nearest_state(self, frame: int) -> int:
        """The last frame up to this one whose start `state` can give."""
        kept = [earlier for earlier in self._kept_states if earlier <= frame]
        return max([self.snapshots.frame_before(frame), *kept])

    def state(self, frame: int) -> bytes:
        state = self._kept_states.get(frame) or self.snapshots.state(frame)
        self.keep_state(frame, state, frame)
        return state

    def keep_state(self, frame: int, state: bytes, present: int) -> None:
        """Those furthest from the `present` frame make room. Going forwards needs few."""
        kept = self._kept_states
        if frame not in kept and len(kept) >= KEPT_STATES:
            del kept[max(kept, key=lambda n: max(present - n, (n - present) * FUTURE_WEIGHT))]
        kept[frame] = state

    def drop_states_after(self, frame: int) -> None:
        self._kept_states = {n: kept for n, kept in self._kept_states.items() if n <= frame}

    def record(self, frame: int, busy_t_states: int, overran: bool, printed: bytes) -> None:
        """Note how the last frame has gone so far, or a new one."""
        if frame - self.start.frame == len(self.pad1):
            self.held = self.pads(frame)
            self.pad1.append(self.held[0])
            self.pad2.append(self.held[1])
            self.busy_t_states.append(0)
            self.overran.append(0)
        self.busy_t_states[-1], self.overran[-1] = busy_t_states, overran
        self._forget_printed(frame)
        if printed:
            self.printed[frame] = printed
            self._printed_bytes += len(printed) + PRINT_OVERHEAD_BYTES
            while self._printed_bytes > PRINT_LIMIT_BYTES:
                self._forget_printed(next(iter(self.printed)))

    def consider_snapshot(self, machine: Machine, seconds: float) -> None:
        """At the start of a new frame, the one before having taken `seconds` to run."""
        self._seconds_since_snapshot += seconds
        spacing = self.end.frame - self.snapshots.frames[-1]
        is_slow = self._seconds_since_snapshot >= SNAPSHOT_SECONDS
        if spacing >= (SNAPSHOT_SPACING_FRAMES.start if is_slow else SNAPSHOT_SPACING_FRAMES.stop):
            self._seconds_since_snapshot = 0.0
            self.snapshots.add(self.end.frame, machine.save_state())
            self.snapshots.thin(self.limit_bytes - (self.size_bytes - self.snapshots.size_bytes))

    def cut(self, position: Position, in_frame: bool) -> None:
        """Forget what comes after a position."""
        first_lost = position.frame + in_frame
        self.held = self.pads(first_lost - 1) if first_lost > self.start.frame else (0, 0)
        for frames in (self.pad1, self.pad2, self.busy_t_states, self.overran):
            del frames[first_lost - self.start.frame :]
        while self.printed and (last := next(reversed(self.printed))) >= first_lost:
            self._forget_printed(last)
        del self.edits[bisect_right(self.edits, position, key=lambda edit: edit.position) :]
        self.snapshots.drop_after(position.frame)
        self.end = position

    def _forget_printed(self, frame: int) -> None:
        if frame in self.printed:
            self._printed_bytes -= len(self.printed.pop(frame)) + PRINT_OVERHEAD_BYTES
