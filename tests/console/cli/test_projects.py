"""koma new, build and info."""

import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from cart.build.builder import ROMS
from cart.load import load_cart
from console.cli import progress
from console.cli.new import TEMPLATES
from tests.cart.projects import art, png, project, write
from tests.commands import run_koma

pytestmark = pytest.mark.usefixtures("one_assembler")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_project_has_its_own_name_and_passes_its_tests():
    for folder in ('a/my "big"-game', 'b/my "big"-game'):
        assert run_koma("new", folder).exit_code == 0
    first, second = (tomllib.loads(path.read_text()) for path in Path().glob("*/*/cart.toml"))
    assert first["title"] == "My Big Game"
    assert first["id"] != second["id"]
    assert run_koma("test", 'a/my "big"-game').exit_code == 0


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_builds_without_a_warning_and_names_its_guide(template):
    made = run_koma("new", "game", "--template", template.upper())
    assert run_koma(*made.stdout.split()[-2:]).exit_code == 0
    built = run_koma("build", "game")
    assert (built.exit_code, built.stderr) == (0, "")
    assert Path("game/main.asm").read_text() == (ROMS / template / "main.asm").read_text()


def test_the_empty_template_is_a_moving_sprite_in_25_lines():
    run_koma("new", "game", "--template", "empty")
    assert len(Path("game/main.asm").read_text().splitlines()) <= 25
    assert "1 passed" in run_koma("test", "game").stdout


def test_an_unknown_template_makes_nothing_and_lists_the_known():
    assert "'starter', " in run_koma("new", "game", "--template", "racer").stderr
    assert not Path("game").exists()


def test_new_leaves_a_folder_with_files_alone(tmp_path):
    write(tmp_path, {"game/main.asm": "mine", "repository/.git/HEAD": ""})
    assert "not empty" in run_koma("new", "game").stderr
    assert os.listdir("game") == ["main.asm"]
    assert run_koma("new", "repository").exit_code == 0


def test_build_writes_a_cart_and_says_when_it_quantises():
    game = project(Path("game"), '[sprites]\na = "a.png"', {"a.png": png(art(40, 40, 900))})
    assert "game/cart.toml:2:1: note: sprites.a: quantised" in run_koma("build", "game").stderr
    assert load_cart("game.koma") == load_cart(game)
    run_koma("build", "game", "-o", "game.bin")
    assert Path("game.bin").read_bytes() == load_cart(game).rom


def test_a_failed_build_leaves_the_last_good_cart():
    game = project(Path("game"), "")
    run_koma("build", "game", "-o", "out.koma")
    good = Path("out.koma").read_bytes()
    write(game, {"main.asm": "    ld a, 999"})
    result = run_koma("build", "game", "-o", "out.koma")
    assert (result.exit_code, result.stderr[:16]) == (1, "game/main.asm:1:")
    assert Path("out.koma").read_bytes() == good


@pytest.mark.parametrize("output", ["game/level.bin", "game/notes.txt"])
def test_build_does_not_write_over_a_users_other_files(output):
    project(Path("game"), '[data]\na = "level.bin"', {"level.bin": "mine", "notes.txt": "mine"})
    assert run_koma("build", "game", "-o", output).exit_code == 1
    assert Path(output).read_text() == "mine"


def test_info_shows_the_use_of_each_bank_and_keeps_a_title_as_text():
    source = " nop\n section banked, bank 2\n ds 100, 1\n section ram\n ds 7\n"
    project(Path("game"), 'title = "\\u001b[2JComet"', {"main.asm": source})
    run_koma("build", "game")
    text = run_koma("info", "game.koma").stdout
    rows = {line[:14].strip(): line[14:].split() for line in text.splitlines()}
    assert rows["title"] == ["\ufffd[2JComet"]
    assert rows["bank 1"][1:] == ["0", "0", "16,384"]
    assert rows["bank 2"][1:] == ["100", "0", "16,284"]
    assert rows["ram"][2] == "7"


def test_info_lists_assets():
    project(Path("game"), '[data]\na = "level"', {"level": "12345"})
    listed = [line.split() for line in run_koma("info", "game", "--assets").stdout.splitlines()]
    assert ["000001", "5", "data_a", "level"] in listed


def test_info_shows_a_maps_addresses_in_hexadecimal_and_its_sizes_in_decimal():
    shutil.copytree(ROMS / "adventure/maps", "game")
    write(Path("game"), {"cart.toml": '[maps]\na = "cellar.tmx"', "main.asm": " dw map_a_layer"})
    lines = run_koma("info", "game", "--assets").stdout.splitlines()
    listed = dict(line.split(maxsplit=1) for line in lines if line.startswith("  map_a"))
    assert listed["map_a"] == listed["map_a_ground"] and listed["map_a"].startswith("$")
    assert listed["map_a_layer"] == listed["map_a_ground_layer"]
    assert listed["map_a_tile_size"] == "16"


@pytest.mark.parametrize("terminal", [False, True])
def test_long_work_shows_a_bar_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar("[red]Building") as update:
        update(0.5)
    assert ("[red]Building" in capsys.readouterr().err) == terminal
