"""The debugger on an hour of the shooter. The targets are limits, as there is no peer."""

import random

from console import Machine
from console.debug import Debugger, Position
from console.replay import read_replay
from tests.benchmarks.harness import Row, seconds

HOUR_FRAMES = 3600 * 60
MINUTE_FRAMES = 3600
UNUSED_BYTE = "$9FFF"


def worst_ms(prepare, work, tries=40):
    worst = 0.0
    for _ in range(tries):
        prepare()
        worst = max(worst, seconds(work, rounds=1))
    return worst * 1e3


def rows():
    cart, rng = Machine("shooter").cart, random.Random(2)
    replay = read_replay(cart.origin / "replays/clear.replay")
    pads = [replay.pads(frame) for frame in range(replay.last_frame)]

    def frame_microseconds(run_frame):
        minute = pads[:MINUTE_FRAMES]
        return seconds(lambda: [run_frame(*held) for held in minute], rounds=1) / len(minute) * 1e6

    machine, watched, debugger = Machine(cart), Debugger(Machine(cart)), Debugger(Machine(cart))
    watched.add_breakpoint(UNUSED_BYTE, "read")
    for work, run_frame in (
        ("without the debugger", lambda *held: machine.run_frames(1, *held)),
        ("with history", debugger.run_frame),
        ("with a breakpoint set", watched.run_frame),
    ):
        yield Row(f"a frame of the shooter {work}", "µs", frame_microseconds(run_frame))
    search = seconds(lambda: debugger.last_write(UNUSED_BYTE), rounds=1)
    yield Row("searching a minute for a write", "ms", search * 1e3)

    # The same game over and over: each time, an edit puts the machine back to power-on.
    power_on = Machine(cart)
    for frame in range(MINUTE_FRAMES, HOUR_FRAMES):
        if frame % len(pads) == 0:
            debugger.write_memory("$8000", power_on.memory[0x8000:])
            for name in ("pc", "halted", "iff1"):
                debugger.set_register(name, 0)
        debugger.run_frame(*pads[frame % len(pads)])
    busy = debugger.history.busy_t_states
    assert sum(busy[-len(pads) :]) > 0.9 * sum(busy[: len(pads)]), "the game is no longer in play"
    yield Row("an hour's history", "MiB", debugger.history.size_bytes / (1 << 20), target=100)

    def anywhere():
        debugger.go_to(Position(rng.randrange(1, HOUR_FRAMES), rng.choice([0, 20_000])))

    yield Row("reaching any frame, at worst", "ms", worst_ms(lambda: None, anywhere), target=100)
    for kind in ("instruction", "over", "frame"):
        back = worst_ms(anywhere, lambda kind=kind: debugger.step(kind, backwards=True))
        yield Row(f"a step back ({kind}) after a jump, at worst", "ms", back, target=16)
