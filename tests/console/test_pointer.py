"""The pointer in the machine, replays and the history."""

import random

import pytest

from console import Failure, Machine, Pad, Pointer
from console.debug import Debugger
from console.replay.format import parse_replay
from console.replay.recorder import is_recording
from tests.carts import COUNTER, POINTED, cart_of
from tests.roms.playing import value


def registers(machine):
    return [value(machine, f"POINTER_{field}") for field in ("X", "Y", "BUTTONS")]


def wander(seed, frames=150):
    chance = random.Random(seed)
    for _ in range(frames):
        held = (chance.random() < 0.3 for _ in range(3))
        pointer = Pointer(chance.randrange(320), chance.randrange(240), *held)
        yield chance.choice([0, Pad.A]), chance.choice([0, Pad.B]), chance.choice([None, pointer])


def test_it_is_latched_once_switched_on_and_keeps_its_place_when_it_leaves():
    machine = Machine(cart_of(POINTED))
    machine.run_frames(1, pointer=Pointer(1, 2))
    assert registers(machine) == [0, 0, 0]
    machine.run_frames(1, pointer=Pointer(319, 239, left=True, middle=True))
    assert registers(machine) == [319, 239, 0b1000_0101]
    machine.run_frames()
    assert registers(machine) == [319, 239, 0]
    machine.reset()
    assert not machine.pointer_mode


def test_a_cart_that_never_asks_for_it_keeps_every_byte():
    cart = cart_of(
        " ld hl, $1234 : ld ($a038), hl : ld ($a03b), hl\n in a, (3) : ld ($c000), a\n halt"
    )
    plain, pointed = Machine(cart), Machine(cart)
    plain.run_frames(3)
    pointed.run_frames(3, pointer=Pointer(9, 9, True))
    assert pointed.save_state() == plain.save_state()
    assert pointed.memory[0xA038:0xA03D].hex() == "3412003412" and pointed.memory[0xC000] == 0xFF


@pytest.mark.parametrize("place", [(320, 0), (0, 240), (-1, 0)])
def test_a_place_off_the_screen_is_refused(place):
    debugger = Debugger(Machine(cart_of(COUNTER)))
    for run in (debugger.machine.run_frames, debugger.run):
        with pytest.raises(ValueError, match="off the 320 x 240 screen"):
            run(1, pointer=Pointer(*place))


@pytest.mark.parametrize("seed", range(3))
def test_the_history_and_its_recording_repeat_a_run(seed):
    cart = cart_of(POINTED)
    machine, debugger, states = Machine(cart), Debugger(Machine(cart)), []
    for inputs in wander(seed + 100):  # a future that is given up
        debugger.run_frame(*inputs)
    debugger.go_to(0)
    for inputs in wander(seed):
        states.append(machine.save_state())
        machine.run_frames(1, *inputs)
        debugger.run_frame(*inputs)
    for frame in (149, 3, 77):
        debugger.go_to(frame)
        assert debugger.machine.save_state() == states[frame]
    text = debugger.recording().text()
    assert text.startswith("version 2") and is_recording(text.encode())
    again = Machine(cart)
    again.play(parse_replay(text))
    assert again.save_state() == machine.save_state()


@pytest.mark.parametrize(
    "line", ["5 - @ 160,100 left", "5 @160 100 LEFT", "5: - | - @ 160, 100 + left"]
)
def test_a_replay_takes_it_as_people_type_it(line):
    replay = parse_replay(f"{line}\n6 a")
    assert replay.inputs(5) == (0, 0, Pointer(160, 100, left=True))
    assert replay.inputs(6) == (Pad.A, 0, None)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("5 @ 160", "needs an x and a y"),
        ("5 @ 320,0", "x is a whole number from 0 to 319"),
        ("5 @ 1,-1", "y is a whole number from 0 to 239"),
        ("5 @ 1,1 a", "the pads come before the @"),
    ],
)
def test_a_mistake_in_a_replay_is_named(line, words):
    with pytest.raises(Failure, match=words):
        parse_replay(line)


def test_a_game_keeps_its_own_names_for_it():
    source = "POINTER_X equ 7\nPointer: db POINTER_X\nPOINTER: db 8\npointer: db 9"
    assert cart_of(source).rom[:3] == bytes([7, 8, 9])
