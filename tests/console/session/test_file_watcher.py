import os

import pytest

from asm.diagnostics import Failure
from cart.load import load_cart
from console.session import file_watcher as module
from tests.carts import edit_file


def poll(watcher):
    return watcher.build() if watcher.needs_build() else None


@pytest.fixture
def watcher(tmp_path):
    (tmp_path / "cart.toml").write_text('title = "One"')
    (tmp_path / "main.asm").write_text(' include "part.asm"')
    (tmp_path / "part.asm").write_text(" db 1")
    watcher = module.FileWatcher(tmp_path)
    assert watcher.build().rom[0] == 1
    return watcher


def test_only_a_file_that_the_build_read_starts_another(watcher, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert poll(watcher) is None
    edit_file(tmp_path / "cart.toml", "One", "Two")
    assert poll(watcher).title == "Two"
    assert poll(watcher) is None


def test_a_save_by_renaming_is_seen_with_the_same_size_and_date(watcher, tmp_path):
    old = (tmp_path / "part.asm").stat()
    (tmp_path / "draft").write_text(" db 2")
    os.utime(tmp_path / "draft", ns=(old.st_atime_ns, old.st_mtime_ns))
    (tmp_path / "draft").replace(tmp_path / "part.asm")
    assert poll(watcher).rom[0] == 2


def test_making_a_missing_file_mends_the_build(watcher, tmp_path):
    (tmp_path / "part.asm").write_text(' include "more/new.asm"')
    assert isinstance(poll(watcher), Failure)
    assert poll(watcher) is None
    (tmp_path / "more").mkdir()
    (tmp_path / "more/new.asm").write_text(" db 3")
    assert poll(watcher).rom[0] == 3


def test_a_save_during_a_build_is_not_missed(watcher, tmp_path, monkeypatch):
    def load_while_saving(*arguments, **named):
        cart = load_cart(*arguments, **named)
        (tmp_path / "part.asm").write_text(" db 44")
        return cart

    with monkeypatch.context() as patch:
        patch.setattr(module, "load_cart", load_while_saving)
        watcher.build()
    assert poll(watcher).rom[0] == 44


def test_a_half_saved_file_is_waited_for_but_not_for_ever(watcher, tmp_path, monkeypatch):
    (tmp_path / "part.asm").write_text("")
    assert poll(watcher) is None
    (tmp_path / "part.asm").write_text(" db 55")
    assert poll(watcher).rom[0] == 55
    (tmp_path / "part.asm").unlink()
    assert poll(watcher) is None
    monkeypatch.setattr(module, "HALF_SAVED_SECONDS", 0)
    assert isinstance(poll(watcher), Failure)
