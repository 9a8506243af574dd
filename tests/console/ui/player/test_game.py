"""Pausing and hurrying a game, and the ways in which it stops."""

import pytest

from console import CartAssertion, Machine, Pad
from console.session.session import FAST_FORWARD_SPEED
from tests.console.ui.player.readings import frame, score, walked


def test_pause_stops_time_and_frame_step_passes_one_frame(stage, game):
    stage.tap("p")
    game.tick(5)
    stage.tap("right", "n")
    game.tick(5)
    assert (frame(game), walked(game), game.badge()) == (3, 1, "PAUSED AT FRAME 3")


def test_a_tap_while_paused_does_not_fire_on_resuming(stage, game):
    stage.tap("p", "x", "p")
    game.tick(3)
    assert (frame(game), score(game)) == (5, 0)


def test_fast_forward_runs_more_frames_but_no_more_sound(stage, game):
    stage.hold("tab", 10)
    assert (frame(game), stage.speaker.frames) == (3 + 10 * FAST_FORWARD_SPEED, 13)


def test_a_cart_prints_and_exits_as_it_does_headless(stage, game, capsys):
    stage.hold("c", 2)
    stage.hold("d", 1)
    assert (capsys.readouterr().out, stage.left, game.status) == ("bb", True, 7)


def test_a_failed_assertion_shows_over_the_stopped_game(stage, game, capsys):
    stage.hold("s", 5)
    assert (frame(game), game.status, stage.left) == (2, 1, False)
    assert "assertion failed in frame 2" in capsys.readouterr().err
    assert len(game.pictures((960, 720))) == 2
    stage.tap("p")
    game.tick(2)
    assert (frame(game), game.status) == (4, 0)


def test_a_failed_assertion_reads_as_it_does_headless(stage, source, game):
    stage.controls.key("c", True)
    stage.hold("s", 1)
    machine = Machine(source)
    machine.run_frames(2)
    with pytest.raises(CartAssertion) as headless:
        machine.run_frames(1, Pad.B | Pad.X)
    assert str(game.session.run_error) == str(headless.value)


def test_a_replays_expectation_is_checked(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("0 right\n5 expect walked == 9\n")
    game = stage.play(source, input=tmp_path / "in.replay", frames=50)
    game.tick(20)
    assert stage.left and game.status == 1 and "walked is 5" in str(game.session.run_error)


def test_a_cart_that_exits_before_an_expectation_fails_it(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("3 y\n9 expect walked == 0\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.tick(20)
    assert game.status == 1 and "exited in frame 3, before this" in str(game.session.run_error)
