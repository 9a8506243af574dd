"""Reading a picture, whatever kind of file it is saved in."""

import json
import lzma
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from cart.assets.images.image_files import to_rgba
from tests.cart.projects import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    art,
    assert_damage_is_refused,
    built,
    encoded,
    png,
    png_of_chunks,
    refusal,
)


def test_every_pngsuite_file_reaches_the_rom_as_drawn(shared, tmp_path):
    folder = shared / "data/pngsuite"
    expected = json.loads(lzma.decompress((folder / "rgba.json.xz").read_bytes()))
    files = {path.name: path.read_bytes() for path in folder.glob("*.png")}
    lines = [f'{name[:-4]} = {{ file = "{name}", palette = "own" }}' for name in files]
    rom = built(tmp_path, "\n".join(["[bitmaps]", *lines]), files)
    assert len(files) == 161
    for name in files:
        found = rom.bitmap(name[:-4], name[:-4]).reshape(-1, 4).astype(int)
        hexadecimal = expected.get(name) or expected[name[:-4]]
        wanted = np.frombuffer(bytes.fromhex(hexadecimal), np.uint8).reshape(-1, 4).astype(int)
        solid = wanted[:, 3] >= 128
        assert np.array_equal(found[:, 3] > 0, solid), name
        error = abs(found - wanted)[solid, :3]
        if f"bitmaps.{name[:-4]}: quantised" in rom.notes:
            assert error.mean() < 6, name
        else:
            assert error.max() <= name.endswith("16.png"), name


