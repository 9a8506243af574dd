"""One cart being played: its machine, its inputs so far, its save file and the files it leaves."""

import sys
import time
from pathlib import Path

from asm.diagnostics import failure, printable
from cart.files import write_atomically
from cart.model import Cart
from console.machine import Machine
from console.options import RunOptions
from console.outputs import Outputs
from console.replay import Recorder, Replay, read_replay
from console.saves import SaveFile, game_folder


class Session:
    """Frames are live, scripted (by --input) or run again (after a rebuild).

    Only live frames save. Frames run again also print nothing and reach no GIF or WAV.
    """

    def __init__(self, cart: Cart, options: RunOptions) -> None:
        self.cart = cart
        self._outputs = Outputs(options)
        self._frames_left = options.frames
        self._script = read_replay(options.input) if options.input else None
        self._catch_up: Replay | None = None
        self._catch_up_to = 0
        machine = Machine(cart)
        if self._script:
            self._script.begin(machine)
        self.saves = SaveFile(game_folder(cart.id, cart.origin))
        if self._script:
            self.saves.time_jumped()
        elif self.saves.save_ram:
            machine.save_ram = self.saves.save_ram
        self._begin(machine)

    @property
    def scripted(self) -> bool:
        return self._script is not None and self.machine.frame < self._script.last_frame

    @property
    def out_of_frames(self) -> bool:
        return self._frames_left == 0

    def play_frame(self, pad1: int, pad2: int) -> None:
        """Raises Failure for a failed assertion or expectation."""
        machine, script = self.machine, self._script if self.scripted else None
        if script:
            pad1, pad2 = script.pads(machine.frame)
        self._catch_up = None
        self._inputs.record(machine.frame, pad1, pad2)
        before = machine.save_ram
        try:
            machine.run_frames(1, pad1, pad2)
        finally:
            if self._frames_left:
                self._frames_left -= 1
            if not script and machine.save_ram != before:
                self.saves.changed(machine.save_ram, time.monotonic())
            self._outputs.frame(machine, pad1, pad2)
            if text := machine.take_output():
                sys.stdout.write(printable(text.replace("\r\n", "\n")))
                sys.stdout.flush()
        if script:
            script.check(machine)

    def reset(self) -> None:
        """As if started afresh: the current build, and the save that live play last left."""
        self._script = None
        self._begin(Machine(self.cart, self.saves.save_ram))

    def save_state(self) -> None:
        """The inputs go beside the state, so that recordings and rebuilds reach back past it."""
        from console.statefile import write_state

        state, inputs = self._state_paths()
        inputs.unlink(missing_ok=True)
        write_state(state, self.machine)
        write_atomically(inputs, self._inputs.replay().text().encode())

    def load_state(self) -> None:
        from console.statefile import read_state

        state, inputs = self._state_paths()
        if not state.exists():
            raise failure("no state has been saved for this game")
        machine = read_state(state)
        past = read_replay(inputs) if inputs.exists() else None
        self.saves.time_jumped()
        self._script = None
        self._begin(machine)
        if past:
            self._inputs = _recorder_of(past, machine.cart, machine.frame)

    def rebuild(self, cart: Cart) -> None:
        """Starts a new build on its way back to this frame. `catch_up` takes it there."""
        inputs = self._catch_up or self._inputs.replay()
        frame = self._catch_up_to if self._catch_up else self.machine.frame
        if cart.id != self.cart.id:
            saves = SaveFile(game_folder(cart.id, cart.origin))
            self.saves.close()
            self.saves = saves
        self.saves.time_jumped()
        self.cart = cart
        if inputs.state:  # a state holds the old build's addresses
            self.reset()
            return
        self._begin(Machine(cart, inputs.save_ram))
        self._inputs = _recorder_of(inputs, cart, frame)
        self._catch_up, self._catch_up_to = inputs, frame

    @property
    def frames_behind(self) -> int:
        running = self._catch_up and self.machine.exit_code is None
        return max(self._catch_up_to - self.machine.frame, 0) if running else 0

    def catch_up(self, seconds: float) -> None:
        """After a failed assertion here, the next rebuild still aims for the same frame."""
        deadline, machine = time.monotonic() + seconds, self.machine
        try:
            while self._catch_up and self.frames_behind:
                self._catch_up.play(machine, machine.frame + min(self.frames_behind, 60))
                if time.monotonic() >= deadline:
                    break
        finally:
            machine.take_output()

    def stop_catching_up(self) -> None:
        self._catch_up = None

    def close(self) -> None:
        try:
            self.saves.close()
        finally:
            self._outputs.finish(self.machine, self._inputs.replay())

    def _begin(self, machine: Machine) -> None:
        self.machine = machine
        self._inputs = Recorder(machine)
        self._catch_up = None

    def _state_paths(self) -> tuple[Path, Path]:
        return self.saves.folder / "quick.state", self.saves.folder / "quick.replay"


def _recorder_of(inputs: Replay, cart: Cart, end: int) -> Recorder:
    start = Machine(cart)
    inputs.begin(start)
    recorder = Recorder(start)
    for press in inputs.presses:
        if press.frame < end:
            recorder.record(*press)
    if end > start.frame:
        recorder.record(end - 1, *inputs.pads(end - 1))
    return recorder
