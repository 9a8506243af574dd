"""The files that a run writes: recordings, pictures and sound."""

import wave
from pathlib import Path

import numpy as np
from PIL import Image

from console import Machine
from tests.console.ui.player.readings import frame, score, walked


def test_a_recording_repeats_the_run_through_a_loaded_state(stage, source, game, tmp_path):
    stage.hold("x", 2)
    game = stage.play(source, record=tmp_path / "out.replay")
    stage.hold("right", 5)
    stage.tap("f2")
    stage.hold("x", 20)
    stage.tap("f4")
    stage.hold("x", 3)
    stage.close()
    machine = Machine(source)
    machine.play(tmp_path / "out.replay")
    assert machine.save_state() == game.session.machine.save_state()
    assert score(game) == 5 and "\nstate " not in (tmp_path / "out.replay").read_text()


def test_frames_ends_the_run_and_its_files_are_written(stage, source, tmp_path):
    files = {kind: tmp_path / f"out.{kind}" for kind in ("gif", "wav")}
    files["screenshot"] = tmp_path / "out.png"
    game = stage.play(source, frames=6, **files)
    stage.hold("right", 9)
    stage.close()
    assert stage.left and frame(game) == 6
    assert np.array_equal(Image.open(files["screenshot"]), game.picture[..., :3])
    assert Image.open(files["gif"]).n_frames == 5
    with wave.open(str(files["wav"])) as sound:
        assert sound.getnframes() == 6 * 800


def test_the_capture_keys_never_replace_a_file(stage, game, tmp_path):
    stage.tap("f6", "f7")
    stage.hold("right", 3)
    stage.tap("f6", "f7")
    greens = [Image.open(tmp_path / f"main-00{n}.png").getpixel((0, 0))[1] for n in (1, 2)]
    assert greens == [0, 3] and Image.open(tmp_path / "main-001.gif").n_frames == 4


def test_a_recording_repeats_a_run_that_was_edited(stage, source, tmp_path):
    game = stage.play(source, record=tmp_path / "out.replay")
    stage.hold("right", 5)
    game.session.move(lambda debugger: debugger.step())
    game.session.edit(lambda debugger: debugger.write_memory("walked", b"\x64"))
    stage.tap("p")
    stage.hold("right", 4)
    stage.close()
    machine = Machine(source)
    machine.play(tmp_path / "out.replay")
    assert walked(game) == 103 and machine.save_state() == game.session.machine.save_state()


def test_a_gif_that_could_not_be_written_is_refused_at_its_start(stage, game, monkeypatch):
    Path("gone").mkdir()
    monkeypatch.chdir("gone")
    Path("../gone").rmdir()
    stage.tap("f7")
    assert "cannot write" in stage.notices[-1]
