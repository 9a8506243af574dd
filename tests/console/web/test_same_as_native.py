"""The page's machine gives the native one's state, picture and sound, byte for byte."""

import hashlib
import random
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from cart.build.builder import ROMS
from cart.cart import Cart
from cart.load import bundled_carts, load_cart
from console import Machine
from console.board import state
from console.board.pointer import pack_pointer
from console.replay.format import Replay, parse_replay, read_replay
from tests.carts import POINTED, cart_of
from tests.console.test_hostile_carts import command_rom
from tests.listening import cart_of_files, sine, wav_file

SOME_PLAY = parse_replay("60 start\n62 -\n100 a right\n170 up b | left\n240 -")
STILL = "window.requestAnimationFrame = () => {}"  # the test runs the frames itself

PLAY = """async ([start, steps]) => {
    const machine = player.machine, core = machine.core, sums = [];
    const chips = new Uint8Array(
        machine.bus.buffer, core.koma_chips(machine.koma), core.koma_chips_size());
    const ram = machine.bus.subarray(0x400000, SAVE_START + SAVE_SIZE);
    if (start) {
        const bytes = Uint8Array.from(start.match(/../g), (pair) => parseInt(pair, 16));
        chips.set(bytes.subarray(0, chips.length));
        ram.set(bytes.subarray(chips.length));
    }
    const sum = async (bytes) => [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))]
        .map((byte) => byte.toString(16).padStart(2, "0")).join("");
    for (const [count, pad1, pad2, pointer, compared] of JSON.parse(steps)) {
        machine.runFrames(count, pad1, pad2, pointer);
        if (compared) {
            const parts = [chips, ram, machine.render(), machine.audio()];
            sums.push([machine.frame, ...await Promise.all(parts.map(sum))].join(" "));
        }
    }
    return sums;
}"""


def compare(visit, cart, replay, frames, interval):
    machine, steps, native = Machine(cart), [], []
    replay.begin(machine)
    start = machine.save_state()[state.HEADER.size :] if replay.state or replay.save_ram else b""
    compared = {*range(machine.frame, frames, interval), frames}
    stops = sorted(compared | {press.frame for press in replay.presses})
    for frame, until in pairwise(stop for stop in stops if stop >= machine.frame):
        *pads, pointer = replay.inputs(frame)
        steps.append([until - frame, *pads, pack_pointer(pointer), int(until in compared)])
        machine.run_frames(until - frame, *pads, pointer)
        if until in compared:
            both = memoryview(machine.save_state())[state.HEADER.size :]
            parts = both[:-0x82000], both[-0x82000:], machine.render(), machine.audio
            sums = (hashlib.sha256(part).hexdigest() for part in parts)
            native.append(" ".join([str(machine.frame), *sums]))
    with visit(cart, before=STILL) as tab:
        web = tab.evaluate(PLAY, [start.hex(), str(steps)])
    assert len(web) == len(native) > 0
    for ours, theirs in zip(web, native, strict=True):
        assert ours.split() == theirs.split(), "frame, chips, RAM, picture, sound"


@cache
def bundled(name):
    return load_cart(ROMS / name)


@pytest.mark.parametrize("name", bundled_carts())
def test_every_bundled_cart_and_its_replays(visit, name):
    compare(visit, bundled(name), SOME_PLAY, SOME_PLAY.last_frame, 23)
    for path in sorted(ROMS.glob(f"{name}/replays/*.replay")):
        replay = read_replay(path)
        compare(visit, bundled(name), replay, replay.last_frame, 97)


def test_a_replay_that_begins_from_a_state(visit):
    machine = Machine(bundled("starter"))
    machine.play(SOME_PLAY, 130)
    compare(visit, machine.cart, replace(SOME_PLAY, state=machine.save_state()), 240, 50)


def test_the_pointer_reaches_the_same_registers(visit):
    compare(visit, cart_of(POINTED), parse_replay("2 @ 319,239 left middle\n4 @ 0,1\n6 -"), 8, 1)


def test_every_wave_on_every_frame(visit):
    waves = [
        "pluck",
        "triangle",
        "strings",
        "sine",
        "bell",
        "metal",
        "rumble",
        '{ sample "s.wav" }',
    ]
    text = "".join(f"track {{ @{wave} p3 (o1c o9g)4 @drums cdeb }}" for wave in waves)
    cart = cart_of_files({"t.mml": "t200" + text, "s.wav": wav_file(sine(300, 1))}, "t.mml")
    compare(visit, cart, Replay(), 80, 1)


@pytest.mark.parametrize("seed", range(4))
def test_commands_on_random_registers(visit, seed):
    compare(visit, Cart(command_rom(random.Random(seed))), Replay(), 40, 2)
