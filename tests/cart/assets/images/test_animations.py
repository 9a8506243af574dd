import struct

import numpy as np
import pytest
from PIL import Image

from tests.cart.assets.images.aseprite.exporter import FRAMES, trimmed_export
from tests.cart.projects import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    assert_damage_is_refused,
    built,
    encoded,
    refusal,
)


@pytest.mark.parametrize(("format", "disposal"), [("GIF", 2), ("PNG", 1)])
def test_an_animated_picture_gives_its_frames_and_their_timing(tmp_path, format, disposal):
    first, *rest = map(Image.fromarray, FRAMES)
    options = {"append_images": rest, "duration": [100, 50, 5000], "disposal": disposal}
    data = encoded(first, format, save_all=True, **options)
    rom = built(tmp_path, '[animations]\na = "a.gif"', {"a.gif": data}, ["anim_a"])
    assert np.array_equal([rom.image(1 + n)[0] for n in range(3)], FRAMES)
    assert rom.steps("anim_a") == ([(6, 1), (3, 2), (255, 3), (45, 3)], rom["anim_a"])
    assert rom["anim_a_frames"] == 309


def gif(*patches):
    """Four pixels wide. A patch is x, indices, disposal, and its transparent index or None."""
    data = b"GIF89a\4\0\1\0\x81\0\0" + bytes([0, 0, 0, *RED[:3], *GREEN[:3], *BLUE[:3]])
    for x, indices, disposal, clear in patches:
        data += struct.pack(
            "<3sBHBx", b"!\xf9\4", disposal << 2 | (clear is not None), 10, clear or 0
        )
        codes = bytes([*(code for index in indices for code in (128, index)), 129])  # 8 bits each
        data += struct.pack("<c4HxBB", b",", x, 0, len(indices), 1, 7, len(codes)) + codes + b"\0"
    return data + b";"


def frames_of(tmp_path, data, keys=""):
    rom = built(tmp_path, f'[animations]\na = {{ file = "a.gif"{keys} }}', {"a.gif": data})
    return [[*map(tuple, rom.image(1 + n)[0][0].tolist())] for n in range(rom["img_a_count"])]


@pytest.mark.parametrize("keys", ["", ", keep_order = true"])
def test_a_gif_that_starts_opaque_is_cleared_kept_and_restored(tmp_path, keys):
    data = gif((0, [1] * 4, 2, None), (1, [2, 2], 0, None), (0, [3, 0, 3], 3, 0), (3, [1], 1, 0))
    assert frames_of(tmp_path, data, keys) == [
        [RED, RED, RED, RED],
        [CLEAR, GREEN, GREEN, CLEAR],
        [BLUE, GREEN, BLUE, CLEAR],
        [CLEAR, GREEN, GREEN, RED],
    ]


def test_a_colour_key_shows_through_earlier_frames(tmp_path):
    data = gif((0, [1] * 4, 1, None), (1, [2], 1, None))
    assert frames_of(tmp_path, data, ', transparent = "#00ff00"')[1] == [RED, CLEAR, RED, RED]


@pytest.mark.parametrize("default_image", [False, True])
def test_a_grey_apng_blends_by_its_key(tmp_path, default_image):
    stills = [Image.fromarray(np.array([row], np.uint8)) for row in ([9, 9], [7, 5])]
    options = {"transparency": 7, "blend": 1, "default_image": default_image}
    data = encoded(stills[0], save_all=True, append_images=stills[not default_image :], **options)
    assert frames_of(tmp_path, data)[1:] == [[(9, 9, 9, 255), (5, 5, 5, 255)]]


def test_frames_with_palettes_of_their_own_cannot_keep_their_order(tmp_path):
    first, *rest = map(Image.fromarray, FRAMES)
    files = {"a.gif": encoded(first, "GIF", save_all=True, append_images=rest)}
    manifest = '[animations]\na = { file = "a.gif", keep_order = true }'
    assert "frames of a.gif have different palettes" in refusal(tmp_path, manifest, files)


def test_a_sheet_takes_its_timing_from_the_manifest(tmp_path):
    manifest = '[animations]\na = { file = "a.png", size = [6, 4], hold = [1, 2, 3], loop = false }'
    rom = built(tmp_path, manifest, trimmed_export(), ["anim_a"])
    assert rom.steps("anim_a") == ([(1, 1), (2, 2), (3, 3)], 0)
    assert "hold lists 2 times, but a.png has 3" in refusal(tmp_path, manifest.replace("1, ", ""))


@pytest.mark.parametrize("as_list", [False, True])
def test_aseprite_gives_untrimmed_frames_tags_and_a_pivot(tmp_path, as_list):
    uses = ["anim_a_walk_left", "anim_a_back"]
    rom = built(tmp_path, '[animations]\na = "a.json"', trimmed_export(as_list), uses)
    pixels, pivot = rom.image(2)
    assert np.array_equal(pixels, np.vstack([0 * FRAMES[1][:1], FRAMES[1][1:]]))
    assert pivot == (5, 1)
    assert rom.steps(uses[0]) == ([(3, 1), (6, 2), (9, 3), (6, 2)], rom[uses[0]])
    assert rom.steps(uses[1])[0] == [(9, 3), (6, 2)]


def test_a_sheet_that_is_not_the_one_described_names_both(tmp_path):
    message = refusal(tmp_path, '[animations]\na = "a.json"', trimmed_export(width=24))
    assert "a.json describes a sheet of 24 x 4, but a.png is 18 x 4" in message


def test_damaged_json_raises_only_failure(tmp_path):
    files = trimmed_export()
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, '[animations]\na = "a.json"', files | {"a.json": damaged}),
        files["a.json"].encode(),
        80,
    )
