"""Cutting a picture into sprites, tiles or glyphs."""

import numpy as np
import pytest

from tests.cart.projects import CLEAR, GREEN, RED, art, built, png, refusal

PIXELS = art(8, 8)


def sheet(keys, before, after, ground=0):
    """Four frames of 4 x 4, with these many columns and rows round them."""
    pixels = np.zeros((before[1] + 8 + after[1], before[0] + 8 + after[0], 4), np.uint8)
    pixels[:] = ground
    pixels[before[1] :, before[0] :][:8, :8] = PIXELS
    return f'[sprites]\ns = {{ file = "a.png", size = 4, {keys} }}', {"a.png": png(pixels)}


@pytest.mark.parametrize(
    ("margin", "before", "after", "ground"),
    [
        (0, (0, 0), (3, 1), 0),
        (0, (0, 0), (3, 1), GREEN),
        (1, (1, 1), (0, 0), 0),
        (1, (1, 1), (1, 3), 0),
        (4, (4, 4), (0, 0), 0),  # as wide as a frame, on one side
        (4, (4, 4), (4, 4), 0),
        ([2, 0], (2, 0), (0, 0), 0),
    ],
)
def test_margins_and_blank_strips_are_no_frames(tmp_path, margin, before, after, ground):
    rom = built(tmp_path, *sheet(f"margin = {margin}", before, after, ground))
    assert rom["img_s_count"] == 4
    assert np.array_equal(rom.image(4)[0], PIXELS[4:, 4:])


def test_a_size_that_would_cut_off_what_is_drawn_is_refused(tmp_path):
    assert "not a whole number of frames" in refusal(tmp_path, *sheet("margin = 0", (2, 0), (0, 0)))


def test_a_sheet_is_cut_in_reading_order_inside_its_margins(tmp_path):
    pixels = art(40, 30)
    keys = 'area=[1, 2, 20, 19], size=[4, 6], margin=3, spacing=1, count=5, pivot="bottom"'
    rom = built(tmp_path, f'[sprites]\ns = {{ file = "a.png", {keys} }}', {"a.png": png(pixels)})
    found, pivot = rom.image(rom["img_s"] + 4)
    assert np.array_equal(found, pixels[12:18, 9:13])
    assert (pivot, rom["img_s_count"], rom["img_s_width"], rom["img_s_height"]) == ((2, 6), 5, 4, 6)


def test_a_colour_key_makes_pixels_transparent(tmp_path):
    manifest = '[sprites]\ns = { file = "a.png", transparent = "#00FF00", pivot = [-3, 9] }'
    found, pivot = built(tmp_path, manifest, {"a.png": png([[RED, GREEN]])}).image(1)
    assert (found.tolist(), pivot) == ([[list(RED), list(CLEAR)]], (-3, 9))


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("sprites", "size = 16", ["a.png", "300 x 8", "16 x 16"]),
        ("sprites", "palette = 0", ["a.png is 300 x 8", "256"]),
        ("sprites", "size = 4, count = 999", ["999", "a.png has 150"]),
        ("sprites", "area = [290, 0, 20, 8]", ["outside a.png"]),
        ("sprites", 'size = 4, pivot = "botom"', ["did you mean bottom?"]),
        ("sprites", "keep_order = true", ["a.png has no palette"]),
        ("tiles", "size = 4", ["8 or 16"]),
        ("tiles", "area = [0, 0, 16, 8], attributes = { solid = [3] }", ["tile 3", "1 to 2"]),
        ("tiles", "area = [0, 0, 16, 8], attributes = { soild = [1] }", ["did you mean solid?"]),
        ("fonts", 'area = [0, 0, 16, 8], characters = "abc"', ["lists 3", "2 glyphs"]),
        ("bitmaps", "fit = 4000", ["16,000,000 bytes"]),
    ],
)
def test_keys_that_do_not_match_the_picture_name_both(tmp_path, kind, keys, words):
    manifest = f'[{kind}]\nx = {{ file = "a.png", {keys} }}'
    message = refusal(tmp_path, manifest, {"a.png": png(art(300, 8))})
    assert [word for word in [f"{kind}.x", "cart.toml:2:", *words] if word not in message] == []


def test_tile_0_is_empty_and_attributes_follow_their_names(tmp_path):
    pixels = art(32, 16)
    manifest = """tile_attributes = ["solid", "Deadly"]
        [tiles]
        t = { file = "a.png", size = 16, attributes = { solid = [2], Deadly = [1, 2] } }"""
    rom = built(tmp_path, manifest, {"a.png": png(pixels)})
    tiles = rom.colours()[rom.indices(rom["tiles_t"], rom["tiles_t_count"], 16, 16)]
    assert np.array_equal(np.hstack(tiles), np.hstack([0 * pixels[:, :16], pixels]))
    assert (rom.bytes("tiles_t_attributes", 3), rom["tile_deadly"]) == (b"\0\2\3", 2)


def test_a_font_is_stored_by_character_code(tmp_path):
    pixels = art(16, 8)
    pixels[:, 11:] = 0
    manifest = '[fonts]\nf = { file = "a.png", characters = "A!" }'
    rom = built(tmp_path, manifest, {"a.png": png(pixels)}, ["font_f_advances"])
    tiles = rom.colours()[rom.indices(rom["font_f"], 128, 8, 8)]
    assert np.array_equal(tiles[ord("A")], pixels[:, :8])
    assert np.array_equal(tiles[ord("a")], pixels[:, :8])
    assert np.array_equal(rom.image(rom["img_font_f"] + ord("!"))[0], pixels[:, 8:])
    assert not tiles[ord("B")].any()
    assert [rom.bytes("font_f_advances", 128)[ord(c)] for c in "A! "] == [9, 4, 4]
