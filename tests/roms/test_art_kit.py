import doctest

import numpy as np
from PIL import Image

from roms import art_kit as kit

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


def test_dither_keeps_the_mean():
    picture = kit.shade(np.full((4, 4), 0.25), kit.ramp("#000000", "#ffffff"), dither=1)
    assert np.count_nonzero(picture[..., 0]) == 4


def test_typed_art_is_outlined_and_saved_in_a_sheet(tmp_path):
    dot = kit.outline(kit.from_strings("... .x. ...", {"x": "#ff0000"}), "#000080")
    kit.save(kit.sheet([dot] * 3, columns=2), tmp_path / "dots.png")
    saved = np.array(Image.open(tmp_path / "dots.png"))
    plus = kit.from_strings(".o. oxo .o.", {"x": "#ff0000", "o": "#000080"})
    assert (saved[3:, :3] == plus).all() and not saved[3:, 3:].any()
