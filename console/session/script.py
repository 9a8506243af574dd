"""Checks the expectations of --input that a step has passed over."""

from console.debug import Debugger, Position
from console.replay.format import Replay, Unexpected


def check_since(debugger: Debugger, script: Replay, checked_frame: int) -> None:
    """Goes to the first that does not hold, and raises it. Otherwise the debugger stays."""
    end_frame = debugger.history.end.frame
    for frame in (e.frame for e in script.expectations if checked_frame < e.frame <= end_frame):
        try:
            script.check(debugger.machine_at(Position(frame)))
        except Unexpected:
            debugger.go_to(frame)
            raise
