"""`koma export` itself."""

import gzip
import random
import zipfile
from pathlib import Path

import pytest

from cart.cart import Cart
from console.web import wasm
from tests.cart.projects import project
from tests.commands import run_koma


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tiny.bin").write_bytes(b"\x76")
    return lambda *words: run_koma("export", *words)


def test_the_page_adds_under_200_kilobytes_and_is_the_same_each_time(export):
    assert export("tiny.bin").exit_code == export("tiny.bin", "-o", "again.html").exit_code == 0
    assert Path("tiny.html").stat().st_size < 200_000
    assert Path("tiny.html").read_bytes() == Path("again.html").read_bytes()


def test_a_folder_with_a_dot_in_its_name_gives_the_page_all_of_it(export):
    project(Path("game-1.2"), "")
    assert export("game-1.2").exit_code == 0
    assert Path("game-1.2.html").exists()


def test_it_writes_only_pages(export):
    result = export("tiny.bin", "-o", "tiny.bin")
    assert (result.exit_code, Path("tiny.bin").read_bytes()) == (1, b"\x76")
    assert "ends in .html" in result.stderr


def test_a_zip_holds_the_page_as_its_index_and_replaces_only_its_own_kind(export):
    for name in ("tiny.html", "tiny.zip", "tiny.zip"):
        assert export("tiny.bin", "-o", name).exit_code == 0
    with zipfile.ZipFile("tiny.zip", "a") as archive:
        assert archive.read("index.html") == Path("tiny.html").read_bytes()
        archive.writestr("notes.txt", "mine")
    Path("other.zip").write_text("not a zip")
    for name in ("tiny.zip", "other.zip"):
        assert "not an exported page" in export("tiny.bin", "-o", name).stderr


def test_without_the_web_extra_it_says_how_to_install_it(export, tmp_path, monkeypatch):
    monkeypatch.setattr(wasm, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(wasm, "find_spec", lambda name: None)
    result = export("tiny.bin")
    assert (result.exit_code, Path("tiny.html").exists()) == (1, False)
    assert 'pip install "koma80[web]"' in result.stderr


def test_the_core_is_compiled_again_only_for_a_changed_source_or_a_damaged_cache(
    tmp_path, monkeypatch
):
    builds = iter([b"first", b"second", b"third"])
    monkeypatch.setattr(wasm, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(wasm, "CORE", tmp_path)
    monkeypatch.setattr(wasm, "compile_core", lambda progress: gzip.compress(next(builds)))

    def core(source):
        (tmp_path / "cpu.h").write_text(source)
        return gzip.decompress(wasm.gzipped_core())

    assert [core("a"), core("a"), core("b"), core("a")] == [b"first", b"first", b"second", b"first"]
    for cached in tmp_path.glob("*.gz"):
        cached.write_bytes(cached.read_bytes()[:-3])
    assert core("a") == b"third"


@pytest.mark.parametrize("size", [5000, 5003])
def test_any_bytes_reach_the_page(visit, size):
    rom = b"\x76" + random.Random(size).randbytes(size)
    tab = visit(Cart(rom))
    assert tab.evaluate(f"[...player.machine.bus.subarray(0, {len(rom)})]") == list(rom)
