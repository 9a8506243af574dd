"""The data of a session: its history, its save file and the files that it leaves."""

import time
from collections.abc import Callable
from typing import NamedTuple

from asm.diagnostics import Failure, failure
from cart.cart import Cart
from console.board.pointer import Pointer
from console.debug import Breakpoint, Debugger, Stop
from console.debug.queries.busy_loop import JUDGED_SECONDS, seldom_sleeps
from console.machine import CartAssertion, Machine
from console.replay.format import Replay, read_replay
from console.replay.splicing import joined, leads_to, next_frame
from console.session.catch_up import CatchUp
from console.session.events import Listener, Notice, Printed
from console.session.options import RunOptions
from console.session.outputs import Outputs
from console.session.rebase import rebase_breakpoints
from console.session.recording import ends_alike, keep_part
from console.session.saves.file import SaveFile, UnwrittenSave
from console.session.script import check_since

PATIENCE_SECONDS = 1.5  # the longest that one of the debugger's searches holds up a front

Move = Callable[[Debugger], Stop | None]


class Bookmark(NamedTuple):
    """A game that can be taken up again where it stood."""

    debugger: Debugger
    earlier: tuple[Replay, int] | None


class Run:
    """It keeps these in step whenever the machine moves. `Session` decides when it does.

    A frame is live, scripted by --input, or run again. Only live frames save. Frames that are
    run again also print nothing, and reach no GIF or WAV.
    """

    debugger: Debugger
    catch_up: CatchUp | None  # what a new build has yet to get through
    _earlier: tuple[Replay, int] | None  # the inputs that led to a loaded state, and its next frame

    def __init__(self, cart: Cart, options: RunOptions, tell: Listener) -> None:
        self.cart = cart
        self.old_build: Debugger | None = None  # as it was at the last rebuild
        self.futures = 0  # counts the times that the history has been cut short or replaced
        self._tell = tell
        self._outputs = Outputs(options, cart.inputs)
        self._record_to = options.record
        self._waiting_judged = False
        self._frames_left = options.frames
        self._script = read_replay(options.input) if options.input else None
        machine = Machine(cart)
        if self._script:
            self._script.begin(machine)
        self._open_saves = SaveFile if options.keeps_saves else UnwrittenSave
        self.saves = self._open_saves(cart)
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
    def waits_for_save(self) -> bool:
        """While another window has it. A script, or a run of so many frames, goes on without."""
        return self.saves.is_held_elsewhere and not self.scripted and self._frames_left is None

    @property
    def out_of_frames(self) -> bool:
        return self._frames_left == 0

    def play_frame(self, pad1: int, pad2: int, pointer: Pointer | None = None) -> Stop | None:
        """From the past this starts a new future. Raises Failure for a script's expectation."""
        script = self._script if self.scripted else None
        inputs = script.inputs(self.machine.frame) if script else (pad1, pad2, pointer)
        if not self.debugger.is_at_end:
            if script:
                return self.move(Debugger.replay_frame)
            self._new_future()
        self._give_up_catching_up()
        stop = self.debugger.run_frame(*inputs)
        self._history_grew(live=not script)
        self._outputs.frame(self.machine, *inputs)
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
                check_since(self.debugger, script, end.frame)
        elif not self.debugger.is_at_end:
            self.saves.time_jumped()
        return stop

    def edit(self, edit: Move) -> None:
        before = self._last_part() if self._record_to else None
        edit(self.debugger)
        self._new_future()
        self.catch_up = None
        if before and self._record_to:
            keep_part(before, self.machine.cart, self._record_to, self._tell)

    def assertion(self) -> Failure:
        """The error that a headless run gives, when standing at a failed assertion."""
        copy = self.machine.copy()
        copy.add_output(self.debugger.printed_in_frame)
        try:
            copy.run_frames()
        except CartAssertion as error:
            return error
        return failure("assertion failed")

    def inputs(self) -> Replay:
        """The buttons of the whole run: from before a loaded state, and yet to be caught up."""
        if self.catch_up:
            return self.catch_up.inputs
        recent = self.debugger.buttons()
        return joined(*self._earlier, recent) if self._earlier else recent

    def recording(self) -> Replay:
        """All the buttons, if they still lead here. Otherwise it starts after the last edit."""
        inputs, debugger = self.inputs(), self.debugger
        if _has_only_reloads(debugger) and ends_alike(inputs, debugger):
            return inputs
        return debugger.after_last_edit(inputs, debugger.history.end)

    def reset(self) -> None:
        """As if started afresh: the current build, and the save that live play last left."""
        self._keep_recording()
        self._drop_script()
        self.old_build = None
        self._begin(Machine(self.cart, self.saves.save_ram))

    def save_state(self) -> None:
        from console.session.quick_state import write_quick_state

        so_far = self.inputs()
        if not _has_only_reloads(self.debugger):
            so_far = self.debugger.after_last_edit(so_far, self.debugger.position)
        self.saves.flush()  # which makes the folder again if it has gone
        write_quick_state(self.saves.folder, self.machine, so_far)

    def load_state(self) -> bool:
        """True if it rolls the save back."""
        from console.session.quick_state import read_quick_state

        machine, inputs = read_quick_state(self.saves.folder)
        earlier = (inputs, next_frame(machine)) if inputs else None
        if self._record_to and not (earlier and leads_to(*earlier, self.recording())):
            self._keep_recording()
        self._drop_script()
        self.old_build = None
        self._begin(machine)
        self._earlier = earlier
        return self.saves.state_loaded(machine.save_ram)

    def take_build(self, cart: Cart) -> None:
        """Makes it the one that a reset starts. `patch` or `replay` puts it in the machine."""
        if cart.id != self.cart.id:
            saves = self._open_saves(cart)
            self.saves.close()
            self.saves = saves
        self.saves.rebuilt(cart)
        self.cart = cart

    def patch(self, after: Machine, *, moves_things: bool) -> None:
        """Becomes like a machine with the new build in it, as an event in the history."""
        debugger = self.debugger
        before = Machine(debugger.history.newest_cart) if debugger.breakpoints else None
        is_cut = not debugger.is_at_end
        debugger.reload(after, moves_things=moves_things)
        self.futures += 1
        self.catch_up = self.old_build = None
        if is_cut:
            self._new_future()
        if before:
            self._take_breakpoints(debugger.breakpoints, before, debugger)

    def plan_catch_up(self) -> CatchUp:
        return self.catch_up or CatchUp(
            self.inputs(), self.debugger.history.end.frame, self.machine.frame
        )

    def replay(self, catch_up: CatchUp) -> None:
        """Starts the new build on its way to a frame. `go_on_catching_up` takes it there."""
        if catch_up.inputs.state:  # which holds the old build's addresses
            self.reset()
            self._tell(Notice("The new build starts afresh, as this run began at a saved state."))
            return
        if any(not edit.build for edit in self.debugger.history.edits):  # it is not given those
            self._keep_recording()
        self.old_build = self.debugger
        self._begin(Machine(self.cart, catch_up.inputs.save_ram))
        self.catch_up, catch_up.is_running = catch_up, True

    def return_to(self, bookmark: Bookmark) -> None:
        """Takes up again a game that a replay has replaced."""
        self._take_up(bookmark.debugger)
        self._earlier = bookmark.earlier
        self._new_future()

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.debugger, self._earlier)

    def go_on_catching_up(self, seconds: float) -> Stop | None:
        if not (catch_up := self.catch_up):
            return None
        stop = catch_up.run(self.debugger, seconds)
        self._save_ram_at_end = self.machine.save_ram
        if not (stop or catch_up.is_running):
            self.debugger.go_to(catch_up.frame_in_view)
            self.catch_up = None
        return stop

    def stop_catching_up(self) -> None:
        if self.catch_up and self.catch_up.is_running:
            self.debugger.go_to(self.catch_up.frame_in_view)
            self._give_up_catching_up()

    def poll_save(self) -> bool:
        """True if another window has handed over a save that the game must start again from."""
        is_new = self.saves.poll(time.perf_counter())
        if news := self.saves.take_news():
            self._tell(Notice(news))
        return is_new

    def close(self) -> None:
        self._drop_script()
        try:
            self.saves.close()
        finally:
            self._outputs.finish(self.machine, self._last_part() if self._record_to else None)

    def _last_part(self) -> Replay:
        """Of the recording. If a reload has cut it, the buttons from the start are kept too."""
        part, inputs = self.recording(), self.inputs()
        if self._record_to and _has_only_reloads(self.debugger) and part.state != inputs.state:
            keep_part(inputs, self.debugger.history.first_build.cart, self._record_to, self._tell)
        return part

    def _drop_script(self) -> None:
        if self._script and (missed := self._script.unreached(self.debugger.history.end.frame)):
            self._tell(Notice(f"{missed.message.capitalize()}."))
        self._script = None

    def _give_up_catching_up(self) -> None:
        if self.catch_up:
            self._keep_recording()
        self.catch_up = None

    def _keep_recording(self) -> None:
        """Before something that one replay cannot run through."""
        if self._record_to:
            keep_part(self._last_part(), self.machine.cart, self._record_to, self._tell)

    def _begin(self, machine: Machine) -> None:
        debugger = Debugger(machine)
        debugger.patience_seconds = PATIENCE_SECONDS
        self._take_up(debugger)

    def _take_up(self, debugger: Debugger) -> None:
        if self.futures:
            old = self.debugger
            self._take_breakpoints(old.breakpoints, Machine(old.history.newest_cart), debugger)
        self.debugger = debugger
        self.futures += 1
        self.catch_up = self._earlier = None
        self._save_ram_at_end = self.machine.save_ram

    def _take_breakpoints(self, points: list[Breakpoint], old: Machine, new: Debugger) -> None:
        if lost := rebase_breakpoints(points, old, new):
            names = ", ".join(
                f"{p.place} if {p.condition}" if p.test else str(p.place) for p in lost
            )
            self._tell(Notice(f"Breakpoints removed, as they do not fit this build: {names}."))

    def _new_future(self) -> None:
        self.futures += 1
        self.saves.time_jumped()
        self._save_ram_at_end = self.machine.save_ram

    def _history_grew(self, live: bool) -> None:
        save_ram = self.machine.save_ram
        if live and save_ram != self._save_ram_at_end:
            self.saves.changed(save_ram, time.perf_counter())
        self._save_ram_at_end = save_ram
        if text := self.machine.take_output():
            self._tell(Printed(text))

    def _judge_waiting(self) -> None:
        """Once only, whatever the verdict, since it runs some seconds again."""
        self._waiting_judged = True
        if (place := self.debugger.runaway_loop()) is not None:
            self._tell(
                Notice(
                    f"The cart is not waiting for frames: it has run flat out for {JUDGED_SECONDS}"
                    f" seconds, and is at {self.debugger.names.where(place)}. End each turn of the"
                    " main loop with call frame_wait, or without the library, with ei and halt."
                )
            )


def _has_only_reloads(debugger: Debugger) -> bool:
    """Whether it has edits, and each of them is a new build."""
    edits = debugger.history.edits
    return bool(edits) and all(edit.build for edit in edits)
