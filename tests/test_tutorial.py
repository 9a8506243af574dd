"""Follows docs/guide/tutorial.md word for word, and checks what each step promises.

`python -m tests.test_tutorial` takes the page's pictures again.
"""

import re
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from console import Machine, Pad
from tests.carts import edit_file
from tests.guides import follow, steps
from tests.manual import DOCS
from tests.roms.playing import value
from tests.web_core import web_core_kept

pytestmark = pytest.mark.usefixtures("one_assembler")


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    root = tmp_path_factory.mktemp("tutorial")
    with web_core_kept():
        return root, follow("tutorial", root)


@pytest.fixture
def after(followed):
    def machine_after(step):
        machine = Machine(followed[0] / str(step))
        assert not machine.cart.notes
        return machine

    return machine_after


def actors(machine, kind):
    """The address of each living actor of a kind."""
    names = machine.symbols
    slots = (names["actors"] + n * names["Actor"] for n in range(96))
    return [
        slot
        for slot in slots
        if field(machine, slot, "state") & 1 and field(machine, slot, "kind") == names[kind]
    ]


def field(machine, actor, name):
    start = actor + machine.symbols[f"Actor.{name}"]
    return int.from_bytes(machine.memory[start : start + 2], "little")


def place(machine, actor):
    return complex(*(np.uint16(field(machine, actor, axis)).astype(np.int16) for axis in "xy"))


def run_unhurt(machine, frames, buttons=0):
    for _ in range(frames):
        for ship in actors(machine, "ship"):
            machine.memory[ship + machine.symbols["Actor.health"]] = 3
        machine.run_frames(1, buttons)


def says_stage_clear(machine):
    row = machine.bus_address("text_cells") + 2 * 40 * 14
    return b"STAGE CLEAR" in bytes(code & 127 for code in machine.bus[row : row + 80][::2])


def test_the_new_project_flies(after):
    machine = after(1)
    machine.run_frames(30, Pad.RIGHT)
    assert place(machine, *actors(machine, "ship")).real > 100


def test_the_gun_fires_while_a_is_held_and_breaks_rocks(after):
    machine = after(2)
    machine.run_frames(20)
    assert not actors(machine, "shot")
    machine.run_frames(20, Pad.A)
    assert [place(machine, shot).real > 70 for shot in actors(machine, "shot")] == [True] * 4
    while not value(machine, "score") and machine.frame < 3000:
        run_unhurt(machine, 1, Pad.A)
    assert value(machine, "score") == 200


def test_an_enemy_takes_under_fifteen_lines():
    drone = re.search(r"^drone:.*?\n\n", steps("tutorial")[2], re.MULTILINE | re.DOTALL)[0]
    assert len(drone.split("\n")) < 15


def test_drones_shoot_at_the_ship(after):
    machine = after(3)
    machine.run_frames(2, Pad.START)
    while not value(machine, "bullets.count") and machine.frame < 600:
        run_unhurt(machine, 1)
    for _ in range(200):
        for rock in actors(machine, "rock"):
            machine.memory[rock + machine.symbols["Actor.touches"]] = 0
        machine.run_frames(1)
    assert value(machine, "lives") < 3


def test_the_waves_come_in_order_and_the_stage_ends(after):
    machine = after(4)
    for frame, kind, count in [(100, "drone", 5), (520, "rock", 8), (600, "gem", 4)]:
        run_unhurt(machine, frame - machine.frame)
        assert len(actors(machine, kind)) == count
    run_unhurt(machine, 250)
    assert not says_stage_clear(machine)
    run_unhurt(machine, 200)
    assert says_stage_clear(machine)


def test_the_boss_has_three_arms_that_bend_and_hold_together(after):
    machine, reaches = after(5), []
    run_unhurt(machine, 16 * 60 + 150)
    (boss,) = actors(machine, "boss")
    assert (len(actors(machine, "bone")), len(actors(machine, "claw"))) == (12, 3)
    for _ in range(16):
        run_unhurt(machine, 10)
        for bone in actors(machine, "bone"):
            parent = field(machine, bone, "parent")
            length = abs(place(machine, bone) - place(machine, parent))
            assert length == pytest.approx(22 if parent == boss else 15, abs=1.5)
        reaches.append(abs(place(machine, actors(machine, "claw")[0]) - place(machine, boss)))
    assert max(reaches) - min(reaches) > 5


def test_beating_the_boss_clears_the_stage(after):
    machine = after(5)
    run_unhurt(machine, 1300)
    assert not says_stage_clear(machine)
    run_unhurt(machine, 500, Pad.A)
    assert says_stage_clear(machine)
    assert not actors(machine, "bone")
    assert machine.overruns == 0


def test_the_boss_can_be_met_at_once_with_longer_arms(followed, tmp_path):
    shutil.copytree(followed[0] / "5", tmp_path, dirs_exist_ok=True)
    stage, boss = tmp_path / "stage.asm", tmp_path / "boss.asm"
    stage.write_text(re.sub(r"(.*: wave )", r";\1", stage.read_text()).replace("at 960", "at 0"))
    edit_file(boss, "equ 4\n", "equ 6\n")
    machine = Machine(tmp_path)
    machine.run_frames(10)
    assert len(actors(machine, "bone")) == 18


def test_music_plays_for_ever_and_shots_sound(after):
    def sound(step, frames, buttons):
        machine = after(step)
        run_unhurt(machine, frames)
        machine.run_frames(3, buttons)
        return machine.audio.copy()

    assert not sound(5, 20, Pad.A).any()
    assert sound(6, 900, 0).any()
    assert not np.array_equal(sound(6, 20, 0), sound(6, 20, Pad.A))


def test_the_tests_pass_and_the_game_is_shared(followed):
    root, printed = followed
    assert "5 passed, 0 failed" in printed
    assert Machine(root / "comet/comet.koma").cart.rom == Machine(root / "comet").cart.rom
    assert "<title>Comet</title>" in (root / "comet/comet.html").read_text()


def pictures(project):
    machine = Machine(project)
    for name, frames, buttons in [("wave", 135, Pad.A), ("", 1088, 0), ("boss", 22, Pad.A)]:
        run_unhurt(machine, frames, buttons)
        if name:
            yield DOCS / f"guide/tutorial-{name}.png", machine.render().repeat(2, 0).repeat(2, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        follow("tutorial", Path(scratch))
        for path, picture in pictures(Path(scratch, "comet")):
            Image.fromarray(picture).convert("RGB").save(path, optimize=True)
