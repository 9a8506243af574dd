"""The debugger on an hour of the shooter. The targets are limits, as there is no peer."""

import random
import time

from console import Machine, Pad
from console.debug import Debugger, Position
from tests.benchmarks.harness import Row, seconds

HOUR_FRAMES = 3600 * 60
MIB = 1 << 20


def play(run_frame, frames):
    """Wander and fire, and press start now and then so that a game that ends begins again."""
    rng, pad = random.Random(1), 0
    for frame in range(frames):
        if frame % 12 == 0:
            pad = rng.choice([0, Pad.UP, Pad.DOWN, Pad.LEFT, Pad.RIGHT]) | Pad.A * (frame % 48 > 0)
        run_frame(int(pad | Pad.START) if frame % 1800 in (60, 120) else int(pad))


def worst_ms(prepare, work, tries=40):
    worst = 0.0
    for _ in range(tries):
        prepare()
        worst = max(worst, seconds(work, rounds=1))
    return worst * 1e3


def rows(cart="shooter", frames=HOUR_FRAMES):
    machine, rng = Machine(cart), random.Random(2)
    short = frames // 40
    plain = seconds(lambda: play(lambda pad: machine.run_frames(1, pad), short), rounds=1)
    watched = Debugger(Machine(machine.cart))
    watched.add_breakpoint("$9FFF", "read")
    traced = seconds(lambda: play(watched.run_frame, short), rounds=1)
    debugger = Debugger(Machine(machine.cart))
    recorded = seconds(lambda: play(debugger.run_frame, short), rounds=1)
    yield Row("a frame without the debugger", "µs", plain / short * 1e6)
    yield Row("a frame with history", "µs", recorded / short * 1e6)
    yield Row("a frame with a breakpoint set", "µs", traced / short * 1e6)

    play(debugger.run_frame, frames - short)
    yield Row("an hour's history", "MiB", debugger.history.size_bytes / MIB, target=100)

    def anywhere():
        debugger.go_to(Position(rng.randrange(1, debugger.history.end.frame), rng.randrange(9000)))

    debugger.call_stack()  # reads the debug info, once
    yield Row("reaching any frame, at worst", "ms", worst_ms(lambda: None, anywhere), target=100)
    for kind in ("instruction", "over", "frame"):
        back = worst_ms(anywhere, lambda kind=kind: debugger.step(kind, backwards=True))
        yield Row(f"a step back ({kind}) after a jump, at worst", "ms", back, target=16)

    debugger.go_to(min(3600, frames))
    began = time.thread_time()
    debugger.last_write("$9FFF")
    yield Row("searching a minute for a write", "ms", (time.thread_time() - began) * 1e3)
