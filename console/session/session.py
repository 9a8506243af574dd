"""One cart being played, as its fronts work it: the window, a debug adapter, an editor."""

import time
from functools import partial

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Debugger, Stop
from console.debug.queries.stepping import StepKind
from console.machine import Machine
from console.replay.format import Unexpected
from console.session import stepping
from console.session.builds import Builds
from console.session.events import Event, Failed, Listener, Moved, Played, Stopped
from console.session.mode import InputSource, Mode, NoInput
from console.session.options import RunOptions
from console.session.reload.reloader import Reloader
from console.session.run import Move, Run

FAST_FORWARD_SPEED = 6
REWIND_GEAR_FRAMES = 45  # rewinding gains a gear after each of these, up to fast forward's speed
SLICE_SECONDS = 0.15  # of catching up or hurrying, in one tick


class Session:
    """A front calls `tick` as time passes, and hears of what happens through its listener.

    Read `debugger` and `machine` freely, but move and change them only through this.
    """

    def __init__(
        self, cart: Cart, options: RunOptions, listener: Listener, builds: Builds | None = None
    ) -> None:
        self.listeners = [listener]
        self.controls: InputSource = NoInput()
        self.debugging = False  # a debugger is in view: writes to ROM stop, and the future is kept
        self.checks = True  # while debugging, faults stop
        self.stop: Stop | None = None  # why the machine stands where it does
        self.run_error: Failure | None = None
        self.changes = 0  # counts the times that the machine has changed
        self.run = Run(cart, options, self._tell)
        self._builds = builds
        self._reloader = Reloader(self.run, self._tell, options.is_edited)
        self._chosen = Mode.PLAYING  # or PAUSED or HURRYING: what holds when nothing else does
        self._rewound_frames = 0

    @property
    def debugger(self) -> Debugger:
        return self.run.debugger

    @property
    def machine(self) -> Machine:
        return self.run.machine

    @property
    def mode(self) -> Mode:
        if self._builds and self._builds.holds_the_game:
            return Mode.BUILDING
        if self._builds and self._builds.error:
            return Mode.BUILD_FAILED
        if self.run.catch_up and self.run.catch_up.is_running:
            return Mode.CATCHING_UP
        if self.run.waits_for_save:
            return Mode.SAVE_HELD
        if self.controls.holding("rewind"):
            return Mode.REWINDING
        if self.run_error:
            return Mode.FAILED
        if self.machine.exit_code is not None:
            return Mode.EXITED
        if self._chosen is Mode.PLAYING and self.controls.holding("fast_forward"):
            return Mode.FAST_FORWARD
        return self._chosen

    @property
    def paused(self) -> bool:
        """Whether it stays still once any build, catching up or rewinding is over."""
        return self._chosen is Mode.PAUSED

    # ---- Time ----

    def tick(self, frames: int) -> None:
        """This many sixtieths of a second have passed. The game waits while a save is built."""
        if self._builds:
            self._builds.deliver(self.reload, self._tell, self.mode is Mode.CATCHING_UP)
        mode = self.mode
        self._rewound_frames = self._rewound_frames + frames if mode is Mode.REWINDING else 0
        if mode is Mode.CATCHING_UP:
            self._arrive(self.run.go_on_catching_up(SLICE_SECONDS))
        elif self._rewound_frames:
            speed = min(1 + self._rewound_frames // REWIND_GEAR_FRAMES, FAST_FORWARD_SPEED)
            frame = self.machine.frame - frames * speed
            self._arrive(self.run.move(lambda debugger: debugger.go_to(frame)))
        elif mode is Mode.HURRYING:
            self._hurry()
        elif mode in (Mode.PLAYING, Mode.FAST_FORWARD):
            speed = FAST_FORWARD_SPEED if mode is Mode.FAST_FORWARD else 1
            for number in range(1, frames * speed + 1):
                if not self.play_frame(heard=number % speed == 0):
                    break
        if self.run.poll_save():
            self.reset()

    def pause(self) -> None:
        self._chosen = Mode.PAUSED

    def resume(self, *, past_failure: bool = True) -> None:
        self._chosen = Mode.PLAYING
        if past_failure:
            self.run_error = None

    def hurry(self) -> None:
        """Through --input as fast as it will go, and then pauses."""
        self._chosen = Mode.HURRYING

    def play_frame(self, heard: bool = True) -> bool:
        """False if the frame was stopped. The debugger keeps the future until a button is down."""
        run = self.run
        if run.out_of_frames or self.machine.exit_code is not None:
            return False
        pads, pointer = self.controls.latch(), self.controls.latch_pointer()
        if not self.machine.pointer_mode:
            pointer = None  # so that a wandering mouse stays out of the recording
        is_pressed = any(pads) or bool(pointer and pointer.buttons)
        self._choose_stops()
        again = not self.debugger.is_at_end and self.debugging and not is_pressed
        if not (again or run.scripted or self.debugger.is_at_end):
            self._reloader.keep_newest_build()
            if self.mode is Mode.CATCHING_UP:
                self._arrive(None)
                return False
        try:
            stop = run.move(Debugger.replay_frame) if again else run.play_frame(*pads, pointer)
        except Failure as error:
            self._arrive(None)
            self._fail(error)
            return False
        self._arrive(stop, is_heard=heard and not (again or stop))
        self._tell(Played())
        return not stop

    def stop_catching_up(self) -> None:
        self.run.stop_catching_up()
        self._arrive(None)

    # ---- Debugging ----

    def _choose_stops(self) -> None:
        self.debugger.stop_on_rom_writes = self.debugging
        self.debugger.stop_on_faults = self.debugging and self.checks

    def move(self, move: Move) -> None:
        """Pauses, and goes somewhere in time."""
        self.run.stop_catching_up()
        self.pause()
        self._choose_stops()
        try:
            self._arrive(self.run.move(move))
        except Unexpected as error:
            self._arrive(None)
            self._fail(error)

    def step(self, kind: StepKind, *, backwards: bool = False) -> None:
        self.move(partial(stepping.step, kind=kind, backwards=backwards))

    def edit(self, edit: Move) -> None:
        self._reloader.keep_newest_build()
        self.run.edit(edit)
        self._arrive(None)

    # ---- Starting again ----

    def reset(self) -> None:
        self.run.reset()
        self._reloader.forget()
        self._arrive(None)

    def load_state(self) -> bool:
        """True if it rolls the save back, which `restore_save` undoes."""
        rolls_back = self.run.load_state()
        self._reloader.forget()
        self._arrive(None)
        return rolls_back

    def restore_save(self) -> None:
        self.run.saves.undo_rollback(time.perf_counter())
        self.reset()

    # ---- New builds ----

    def reload(self, cart: Cart) -> None:
        """Puts a new build in the machine, in the way that the project has chosen."""
        self._reloader.reload(cart)
        self._arrive(None)

    def switch_reload(self) -> None:
        """Applies the last reload the other way, and remembers that way for the project."""
        self._reloader.switch()
        self._arrive(None)

    def close(self) -> None:
        self.run.close()

    def _hurry(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        while self.run.scripted and time.perf_counter() < deadline and self.play_frame(heard=False):
            pass
        if not self.run.scripted or self.machine.exit_code is not None:
            self.pause()

    def _arrive(self, stop: Stop | None, is_heard: bool = False) -> None:
        self.stop, self.run_error = stop, None
        self.changes += 1
        self._tell(Moved(is_heard))
        if stop and stop.reason == "assertion":
            self._fail(self.run.assertion())
        elif stop and stop.reason not in ("step", "start", "limit", "exit"):
            self.pause()
            self._tell(Stopped(stop))

    def _fail(self, error: Failure) -> None:
        self.run_error = error
        if self.debugging:
            self.pause()
        self._tell(Failed(error))

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)
