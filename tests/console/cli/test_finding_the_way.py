"""The manual on the command line, and what a command assumes when it is told little."""

import re
import shutil
from pathlib import Path

import pytest

from console.cli.group import COMMANDS
from tests.commands import run_koma
from tests.manual import DOCS


@pytest.fixture
def game(tmp_path, monkeypatch):
    run_koma("new", str(tmp_path / "game"))
    monkeypatch.chdir(tmp_path / "game")


def test_docs_lists_the_pages_and_shows_one():
    assert "  library           The library\n" in run_koma("docs").stdout
    assert run_koma("docs", "docs/Library.md").stdout.startswith("# The library\n")


def test_docs_lists_every_page():
    listed = re.findall(r"(?m)^  (\S+)", run_koma("docs").stdout)
    assert sorted([*listed, "index"]) == sorted(path.stem for path in DOCS.rglob("*.md"))


@pytest.mark.parametrize(
    ("word", "opening"),
    [
        ("aim", "### `aim`\n\n*Macro.* Aim at the target."),
        ("wait", "### `wait frames`\n\n*Macro.* Pause"),
        ("actor_cut_jump", "### `actor_cut_jump`\n\n*Routine.* Halve"),
        ("DJNZ", "### `djnz`\n\n*Instruction.* Decrements b"),
        ("layer0_control", "### `LAYER0_CONTROL` = 41024 ($A040)"),
        ("ANGLE_LEFT", "### `ANGLE_RIGHT`, `ANGLE_DOWN`, `ANGLE_LEFT`"),
        ("Actor.heading", "**library-actors**: `Actor`\n\n```z80\nheading "),
        ("incbin", "**assembler**: Data\n\n| Directive | Stores |\n| --- | --- |\n| `incbin "),
        ("org", "**assembler**: Sections\n\n`org address` sets a fixed address."),
        ("--lenient", "**assembler**: The assembler\n\n| Option | Does |"),
        ("T-state", "### T-state"),
    ],
)
def test_docs_answers_first_and_briefly_with_what_a_word_names(word, opening):
    answer = run_koma("docs", word).stdout
    assert answer.startswith(opening)
    assert answer.count("\n") < 30


@pytest.mark.parametrize(
    ("words", "first", "also"),
    [
        ("array", "**z80**: Loops and arrays", "Arrays"),
        ("for loop", "**z80**: Loops and arrays", "djnz"),
        ("tween", "**mouse**", "`glide"),
        ("abs", "**assembler**: Expressions", "In the library: `absolute`."),
    ],
)
def test_docs_answers_the_words_of_other_languages(words, first, also):
    answer = run_koma("docs", words).stdout
    assert answer.startswith(first)
    assert also in answer


@pytest.mark.parametrize("word", ["mode7", "Mode-7"])
def test_docs_finds_a_term_that_is_spaced_differently(word):
    assert '"Mode 7"' in run_koma("docs", word).stdout


def test_docs_takes_no_macros_parameter_for_its_subject():
    assert "load_fixed" not in run_koma("docs", "number").stdout


def test_docs_shows_a_macro_and_then_the_page_of_the_same_name():
    answer = run_koma("docs", "sound").stdout
    assert answer.startswith("### `sound effect`")
    assert "\n# Sound and music\n" in answer


def test_docs_searches_for_other_words_and_keeps_only_their_rows():
    found = run_koma("docs", "perspective", "floor").stdout
    assert "| a perspective floor |" in found.lower()
    assert "parallax bands" not in found.lower()


@pytest.mark.parametrize(
    ("word", "help"), [("xyzzy", "lists its pages"), ("actor_aimm", "actor_aim")]
)
def test_docs_says_when_it_finds_nothing(word, help):
    result = run_koma("docs", word)
    assert (result.exit_code, "does not mention" in result.stderr) == (1, True)
    assert help in result.stderr.partition("help:")[2]


def test_help_groups_every_command_and_cuts_no_summary_short():
    text = run_koma("--help").stdout
    assert re.search(r"\nFind bugs:\n  debug +Open a cart", text)
    assert set(re.findall(r"(?m)^  ([a-z]+)  ", text)) == set(COMMANDS)
    assert "...\n" not in text.partition("Options:")[2]


def test_help_is_a_command_too():
    assert run_koma("help").stdout == run_koma("--help").stdout
    assert run_koma("help", "new").stdout == run_koma("new", "--help").stdout
    assert "The commands are run," in run_koma("play").stderr


def test_commands_take_the_project_that_they_are_run_in(game):
    assert "Game" in run_koma("info").stdout
    assert run_koma("run", "--headless", "--frames", "2", "--screenshot", "a.png").exit_code == 0
    assert Path("a.png").exists()


def test_a_new_project_has_git_ignore_what_the_commands_write(tmp_path):
    run_koma("new", str(tmp_path / "one"))
    assert "/lcov.info" in (tmp_path / "one/.gitignore").read_text().split()
    (tmp_path / ".gitignore").write_text("mine")
    shutil.rmtree(tmp_path / "one")
    assert run_koma("new", str(tmp_path)).exit_code == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"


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
