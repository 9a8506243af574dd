"""One cart being played: its history, its save file and the files that the run leaves."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from asm.diagnostics import Failure, failure, printable
from cart.cart import Cart
from cart.files import write_atomically
from console.debug import Debugger, Stop
from console.debug.history.cursor import Cursor
from console.debug.history.history import Position
from console.debug.queries.busy_loop import JUDGED_SECONDS, seldom_sleeps
from console.machine import CartAssertion, Machine
from console.replay.format import Replay, Unexpected, read_replay
from console.session.options import RunOptions
from console.session.outputs import Outputs
from console.session.rebase import carry_breakpoints
from console.session.recording import from_last_edit, joined, leads_to, next_frame, plays_a_frame
from console.session.saves import SaveFile, game_folder
from console.ui.player.screenshots import write_numbered

PATIENCE_SECONDS = 1.5  # the longest that one of the debugger's searches holds up the window
CATCH_UP_STRIDE_FRAMES = 30

Move = Callable[[Debugger], Stop | None]


class Session:
    """A frame is live, scripted by --input, or run again.

    Only live frames save. Frames run again also print nothing, and reach no GIF or WAV.
    """

    debugger: Debugger
    _catch_up: Replay | None  # the inputs that a new build has yet to get through
    _earlier: tuple[Replay, int] | None  # the inputs that led to a loaded state, and its next frame

    def __init__(self, cart: Cart, options: RunOptions) -> None:
        self.cart = cart
        self.old_build: Debugger | None = None  # as it was at the last rebuild
        self.futures = 0  # counts the times that the history has been cut short or replaced
        self._outputs = Outputs(options, cart.inputs)
        self._record_to = options.record
        self._notices: list[str] = []
        self._waiting_judged = False
        self._frames_left = options.frames
        self._script = read_replay(options.input) if options.input else None
        self._catch_up_to = self._return_to = 0  # the end of the inputs, and the frame in view
        machine = Machine(cart)
        if self._script:
            self._script.begin(machine)
        self.saves = SaveFile(game_folder(cart.id, cart.origin), cart.build_name)
        if self._script:
            self.saves.time_jumped()
        elif self.saves.save_ram:
            machine.save_ram = self.saves.save_ram
        self._begin(machine)

    @property
    def machine(self) -> Machine:
        return self.debugger.machine

    @property
    def scripted(self) -> bool:
        return (
            self._script is not None and self.debugger.history.end.frame < self._script.last_frame
        )

    @property
    def out_of_frames(self) -> bool:
        return self._frames_left == 0

    def play_frame(self, pad1: int, pad2: int) -> Stop | None:
        """From the past this starts a new future. Raises Failure for a script's expectation."""
        script = self._script if self.scripted else None
        pads = script.pads(self.machine.frame) if script else (pad1, pad2)
        if not self.debugger.is_at_end:
            if script:
                return self.move(Debugger.replay_frame)
            self._new_future()
        self._give_up_catching_up()
        stop = self.debugger.run_frame(*pads)
        self._history_grew(live=not script)
        self._outputs.frame(self.machine, *pads)
        if self._frames_left and not self.machine.in_frame:
            self._frames_left -= 1
        if not self._waiting_judged and seldom_sleeps(self.debugger.history):
            self._judge_waiting()
        if not script:
            self._script = None
        elif stop and stop.reason == "exit":
            script.play(self.machine)  # which refuses the expectations that were never reached
        elif not stop:
            script.check(self.machine)
        return stop

    def move(self, move: Move) -> Stop | None:
        """Goes somewhere in time. Whatever lies past the end of the history is run live.

        An expectation of the script's that fails there ends the move at its frame, and is raised.
        """
        history, script = self.debugger.history, self._script if self.scripted else None
        end = history.end
        self.debugger.follow(script)
        stop = move(self.debugger)
        if history.end > end:
            self._history_grew(live=not script)
            if script:
                self._check_since(script, end.frame)
        elif not self.debugger.is_at_end:
            self.saves.time_jumped()
        return stop

    def edit(self, edit: Move) -> None:
        before = self.recording() if self._record_to else None
        edit(self.debugger)
        self._new_future()
        self._catch_up, self.is_catching_up = None, False
        if before:
            self._keep(before)

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def assertion(self) -> Failure:
        """The error that a headless run gives, when standing at a failed assertion."""
        copy = Machine(self.machine.cart)
        copy.load_state(self.machine.save_state())
        copy.add_output(self.debugger.printed_in_frame)
        try:
            copy.run_frames()
        except CartAssertion as error:
            return error
        return failure("assertion failed")

    def recording(self) -> Replay:
        return from_last_edit(self.debugger, self._inputs(), self.debugger.history.end)

    def reset(self) -> None:
        """As if started afresh: the current build, and the save that live play last left."""
        self._keep_recording()
        self._script = self.old_build = None
        self._begin(Machine(self.cart, self.saves.save_ram))

    def save_state(self) -> None:
        """The inputs go beside the state, so that recordings and rebuilds reach back past it."""
        from console.statefile import write_state

        state, inputs = self._state_paths()
        with suppress(OSError):  # a folder that cannot be changed is reported by the write
            inputs.unlink()
        write_state(state, self.machine)
        so_far = from_last_edit(self.debugger, self._inputs(), self.debugger.position)
        write_atomically(inputs, so_far.text().encode())

    def load_state(self) -> None:
        from console.statefile import read_state

        state, inputs = self._state_paths()
        if not state.exists():
            raise failure("no state has been saved for this game")
        machine = read_state(state)
        earlier = None
        with suppress(Failure):  # the state is whole without them
            earlier = read_replay(inputs), next_frame(machine)
        if self._record_to and not (earlier and leads_to(*earlier, self.recording())):
            self._keep_recording()
        self.saves.time_jumped()
        self._script = self.old_build = None
        self._begin(machine)
        self._earlier = earlier

    def rebuild(self, cart: Cart) -> None:
        """Starts a new build on its way back to this frame. `catch_up` takes it there."""
        inputs = self._inputs()
        if not self._catch_up:
            self._catch_up_to, self._return_to = self.debugger.history.end.frame, self.machine.frame
        if cart.id != self.cart.id:
            saves = SaveFile(game_folder(cart.id, cart.origin))
            self.saves.close()
            self.saves = saves
        self.saves.time_jumped()
        self.cart, self.saves.build_name = cart, cart.build_name
        if inputs.state:  # which holds the old build's addresses
            self.reset()
            self._notices.append("The new build starts afresh, as this run began at a saved state.")
            return
        if self.debugger.history.edits:  # which the new build is not given
            self._keep_recording()
        self.old_build = self.debugger
        self._begin(Machine(cart, inputs.save_ram))
        self._catch_up, self.is_catching_up = inputs, True

    def catch_up(self, seconds: float) -> Stop | None:
        """Passes breakpoints by. After a stop here, the next rebuild aims for the same frame."""
        deadline, debugger, machine = time.monotonic() + seconds, self.debugger, self.machine
        breakpoints, debugger.breakpoints = debugger.breakpoints, []
        debugger.stop_on_rom_writes, stop = False, None
        while self._catch_up and self.is_catching_up:
            until = min(machine.frame + CATCH_UP_STRIDE_FRAMES, self._catch_up_to)
            stop = debugger.play(self._catch_up, until)
            self.is_catching_up = not stop and until < self._catch_up_to
            if time.monotonic() >= deadline:
                break
        debugger.breakpoints = breakpoints
        machine.take_output()
        self._save_ram_at_end = machine.save_ram
        if not (stop or self.is_catching_up):
            self._catch_up = None
            debugger.go_to(self._return_to)
        return stop

    @property
    def frames_behind(self) -> int:
        return self._catch_up_to - self.machine.frame if self.is_catching_up else 0

    def stop_catching_up(self) -> None:
        if self.is_catching_up:
            self.debugger.go_to(self._return_to)
            self._give_up_catching_up()

    def close(self) -> None:
        try:
            self.saves.close()
        finally:
            self._outputs.finish(self.machine, self.recording())

    def _give_up_catching_up(self) -> None:
        if self._catch_up:
            self._keep_recording()
        self._catch_up, self.is_catching_up = None, False

    def _keep_recording(self) -> None:
        """Before something that one replay cannot run through."""
        if self._record_to:
            self._keep(self.recording())

    def _keep(self, part: Replay) -> None:
        """Beside --record's file, unless no frame has been played in it."""
        if not self._record_to or not plays_a_frame(part, self.machine.cart):
            return
        try:
            path = write_numbered(self._record_to, part.text().encode())
            self._notices.append(f"The recording so far is kept as {path}.")
        except Failure as error:
            self._notices.append(str(error))

    def _inputs(self) -> Replay:
        """The buttons of the whole run: from before a loaded state, and yet to be caught up."""
        if self._catch_up:
            return self._catch_up
        recent = self.debugger.recording()
        return joined(*self._earlier, recent) if self._earlier else recent

    def _begin(self, machine: Machine) -> None:
        debugger = Debugger(machine)
        debugger.patience_seconds = PATIENCE_SECONDS
        if self.futures and (lost := carry_breakpoints(self.debugger, debugger)):
            names = ", ".join(
                f"{p.place} if {p.condition}" if p.test else str(p.place) for p in lost
            )
            self._notices.append(f"Breakpoints removed, as they do not fit this build: {names}.")
        self.debugger = debugger
        self.futures += 1
        self.is_catching_up = False
        self._catch_up = self._earlier = None
        self._save_ram_at_end = machine.save_ram

    def _new_future(self) -> None:
        self.futures += 1
        self.saves.time_jumped()
        self._save_ram_at_end = self.machine.save_ram

    def _history_grew(self, live: bool) -> None:
        save_ram = self.machine.save_ram
        if live and save_ram != self._save_ram_at_end:
            self.saves.changed(save_ram, time.monotonic())
        self._save_ram_at_end = save_ram
        if text := self.machine.take_output():
            sys.stdout.write(printable(text.replace("\r\n", "\n")))
            sys.stdout.flush()

    def _check_since(self, script: Replay, checked_frame: int) -> None:
        """On a second machine, so that a step that passes stays where it landed."""
        history = self.debugger.history
        passed = [e for e in script.expectations if checked_frame < e.frame <= history.end.frame]
        if not passed:
            return
        cursor = Cursor(Machine(self.machine.cart), history, is_lost=True)
        for expectation in passed:
            cursor.seek(Position(expectation.frame))
            try:
                script.check(cursor.machine)
            except Unexpected:
                self.debugger.go_to(expectation.frame)
                raise

    def _judge_waiting(self) -> None:
        """Once only, whatever the verdict, since it runs some seconds again."""
        self._waiting_judged = True
        if (place := self.debugger.runaway_loop()) is not None:
            self._notices.append(
                f"The cart is not waiting for frames: it has run flat out for {JUDGED_SECONDS}"
                f" seconds, and is at {self.debugger.names.where(place)}. End each turn of the"
                " main loop with call frame_wait, or without the library, with ei and halt."
            )

    def _state_paths(self) -> tuple[Path, Path]:
        return self.saves.folder / "quick.state", self.saves.folder / "quick.replay"
