"""The example that opens each page of the library's reference does what the page says."""

import shutil

import numpy as np
import pytest

from cart.build.builder import ROMS
from cart.build.check import check_of
from console import Machine, Pad
from tests.manual import write_example
from tests.roms.playing import value


@pytest.fixture
def start(tmp_path):
    def start(area, project=None):
        if project:
            shutil.copytree(ROMS / project, tmp_path, dirs_exist_ok=True)
        machine = Machine(write_example(f"library-{area}", tmp_path))
        assert [str(each) for each in check_of(machine.cart).findings()] == []
        machine.run_frames(30)
        return machine

    return start


def first_actor(machine, field):
    return value(machine, f"[actors + Actor.{field}]")


def test_the_ship_starts_where_it_was_saved(start):
    machine = start("system", "starter")
    machine.run_frames(20, Pad.RIGHT)
    machine.run_frames(5, Pad.A)
    machine.run_frames(20, Pad.RIGHT)
    machine.reset()
    machine.run_frames(30)
    assert value(machine, "ship_x") == 60


def test_the_menu_answers_a_choice_with_a_box(start):
    machine = start("text", "starter")
    assert not machine.render()[170:, :, :3].any()
    machine.run_frames(30, Pad.A)
    assert machine.render()[170:, :, :3].any()


def test_the_rock_chases_the_ship_and_vanishes_when_it_hits(start):
    machine = start("actors", "starter")
    assert value(machine, "pool.count") == 2
    machine.run_frames(200)
    assert (value(machine, "pool.count"), first_actor(machine, "health")) == (1, 2)


def test_the_hero_lands_jumps_and_is_followed(start):
    machine = start("world", "platformer")
    machine.run_frames(90)
    ground = first_actor(machine, "y")
    machine.run_frames(15, Pad.A)
    assert first_actor(machine, "y") < ground - 30
    machine.run_frames(120, Pad.RIGHT)
    assert value(machine, "camera.x") > 0


@pytest.mark.parametrize("button", [Pad.A, Pad.B])
def test_each_button_makes_a_sound(start, button):
    machine = start("sound")
    assert not machine.audio.any()
    machine.run_frames(4, button)
    assert np.abs(machine.audio).max() > 1000


def test_a_lone_figure_is_drawn_in_full(start):
    machine = start("3d", "ballpark")
    assert value(machine, "detail_vertices") == 196
    assert machine.render()[..., :3].any(axis=2).sum() > 1000
