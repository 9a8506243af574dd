import json
import lzma
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from cart.assets.images.image_files import to_rgba
from cart.load import cart_cover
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
    project,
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
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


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
