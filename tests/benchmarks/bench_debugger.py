"""The debugger on an hour of play. The targets are limits, as there is no peer."""

import random

from cart.cart import Cart
from cart.hardware import NAMES
from console import Machine
from console.debug import Debugger, Position
from console.replay.format import read_replay
from tests.benchmarks.harness import Row, seconds
from tests.console.debug.toy import START, build

HOUR_FRAMES = 3600 * 60
MINUTE_FRAMES = 3600
UNUSED_BYTE = "$9FFF"
NOISE = """
    ld a,$41
    ld (BLIT_TO+2),a
    ld a,7
    ld (BLIT_COUNT+2),a
    ld a,BLIT_COPY
again:
    inc hl
    ld (BLIT_FROM),hl
    out (PORT_BLIT),a
    jr again
"""


def worst_ms(prepare, work, tries=40):
    worst = 0.0
    for _ in range(tries):
        prepare()
        worst = max(worst, seconds(work, rounds=1))
    return worst * 1e3


def rows():
    cart = Machine("shooter").cart
    pads = pads_of(cart)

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

    yield from history_rows("the shooter", debugger, pads)
    cart = Machine("ballpark").cart
    yield from history_rows("the ballpark", Debugger(Machine(cart)), pads_of(cart))
    yield from history_rows("448 KiB of new noise a frame", Debugger(noisy_machine()))


def pads_of(cart):
    replay = read_replay(cart.origin / "replays/clear.replay")
    return [replay.inputs(frame) for frame in range(replay.last_frame)]


def noisy_machine():
    """No page of one state is like the last's, and none can be compressed."""
    rom = build(START + NOISE).rom
    return Machine(Cart(rom + random.Random(1).randbytes(NAMES["ROM_SIZE"] - len(rom))))


def history_rows(name, debugger, pads=None):
    """A game is played over and over: each time, an edit puts the machine back to power-on."""
    power_on, rng = Machine(debugger.machine.cart), random.Random(2)
    for frame in range(debugger.position.frame, HOUR_FRAMES):
        if pads and frame and frame % len(pads) == 0:
            debugger.write_memory("$8000", power_on.memory[0x8000:])
            for register in ("pc", "halted", "iff1"):
                debugger.set_register(register, 0)
        debugger.run_frame(*pads[frame % len(pads)] if pads else ())
    busy, lap = debugger.history.busy_t_states, len(pads or [0])
    assert sum(busy[-lap:]) > 0.9 * sum(busy[:lap]), "the game is no longer in play"
    yield Row(f"an hour of {name}", "MiB", debugger.history.size_bytes / (1 << 20), target=100)

    def anywhere():
        debugger.go_to(Position(rng.randrange(1, HOUR_FRAMES), rng.choice([0, 20_000])))

    yield Row(
        "... reaching any frame, at worst", "ms", worst_ms(lambda: None, anywhere), target=100
    )
    for kind in ("instruction", "over", "frame"):
        back = worst_ms(anywhere, lambda kind=kind: debugger.step(kind, backwards=True))
        yield Row(f"... a step back ({kind}) after a jump, at worst", "ms", back, target=16)
    debugger.go_to(HOUR_FRAMES // 5)
    walk = worst_ms(lambda: None, lambda: debugger.step("frame", backwards=True), 600)
    yield Row("... the worst of 600 frames stepped back in a row", "ms", walk, target=16)
