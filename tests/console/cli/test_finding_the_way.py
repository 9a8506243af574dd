"""The manual on the command line, and what a command assumes when it is told little."""

from pathlib import Path

import pytest

from tests.commands import run_koma


@pytest.fixture
def game(tmp_path, monkeypatch):
    run_koma("new", str(tmp_path / "game"))
    monkeypatch.chdir(tmp_path / "game")


def test_docs_lists_the_pages_and_shows_one():
    assert "library         The library\n" in run_koma("docs").stdout
    assert run_koma("docs", "docs/Library.md").stdout.startswith("# The library\n")


def test_docs_finds_a_word_and_keeps_only_its_rows():
    found = run_koma("docs", "actor_cut_jump").stdout
    assert "| Routine | Does |" in found
    assert "Halve an actor's speed" in found
    assert "actor_patrol" not in found
    assert "does not mention" in run_koma("docs", "xyzzy").stderr


def test_help_is_a_command_too():
    assert run_koma("help").stdout == run_koma("--help").stdout
    assert run_koma("help", "new").stdout == run_koma("new", "--help").stdout
    assert "The commands are run," in run_koma("play").stderr


def test_commands_take_the_project_that_they_are_run_in(game):
    assert "Game" in run_koma("info").stdout
    assert run_koma("run", "--headless", "--frames", "2", "--screenshot", "a.png").exit_code == 0
    assert Path("a.png").exists()


def test_a_folder_beside_the_project_points_to_it(game):
    assert "inside the project .:" in run_koma("build", "art").stderr
    assert "such as ../game" in run_koma("build", "..").stderr


def test_a_test_with_no_ret_is_told_so(game):
    Path("tests/rules.asm").write_text("test_it:\n    nop\n")
    assert "rules.asm:2:5: error: test_it ran off the end" in run_koma("test").stderr


@pytest.mark.parametrize(
    ("option", "file", "cause"),
    [
        ("--screenshot", "art/sprites.png", "would replace"),
        ("--record", "tests/rules.asm", "must end in .replay"),
    ],
)
def test_a_run_does_not_write_over_the_project(game, option, file, cause):
    before = Path(file).read_bytes()
    assert cause in run_koma("run", "--headless", "--frames", "1", option, file).stderr
    assert Path(file).read_bytes() == before


def test_a_failed_assertion_starts_on_a_line_of_its_own(game):
    Path("main.asm").write_text('    include "lib.asm"\n    section home\nmain: fail "lost"\n')
    assert "lost\nmain.asm:3:" in run_koma("run", "--headless", "--frames", "5").output
