import os
import subprocess
import sys

import pytest

from cart.build import cache
from cart.build.cache import CacheEntry, DiskCache
from cart.build.sandbox import Sandbox
from cart.load import load_cart
from tests.cart.projects import BLUE, GREEN, RED, Rom, art, png, project, write

MANIFEST = '[sprites]\na = "a.png"\nb = "b.png"'


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KOMA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def game(tmp_path):
    return project(tmp_path / "game", MANIFEST, {"a.png": png([[RED]]), "b.png": png([[GREEN]])})


def heavy_imports(game):
    """What a new process imports in order to load the game."""
    code = "import sys, cart.load; cart.load.load_cart(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, game], text=True).split()
    return {"PIL", "numpy", "asm.assembler"} & set(modules)


def test_unchanged_assets_need_no_pillow_and_unchanged_source_no_assembler(game):
    load_cart(game)
    assert heavy_imports(game) == set()
    write(game, {"main.asm": "    halt"})
    assert heavy_imports(game) == {"asm.assembler"}


def test_a_remembered_cart_equals_the_built_one(game):
    write(game, {"a.png": png(art(30, 30, 900))})
    first, second = load_cart(game), load_cart(game)
    assert isinstance(second.debug_source, bytes)
    assert (first, first.debug_bytes) == (second, second.debug_bytes)
    assert (first.inputs, first.notes) == (second.inputs, second.notes)
    assert first.notes


def test_remembered_assets_have_the_same_symbols(game):
    first = load_cart(game)
    write(game, {"main.asm": "    halt"})
    assert load_cart(game).asset_symbols == first.asset_symbols


def test_a_change_that_keeps_size_and_date_is_seen(game):
    for colour in (RED, BLUE, RED):
        write(game, {"a.png": png([[colour]]).ljust(200)})
        os.utime(game / "a.png", (0, 0))
        rom = Rom(load_cart(game))
        assert [tuple(rom.image(n)[0][0, 0]) for n in (1, 2)] == [colour, GREEN]


def test_a_new_file_that_hides_an_included_one_is_seen(game, tmp_path):
    write(tmp_path, {"game/main.asm": '    include "x.asm"', "common/x.asm": "    db 1"})
    assert load_cart(game, [tmp_path / "common"]).rom[0] == 1
    write(game, {"x.asm": "    db 2"})
    assert load_cart(game, [tmp_path / "common"]).rom[0] == 2


def test_a_file_saved_during_a_build_is_left_for_the_next(game):
    sandbox = Sandbox([game])
    for text in ("one", "two"):
        write(game, {"x": text})
        assert sandbox.fresh().read(game / "x") == sandbox.read(game / "x") == b"one"
    assert not Sandbox([game]).still_sees(sandbox.seen)


@pytest.mark.parametrize("changed", ["asm/syntax/x.py", "cart/assets/images/x.py"])
def test_changed_code_does_not_recall_an_entry(tmp_path, monkeypatch, changed):
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "cart/build/cache.py"))
    write(tmp_path, {changed: "old"})
    DiskCache().store("key", CacheEntry(1, {"blob": b"x"}))
    assert DiskCache().recall("key") == CacheEntry(1, {"blob": b"x"})
    write(tmp_path, {changed: "newer"})
    cache.code_digest.cache_clear()  # as in the next process
    assert DiskCache().recall("key") is None


def test_damaged_or_swapped_records_count_as_absent(game, cache_folder):
    wanted = load_cart(game)
    records = {path: path.read_bytes() for path in cache_folder.iterdir()}
    first, second = records
    for damage in (lambda data: data[:-1] + b"!", lambda data: b"", lambda data: records[first]):
        for path in (first, second):
            path.write_bytes(damage(records[path]))
        assert load_cart(game) == wanted


def test_a_build_needs_no_cache(game, cache_folder):
    cache_folder.write_text("a file in the folder's place")
    assert Rom(load_cart(game))["img_b"] == 2


def test_the_cache_is_bounded_and_deletes_only_its_own_files(cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 3)
    write(cache_folder, {"mine.txt": ""})
    for key in range(9):
        DiskCache().store(key, CacheEntry(key, {}))
    assert len(list(cache_folder.iterdir())) == 4
    assert (cache_folder / "mine.txt").exists()
