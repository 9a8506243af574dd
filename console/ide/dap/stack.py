"""The call stack, as the client's frames."""

from console.debug import Debugger, Stop
from console.ide.dap.breakpoints import lines_in_view
from console.ide.dap.sources import ClientSources
from console.ide.framing import Message


def stack_frames(debugger: Debugger, stop: Stop | None, sources: ClientSources) -> list[Message]:
    """Innermost first. The library's are dimmed, unless the user has sent the machine there."""
    cart, names, frames = debugger.machine.cart, debugger.names, list[Message]()
    point = stop.breakpoint if stop else None
    is_sent = stop is not None and (
        stop.reason == "step" or bool(point and point.kind == "execute")
    )
    calls = debugger.call_stack()
    has_own_code = not all(names.is_in_library(call.pc) for call in calls)
    for call in calls:
        lines = lines_in_view(debugger, call.pc, None if frames else point)
        routine = call.routine + " (interrupt)" * call.is_interrupt + " ?" * call.is_guess
        for line in lines or (None,):
            frame: Message = {"id": len(frames) + 1, "name": routine, "line": 0, "column": 0}
            frame["instructionPointerReference"] = hex(call.pc)
            if line:
                frame |= sources.place(cart, line)
                frame["name"] = f"{line.macro} (macro)" if line.macro else routine
                is_wanted = is_sent and debugger.machine.in_frame and call is calls[0]
                if cart.is_library(line.file) and has_own_code and not is_wanted:
                    frame["presentationHint"] = "subtle"
                    frame["source"] |= {"presentationHint": "deemphasize", "origin": "the library"}
            frames.append(frame)
    return frames
