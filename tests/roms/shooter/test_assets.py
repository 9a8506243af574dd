"""The shooter's maps and tunes, as they are stored."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from cart.build.builder import ROMS
from console import Machine
from tests.listening import listen, loudness, performance_of

SHOOTER = ROMS / "shooter"


@pytest.mark.parametrize("tile_set", ["reef", "foundry", "nerve"])
def test_a_tile_that_kills_is_mostly_filled(tile_set):
    tiles = ElementTree.parse(SHOOTER / "maps" / f"{tile_set}.tsx").getroot()
    opaque = np.array(Image.open(SHOOTER / "maps" / f"{tile_set}.png"))[..., 3] > 0
    filled = opaque.reshape(-1, 16, int(tiles.get("columns")), 16).mean(axis=(1, 3)).ravel()
    solid = [int(tile.get("id")) for tile in tiles.iterfind("tile[@type='solid']")]
    assert filled[solid].min() >= 2 / 3


@pytest.mark.parametrize("tune", ["stage1", "stage2", "stage3", "boss"])
def test_a_tune_in_play_loops_slowly_and_leaves_room_for_effects(tune):
    path = SHOOTER / "music" / f"{tune}.mml"
    played = performance_of(path)
    assert played.frames - played.loop_frame >= 30 * 60
    assert len(played.tracks) <= 6 and not played.warnings
    samples = listen(Machine(path), 600) / 32768
    assert loudness(samples) > 0.05 and abs(samples).max() < 0.75
