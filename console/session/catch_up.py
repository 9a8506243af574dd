"""Gives a new build the inputs that the old one had, a slice of time at a go."""

import time
from dataclasses import dataclass

from console.debug import Debugger, Stop
from console.replay.format import Replay

STRIDE_FRAMES = 30


@dataclass
class CatchUp:
    """It outlives a build that fails on the way, so that the next aims for the same frame."""

    inputs: Replay
    end_frame: int
    frame_in_view: int
    is_running: bool = True

    def run(self, debugger: Debugger, seconds: float) -> Stop | None:
        """Passes breakpoints by, and prints nothing."""
        deadline, machine = time.perf_counter() + seconds, debugger.machine
        breakpoints = debugger.breakpoints
        debugger.stop_on_rom_writes = debugger.stop_on_faults = False
        try:
            debugger.breakpoints = []
            while True:
                until = min(machine.frame + STRIDE_FRAMES, self.end_frame)
                stop = debugger.play(self.inputs, until)
                self.is_running = not stop and until < self.end_frame
                if not self.is_running or time.perf_counter() >= deadline:
                    return stop
        finally:
            debugger.breakpoints = breakpoints
            machine.take_output()
