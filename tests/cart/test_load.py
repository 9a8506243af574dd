import os
import pickle

import pytest

from asm.diagnostics import Failure
from cart.koma_file import cart_to_bytes
from cart.load import bundled_carts, cart_cover, load_cart
from tests.cart.projects import RED, built, png, project, refusal, write

SPRITE = 'title = "Comet"\nauthor = "Me"\nlabel = "a.png"\n[sprites]\nship = "a.png"'


def test_a_project_is_the_same_cart_by_any_of_its_names(tmp_path):
    cart = built(tmp_path / "game", SPRITE, {"a.png": png([[RED]])}).cart
    write(tmp_path, {"GAME.KOMA": cart_to_bytes(cart)})
    for name in ("game/cart.toml", "game/main.asm", "GAME.KOMA"):
        assert load_cart(str(tmp_path / name)) == cart
    assert cart_cover(tmp_path / "GAME.KOMA") == cart_cover(tmp_path / "game")
    assert cart_cover(tmp_path / "game") == ("Comet", "Me", cart.label)
    assert (cart.id, cart.origin) == ("game", tmp_path / "game")
    assert {path.name for path in cart.inputs} == {"cart.toml", "main.asm", "a.png"}


def test_assets_say_where_they_lie(tmp_path):
    rom = built(tmp_path, SPRITE, {"a.png": png([[RED] * 5])})
    asset = next(asset for asset in rom.cart.assets if asset.kind == "sprites")
    assert (asset.file, asset.start, asset.end) == ("a.png", rom[asset.name], rom[asset.name] + 5)


def test_a_flat_binary_and_a_lone_source_hold_only_their_own_bytes(tmp_path):
    write(tmp_path, {"a.bin": b"\x3e\x07", "a.asm": "    ld a, 7\n"})
    assert load_cart(tmp_path / "a.bin").rom == load_cart(tmp_path / "a.asm").rom == b"\x3e\x07"


def test_a_lone_source_has_the_default_tables_or_its_own(tmp_path):
    write(tmp_path, {"a.asm": "palette_0: d24 palette_0, images\n"})
    assert load_cart(tmp_path / "a.asm").rom == b"\0\0\0\6\0\0" + bytes(12)


def test_a_bundled_cart_is_found_by_name_unless_a_local_project_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").mkdir()
    assert load_cart("starter").origin == bundled_carts()["starter"]
    project(tmp_path / "starter", 'title = "Mine"')
    assert load_cart("starter").title == "Mine"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("statrer", "did you mean starter?"),
        ("folder", "has no cart.toml"),
        ("notes.txt", "not a kind of cart"),
        ("empty.bin", "empty"),
        ("empty.asm", "empty"),
        ("huge.bin", "too large"),
    ],
)
def test_what_is_no_cart_is_refused_by_name(tmp_path, monkeypatch, name, words):
    files = {"folder/a": "", "notes.txt": "", "empty.bin": "", "empty.asm": "; soon"}
    monkeypatch.chdir(write(tmp_path, files | {"huge.bin": bytes((4 << 20) + 1)}))
    with pytest.raises(Failure, match=f"(?s){name}: error: .*{words}"):
        load_cart(name)


@pytest.mark.parametrize(
    ("manifest", "source"),
    [
        ('[data]\nx = "../game-secrets/key"', "    nop"),
        ('[data]\nx = "link/key"', "    nop"),
        ('label = "../game-secrets/key"', "    nop"),
        ('main = "../game-secrets/key"', "    nop"),
        ("", '    incbin "../game-secrets/key"'),
        ("", '    include "link/key"'),
        ("", '    include "LINK/Key"'),
        ("", '    incbin "../game-secrets/absent"'),
    ],
)
def test_a_build_reads_nothing_outside_its_folders(tmp_path, manifest, source):
    write(tmp_path, {"game-secrets/key": "    db 42", "game/main.asm": source})
    (tmp_path / "game/link").symlink_to(tmp_path / "game-secrets")
    assert "outside the folders" in refusal(tmp_path / "game", manifest, {"main.asm": source})


def test_an_include_folder_is_allowed_only_while_it_is_given(tmp_path):
    write(tmp_path, {"common/key": "*"})
    game = project(tmp_path / "game", '[data]\nx = "../common/key"')
    assert b"*" in load_cart(game, [tmp_path / "common"]).rom
    with pytest.raises(Failure, match="outside the folders"):
        load_cart(game)


def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not a file" in refusal(tmp_path, '[data]\nx = "pipe"')


def test_assets_past_the_rom_name_the_largest(tmp_path):
    files = {"a": bytes(3 << 20), "b": bytes(2 << 20)}
    assert "data.a (3,145,728)" in refusal(tmp_path, '[data]\na = "a"\nb = "b"', files)


def test_a_built_cart_pickles_with_its_symbols(tmp_path):
    cart = built(tmp_path, SPRITE, {"a.png": png([[RED]])}).cart
    assert pickle.loads(pickle.dumps(cart)).debug.symbols == cart.debug.symbols
