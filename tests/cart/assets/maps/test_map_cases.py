"""The Tiled projects in tests/cart/assets/cases, each of whose README gives the right result."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cart.load import load_cart
from console import Machine
from tests.cart.assets.maps.tiled_files import on_black
from tests.cart.projects import Rom

CASES = Path(__file__).parents[1] / "cases"


def rgba(path):
    return np.asarray(Image.open(path).convert("RGBA"))


@pytest.mark.parametrize(
    "name", ["odd_tile_offset", "odd_tile_size", "same_tile_name", "stale_tileset_width"]
)
def test_the_screen_shows_the_expected_picture(name):
    machine, wanted = Machine(CASES / f"tiled_{name}"), rgba(CASES / f"tiled_{name}/expected.png")
    machine.run_frames(1)
    assert np.array_equal(machine.render()[: len(wanted), : wanted.shape[1], :3], on_black(wanted))


def test_a_class_member_is_a_field():
    rom = Rom(load_cart(CASES / "tiled_class_members"))
    assert rom.words("map_m_things", 4) == [rom["map_m_kind_bat"], 8, 8, 7]


def test_a_tile_with_a_collision_shape_is_solid():
    rom = Rom(load_cart(CASES / "tiled_collision_shapes"))
    table = rom.bytes("map_m_attributes", rom["map_m_tile_count"])
    assert [table[cell] for cell in rom.cells("m").ravel()] == [rom["tile_solid"], 0, 0, 0, 0, 0]


def test_tile_objects_with_no_class_are_scenery():
    rom = Rom(load_cart(CASES / "tiled_scenery_as_objects"))
    sheet = rgba(CASES / "tiled_scenery_as_objects/t.png")
    wanted = np.hstack([sheet[:16], sheet[:16, 16:32]])
    assert np.array_equal(rom.map("m", ["_walls_scenery"]), wanted)
