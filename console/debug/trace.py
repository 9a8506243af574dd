"""`koma run --headless --profile --trace`: follows a run on a machine of its own."""

from typing import TextIO

from console.debug.debugger import Debugger
from console.debug.history.cursor import FRAME_END, position_of
from console.machine import Machine
from console.replay.format import Replay


class RunTracer:
    """Call `follow` before the run, and whenever it has gone further."""

    def __init__(self, trace_to: TextIO | None) -> None:
        self._trace_to = trace_to
        self._debugger: Debugger | None = None

    def follow(self, machine: Machine, replay: Replay) -> None:
        if not self._debugger:
            self._debugger = Debugger(machine.copy())
            self._debugger.stop_on_rom_writes = False
        debugger, end = self._debugger, position_of(machine)
        for frame in range(debugger.position.frame, end.frame + machine.in_frame):
            debugger.run_frame(*replay.inputs(frame))
            if self._trace_to:
                lines = debugger.trace(frame, end.t_state if frame == end.frame else FRAME_END)
                self._trace_to.write("\n".join([*lines, ""]))

    def profile(self) -> str:
        debugger = self._debugger
        return str(debugger.profile(range(debugger.position.frame + 1))) if debugger else ""
