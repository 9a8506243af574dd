"""Whatever happens to a project's files, a rebuild is a fresh build."""

import random

import pytest

from asm.diagnostics import Failure
from cart.build.builder import Builder
from cart.load import load_cart
from console.session.file_watcher import FileWatcher
from tests.cart.projects import BLUE, RED, png, project, write
from tests.waiting import eventually

MAIN = ' include "one.asm"\n include "sub/two.asm"\n dw data_blob'
MANIFEST = '[data]\nblob = "blob.bin"\n[sprites]\na = "a.png"'
SOURCES = ["one.asm", "One.asm", "ONE.ASM", "sub/two.asm", "sub/Two.asm", "SUB/two.asm"]
CHANGING = [*SOURCES, "../common/one.asm", "blob.bin", "Blob.bin", "a.png", "A.PNG"]


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "common", {"one.asm": " db 1", "sub/two.asm": " db 2"})
    files = {"main.asm": MAIN, "Blob.bin": "x", "A.PNG": png([[RED]])}
    return project(tmp_path / "game", MANIFEST, files)


def outcome(game, **options):
    try:
        cart = load_cart(game, [game.parent / "common"], **options)
    except Failure as error:
        return str(error)
    return cart, cart.debug_bytes, cart.sources, cart.source_paths, set(cart.inputs), cart.notes


@pytest.mark.parametrize("seed", range(3))
def test_a_rebuild_equals_a_fresh_build(game, tmp_path, monkeypatch, seed):
    dice, builder, successes = random.Random(seed), Builder(), 0
    for step in range(14):
        name = dice.choice(CHANGING)
        if (game / name).exists() and dice.random() < 0.5:
            (game / name).unlink()
        elif name.lower().endswith(".png"):
            write(game, {name: png([[RED, BLUE] * (step + 1)])})
        else:
            write(game, {name: f" ds .size{step}, 7\n.size{step} equ {dice.randrange(9)}"})
        with monkeypatch.context() as patch:
            patch.setenv("KOMA_CACHE", str(tmp_path / f"empty{step}"))
            fresh = outcome(game)
        assert outcome(game) == fresh, "from the disk's cache"
        assert outcome(game, builder=builder) == fresh, "from a builder's memory"
        successes += not isinstance(fresh, str)
    assert successes > 2


@pytest.mark.parametrize("name", ["one.asm", "ONE.asm", "Sub/two.asm", "blob.bin"])
def test_a_watcher_sees_a_new_file_that_hides_another(game, name):
    watcher = FileWatcher(game, [game.parent / "common"])
    before = watcher.build()
    write(game, {"notes.txt": "not a source"})
    assert not watcher.needs_build()
    write(game, {name: " db 9"})
    eventually(watcher.needs_build)
    assert watcher.build().rom != before.rom


def test_unsaved_contents_stand_in_for_files_and_leave_no_trace(game):
    saved, builder = outcome(game), Builder()
    unsaved = {
        game / "cart.toml": b'title = "Draft"\n[data]\nblob = "new.bin"',
        game / "new.bin": b"unsaved",
        game / "one.asm": b" db 8",
    }
    for options in ({}, {"builder": builder}):
        cart = outcome(game, unsaved=unsaved, **options)[0]
        assert (cart.title, cart.rom[:2], b"unsaved" in cart.rom) == ("Draft", b"\x08\2", True)
        assert outcome(game, **options) == saved


def test_each_value_of_a_define_has_its_own_build(game):
    write(game, {"one.asm": " db LIVES"})
    for lives in (3, 9, 3):
        assert outcome(game, defines={"LIVES": str(lives)})[0].rom[0] == lives
