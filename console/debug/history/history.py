"""A whole run: where it began, and everything that came into the machine since."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from cart.cart import Cart
from cart.hardware import NAMES
from console.board.pointer import Inputs, pack_pointer, unpack_pointer
from console.debug.history.builds import KeptBuild
from console.debug.history.edits import MachineEdit
from console.debug.history.position import Position
from console.debug.history.snapshots import Snapshots
from console.machine import Machine
from console.replay.format import Replay

FRAME_T_STATES = NAMES["FRAME_T_STATES"]
DEFAULT_LIMIT_BYTES = 64 << 20
KEPT_STATES = 32  # uncompressed, around the place last visited
KEPT_BUILDS = 8  # the latest are ready to use, and the rest are packed
FUTURE_WEIGHT = 64
PRINT_LIMIT_BYTES = 1 << 20
PRINT_OVERHEAD_BYTES = 128  # what Python spends on holding one frame's

# A snapshot is taken once running again from the last would cost this much.
SNAPSHOT_SECONDS = 0.006
SNAPSHOT_SPACING_FRAMES = range(4, 120)


class History:
    """The arrays have an entry for each frame that has begun, from `start.frame` on.

    `end` and `edits` say what is in it. They change in one step, and `mend` makes the rest agree.
    """

    def __init__(self, start: Position, machine: Machine, limit_bytes: int) -> None:
        self.start = self.end = start
        self.limit_bytes = limit_bytes
        self.snapshots = Snapshots(start.frame, machine.save_state())
        self.first_build = KeptBuild(machine.cart)
        self.pad1, self.pad2 = array("H"), array("H")
        self.pointers = array("I")  # packed
        self.busy_t_states = array("I")  # those not spent halted
        self.overran = bytearray()
        self.held = (0, 0, 0)  # the packed inputs of frames that have not begun
        self.plan: Replay | None = None  # ... unless this gives them
        self.edits: list[MachineEdit] = []  # in order; a position's state includes the edits at it
        self.printed: dict[int, bytes] = {}  # by frame, in order; the oldest are forgotten
        self._printed_bytes = 0
        self._kept_states: dict[int, bytes] = {}  # by frame
        self._seconds_since_snapshot = 0.0

    @property
    def size_bytes(self) -> int:
        return self.snapshots.size_bytes + self._printed_bytes + 13 * len(self.pad1)

    def inputs(self, frame: int) -> Inputs:
        pad1, pad2, pointer = self.packed_inputs(frame)
        return pad1, pad2, unpack_pointer(pointer)

    def packed_inputs(self, frame: int) -> tuple[int, int, int]:
        """As the core takes them."""
        index = frame - self.start.frame
        if 0 <= index < len(self.pad1):
            return self.pad1[index], self.pad2[index], self.pointers[index]
        if not self.plan:
            return self.held
        pad1, pad2, pointer = self.plan.inputs(frame)
        return pad1, pad2, pack_pointer(pointer)

    def edits_between(self, first: Position, last: Position) -> list[MachineEdit]:
        """Both ends included."""
        start = bisect_left(self.edits, first, key=lambda edit: edit.position)
        return self.edits[start : bisect_right(self.edits, last, key=lambda edit: edit.position)]

    def build_before(self, position: Position) -> KeptBuild:
        count = bisect_left(self.edits, position, key=lambda edit: edit.position)
        builds = (self.edits[index].build for index in reversed(range(count)))
        return next(filter(None, builds), self.first_build)

    def latest_builds(self) -> Iterator[KeptBuild]:
        """The newest first."""
        yield from (edit.build for edit in reversed(self.edits) if edit.build)
        yield self.first_build

    @property
    def newest_cart(self) -> Cart:
        return next(self.latest_builds()).cart

    @property
    def layout_start(self) -> Position:
        """From here on, code and variables lie where the newest build has them."""
        return next((e.position for e in reversed(self.edits) if e.moves_things), self.start)

    def add_edit(self, edit: MachineEdit) -> None:
        """At the end."""
        self.edits.append(edit)
        if edit.build:
            builds = [*islice(self.latest_builds(), KEPT_BUILDS - 1, KEPT_BUILDS + 2)]
            if len(builds) > 1:
                builds[1].pack(before=builds[2] if builds[2:] else None, after=builds[0])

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
            self.held = self.packed_inputs(frame)
            self.pad1.append(self.held[0])
            self.pad2.append(self.held[1])
            self.pointers.append(self.held[2])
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
        self.end, first_lost = position, position.frame + in_frame
        self.held = (
            self.packed_inputs(first_lost - 1) if first_lost > self.start.frame else (0, 0, 0)
        )
        for frames in (self.pad1, self.pad2, self.pointers, self.busy_t_states, self.overran):
            del frames[first_lost - self.start.frame :]
        while self.printed and (last := next(reversed(self.printed))) >= first_lost:
            self._forget_printed(last)
        self._drop_after_end()

    def mend(self) -> None:
        """After a change that was cut short. A `cut` at the end then trims the arrays."""
        self._printed_bytes = sum(len(t) + PRINT_OVERHEAD_BYTES for t in self.printed.values())
        self.snapshots.mend()
        self._drop_after_end()
        self.drop_states_after(self.end.frame)

    def _drop_after_end(self) -> None:
        del self.edits[bisect_right(self.edits, self.end, key=lambda edit: edit.position) :]
        self.snapshots.drop_after(self.end.frame)

    def _forget_printed(self, frame: int) -> None:
        if frame in self.printed:
            self._printed_bytes -= len(self.printed.pop(frame)) + PRINT_OVERHEAD_BYTES
