import numpy as np
import pytest

from console import Machine
from tests.cart.assets.maps.tiled_files import properties, tile_set
from tests.cart.projects import art, built, png, refusal
from tests.manual import example

SHEET = art(16, 16)
LEVEL = "  @  é\n\n#=.c\n"
MANIFEST = """tile_attributes = ["solid", "ladder"]
[maps.m]
file = "levels/m.txt"
tiles = "art/t.png"
size = 8
fields = ["value"]

[maps.m.legend]
"#" = { tile = 1, solid = true }
"=" = 1
"é" = { tile = 4, flip_x = true, ladder = true, name = "rung" }
"@" = "hero"
c = { object = "coin", tile = 2, value = 5 }
"""


def level(folder, text=LEVEL, manifest=MANIFEST, make=built, **more):
    files = {"levels/m.txt": text, "art/t.png": png(SHEET)}
    return make(folder, manifest, files | more, ["map_m_objects"])


def attributes(rom):
    table = rom.bytes("map_m_attributes", rom["map_m_tile_count"])
    return [[table[cell & 0x1FFF] for cell in row] for row in rom.cells("m").tolist()]


def test_characters_become_tiles_attributes_and_objects(tmp_path):
    rom = level(tmp_path)
    wanted = np.zeros((24, 48, 4), np.uint8)
    wanted[16:, :8] = wanted[16:, 8:16] = SHEET[:8, :8]
    wanted[16:, 24:32], wanted[:8, 40:] = SHEET[:8, 8:], SHEET[8:, :7:-1]
    assert np.array_equal(rom.map("m"), wanted)
    assert attributes(rom) == [[0, 0, 0, 0, 0, 2], [0] * 6, [1, 0, 0, 0, 0, 0]]
    assert rom.cells("m")[0, 5] == rom["map_m_tile_rung"] | 0x8000
    hero, coin = rom["map_m_kind_hero"], rom["map_m_kind_coin"]
    assert rom.words("map_m_objects", 9) == [hero, 20, 4, 0, coin, 28, 20, 5, 0]


def test_the_manuals_map_shows_and_its_water_moves(tmp_path):
    sheet = art(32, 32)
    files = {"main.asm": example("maps", "z80"), "caves.txt": example("maps", "text")}
    machine = Machine(
        built(tmp_path, example("maps", "toml"), files | {"tiles.png": png(sheet)}).cart
    )
    machine.run_frames(45)
    assert np.array_equal(machine.render()[32:48, 64:80, :3], sheet[16:, :16, :3])
    machine.run_frames(10)
    assert np.array_equal(machine.render()[32:48, 64:80, :3], sheet[16:, 16:, :3])


def test_it_is_the_same_however_it_was_saved(tmp_path):
    saved = "\ufeff\r\n" + LEVEL.replace("\n", " \t\r\n").replace("é", "e\u0301") + "\r\n"
    assert level(tmp_path, saved).cart.rom == level(tmp_path).cart.rom


def test_a_tiled_tile_set_brings_its_attributes(tmp_path):
    tiles = tile_set(inner=f'<tile id="0">{properties(ladder=True)}</tile>')
    rom = level(tmp_path, manifest=MANIFEST.replace("t.png", "t.tsx"), **{"art/t.tsx": tiles})
    assert attributes(rom)[2][:2] == [3, 2]


def test_an_attribute_is_the_same_in_any_letter_case(tmp_path):
    capitals = level(tmp_path / "a", manifest=MANIFEST.replace("solid", "Solid"))
    assert attributes(capitals) == attributes(level(tmp_path / "b"))


def test_a_list_of_tiles_is_an_animation(tmp_path):
    manifest = MANIFEST.replace('"=" = 1', '"=" = { tile = [1, 2], hold = 7 }')
    files = {"main.asm": "    d24 map_m_tiles_animation\n"}
    record = level(tmp_path, manifest=manifest, **files).bytes("map_m_tiles_animation", 38 + 128)
    assert (record[6], record[19], record[33]) == (1, 7, 7)
    assert record[38 : 38 + 64] != record[38 + 64 :]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"=" = 1', "", "levels/m.txt has '=' at line 3, column 2, which is not in the legend"),
        ('"=" = 1', '"=" = 5', "'=' in the legend: tile is 5; it must be from 1 to 4"),
        ('"=" = 1', '"==" = 1', "'==' in the legend is not one character"),
        ("solid = true", "soild = true", "did you mean solid?"),
        ("value = 5", "value = [5]", "value must be a number"),
        ('tiles = "art/t.png"', "", "tiles is missing"),
        ("art/t.png", "../t.png", "outside the folders"),
        ("m.txt", "m.csv", "[maps] takes no .csv files"),
    ],
)
def test_a_mistake_is_named_in_cart_toml(tmp_path, old, new, words):
    message = level(tmp_path, manifest=MANIFEST.replace(old, new), make=refusal)
    assert words in message
    assert "cart.toml:" in message


def test_a_map_too_large_for_a_rom_is_refused_before_it_is_made(tmp_path):
    assert "more than 65,536 objects" in level(tmp_path, ("@" * 300 + "\n") * 300, make=refusal)
    assert "a ROM holds" in level(tmp_path, "#" * 50_000 + "\n#" * 50_000, make=refusal)


def test_an_object_keeps_its_lasting_id_when_another_is_removed(tmp_path):
    def ids(text):
        manifest = MANIFEST.replace("size = 8", 'size = 8\nspawn = "*"')
        source = "hero:\ncoin: ret\n    d24 map_m_objects__ids\n    dw map_m_objects\n"
        files = {"levels/m.txt": text, "art/t.png": png(SHEET), "main.asm": source}
        cart = built(tmp_path, manifest, files).cart
        start = cart.debug.bus_addresses["map_m_objects__ids"]
        return {*np.frombuffer(cart.rom, "<u4", text.count("c"), start).tolist()}

    assert len(before := ids("#\nc c\n")) == 2
    assert ids("#\nc\n") < before > ids("#\n  c\n")
    assert ids("#\nc\n") != ids("#\n  c\n")
