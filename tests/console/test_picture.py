import random

import numpy as np
import pytest

from console.picture import (
    Hit,
    dropped_sprites,
    render_map,
    render_only,
    sprite_corners,
    what_made,
)
from tests.console.core.video.random_scenes import random_machine
from tests.console.core.video.reference import N
from tests.console.core.video.stage import SPRITES, Stage

ART = np.random.default_rng(0).integers(1, 256, (250, 330), np.uint8)


@pytest.fixture
def stage():
    return Stage()


@pytest.mark.parametrize("seed", range(40))
def test_what_made_a_pixel_blends_to_its_colour(seed):
    machine, dice = random_machine(seed), random.Random(seed)
    picture = render_only(machine, range(4), sprites=True)  # unfaded
    for _ in range(40):
        x, y = dice.randrange(320), dice.randrange(240)
        *veils, last = what_made(machine, x, y)
        colour = np.array(last.colour) * (last.source != "backdrop")
        for veil in reversed(veils):
            total = colour + veil.colour
            colour = total // 2 if veil.blend == "half" else total.clip(max=255)
        assert picture[y, x, :3].tolist() == colour.tolist()


def test_a_hit_names_the_sprite_the_cell_and_their_pixels(stage):
    tiles, cells = stage.store(ART.ravel()[:192]), stage.store([0, 2 | N.CELL_FLIP_X], "<u2")
    stage.layer(2, control=N.LAYER_KIND_TILES_8, tiles=tiles, map=cells, width=2, height=1, depth=9)
    pixels = stage.free
    stage.sprite(0, 0, 0)
    flags = N.SPRITE_BLEND_HALF | N.SPRITE_PALETTE_3
    stage.sprite(stage.image([[5, 6]]), 8, 1, flags=flags, depth=4)
    index = ART[0, 128 + 14]
    assert what_made(stage.machine, 9, 1) == [
        Hit("sprite", 1, SPRITES + 16, pixels + 1, 4, "half", 3, 6, (6, 3, 0)),
        Hit("tile", 2, cells + 2, tiles + 128 + 14, 9, "opaque", 0, index, (index, 0, 0)),
    ]


def test_the_backdrop_has_its_lines_colour(stage):
    stage.line_entry(line=50, size=3, target=N.VIDEO_BACKDROP, data=0x030201)
    (hit,) = what_made(stage.machine, 0, 60)
    assert (hit.source, hit.colour) == ("backdrop", (1, 2, 3))


def test_a_pixel_off_the_screen_is_refused(stage):
    with pytest.raises(ValueError, match="off the 320 x 240 screen"):
        what_made(stage.machine, 320, 0)


def test_dropped_sprites_are_listed_by_line(stage):
    image = stage.image(ART[:2, :256])
    for n in range(18):
        stage.sprite(image, 0, 10 + (n == 0))
    assert dropped_sprites(stage.machine) == {10: [17], 11: [16, 17]}


def test_corners_turn_about_the_pivot(stage):
    stage.sprite(stage.image(ART[:4, :10], pivot_x=2), 100, 50, angle=64, scale_x=512)
    stage.sprite(0, 0, 0)
    assert sprite_corners(stage.machine, 0) == [(100, 46), (100, 66), (96, 66), (96, 46)]
    assert sprite_corners(stage.machine, 1) is None
    assert sprite_corners(stage.machine, 2) is None


def test_one_layer_is_drawn_alone_on_transparency(stage):
    stage.bitmap(0, ART)
    stage.bitmap(1, [[7]])
    stage.sprite(stage.image([[9, 9]]), 0, 0)
    picture = render_only(stage.machine, [1])
    assert picture[0, 0].tolist() == [7, 0, 0, 255] and not picture.ravel()[4:].any()


def test_a_map_is_drawn_whole_as_it_is_stored(stage):
    stage.bitmap(3, ART, N.LAYER_WRAP_X | N.LAYER_BLEND_MESH, scroll_x=9, pixel_step_y=5000)
    stage.line_entry(line=5, size=1, target=N.LAYER3_CONTROL)
    assert np.array_equal(render_map(stage.machine, 3, -1, -1, 332, 252)[..., 0], np.pad(ART, 1))
