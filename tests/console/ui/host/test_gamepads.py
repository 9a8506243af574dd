"""Gamepads that come and go: pyglet's own Controller, on a mock device and a mock manager."""

import sys
import warnings
from pathlib import Path
from types import ModuleType

import pyglet
import pytest

from console import Pad
from console.ui.host.gamepads import Gamepads

CROSS = ("dpleft", "dpright", "dpup", "dpdown")


@pytest.fixture
def rig(stage, monkeypatch):
    # The package is stood in for, as importing it looks for a display and for real devices.
    package = ModuleType("pyglet.input")
    package.__path__ = [str(Path(pyglet.__file__).with_name("input"))]
    monkeypatch.setitem(sys.modules, package.__name__, package)
    monkeypatch.setitem(vars(pyglet), "input", package)
    from pyglet.input.base import (
        AbsoluteAxis,
        Button,
        Controller,
        ControllerManager,
        Device,
        DeviceException,
    )
    from pyglet.input.controller import Relation

    class Pretend(Device):
        def __init__(self, name):
            super().__init__(None, name)
            self.a, self.y = Button("a"), AbsoluteAxis("y", -100, 100)
            self.controls = {name: Button(name) for name in CROSS}

        def get_controls(self):
            return [self.a, self.y, *self.controls.values()]

        def get_guid(self):
            return "0"

    class Manager(ControllerManager):
        def __init__(self):
            self.present = []

        def get_controllers(self):
            return self.present

        def make(self, name, guid="0"):
            mapping = {"a": Relation("button", 0), "lefty": Relation("axis", 0)}
            mapping |= {name: Relation("button", n) for n, name in enumerate(CROSS, 1)}
            return Controller(Pretend(name), {"name": name, "guid": guid, **mapping})

        def listen(self):
            self.gamepads = Gamepads(stage.controls, stage.announce)
            self.gamepads.listen()

    manager = Manager()
    package.ControllerManager, package.DeviceException = lambda: manager, DeviceException
    monkeypatch.setattr(stage.controls, "_on_press", lambda *use: None)
    return manager


def test_one_there_from_the_start_is_pad_1_and_the_next_is_pad_2(stage, rig):
    first, second = rig.make("First"), rig.make("Second")
    rig.present.append(first)
    rig.listen()
    rig.dispatch_event("on_connect", first)  # some systems announce it as well
    rig.dispatch_event("on_connect", second)
    first.device.a.value, second.device.y.value = True, -100
    assert stage.notices == ["First is pad 1", "Second is pad 2"]
    assert stage.controls.latch() == (Pad.A, Pad.UP)


def test_unplugging_lets_go_and_the_same_one_can_come_back(stage, rig):
    rig.listen()
    gamepad = rig.make("Pad")
    rig.dispatch_event("on_connect", gamepad)
    gamepad.device.a.value = True
    assert stage.controls.latch() == (Pad.A, 0)
    rig.dispatch_event("on_disconnect", gamepad)
    gamepad.device.y.value = 100  # a last event, still in the queue
    assert stage.controls.latch() == (0, 0)
    rig.dispatch_event("on_connect", gamepad)
    gamepad.device.y.value = -100
    assert stage.controls.latch() == (Pad.UP, 0)
    assert stage.notices == ["Pad is pad 1", "Pad is unplugged", "Pad is pad 1"]


def test_one_that_will_not_open_takes_no_seat(stage, rig):
    rig.listen()
    locked = rig.make("Locked")
    locked.device.open()
    rig.dispatch_event("on_connect", locked)
    rig.dispatch_event("on_connect", rig.make("Other"))
    rig.dispatch_event("on_disconnect", locked)
    assert stage.notices == ["Cannot open Locked", "Other is pad 1"]


@pytest.mark.parametrize("guid", ["0", "XINPUTCONTROLLER"])
def test_a_cross_that_goes_from_right_to_left_in_one_poll_gives_left(stage, rig, guid):
    rig.present.append(gamepad := rig.make("Pad", guid))
    rig.listen()
    buttons = gamepad.device.controls
    buttons["dpright"].value = buttons["dpup"].value = True
    assert stage.controls.latch() == (Pad.RIGHT | Pad.UP, 0)
    buttons["dpleft"].value, buttons["dpright"].value = True, False
    stage.controls.latch()  # which may still hold a press that has ended
    assert stage.controls.latch() == (Pad.LEFT | Pad.UP, 0)


def test_a_back_end_that_will_not_load_is_told_and_play_goes_on(stage, rig, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyglet.input", None)
    rig.listen()
    assert [notice.partition(":")[0] for notice in stage.notices] == ["Gamepads cannot be used"]


@pytest.mark.filterwarnings("always")
def test_one_with_no_mapping_is_announced_with_the_remedy(stage, rig):
    rig.listen()
    warnings.warn("Warning: Pad (GUID: 03ab) has no controller mappings.", stacklevel=1)
    assert stage.notices == ["Gamepad 03ab is unknown: map it in SDL_GAMECONTROLLERCONFIG"]
