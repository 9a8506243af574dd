"""The save, and quick states, while a game is played."""

from tests.carts import edit_file
from tests.console.ui.player.readings import frame, saved_scores, score, walked


def test_the_save_is_there_in_the_next_run_and_after_a_rebuild(stage, source, game):
    stage.hold("x", 3)
    edit_file(source, "ld a,200", "ld a,100")
    again = stage.play(source)
    again.tick(2)
    assert again.picture[0, 0].tolist() == [3, 0, 100, 255]


def test_loading_a_state_alone_leaves_the_save_alone(stage, game):
    stage.hold("x", 1)
    stage.tap("f2")
    stage.hold("x", 4)
    stage.tap("f4")
    game.tick(5)
    assert (score(game), saved_scores(game)) == (1, [5])
    stage.tap("f8")
    game.tick(2)
    assert (frame(game), score(game)) == (2, 5)


def test_saving_after_a_loaded_state_keeps_the_displaced_save(stage, game):
    stage.tap("f2")
    stage.hold("x", 4)
    stage.tap("f4")
    stage.hold("x", 1)
    assert saved_scores(game) == [1, 4]


def test_a_rolled_back_save_is_told_of_and_can_be_brought_back(stage, game):
    stage.hold("x", 1)
    stage.tap("f2", "f4")
    assert stage.notices[-1] == "State loaded"
    stage.hold("x", 4)
    stage.tap("f4")
    assert "rolls your save back. F9" in stage.notices[-1]
    stage.hold("x", 1)
    assert saved_scores(game)[0] == 2
    stage.tap("f9")
    game.tick(2)
    assert (score(game), saved_scores(game)) == (5, [5, 5, 2])


def test_a_second_window_waits_until_start_takes_the_save_over(stage, source, monkeypatch):
    monkeypatch.setattr("console.session.saves.file.POLL_SECONDS", 0)
    other = type(stage)()
    first = other.play(source)
    first.tick(2)
    second = stage.play(source)
    other.hold("x", 3)
    second.tick(5)
    assert frame(second) == 0
    stage.tap("enter")
    for each in (second, first, second):
        each.tick(1)
    stopped_at = frame(first)
    stage.hold("x", 3)
    first.tick(5)
    assert (frame(first), saved_scores(second)) == (stopped_at, [score(second)])
    assert score(second) > score(first) == 3
    other.close()


def test_a_replay_neither_reads_nor_writes_the_save_until_live_play(stage, source, game, tmp_path):
    stage.hold("x", 9)
    (tmp_path / "in.replay").write_text("2 a\n4 -\n6 -\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    stage.hold("right", 5)
    assert (score(game), walked(game), saved_scores(game)) == (2, 0, [9])
    stage.hold("x", 1)
    assert saved_scores(game) == [3, 9]


def test_a_state_opens_after_the_game_has_changed(stage, source, game):
    stage.hold("right", 4)
    stage.tap("f2")
    edit_file(source, "ld a,200", "nop : ld a,100")
    game = stage.play(source)
    stage.tap("f4")
    game.tick(1)
    assert game.picture[0, 0].tolist() == [0, 4, 200, 255]
    assert "the build that it was saved in" in stage.notices[-1]


def test_a_missing_or_damaged_state_is_reported_and_play_goes_on(stage, game):
    stage.tap("f4")
    (game.session.run.saves.folder / "quick.state").write_bytes(b"junk")
    stage.tap("f4")
    game.tick(1)
    assert "no state" in stage.notices[0] and "not a Koma-80 state" in stage.notices[1]
    assert frame(game) == 3


def test_a_state_that_cannot_be_written_is_reported_and_play_goes_on(stage, source, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(source))  # a file, so nothing can be made in it
    game = stage.play(source)
    stage.tap("f2")
    game.tick(2)
    assert "cannot write" in stage.notices[0] and frame(game) == 2


def test_a_state_opens_though_the_inputs_beside_it_are_damaged(stage, game):
    stage.tap("f2")
    game.tick(5)
    (game.session.run.saves.folder / "quick.replay").write_text("junk")
    stage.tap("f4")
    assert frame(game) == 2
