"""Odd places to read from and write to end in a message, and lose nothing."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cart.projects import write
from tests.commands import run_koma

LONG = "x" * 300
SOURCE = " ld a,200\n out (PORT_PRINT),a\n out (PORT_PRINT),a\n out (PORT_EXIT),a\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    write(tmp_path, {"game/cart.toml": "", "game/main.asm": f' include "koma.inc"\n{SOURCE}'})
    write(tmp_path, {"diary": "private"})
    monkeypatch.chdir(tmp_path)


def run(line):
    result = run_koma(*line.split())
    return result.exit_code, result.output


def refusal(line):
    status, output = run(line)
    assert status == 1
    return output


@pytest.mark.parametrize(
    "line",
    [
        "run game --headless --screenshot NAME",
        "run game --headless --input NAME",
        "build game -o NAME",
        "asm game/main.asm --listing NAME",
        "test NAME",
    ],
)
def test_a_name_too_long_or_a_link_to_itself_is_an_error(line):
    os.symlink("loop", "loop")
    for name in ("loop", LONG):
        assert refusal(line.replace("NAME", name)).startswith(f"{name}: error:")
    assert not Path("game/main.bin").exists()


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("build game", "game.koma"),
        ("export game", "game.html"),
        ("asm game/main.asm", "game/main.bin"),
    ],
)
def test_an_output_that_was_not_named_follows_no_link(line, output):
    os.symlink(os.path.abspath("diary"), output)
    assert "this is a link" in refusal(line)
    assert Path("diary").read_text() == "private"


@pytest.mark.parametrize("line", ["export game -o a.html", "build game -o a.koma"])
def test_no_other_name_for_an_input_is_an_output(line):
    os.symlink("game/main.asm", line.split()[-1])
    assert "would replace" in refusal(line)


def test_a_replaced_file_keeps_its_permissions_and_may_have_the_longest_name():
    path = Path("x" * 250 + ".koma")
    path.touch(0o600)
    assert run(f"build game -o {path}")[0] == 0
    assert (path.stat().st_mode & 0o777, path.read_bytes()[:2]) == (0o600, b"PK")


def test_a_projects_replay_cannot_be_a_link_to_outside():
    os.mkdir("game/tests")
    os.symlink("../../diary", "game/tests/a.replay")
    output = refusal("test game")
    assert ("outside the folders" in output, "private" in output) == (True, False)


def test_links_that_expand_past_the_longest_path_do_not_lead_outside():
    path, name = Path("game"), "d" * 247
    for _ in range(16):
        (path / name).mkdir()
        path /= "s"
        path.symlink_to(name)
    (path / ("u" * 254)).symlink_to("../" * 17)
    os.symlink(path.relative_to("game") / ("u" * 254), "game/out")
    Path("game/main.asm").write_text(' incbin "out/diary"')
    assert Path("game/out/diary").read_text() == "private"
    assert "outside the folders" in refusal("build game")


@pytest.mark.parametrize(
    ("line", "status", "error"),
    [
        ("disasm game >/dev/full", 1, "koma: error: No space left on device\n"),
        ("run game --headless >&- 2>&-", 200, ""),
        ("run game --headless", 200, ""),
    ],
)
def test_standard_output_may_be_full_closed_or_not_unicode(line, status, error):
    result = subprocess.run(
        ["sh", "-c", f'"$0" -m console.cli {line}', sys.executable],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (status, error)


def test_a_rom_whose_name_is_not_utf8_makes_a_cart_that_opens():
    Path("caf\udce9.bin").write_bytes(b"\x76")
    assert run("build caf\udce9.bin -o a.koma")[0] == run("info a.koma")[0] == 0


def test_ctrl_c_has_a_status_of_its_own_and_leaves_the_outputs(monkeypatch):
    monkeypatch.setattr("console.Machine.run_frames", lambda *_: signal.raise_signal(signal.SIGINT))
    assert run("run game --headless --screenshot a.png") == (130, "")
    assert Path("a.png").exists()
