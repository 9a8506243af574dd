import wave

import pytest
from PIL import Image

from tests.carts import COUNTER, write_source
from tests.commands import run_koma


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, arguments="", replay=None):
        write_source(tmp_path, source)
        if replay is not None:
            (tmp_path / "in.replay").write_text(replay)
            arguments += " --input in.replay"
        command = f"run main.asm --headless {arguments}".split()
        return run_koma(*command)

    return run


def test_a_replay_runs_to_its_last_line_and_leaves_every_file(run, tmp_path):
    files = "--screenshot s.png --gif g.gif --wav w.wav --record r.replay"
    assert run(COUNTER, files, "10 up\n12 -\n60 expect total == 2").exit_code == 0
    assert Image.open("s.png").getpixel((0, 0)) == (60, 2, 0)
    assert Image.open("g.gif").n_frames == 50
    with wave.open("w.wav") as sound:
        assert sound.getparams()[:4] == (2, 2, 48_000, 48_000)
    assert (tmp_path / "r.replay").read_text() == "version 1\n10 up\n12 -\n60 -\n"


def test_the_carts_exit_code_is_the_status_and_its_text_stays_text(run):
    result = run(
        " ld a,27\n out (PORT_PRINT),a\n ld a,'A'\n out (PORT_PRINT),a\n out (PORT_EXIT),a"
    )
    assert (result.exit_code, result.stdout) == (65, "\ufffdA")


def test_a_failed_assertion_is_status_1_and_its_recording_repeats_it(run, tmp_path):
    source = "wait: ld a,(PAD1)\n or a\n jr z,wait\n out (PORT_FAIL),a"
    result = run(source, "--record r.replay --frames 50", "7 b")
    assert result.exit_code == 1
    assert "main.asm:5:2: error: assertion failed in frame 7" in result.stderr
    assert run(source, "", (tmp_path / "r.replay").read_text()).stderr == result.stderr


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("--gif nowhere/g.gif", "no folder"),
        ("--wav main.asm", "would replace"),
        ("--input missing.replay", "cannot read replay"),
    ],
)
def test_bad_paths_are_refused_before_the_run(run, arguments, error):
    result = run(" jr $", arguments)
    assert result.exit_code == 1
    assert error in result.stderr
