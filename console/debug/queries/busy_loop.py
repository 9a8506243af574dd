"""Tells a main loop that does not wait for frames from one that is busy for a while.

Overruns cannot tell: a loop that has never waited has usually never enabled interrupts either.
"""

import numpy

from asm.z80.decoder import decode_at
from asm.z80.instructions import Flow
from cart.hardware import NAMES
from console.board.memory import RAM_START
from console.core._koma import lib
from console.debug.history.history import FRAME_T_STATES, History
from console.debug.history.tracer import Mark, Trace, Tracer

JUDGED_SECONDS = 4
FEWEST_WAITS = JUDGED_SECONDS  # not one: a game that races through its scenes waits between them

_FRAMES = JUDGED_SECONDS * NAMES["FRAMES_PER_SECOND"]
_FRAME_NUMBER = RAM_START + NAMES["SYSTEM_FRAME"]


def seldom_sleeps(history: History) -> bool:
    """In the last seconds of the history. This is cheap enough to ask after every frame."""
    load = history.busy_t_states[-_FRAMES:]
    return len(load) == _FRAMES and _FRAMES - load.count(FRAME_T_STATES) < FEWEST_WAITS


def seldom_waits(tracer: Tracer) -> bool:
    """Also counts a HALT that finds the interrupt already there, and reading the frame number."""
    tracer.mark([Mark(lib.EVENT_READ, range(_FRAME_NUMBER, _FRAME_NUMBER + 1))])
    end, waits = tracer.history.end.frame, 0
    for trace in tracer.traces(range(max(end - _FRAMES, tracer.history.start.frame), end)):
        waits += _halts(tracer, trace) or any(trace.events(lib.EVENT_READ))
        if waits >= FEWEST_WAITS:
            return False
    return True


def _halts(tracer: Tracer, trace: Trace) -> bool:
    kinds = trace.steps["kind"]
    interrupted = trace.steps["pc"][numpy.flatnonzero(kinds[1:] != lib.STEP_INSTRUCTION)]
    forms = (decode_at(tracer.machine.bus, pc) for pc in interrupted.tolist())
    return any(form.instruction.flow is Flow.HALT for form in forms)
