"""Holding the rewind key."""

from tests.console.ui.player.readings import frame, saved_scores, score, walked


def test_rewinding_is_silent_and_saves_nothing_until_the_game_does(stage, game, capsys):
    stage.hold("x", 10)
    stage.hold("c", 2)
    heard = stage.speaker.frames
    capsys.readouterr()
    stage.controls.key("r", True)
    game.tick(10)
    assert (frame(game), score(game), game.badge()) == (6, 4, "REWIND")
    assert (capsys.readouterr().out, stage.speaker.frames) == ("", heard)
    stage.controls.key("r", False)
    game.tick(20)
    assert (frame(game), score(game), saved_scores(game)) == (26, 4, [10])
    stage.hold("x", 1)
    assert saved_scores(game) == [5, 10]


def test_a_recording_follows_a_rewind(stage, source, tmp_path):
    game = stage.play(source, record=tmp_path / "out.replay")
    stage.hold("right", 20)
    stage.hold("r", 15)
    stage.hold("x", 2)
    stage.close()
    assert (tmp_path / "out.replay").read_text().split("\n")[1:] == [
        *("0 right", "6 -", "7 a", "9 -", "10 -", "")
    ]
    assert (walked(game), score(game)) == (6, 2)


def test_rewinding_leaves_a_failed_assertion_behind(stage, game):
    game.tick(10)
    stage.hold("s", 1)
    stage.hold("r", 5)
    assert (frame(game), game.session.run_error) == (8, None)
