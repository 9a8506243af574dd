"""What files and hints do differently on Windows."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from asm.diagnostics import Failure
from cart import files
from cart.shell import shell_word


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (r"C:\games\moon-2", r"C:\games\moon-2"),
        ("my game", '"my game"'),
        ("cat&mouse's", '"cat&mouse\'s"'),
        ("it's $(rich)", "'it''s $(rich)'"),
    ],
)
def test_a_hint_is_quoted_for_the_shells_of_windows(monkeypatch, text, word):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(text) == word


@pytest.fixture
def held(tmp_path, monkeypatch):
    """An open file. Other systems are made to treat it as Windows does."""
    path = tmp_path / "out.png"
    path.write_bytes(b"old")
    with path.open("rb") as file:
        if sys.platform != "win32":
            replace = Path.replace

            def refuse(draft, target):
                if not file.closed:
                    raise PermissionError(13, "Access is denied")
                replace(draft, target)

            monkeypatch.setattr(Path, "replace", refuse)
            monkeypatch.setattr(sys, "platform", "win32")
        yield path, file


def test_a_file_that_is_open_for_a_moment_is_replaced(held, monkeypatch):
    path, file = held
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda pause: file.close()))
    files.write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(held, monkeypatch):
    path, _ = held
    monkeypatch.setattr(files, "REPLACE_PAUSES", [0.001])
    with pytest.raises(Failure, match="another program has it open"):
        files.write_atomically(path, b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])
