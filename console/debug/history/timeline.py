"""A machine that remembers: it can be sent to any moment of its run, and edited there."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from asm.diagnostics import did_you_mean, failure
from console.board.pointer import unpack_pointer
from console.debug.history.builds import KeptBuild
from console.debug.history.cursor import FRAME_END, Cursor, position_of
from console.debug.history.edits import MachineEdit, reload_edit
from console.debug.history.history import DEFAULT_LIMIT_BYTES, History
from console.debug.history.position import Position
from console.debug.history.prefetch import LOOK_BEHIND_FRAMES, Prefetcher
from console.debug.history.recovery import recovering
from console.debug.history.tracer import Tracer
from console.machine import Machine
from console.replay.format import MAX_FRAME, Replay, as_replay
from console.replay.recorder import Recorder
from console.z80 import REGISTER_NAMES

JUMP_LEAD_FRAMES = 16


class Timeline:
    """The history starts where the machine stands. From then on, move it only through this.

    Text reaches `machine.output` once, when the history grows to include it.
    An operation that Ctrl-C cuts short leaves the machine at a moment of a whole history.
    """

    def __init__(self, machine: Machine, history_bytes: int = DEFAULT_LIMIT_BYTES) -> None:
        if machine.frame > MAX_FRAME:
            raise failure(f"frame {machine.frame:,} is past the last that a history can start at")
        self.machine = machine
        self.history = History(position_of(machine), machine, history_bytes)
        self._cursor = Cursor(machine, self.history)
        self._output_until = (machine.frame, 0)  # a frame, and how many bytes of its text
        self._is_torn = False
        self._stop_here_is_new = True  # we ran up to here, and have not looked at what is next

    @property
    def position(self) -> Position:
        return self._cursor.position

    @property
    def is_at_end(self) -> bool:
        return self.position == self.history.end

    @property
    def printed_in_frame(self) -> bytes:
        """What the frame under way has printed up to here."""
        return self._cursor.frame.printed if self.machine.in_frame else b""

    @recovering
    def follow(self, replay: Replay | str | Path | None) -> None:
        """Past the end of the history, take the buttons from a replay, until `run_frame`."""
        if replay is not self.history.plan:
            self.history.plan = None if replay is None else as_replay(replay)
            self._forget_after(self.history.end)

    @recovering
    def go_to(self, target: Position | int) -> None:
        """Go to a position or a frame's start, or as near as the history reaches."""
        target = target if isinstance(target, Position) else Position(int(target))
        self._seek(target)
        self._stop_here_is_new = not self.machine.in_frame

    @recovering
    def machine_at(self, position: Position) -> Machine:
        """A second machine, standing at a position. It is good until the next call of any kind."""
        self._tracer.cursor.seek(min(position, self.history.end))
        return self._tracer.machine

    def prints(self) -> list[tuple[int, str]]:
        """Each frame's text, the future's too. Only the last megabyte is kept."""
        printed = self.history.printed.items()
        return [(frame, text.decode(errors="replace")) for frame, text in printed]

    @recovering
    def recording(self) -> Replay:
        """A replay that leads to the end of the history."""
        return self.after_last_edit(self.buttons(), self.history.end)

    def after_last_edit(self, buttons: Replay, until: Position) -> Replay:
        """A replay cannot hold edits, so after any it starts from the state that the last left."""
        edits = self.history.edits_between(self.history.start, until)
        if not edits:
            return buttons
        return Replay(buttons.presses, state=self.machine_at(edits[-1].position).save_state())

    @recovering
    def buttons(self) -> Replay:
        """Those of the whole history, without its edits."""
        history, start = self.history, Machine(self.history.first_build.cart)
        start.load_state(history.snapshots.state(history.start.frame))
        recorder = Recorder(start)
        frames = zip(history.pad1, history.pad2, map(unpack_pointer, history.pointers), strict=True)
        for frame, (pad1, pad2, pointer) in enumerate(frames, start.frame):
            recorder.record(frame, pad1, pad2, pointer)
        return recorder.replay()

    @recovering
    def write_memory(self, place: int | str, data: bytes) -> None:
        """Change RAM as part of the history, which starts a new future."""
        from console.debug.addresses import find_ram

        address = find_ram(self.machine, place, len(data)).start
        self._edit(MachineEdit(self.position, writes=((address, bytes(data)),)))

    @recovering
    def set_register(self, name: str, value: int) -> None:
        """Change a register as part of the history, which starts a new future."""
        register = name.strip().lower().replace("'", "_")
        if register not in REGISTER_NAMES:
            raise failure(f"there is no register {name}", help=did_you_mean(name, REGISTER_NAMES))
        self._edit(MachineEdit(self.position, register=(register, value)))

    @recovering
    def reload(self, after: Machine, *, moves_things: bool) -> None:
        """Become like a machine with another cart in it, as part of the history.

        It must stand at the same position. This starts a new future.
        """
        if position_of(after) != self.position:
            raise failure(f"the machine to reload stands at {position_of(after)}")
        build = KeptBuild(after.cart, next(self.history.latest_builds()))
        self._edit(reload_edit(self.position, self.machine, after, build, moves_things))

    def _begin_as(self, replay: Replay) -> None:
        """At power-on, takes the save or the state that a replay begins with."""
        earlier = self.history
        if self.position != Position(0) or (replay.save_ram, replay.state) == (None, None):
            return
        replace(replay, expectations=()).begin(self.machine)
        self._drop_helpers()
        Timeline.__init__(self, self.machine, earlier.limit_bytes)
        for edit in earlier.edits_between(Position(0), Position(0)):
            self._edit(edit._replace(position=self.position))

    def _edit(self, edit: MachineEdit) -> None:
        try:
            self._cursor.apply(edit)
        except ValueError as error:
            raise failure(str(error)) from None
        self._start_new_future(edited=True)
        self.history.add_edit(edit)

    @cached_property
    def _tracer(self) -> Tracer:
        return Tracer(self.machine.cart, self.history)

    @cached_property
    def _prefetcher(self) -> Prefetcher:
        return Prefetcher(self.machine.cart, self.history)

    def _drop_helpers(self) -> None:
        """Whatever has a hold on the history is made again when it is next needed."""
        for helper in ("_tracer", "_prefetcher"):
            vars(self).pop(helper, None)

    def _seek(self, target: Position) -> None:
        """After a jump the frames just before are made ready, for steps that end in them."""
        target, frame = min(target, self.history.end), self.position.frame
        if abs(target.frame - frame) > LOOK_BEHIND_FRAMES:
            self._cursor.seek(Position(target.frame - JUMP_LEAD_FRAMES))
        self._cursor.seek(target)
        if 0 < frame - target.frame <= LOOK_BEHIND_FRAMES:
            self._prefetcher.look_behind(target.frame)

    def _start_new_future(self, *, edited: bool = False) -> None:
        """Even at the end of the history, since a search may have looked past it."""
        was_at_end, in_frame = self.is_at_end, self.machine.in_frame
        self.history.cut(self.position, in_frame)
        if not was_at_end:
            self._output_until = self.position.frame, len(self.printed_in_frame)
            if in_frame and self.position != self.history.start:
                self._record()
        self._forget_after(self.position, inclusive=edited)

    def _forget_after(self, position: Position, *, inclusive: bool = False) -> None:
        """Drop what has been worked out about later moments."""
        self.history.drop_states_after(position.frame)
        if "_tracer" in vars(self):
            self._tracer.forget_after(position, inclusive=inclusive)
        if "_prefetcher" in vars(self):
            self._prefetcher.cursor.forget_after(position, inclusive=inclusive)

    def _travel(self, target: Position) -> None:
        """Like go_to, but past the end the history grows."""
        cursor = self._cursor
        self._seek(target)
        while cursor.position < target and not cursor.has_exited:
            cursor.advance(target.t_state if cursor.position.frame == target.frame else FRAME_END)
            self._record()

    def _record(self) -> None:
        """Bring the end of the history up to the cursor, which is within a frame of it."""
        cursor, history = self._cursor, self.history
        frame = cursor.frame
        overran = self.machine.overruns != frame.overruns_before
        history.record(frame.number, cursor.busy_t_states, overran, frame.printed)
        history.end = cursor.position
        if frame.printed:
            self._output(frame.number, frame.printed)
        if cursor.position.frame != frame.number:
            history.consider_snapshot(self.machine, frame.seconds)

    def _output(self, frame: int, printed: bytes) -> None:
        """Pass on whatever is new of a frame's text."""
        last_frame, length = self._output_until
        if text := printed[length * (frame == last_frame) :]:
            self._output_until = frame, len(printed)
            self.machine.add_output(text)

    def _recover(self) -> None:
        """Trust only the history up to its end, and work everything else out again."""
        history, cursor = self.history, self._cursor
        here = min(cursor.position, history.end)
        self._drop_helpers()
        history.mend()
        cursor.is_lost = True
        cursor.seek(history.end)
        history.cut(history.end, self.machine.in_frame)
        if self.machine.in_frame and history.end != history.start:
            self._record()
        cursor.seek(here)
        self._stop_here_is_new = not self.machine.in_frame
        self._is_torn = False
