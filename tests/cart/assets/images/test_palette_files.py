import pytest

from tests.cart.assets.images.palette_files import COLOURS, FILES
from tests.cart.projects import built, refusal


@pytest.mark.parametrize("kind", FILES)
def test_colours_start_at_index_1(tmp_path, kind):
    name, data = FILES[kind]
    rom = built(tmp_path, f'palettes.0 = "{name}"', {name: data})
    assert rom.bytes("palette_0", 12) == bytes(3) + COLOURS


def test_256_colours_lie_index_for_index(tmp_path):
    rom = built(
        tmp_path, 'palettes.0 = "a.hex"', {"a.hex": "".join(f"{n:06x}\n" for n in range(256))}
    )
    assert rom.bytes("palette_0", 768)[2::3] == bytes(range(256))


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.gpl", "GIMP Palette\n1 2 300", "a.gpl:2:1: error: expected red, green and blue"),
        ("a.gpl", "GIMP Palette\n", "has 0 colours"),
        ("a.hex", "ff0000\n:10010000214601", "a.hex:2:1: error: expected one colour"),
        ("a.hex", "ff0000\n" * 257, "has 257 colours"),
        ("a.pal", "255 0 0\n0 128 0\n0 0 255\n", "is not JASC's palette"),
    ],
)
def test_a_bad_palette_file_is_refused_with_its_cause(tmp_path, name, data, words):
    assert words in refusal(tmp_path, f'palettes.0 = "{name}"', {name: data})
