from pathlib import Path
from types import SimpleNamespace

import pytest

from console import Pad
from console.ui.host.bindings import read_bindings
from console.ui.host.controls import Controls
from console.ui.host.gamepads import Gamepads


@pytest.fixture
def presses():
    return []


@pytest.fixture
def controls(presses):
    return Controls(read_bindings(Path("absent"), ()), lambda *use: presses.append(use))


def tap(controls, key):
    controls.key(key, True)
    controls.key(key, False)


def pad1(controls, frames):
    return [controls.latch()[0] for _ in range(frames)]


def test_a_tap_shorter_than_a_frame_lasts_one_frame(controls):
    tap(controls, "x")
    assert pad1(controls, 2) == [Pad.A, 0]


def test_taps_in_neighbouring_frames_are_two_presses(controls):
    tap(controls, "x")
    assert pad1(controls, 1) == [Pad.A]
    tap(controls, "x")
    assert pad1(controls, 3) == [0, Pad.A, 0]


def test_each_pad_has_its_own_keys(controls):
    for key in ("right", "x", "j"):
        controls.key(key, True)
    assert controls.latch() == controls.latch() == (Pad.RIGHT | Pad.A, Pad.LEFT)


def test_a_button_is_down_while_either_of_its_keys_is(controls):
    controls.key("x", True)
    controls.latch()
    tap(controls, "space")
    assert pad1(controls, 2) == [Pad.A, Pad.A]


def test_the_later_of_two_opposite_directions_wins(controls):
    controls.key("left", True)
    controls.latch()
    controls.key("right", True)
    assert pad1(controls, 2) == [Pad.RIGHT, Pad.RIGHT]
    controls.key("right", False)
    assert pad1(controls, 1) == [Pad.LEFT]


def test_a_command_fires_once_and_can_be_held(controls, presses):
    controls.key("tab", True)
    controls.key("tab", True)
    assert presses == [("player", "fast_forward")] and controls.holding("fast_forward")
    controls.release_all()
    assert not controls.holding("fast_forward")


def test_a_gamepad_keeps_its_seat_when_another_leaves_and_returns(controls):
    assert [controls.connect(name) for name in ("one", "two")] == [1, 2]
    controls.button("one", "a", True)
    controls.button("two", "back", True)
    assert controls.latch() == (Pad.A, Pad.SELECT)
    controls.disconnect("one")
    assert controls.latch() == (0, Pad.SELECT)
    assert controls.connect("three") == 1


def test_a_stick_does_not_chatter_at_its_edge_or_undo_the_cross(controls):
    gamepads, seen = Gamepads(controls, print), []
    controls.direction("one", "cross", 0, 1)
    for x in (0.4, 0.5, 0.4, 0.3):
        gamepads.on_stick_motion("one", "leftstick", SimpleNamespace(x=x, y=0))
        seen += pad1(controls, 1)
    assert seen == [Pad.UP, Pad.UP | Pad.RIGHT, Pad.UP | Pad.RIGHT, Pad.UP]
