import doctest

import numpy as np
from PIL import Image

from roms import art_kit as kit
from roms.art_kit import tiled

GREYS = kit.ramp("#000000", "#ffffff", steps=6)


def test_the_example_runs():
    assert doctest.testmod(kit, extraglobs=vars(kit)) == (0, 5)


def test_a_hue_ramp_brightens_through_its_middle_from_cool_to_warm():
    ramp = kit.hue_ramp("#40a040", 5).astype(int)
    assert list(ramp[2]) == [0x40, 0xA0, 0x40, 255]
    assert (np.diff(ramp.sum(axis=1)) > 0).all()
    assert ramp[0, 2] > ramp[0, 0] and ramp[-1, 0] > ramp[-1, 2]


def test_a_ball_is_lit_from_the_upper_left():
    model = kit.Model(16, 16)
    model.add(model.circle(8, 8, 7), GREYS)
    ball = model.render()
    assert ball[5, 5, 0] > ball[8, 8, 0] > ball[12, 12, 0]
    assert ball[0, 0, 3] == 0


def test_the_higher_part_shows():
    model = kit.Model(8, 8)
    model.add(model.box(0, 0, 4, 8), kit.ramp("#ff0000"), base=9)
    model.add(model.box(0, 0, 8, 8), kit.ramp("#0000ff"), bevel=1)
    assert list(model.render()[4, :, 0]) == [255] * 4 + [0] * 4


def test_a_polygon_agrees_with_a_box():
    grid = kit.Grid(12, 12)
    assert np.allclose(grid.polygon([(2, 3), (9, 3), (9, 8), (2, 8)]), grid.box(2, 3, 7, 5))


def test_noise_has_no_seam():
    field = kit.noise(64, 32, 16, octaves=2)
    assert abs(field[:, 0] - field[:, -1]).max() <= abs(np.diff(field)).max()


def test_grain_covers_its_grid_and_is_centred_on_zero():
    grain = kit.Grid(12, 8).grain(4)
    assert (grain.shape, grain.min(), grain.max()) == ((8, 12), -0.5, 0.5)


def test_dither_keeps_the_mean():
    picture = kit.shade(np.full((4, 4), 0.25), kit.ramp("#000000", "#ffffff"), dither=1)
    assert np.count_nonzero(picture[..., 0]) == 4


def test_typed_art_is_outlined_and_saved_in_a_sheet(tmp_path):
    dot = kit.outline(kit.from_strings("... .x. ...", {"x": "#ff0000"}), "#000080")
    kit.save(kit.sheet([dot] * 3, columns=2), tmp_path / "dots.png")
    saved = np.array(Image.open(tmp_path / "dots.png"))
    plus = kit.from_strings(".o. oxo .o.", {"x": "#ff0000", "o": "#000080"})
    assert (saved[3:, :3] == plus).all() and not saved[3:, 3:].any()


def test_a_curve_bends_toward_its_pull():
    curve = kit.Grid(20, 20).curve((2, 18), (10, -6), (18, 18), 1) > 0
    assert curve[6, 10] and curve[17, 2] and not curve[17, 10]


def test_bearings_run_clockwise_from_the_right():
    reach, bearing = kit.Grid(9, 9).polar(4.5, 4.5)
    assert (reach[8, 4], bearing[4, 8], bearing[8, 4], bearing[0, 4]) == (4, 0, 0.25, 0.75)


def test_cobbles_meet_across_the_edges():
    joints, stones = kit.cobbles(64, 32, (16, 16))
    assert len(np.unique(stones)) == 8
    assert all(abs(joints - np.roll(joints, 1, axis)).max() <= 1 for axis in (0, 1))


def test_blur_spreads_a_point_and_keeps_its_weight():
    point = np.zeros((9, 9))
    point[0, 0] = 1
    blurred = kit.blur(point, 2)
    assert np.isclose(blurred.sum(), 1) and blurred[0, 0] > blurred[-2, 0] > blurred[3, 0] == 0


def test_a_seam_darkens_only_the_line_round_a_part():
    model = kit.Model(12, 12)
    model.add(model.box(-9, -9, 30, 30), GREYS, bevel=1)
    model.add(model.box(4, 4, 4, 4), GREYS, base=2, seam=0.4)
    row = model.render(shadow=0)[6, :, 0]
    assert row[3] == row[8] < row[2] == row[9]


def test_a_regions_edge_cells_have_only_their_inner_corners():
    region = np.zeros((4, 5), bool)
    region[1:3, 1:] = True
    assert tiled.corner_tiles(region)[1:3].tolist() == [[0, 8, 12, 12, 12], [0, 2, 3, 3, 3]]


def test_a_picture_that_does_not_fit_the_row_of_a_tile_sheet_starts_the_next():
    sheet = tiled.TileSheet(4)
    assert sheet.add(kit.blank(48, 32, "red")).tolist() == [[1, 2, 3], [5, 6, 7]]
    assert sheet.add(kit.blank(32, 16, "blue")).tolist() == [[9, 10]]
    assert sheet.picture[32, 31].tolist() == [0, 0, 255, 255]
