import pytest

from tests.cart.projects import built, refusal

COLOURS = bytes([255, 0, 0, 0, 128, 0, 1, 2, 3])
GPL = "GIMP Palette\nName: A\nColumns: 0\n#\n# c\n255   0   0\tRed\n  0 128 0\n\n1 2 3 Index 2\n"
FILES = [
    ("a.gpl", GPL),
    ("a.GPL", "\ufeff" + GPL.replace("\n", " \r\n")),
    ("a.gpl", "GIMP Palette\nChannels: RGBA\n255 0 0 255 a\n0 128 0 255 b\n1 2 3 255 c"),
    ("a.hex", "ff0000\r\n008000\r\n010203\r\n"),
    ("a.hex", "; mine\n#FF0000\n\n #008000 \n010203ff"),
    ("a.pal", "JASC-PAL\r\n0100\r\n3\r\n255 0 0\r\n0 128 0 255\r\n1 2 3\r\n"),
    ("a.pal", b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\3\3\0\xff\0\0\0\0\x80\0\0\1\2\3\0"),
    ("a.pal", COLOURS),
    ("a.pal", COLOURS.ljust(768, b"\0")),
]


@pytest.mark.parametrize(("name", "data"), FILES, ids=range(len(FILES)))
def test_colours_start_at_index_1(tmp_path, name, data):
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
