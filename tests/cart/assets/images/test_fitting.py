"""Pictures that are scaled to fit: bitmaps, their silhouettes, and the label."""

import struct

import numpy as np
import pytest
from PIL import Image

from cart.load import cart_cover
from tests.cart.projects import (
    BLUE,
    RED,
    art,
    built,
    encoded,
    png,
    project,
)


def photograph():
    """A noisy orange disc before a graded sky, and where the disc is."""
    y, x = np.mgrid[:480, :800]
    disc = np.hypot(x - 400, y - 260) < 150
    sky = np.dstack([y // 8, 60 + y // 4, 255 - x // 10])
    pixels = np.where(disc[..., None], np.dstack([240 - y // 8, x // 4, 0 * x + 30]), sky)
    noise = np.random.default_rng(0).integers(-6, 7, pixels.shape)
    return Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8)), disc[::2, 80:720:2]


@pytest.mark.parametrize("dither", ["false", "true"])
def test_a_photograph_is_fitted_upright_with_its_own_palette_and_silhouette(tmp_path, dither):
    image, disc = photograph()
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was on its side
    data = encoded(image.rotate(90, expand=True), "JPEG", exif=exif, quality=95)
    keys = 'fit = [320, 240], palette = "own", silhouette = ["#0000ff", "#ff0000"]'
    manifest = f'[bitmaps]\np = {{ file = "p.jpg", {keys}, dither = {dither} }}'
    rom = built(tmp_path, manifest, {"p.jpg": data})
    wanted = np.asarray(image.resize((320, 240), box=(80, 0, 720, 480)), int)
    assert abs(rom.bitmap("p", "p")[..., :3] - wanted).mean() < 3
    assert (
        rom.bitmap("p", "p", "_silhouette") == np.where(disc[..., None], RED, BLUE)
    ).mean() > 0.99
    assert not any(rom.bytes("palette_0", 768))


def test_a_fitted_picture_is_scaled_across_and_then_down_in_every_pillow(tmp_path):
    grey = Image.fromarray(art(29, 50)[..., 0])
    rom = built(tmp_path, '[bitmaps]\np = { file = "a.png", fit = 17 }', {"a.png": encoded(grey)})
    across = grey.resize((17, 50), Image.Resampling.LANCZOS)
    wanted = across.resize((17, 17), Image.Resampling.LANCZOS, (0, 10.5, 17, 39.5))
    assert np.array_equal(rom.bitmap("p")[..., 0], wanted)


def test_a_very_thin_label_keeps_one_row(tmp_path):
    files = {"l.png": encoded(Image.new("RGB", (4000, 1)))}
    label = cart_cover(project(tmp_path, 'label = "l.png"', files)).label
    assert struct.unpack_from(">II", label, 16) == (320, 1)


def test_a_cut_out_picture_is_its_own_silhouette(tmp_path):
    pixels = art(20, 10, colours=2)
    manifest = '[bitmaps]\np = { file = "a.png", silhouette = ["#0000ff", "#ff0000"] }'
    found = built(tmp_path, manifest, {"a.png": png(pixels)}).bitmap("p", 0, "_silhouette")
    assert np.array_equal(found, np.where(pixels[..., 3:], RED, BLUE))


def test_a_picture_that_is_all_but_opaque_round_its_figure_is_drawn_solid(tmp_path):
    figure = np.mgrid[:20, :20][0, ..., None] % 4 == 0
    pixels = np.where(figure, (9, 9, 9, 255), (9, 9, 9, 252))
    manifest = '[bitmaps]\np = { file = "a.png", silhouette = ["#0000ff", "#ff0000"] }'
    rom = built(tmp_path, manifest, {"a.png": png(pixels)})
    assert np.array_equal(rom.bitmap("p", 0, "_silhouette"), np.where(figure, RED, BLUE))
    assert (rom.bitmap("p", 0) == (9, 9, 9, 255)).all()


def test_a_subject_that_touches_the_border_is_still_found(tmp_path):
    y, x = np.mgrid[:120, :160]
    post = abs(x - 80) < 10 + y // 4
    manifest = '[bitmaps]\np = { file = "a.png", silhouette = ["#0000ff", "#ff0000"] }'
    pixels = np.where(post[..., None], RED, BLUE)
    found = built(tmp_path, manifest, {"a.png": png(pixels)}).bitmap("p", 0, "_silhouette")
    assert (found == pixels).mean() > 0.99


def test_a_label_is_scaled_down_and_loses_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "private"
    data = encoded(Image.new("RGB", (640, 200), "red"), exif=exif)
    label = cart_cover(project(tmp_path, 'label = "l.png"', {"l.png": data})).label
    assert struct.unpack_from(">II", label, 16) == (320, 100)
    assert b"private" in data
    assert b"private" not in label