def keyed_png(depth, levels, key):
    """One row of grey levels, or of RGB triples, which Pillow cannot write at every depth."""
    bits = "".join(f"{sample:0{depth}b}" for sample in np.ravel(levels)).ljust(8, "0")
    chunks = [
        b"IHDR" + struct.pack(">IIBB3x", len(levels), 1, depth, 2 * np.ndim(key)),
        b"tRNS" + np.array(key, ">u2").tobytes(),
        b"IDAT" + zlib.compress(b"\0" + int(bits, 2).to_bytes(len(bits) // 8)),
        b"IEND",
    ]
    return png_of_chunks(chunks)


@pytest.mark.parametrize(
    ("kind", "depth"), [*(("grey", depth) for depth in (1, 2, 4, 8, 16)), ("rgb", 8), ("rgb", 16)]
)
def test_only_the_key_of_a_png_is_transparent_at_every_depth(tmp_path, kind, depth):
    levels = np.unique(np.linspace(0, (1 << depth) - 1, 16).astype(int)).tolist()
    if kind == "rgb":
        levels = [[level, levels[3] + 1, levels[5] + 2] for level in levels]
    files = {f"k{n}.png": keyed_png(depth, levels, key) for n, key in enumerate(levels)}
    lines = [f'{name[:-4]} = "{name}"' for name in files]
    rom = built(tmp_path, "\n".join(["[bitmaps]", *lines]), files)
    clear = [rom.bitmap(name[:-4], 0)[0, :, 3] == 0 for name in files]
    assert np.array_equal(clear, np.eye(len(levels)))


@pytest.mark.parametrize("mode", ["RGBA", "P", "GIF", "WEBP"])
def test_a_sprite_is_the_same_however_it_was_saved(tmp_path, mode):
    pixels = np.array([[RED, CLEAR, GREEN], [BLUE, RED, CLEAR]], np.uint8)
    image = Image.fromarray(pixels)
    data = {
        "RGBA": encoded(image),
        "P": encoded(image.quantize(4)),
        "GIF": encoded(image, "GIF"),
        "WEBP": encoded(image, "WEBP", lossless=True),
    }[mode]
    rom = built(tmp_path, '[sprites]\nship = "a.png"', {"a.png": data})
    found, pivot = rom.image(rom["img_ship"])
    assert np.array_equal(found, pixels)
    assert (rom["img_ship"], rom["image_count"], pivot) == (1, 2, (1, 1))


@pytest.mark.parametrize("keys", ["", ", keep_order = true", ", fit = [3, 2]", ", fit = [2, 3]"])
def test_a_png_is_turned_upright(tmp_path, keys):
    upright = Image.fromarray(np.array([[RED, CLEAR, GREEN], [BLUE, RED, CLEAR]], np.uint8))
    exif = Image.Exif()
    exif[0x0112] = 6
    indexed = upright.quantize(4)
    manifest = f'[bitmaps]\nb = {{ file = "a.png"{keys} }}'
    wanted = built(tmp_path, manifest, {"a.png": encoded(indexed)}).bitmap("b")
    data = encoded(indexed.rotate(90, expand=True), exif=exif)
    assert np.array_equal(built(tmp_path, manifest, {"a.png": data}).bitmap("b"), wanted)


@pytest.mark.parametrize(("format", "wanted"), [("JPEG", GREEN), ("PNG", RED)])
def test_only_a_photograph_goes_through_its_colour_profile(tmp_path, format, wanted):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    for profile, colour in ((swapped, wanted), (b"damaged", RED)):
        data = encoded(Image.new("RGB", (8, 8), "red"), format, icc_profile=profile)
        found = built(tmp_path, '[bitmaps]\nb = "a.jpg"', {"a.jpg": data}).bitmap("b")
        assert abs(found - np.array(colour)).max() < 4


@pytest.mark.parametrize(("alpha", "wanted"), [(255, [RED, CLEAR]), (0, [RED, BLUE])])
def test_the_spare_byte_of_a_bmp_is_alpha_unless_it_is_always_0(tmp_path, alpha, wanted):
    head = struct.pack("<2sI4xI3I2H24x", b"BM", 62, 54, 40, 1, 2, 1, 32)
    data = head + bytes([255, 0, 0, 0, 0, 0, 255, alpha])  # blue first, and from the bottom
    rom = built(tmp_path, '[bitmaps]\nb = "a.bmp"', {"a.bmp": data})
    assert np.array_equal(rom.bitmap("b")[:, 0], wanted)


def test_a_gif_is_transparent_where_it_draws_nothing(tmp_path):
    data = bytearray(encoded(Image.new("RGB", (1, 1), "red"), "GIF"))
    data[6] = 2  # the width of the whole
    rom = built(tmp_path, '[bitmaps]\nb = "a.gif"', {"a.gif": data})
    assert np.array_equal(rom.bitmap("b"), [[RED, CLEAR]])


@pytest.mark.parametrize("kind", ["sprites", "bitmaps"])
def test_frames_that_are_left_out_are_noted(tmp_path, kind):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    for format, note in (("GIF", True), ("MPO", False)):
        data = encoded(first, format, save_all=True, append_images=[second])
        rom = built(tmp_path, f'[{kind}]\ns = "a.gif"', {"a.gif": data})
        assert ("a.gif has 2 frames, and only the first is used" in rom.notes) == note


def test_postscript_named_png_is_not_opened(tmp_path):
    data = b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n"
    assert "is not a PNG" in refusal(tmp_path, '[sprites]\ns = "a.png"', {"a.png": data})


def test_a_picture_that_claims_to_be_huge_is_refused_unread(tmp_path):
    data = bytearray(png([[RED]]))
    data[16:24] = struct.pack(">II", 60000, 60000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    assert "16,777,216 pixels" in refusal(tmp_path, '[sprites]\ns = "a.png"', {"a.png": data})


def test_16_bit_grey_is_scaled_rather_than_clipped():
    grey = Image.fromarray(np.array([[0x8000]], np.uint16))
    assert to_rgba(grey).getpixel((0, 0)) == (128, 128, 128, 255)


@pytest.mark.parametrize("format", ["PNG", "GIF"])
def test_damaged_pictures_raise_only_failure(tmp_path, format):
    frames = [Image.fromarray(art(4, 4, 3, seed)) for seed in range(2)]
    data = encoded(frames[0], format, save_all=True, append_images=frames[1:])
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, '[animations]\na = "a.png"', {"a.png": damaged}), data, 40
    )
