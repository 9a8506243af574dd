"""Steps as a person means them, who sees the game's own line while it waits in the library."""

from console.debug import Debugger, Stop
from console.debug.queries.stepping import StepKind


def step(debugger: Debugger, kind: StepKind, backwards: bool) -> Stop:
    """Between frames the game's line is the one in view, so that is the one to step over."""
    calls = library_calls(debugger) if kind == "over" else 0
    stop = debugger.step("out" if calls else kind, backwards=backwards)
    for _ in range(1, calls):
        if stop.reason == "step":
            stop = debugger.step("out", backwards=backwards)
    return stop


def library_calls(debugger: Debugger) -> int:
    """Between frames, how many calls deep in the library the game's own code is waiting."""
    calls = [] if debugger.machine.in_frame else debugger.call_stack()
    return next((n for n, call in enumerate(calls) if not debugger.names.is_in_library(call.pc)), 0)
