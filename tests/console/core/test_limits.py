"""No arguments make a unit write outside its target, or work without being charged."""

import numpy as np
import pytest

from cart.hardware import NAMES, geometry
from console.core._koma import lib
from tests.console.core.costly import CARTS
from tests.console.core.geometry.park import DEPTHS, INSTANCES, SCREEN
from tests.console.core.rig import RAM, RAM_END, Rig

FRAME = NAMES["FRAME_T_STATES"]
MODEL = SCREEN + 0x50000
EDGES = np.array([0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 0x7F, 0x80, 0xFF, 0xFF], np.uint8)


@pytest.mark.parametrize("name", CARTS)
def test_each_costly_cart_is_charged_and_those_that_draw_reach_the_screen(name):
    rig = CARTS[name]()
    command, port = rig.bus[1], rig.bus[3]
    assert 16 <= lib.coprocessor_out(rig.machine.core, port, command) < 1.1 * FRAME
    if name.endswith(("faces", "images", "billboards", "copy", "image")):
        assert rig.bitmap(SCREEN, 320, 240).any()


def test_a_stall_carries_into_later_frames():
    rig = CARTS["copy"]()
    rig.machine.run_frames(7)
    started = (rig.machine.cpu.pc - 2) // 2
    assert started == 7 * FRAME // (11 + 16 + 0x70000 // 4) + 1


def scramble(rig, dice, address, size):
    rig.bus[address : address + size] = dice.choice(EDGES if dice.random() < 0.7 else 256, size)


@pytest.mark.parametrize("seed", range(8))
def test_nonsense_models_and_cameras_draw_only_inside_the_view(seed):
    """CI repeats this sanitized."""
    rig, dice = Rig(), np.random.default_rng(seed)
    commands = [command.name for command in geometry.COMMANDS[1:]] + ["GEOMETRY_DRAW"] * 30
    touched = 0
    for command in dice.choice(commands, 250):
        scramble(rig, dice, MODEL, 0x1000)
        scramble(rig, dice, RAM + INSTANCES, 64)
        scramble(rig, dice, RAM + NAMES["GEOMETRY"], geometry.GEOMETRY.size)
        rig.video.images = MODEL
        rig.record("model", MODEL).set(materials=4, joints=2, vertices=16, faces=60, radius=65535)
        faces = rig.bitmap(MODEL + 16 + 4 * 4 + 18 * 7, 9, 50)
        faces[:, 1::2], faces[:, 2::2] = dice.integers(16, size=(50, 4)), 0
        if dice.random() < 0.6:
            rig.geometry.set(near=dice.integers(9), focal=dice.integers(99))
        instance = rig.record("instance", RAM + INSTANCES)
        instance.set(model=dice.choice([0, MODEL, MODEL]), motion=MODEL + dice.integers(99))
        rig.geometry.set(target=SCREEN, depths=DEPTHS, stride=128, width=100, height=50)
        rig.geometry.set(instance=INSTANCES, centre_x=50, centre_y=25)
        assert 48 <= rig.run(command) < FRAME + 9000
        for view in (rig.bitmap(SCREEN, 100, 50, 128), rig.bitmap(DEPTHS, 200, 50, 256)):
            touched += view.any()
            view[:] = 0
        if dice.random() < 0.2:
            rig.run("GEOMETRY_IDENTITY")
    assert touched > 10
    assert not rig.bus[SCREEN:MODEL].any()
    assert not rig.bus[MODEL + 0x1000 : RAM_END + 0x10000].any()
