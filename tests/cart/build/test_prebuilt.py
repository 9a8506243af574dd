"""A game built for a wheel in one place, and installed in another."""

import shutil

import pytest

from cart.build import builder
from cart.build.builder import Builder
from cart.load import load_cart


def use_roms(monkeypatch, roms):
    monkeypatch.setattr(builder, "ROMS", roms)
    monkeypatch.setattr(builder, "LIBRARY", roms / "lib")
    monkeypatch.setenv("KOMA_CACHE", str(roms.parent / "cache"))


@pytest.fixture
def game(tmp_path, monkeypatch):
    source, installed = tmp_path / "source/roms", tmp_path / "installed/roms"
    for name, text in {
        "game/cart.toml": 'title = "One"',
        "game/main.asm": ' include "part.asm"\n ifdef MORE\n db 9\n endif',
        "lib/part.asm": " db 1",
    }.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    shutil.copytree(source, installed)
    use_roms(monkeypatch, source)
    Builder().prebuild(source / "game", installed)
    shutil.rmtree(source)
    use_roms(monkeypatch, installed)
    return installed / "game"


def test_it_is_not_built_again_and_is_as_if_it_were(game, monkeypatch):
    built = load_cart(game, builder=Builder())
    shutil.rmtree(game.parents[1] / "cache")
    monkeypatch.delattr(Builder, "_assemble")
    found = load_cart(game)
    assert found == built and found.debug_bytes == built.debug_bytes
    assert (found.inputs, found.absent) == (built.inputs, built.absent)
    assert found.source_paths == built.source_paths


@pytest.mark.parametrize("name", ["main.asm", "../lib/part.asm", "part.asm", "PART.asm"])
def test_a_changed_or_new_source_is_built(game, name):
    (game / name).write_text(" db 2")
    assert load_cart(game).rom[0] == 2


def test_a_changed_manifest_or_a_definition_is_built(game):
    assert load_cart(game, defines={"MORE": "1"}).rom[:2] == b"\1\x09"
    (game / "cart.toml").write_text('title = "Two"')
    assert load_cart(game).title == "Two"
