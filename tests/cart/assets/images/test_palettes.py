import numpy as np
import pytest
from PIL import Image

from tests.cart.projects import BLUE, CLEAR, GREEN, RED, art, built, encoded, png, refusal


def indexed(indices, colours, **options):
    image = Image.fromarray(np.array(indices, np.uint8))
    image.putpalette([value for colour in colours for value in colour[:3]])
    return encoded(image, **options)


def distinct(count):
    return [[(n % 256, n // 256 * 50, 7, 255) for n in range(count)]]


def test_255_colours_are_exact_and_256_are_quantised_with_a_note(tmp_path):
    rom = built(tmp_path, '[bitmaps]\nb = "a.png"', {"a.png": png(distinct(255))})
    assert np.array_equal(rom.bitmap("b"), distinct(255))
    assert not rom.notes
    rom = built(tmp_path, '[bitmaps]\nb = "a.png"', {"a.png": png(distinct(256))})
    assert "bitmaps.b: quantised" in rom.notes
    assert abs(rom.bitmap("b") - np.array(distinct(256))).max() == 1


def test_black_is_not_transparent(tmp_path):
    pixels = [[(0, 0, 0, 255), (9, 9, 9, 127), (9, 9, 9, 128)]]
    rom = built(tmp_path, '[bitmaps]\nb = "a.png"', {"a.png": png(pixels)})
    assert np.array_equal(rom.bitmap("b"), [[(0, 0, 0, 255), CLEAR, (9, 9, 9, 255)]])


def test_a_photograph_does_not_spoil_the_sprites_that_share_its_palette(tmp_path):
    files = {"photo.png": png(art(64, 64, 2000)), "ship.png": png(art(8, 8, seed=1))}
    rom = built(tmp_path, '[bitmaps]\nb = "photo.png"\n[sprites]\ns = "ship.png"', files)
    assert np.array_equal(rom.image(1)[0], art(8, 8, seed=1))
    assert "sprites.s" not in rom.notes


def test_each_named_palette_holds_only_its_own_colours(tmp_path):
    names = [f"stage{n}" for n in range(6)]
    lines = ["[palettes]", *(f"{name} = {{}}" for name in names), "[bitmaps]"]
    lines += [f'{name} = {{ file = "{name}.png", palette = "{name}" }}' for name in names]
    pictures = {name: art(40, 40, 250, seed) for seed, name in enumerate(names)}
    rom = built(tmp_path, "\n".join(lines), {f"{n}.png": png(p) for n, p in pictures.items()})
    assert all(np.array_equal(rom.bitmap(name, name), pictures[name]) for name in names)


def test_an_indexed_picture_keeps_its_order_and_others_fit_round_it(tmp_path):
    files = {
        "a.png": indexed([[3, 0, 1]], [CLEAR, BLUE, GREEN, RED] + [CLEAR] * 252, transparency=0),
        "b.png": png([[RED, (1, 2, 3, 255)]]),
    }
    manifest = '[bitmaps]\nb = "b.png"\na = { file = "a.png", keep_order = true }'
    rom = built(tmp_path, manifest, files)
    assert (rom.bytes("bitmap_a", 3), rom.bytes("bitmap_b", 2)) == (b"\3\0\1", b"\3\4")
    assert np.array_equal(rom.colours()[1:4], [BLUE, GREEN, RED])
    assert not rom.notes


def test_opaque_pixels_at_index_0_are_reported(tmp_path):
    manifest = '[bitmaps]\na = { file = "a.png", keep_order = true }'
    rom = built(tmp_path, manifest, {"a.png": indexed([[0, 0, 1]], [RED, BLUE])})
    assert "2 opaque pixels of a.png have index 0" in rom.notes


def test_two_orders_that_disagree_are_both_named(tmp_path):
    manifest = '[palettes]\n0 = "p.png"\n[bitmaps]\na = { file = "a.png", keep_order = true }'
    files = {"p.png": png([[GREEN]]), "a.png": indexed([[1]], [CLEAR, BLUE])}
    message = refusal(tmp_path, manifest, files)
    assert "bitmaps.a: it needs #0000ff at index 1" in message
    assert "palettes.0 has #00ff00" in message


def test_a_full_palette_maps_pictures_to_its_nearest_colours(tmp_path):
    files = {"p.png": png(distinct(255)), "a.png": png([[(40, 1, 9, 255)]])}
    rom = built(tmp_path, '[palettes]\n0 = "p.png"\n[bitmaps]\na = "a.png"', files)
    assert rom.bytes("bitmap_a", 1) == bytes([41])
    assert "quantised" in rom.notes


def test_named_colours_and_ramps_are_exact_and_shared(tmp_path):
    manifest = """
        [palettes]
        1 = { colours = ["#ff0000", "#00ff00"] }
        half = { copy = 1, tint = "#0000ff", amount = 50 }
        [colours]
        sky = "#0000ff"
        leaf = { colour = "#00ff00", palette = 1 }
        fire = { colour = ["#0000ff", "#ff0000"], palette = 1 }"""
    rom = built(tmp_path, manifest)
    assert (rom["colour_sky"], rom["colour_leaf"], rom["colour_fire"]) == (1, 2, 3)
    assert np.array_equal(rom.colours(1)[1:5], [RED, GREEN, BLUE, RED])
    assert rom.colours("half")[1].tolist() == [128, 0, 128, 255]


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (
            '[palettes]\ncaves = {}\n[colours]\nc = {colour="#000000", palette="cave"}',
            "mean caves?",
        ),
        ('[colours]\nc = { colour = "#000000", palette = 4 }', "there is no palette 4"),
        ('[colours]\nc = "red"', '"red" is not a colour'),
        ('[palettes]\na = { copy = "a" }', "no palette a with colours of its own"),
        ('[palettes]\n0 = { copy = 1 }\n[colours]\nc = "#000000"', "palette 0 is a copy"),
        ('[palettes]\na = { tint = "#000000" }', "tint needs copy"),
    ],
)
def test_mistakes_about_palettes_are_explained(tmp_path, manifest, words):
    assert words in refusal(tmp_path, manifest)
