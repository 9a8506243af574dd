"""A project from Windows, whose names differ from its files' in letter case."""

from cart.build.sandbox import Sandbox
from cart.load import load_cart
from tests.cart.projects import RED, png, refusal, write

MANIFEST = r"""main = "src/game.asm"
label = "art/a.png"
[sprites]
a = 'art\a.png'
[music]
tune = "tune.mml"
[meshes]
flag = "flag.obj"
"""
FILES = {
    "cart.toml": MANIFEST,
    "src/game.asm": ' dw music_tune\n include "part.asm"',
    "src/part.asm": " db 5",
    "art/a.png": png([[RED]]),
    "tune.mml": 'include "parts.mml"\ninclude "Parts.mml"\ntrack lead { @soft c d }',
    "parts.mml": "instrument soft { triangle }",
    "flag.obj": "mtllib flag.mtl\nmtllib Flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3",
    "flag.mtl": "newmtl a\nKd 1 0 0",
}


def test_every_kind_of_file_is_found_in_another_case(tmp_path):
    clean = load_cart(write(tmp_path / "a/game", FILES))
    other = load_cart(write(tmp_path / "b/game", {n.upper(): v for n, v in FILES.items()}))
    assert (other.rom, other.label) == (clean.rom, clean.label)
    assert all(path.exists() for path in other.inputs)


def test_two_files_in_other_cases_are_an_error_at_the_entry(tmp_path):
    message = refusal(tmp_path, '[data]\nx = "ab"', {"Ab": "", "aB": ""})
    assert "cart.toml:2:1: error: ab could be Ab or aB" in message


def test_a_listing_is_stale_once_a_file_of_its_kind_appears(tmp_path):
    sandbox = Sandbox([tmp_path])
    (tmp_path / "._a.kind").touch()
    assert sandbox.with_suffix(tmp_path, ".kind") == []
    assert Sandbox([tmp_path]).still_sees(sandbox.seen)
    (tmp_path / "a.kind").touch()
    assert not Sandbox([tmp_path]).still_sees(sandbox.seen)
    assert Sandbox([tmp_path]).with_suffix(tmp_path, ".kind") == [tmp_path / "a.kind"]
