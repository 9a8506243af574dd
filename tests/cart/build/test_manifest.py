import re

import pytest

from tests.cart.projects import RED, art, assert_damage_is_refused, built, png, refusal
from tests.manual import examples

MANIFEST = """title = "Comet"
tile_attributes = ["solid"]
[palettes]
flash = { copy = 0, tint = "#ffffff", amount = 5 }
[colours]
sky = "#102040"
[sprites]
ship = { file = "art/a.png", size = [8, 8], pivot = "top", area = [0, 0, 16, 8], count = 2 }
[fonts.small]
file = "art/a.png"
characters = "ab"
[data]
raw = "art/a.png"
"""
FILES = {"art/a.png": png(art(16, 8))}


@pytest.mark.parametrize(
    ("right", "wrong", "place", "words"),
    [
        ("title", "titel", "1:1", "did you mean title?"),
        ("[sprites]", "[sprite]", "7:2", "did you mean sprites?"),
        ("pivot", "pivet", "8:45", "did you mean pivot?"),
        ("characters", "charcters", "11:1", "did you mean characters?"),
        ('raw = "art/a.png"', 'raw = "art/aa.png"', "13:1", "did you mean a.png?"),
        ("[8, 8]", '"8"', "8:30", "size must be a whole number"),
        ("[8, 8]", "[8, 0]", "8:30", "from 1 to 256"),
        ("count = 2", "count = true", "8:82", "count must be a whole number"),
        ('"Comet"', "7", "1:1", "title must be text"),
        ("sky =", "my-sky =", "6:1", "cannot be part of a symbol"),
        ('raw = "art/a.png"', 'raw = "art\\a.png"', "13:13", "write / between folders"),
        ('raw = "art/a.png"', 'author = "Me"', "13:1", "move it above the first [table]"),
        ("[fonts", 'ship_count = "art/a.png"\n[fonts', "9:1", "also a symbol of sprites.ship"),
    ],
)
def test_a_mistake_is_pointed_at(tmp_path, right, wrong, place, words):
    message = refusal(tmp_path, MANIFEST.replace(right, wrong), FILES)
    assert f"cart.toml:{place}: error:" in message
    assert words in message


def test_every_faulty_asset_is_reported_in_one_run(tmp_path):
    assert refusal(tmp_path, MANIFEST).count("there is no file art/a.png") == 3


def test_a_manifest_saved_on_windows_builds_the_same_rom(tmp_path):
    windows = "\ufeff" + MANIFEST.replace("\n", "\r\n").replace("art/", "art\\\\")
    assert built(tmp_path, windows, FILES).cart == built(tmp_path, MANIFEST, FILES).cart


def test_data_is_stored_byte_for_byte(tmp_path):
    rom = built(tmp_path, MANIFEST, FILES)
    assert rom.bytes("data_raw", rom["data_raw_size"]) == FILES["art/a.png"]


def test_a_key_of_endless_parts_is_refused_at_once(tmp_path):
    assert "cart.toml:2: error: a key has" in refusal(
        tmp_path, "\n" + "a . 'b'." * 50_000 + "c = 1"
    )


def test_damaged_manifests_raise_only_failure(tmp_path):
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, damaged, FILES), MANIFEST.encode(), 200
    )


def test_the_manuals_examples_build(tmp_path):
    empty_map = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>'
    for example in examples("cart", "toml"):
        names = re.findall(r'"(\w+/[\w.]+)"', example)
        files = {name: empty_map if "tmx" in name else png([[RED] * 16] * 16) for name in names}
        cart = built(tmp_path, example, files).cart
        assert any(cart.rom) or cart.legend
