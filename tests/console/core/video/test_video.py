"""What must be true of the picture, whatever the arithmetic behind it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from console import Machine
from tests.console.core.video.reference import N
from tests.console.core.video.stage import Stage
from tests.manual import example

ART = np.random.default_rng(0).integers(1, 256, (19, 37), np.uint8)
WRAP = N.LAYER_WRAP_X | N.LAYER_WRAP_Y


@pytest.fixture
def stage():
    return Stage()


def cropped(indices):
    rows, columns = np.nonzero(indices)
    return indices[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].tolist()


def solid(index, width=8, height=8):
    return np.full((height, width), index)


def test_a_plain_sprite_is_copied_with_its_pivot_at_its_position(stage):
    stage.sprite(stage.image(ART, pivot_x=5, pivot_y=7), 105, 57, x_fraction=255)
    assert np.array_equal(stage.indices(), np.pad(ART, ((50, 171), (100, 183))))


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("flips", range(4))
@pytest.mark.parametrize("scale", [1, 2, 3])
def test_right_angles_lose_and_double_no_pixel(stage, quarters, flips, scale):
    image = stage.image(ART, pivot_x=11, pivot_y=4)
    size = {"scale_x": 256 * scale, "scale_y": 256 * scale}
    stage.sprite(image, 160, 120, angle=64 * quarters, flags=flips, **size)
    flipped = ART[:: -1 if flips & N.SPRITE_FLIP_Y else 1, :: -1 if flips & N.SPRITE_FLIP_X else 1]
    expected = np.rot90(flipped, -quarters).repeat(scale, 0).repeat(scale, 1)
    assert cropped(stage.indices()) == expected.tolist()


def test_a_shrunken_sprite_flips_to_its_mirror_image(stage):
    image = stage.image(ART)
    stage.sprite(image, 160, 0, scale_x=128)
    stage.sprite(image, 160, 0, scale_x=128, flags=N.SPRITE_FLIP_X)
    indices = stage.indices()
    assert indices.any() and np.array_equal(indices, indices[:, ::-1])


def test_the_camera_moves_all_but_on_screen_sprites(stage):
    stage.video(camera_x=1000, camera_y=-20)
    stage.sprite(stage.image([[1]]), 1003, -16)
    stage.sprite(stage.image([[2]]), 9, 9, flags=N.SPRITE_ON_SCREEN)
    assert np.argwhere(stage.indices()).tolist() == [[4, 3], [9, 9]]


def test_depth_comes_first_then_sprites_before_layers_then_lower_numbers(stage):
    stage.bitmap(3, solid(1, width=1), depth=4)
    stage.sprite(stage.image(solid(6, width=6)), 0, 0, depth=6)
    stage.sprite(stage.image(solid(2, width=2)), 0, 0, depth=5)
    stage.sprite(stage.image(solid(3, width=3)), 0, 0, depth=5)
    stage.bitmap(0, solid(4, width=4), depth=5)
    stage.bitmap(1, solid(5, width=5), depth=5)
    assert stage.indices()[0, :7].tolist() == [1, 2, 3, 4, 5, 6, 0]


def test_a_cell_flipped_diagonally_and_sideways_is_turned_clockwise_as_in_tiled(stage):
    tile = ART[:8, :8]
    cell = stage.store([1 | N.CELL_FLIP_DIAGONAL | N.CELL_FLIP_X], "<u2")
    stage.layer(0, control=N.LAYER_KIND_TILES_8, map=cell, width=1, height=1)
    stage.layer(0, tiles=stage.store([tile * 0, tile]))
    assert cropped(stage.indices()) == np.rot90(tile, -1).tolist()


@pytest.mark.parametrize("width", [1, 37, 64, 65])
def test_a_bitmap_of_any_width_repeats_without_a_seam(stage, width):
    art = np.hstack([ART, ART + 1])[:, :width]
    stage.bitmap(0, art, WRAP, scroll_x=-32768, scroll_y=7)
    expected = np.tile(np.roll(art, (-7, 32768), (0, 1)), (13, 320))[:240, :320]
    assert np.array_equal(stage.indices(), expected)


@pytest.mark.parametrize(
    ("blend", "reds"),
    [("OPAQUE", [200, 200]), ("HALF", [150, 150]), ("ADD", [255, 255]), ("MESH", [200, 100])],
)
def test_each_blend_mode_mixes_a_sprite_with_what_is_behind(stage, blend, reds):
    stage.video(backdrop=100)
    stage.sprite(stage.image([[200, 200, 0]]), 0, 0, flags=getattr(N, f"SPRITE_BLEND_{blend}"))
    assert stage.indices()[0, :3].tolist() == [*reds, 100]


@pytest.mark.parametrize("flip", [0, N.SPRITE_FLIP_X])
@pytest.mark.parametrize("scale", [1, 3])
def test_a_stretched_silhouette_keeps_each_hole(stage, flip, scale):
    picture = np.where(np.eye(40), 0, 7)
    image = stage.image(picture, pivot_x=20)
    stage.sprite(image, 100, 3, scale_x=256 * scale, scale_y=512, ink=9, flags=flip)
    shape = (picture[:, ::-1] if flip else picture).repeat(2, 0).repeat(scale, 1)
    assert cropped(stage.indices()) == np.where(shape, 9, 0).tolist()


def test_each_line_takes_its_own_scroll_from_a_table(stage):
    picture, scrolls = np.tile(ART, (13, 9))[:240, :330], np.arange(240) // 3 * 7 - 260
    stage.bitmap(0, picture, WRAP)
    stage.line_entry(lines=240, size=2, target=N.LAYER0_SCROLL_X, data=stage.store(scrolls, "<i2"))
    rows = [np.roll(row, -scroll)[:320] for row, scroll in zip(picture, scrolls, strict=True)]
    assert np.array_equal(stage.indices(), rows)


def test_a_fade_is_the_same_whether_or_not_the_line_list_writes_colours(stage):
    stage.bitmap(0, ART, N.LAYER_WRAP_Y | N.LAYER_PALETTE_1, depth=9)
    stage.sprite(stage.image(ART), 20, 20)
    stage.sprite(stage.image(ART), 20, 60, flags=N.SPRITE_BLEND_ADD)
    stage.video(backdrop=0x204060, fade_colour=0x80FF10, fade=100)
    steady = stage.machine.render()
    stage.line_entry(size=3, target=N.VIDEO_BACKDROP, data=0x204060)
    assert np.array_equal(stage.machine.render(), steady)


def test_a_full_fade_leaves_only_its_colour(stage):
    stage.bitmap(0, ART, WRAP)
    stage.video(fade=255, fade_colour=0xFF8001)
    assert (stage.machine.render() == (1, 128, 255, 255)).all()


def test_a_line_entry_lasts_to_the_foot_of_one_frame(stage):
    stage.line_entry(line=3, lines=2, size=1, target=N.VIDEO_BACKDROP, data=stage.store([7, 8]))
    stage.line_entry(line=100, size=1, target=N.VIDEO_BACKDROP, data=9)
    for _ in range(2):
        assert stage.indices()[:, 0].tolist() == [0] * 3 + [7] + [8] * 96 + [9] * 140


def test_entries_and_sprites_past_their_limits_are_ignored(stage):
    dot = stage.image([[255]])
    for n in range(N.MAX_SPRITES + 1):
        stage.sprite(dot, n % 320, n // 320)
    for n in range(N.MAX_LINE_ENTRIES + 1):
        stage.line_entry(line=n, size=1, target=N.VIDEO_BACKDROP, data=n)
    indices = stage.indices()
    assert (indices == 255).sum() == N.MAX_SPRITES
    assert indices[-1, 0] == N.MAX_LINE_ENTRIES - 1


@pytest.mark.parametrize(("used", "shown"), [(255, 9), (256, 0)])
def test_the_deepest_sprite_drops_out_one_pixel_past_the_budget(stage, used, shown):
    stage.sprite(stage.image([[9], [9]]), 300, 0, depth=1)
    for width in [256] * 15 + [used]:
        stage.sprite(stage.image(solid(0, width, 1)), 0, 0)
    assert stage.indices()[:2, 300].tolist() == [shown, 9]


def test_the_most_translucent_things_that_fit_a_line_all_blend(stage):
    widths = [17] * 224 + [1] * 288  # the budget, cut to need the most groups of sixteen
    images = {width: stage.image(solid(1, width, 1)) for width in set(widths)}
    expected = np.full(320, 4)
    for n, width in enumerate(widths):
        stage.sprite(images[width], n % 300, 7, flags=N.SPRITE_BLEND_ADD)
        expected[n % 300 :][:width] += 1
    for n in range(4):
        stage.bitmap(n, solid(1, 65), WRAP | N.LAYER_BLEND_ADD, scroll_x=64)
    assert stage.indices()[7].tolist() == expected.tolist()


def test_two_machines_draw_on_two_threads():
    stages = [Stage(), Stage()]
    for n, stage in enumerate(stages):
        stage.bitmap(0, ART + n, WRAP, pixel_step_y=9000)
    alone = [stage.indices() for stage in stages]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(Stage.indices, stages * 20))
    assert np.array_equal(together, alone * 20)


def test_the_manuals_example_turns_a_bar_over_moving_stripes(tmp_path):
    (tmp_path / "main.asm").write_text(example("video", "z80"))
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames(64)
    picture = machine.render()[..., :3]
    assert picture[:160, 0, 2].tolist() == list(range(64, 224))
    assert picture[[90, 150], 156].tolist() == [[255, 160, 0], [255, 255, 255]]
    machine.run_frames(1)
    assert np.array_equal(machine.render()[160:, :-1, :3], picture[160:, 1:])
    assert picture[200, 0].tolist() != picture[200, 2].tolist()
