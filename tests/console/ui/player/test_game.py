import threading
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cart.load import load_cart
from console import CartAssertion, Machine, Pad
from console.session.saves.format import read_save
from console.session.session import FAST_FORWARD_SPEED
from tests.console.ui.desktop import eventually


@pytest.fixture
def game(stage, source):
    game = stage.play(source)
    game.tick(2)
    return game


def score(game):
    return int(game.picture[0, 0, 0])


def walked(game):
    return int(game.picture[0, 0, 1])


def frame(game):
    return game.session.machine.frame


def saved_scores(game):
    """In the save file, and then in its backups."""
    saves = game.session.run.saves
    saves.flush()
    return [read_save(path)[0] for path in (saves.path, *sorted(saves.folder.glob("backup-*")))]


def edit(source, old, new):
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))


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


def test_the_save_is_there_in_the_next_run_and_after_a_rebuild(stage, source, game):
    stage.hold("x", 3)
    edit(source, "ld a,200", "ld a,100")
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
    edit(source, "ld a,200", "nop : ld a,100")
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


def test_a_rebuild_comes_back_to_the_same_frame_and_repeats_nothing(stage, source, capsys):
    game = stage.play(source, watch=True)
    game.tick(2)
    for key in ("right", "x", "c"):
        stage.hold(key, 3)
    capsys.readouterr()
    heard = stage.speaker.frames
    edit(source, "inc (hl)", "inc (hl) : inc (hl)")
    game.tick(0)
    assert (frame(game), score(game), walked(game)) == (14, 6, 6)
    assert (capsys.readouterr().out, stage.speaker.frames, saved_scores(game)) == ("", heard, [3])
    stage.hold("x", 1)
    assert saved_scores(game) == [8, 3]


def test_a_failed_build_holds_the_game_until_it_is_mended(stage, source):
    game = stage.play(source, watch=True)
    stage.hold("right", 9)
    edit(source, "jp signals", "jp signls")
    game.tick(5)
    assert frame(game) == 10 and "did you mean signals" in str(game.builds.error)
    assert len(game.pictures((640, 480))) == 2
    edit(source, "jp signls", "jp signals")
    game.tick(0)
    assert (frame(game), walked(game), game.builds.error) == (10, 9, None)


def test_a_finding_is_shown_after_the_rebuilt_game_has_gone_on(stage, source, capsys):
    game = stage.play(source, watch=True)
    game.tick(2)
    edit(source, "inc (hl)", "ld (walked),hl")
    game.tick(0)
    assert frame(game) == 2

    def is_announced():
        game.tick(0)
        return any("runs past the end of walked" in notice for notice in stage.notices)

    eventually(is_announced)
    assert "[store-overrun]" in capsys.readouterr().err


def test_watch_waits_for_a_first_good_build(stage, source):
    edit(source, "jp signals", "jp signls")
    game = stage.play(source, watch=True)
    game.tick(1)
    assert game.status == 1 and len(game.pictures((640, 480))) == 2
    edit(source, "jp signls", "jp signals")
    game.tick(2)
    assert (frame(game), game.status) == (2, 0)


def test_a_build_that_fails_on_the_way_does_not_lose_the_place(stage, source):
    game = stage.play(source, watch=True)
    game.tick(5)
    stage.hold("right", 20)
    edit(source, "inc (hl)", "out (PORT_FAIL),a ; broken")
    game.tick(0)
    assert frame(game) == 5 and game.session.run_error
    edit(source, "out (PORT_FAIL),a ; broken", "inc (hl)")
    game.tick(0)
    assert (frame(game), walked(game), game.session.run_error) == (26, 20, None)


@pytest.fixture
def catching_up(stage, source, monkeypatch):
    game = stage.play(source, watch=True)
    game.tick(500)
    monkeypatch.setattr("console.session.session.SLICE_SECONDS", 0)
    edit(source, "ld a,200", "ld a,100")
    game.tick(1)
    return game


def test_any_key_cuts_catching_up_short(stage, catching_up):
    game = catching_up
    reached = frame(game)
    assert 0 < reached < 500 and game.badge().startswith("CATCHING UP")
    stage.tap("up")
    game.tick(1)
    assert (frame(game), game.badge()) == (reached + 1, "")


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


@pytest.mark.parametrize(("walked", "stops_at"), [(5, 8), (9, 5)])
def test_an_expectation_is_checked_when_a_step_passes_it(stage, source, tmp_path, walked, stops_at):
    (tmp_path / "in.replay").write_text(f"0 right\n5 expect walked == {walked}\n8 b\n20 -\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.session.move(lambda debugger: debugger.run_to("signals + 4"))
    assert frame(game) == stops_at
    assert ("walked is 5" in str(game.session.run_error)) == (walked == 9)


def test_stepping_through_a_save_saves_but_an_edit_does_not(stage, game):
    stage.hold("x", 1)
    game.session.edit(lambda debugger: debugger.write_memory("score", b"\x30"))
    game.tick(2)
    assert saved_scores(game) == [1]
    game.session.debugger.add_breakpoint("add_one")
    stage.hold("x", 1)
    assert stage.debugging and game.session.paused
    game.session.move(lambda debugger: debugger.step("out"))
    assert saved_scores(game) == [0x31, 1]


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


def test_a_rebuild_in_the_past_keeps_the_future(stage, source):
    game = stage.play(source, watch=True)
    stage.hold("right", 30)
    game.session.move(lambda debugger: debugger.go_to(10))
    edit(source, "inc (hl)", "inc (hl) : inc (hl)")
    game.tick(1)
    assert (frame(game), walked(game)) == (10, 20)
    game.session.move(lambda debugger: debugger.go_to(31))
    assert walked(game) == 60


def test_a_rebuild_names_the_breakpoints_that_it_has_no_place_for(stage, source):
    game = stage.play(source, watch=True)
    for place in ("signals", "add_one"):
        game.session.debugger.add_breakpoint(place)
    edit(source, "add_one", "add_1")
    game.tick(0)
    assert [point.place for point in game.session.debugger.breakpoints] == ["signals"]
    assert "do not fit this build: add_one." in stage.notices[-1]


def test_the_game_waits_and_the_window_does_not_while_a_rebuild_runs(stage, source, monkeypatch):
    game = stage.play(source, watch=True)
    game.tick(5)
    may_build = threading.Event()
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", 0)
    monkeypatch.setattr("console.session.build_thread.NOTICEABLE_SECONDS", -1)
    monkeypatch.setattr(
        "console.session.file_watcher.load_cart",
        lambda *a, **k: may_build.wait() and load_cart(*a, **k),
    )
    edit(source, "ld a,200", "ld a,100")
    game.tick(3)
    during = frame(game), len(game.pictures((640, 480)))
    may_build.set()
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    game.tick(0)
    assert during == (5, 2) and (frame(game), game.picture[0, 0, 2]) == (5, 100)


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


def test_a_gif_that_could_not_be_written_is_refused_at_its_start(stage, game, monkeypatch):
    Path("gone").mkdir()
    monkeypatch.chdir("gone")
    Path("../gone").rmdir()
    stage.tap("f7")
    assert "cannot write" in stage.notices[-1]


def test_going_back_finds_a_write_to_rom_that_play_passed_by(stage, source):
    edit(source, "inc (hl)", "ld (0),a")
    game = stage.play(source)
    game.tick(2)
    stage.hold("right", 1)
    game.debugging = True
    game.session.move(lambda debugger: debugger.continue_back())
    assert game.session.stop.reason == "rom_write"


def test_a_step_through_a_replay_follows_its_buttons(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("0 right\n2 -\n5 b\n9 -\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.session.debugger.instruction_costs(0)  # as the panels ask, of a frame yet to run
    game.session.move(lambda debugger: debugger.run_to("add_one"))
    assert (frame(game), game.session.stop.reason) == (0, "step")
    game.session.move(lambda debugger: debugger.run_to("signals + 4"))
    assert (frame(game), walked(game), game.session.stop.reason) == (5, 2, "step")


def test_an_assertion_that_is_gone_back_to_keeps_its_own_words(stage, source):
    edit(source, ".sound:", "    ld a,'z' : out (PORT_PRINT),a\n.sound:")
    edit(source, "    out (PORT_FAIL),a", "    ld a,'?' : out (PORT_PRINT),a : out (PORT_FAIL),a")
    game = stage.play(source)
    stage.hold("s", 1)
    first = str(game.session.run_error)
    stage.tap("p")
    game.tick(2)
    game.session.move(lambda debugger: debugger.continue_back())
    assert str(game.session.run_error) == first


def test_an_edit_ends_catching_up(catching_up):
    game = catching_up
    game.session.edit(lambda debugger: debugger.set_register("e", 1))
    assert game.badge() == ""


def test_breakpoints_on_addresses_follow_their_code_and_data_to_a_new_build(stage, source):
    game = stage.play(source, watch=True)
    debugger, address = game.session.debugger, game.session.machine.bus_address
    debugger.add_breakpoint(address("walked"), "write")
    debugger.add_breakpoint(address("add_one") + 1)
    edit(source, "walked: ds 1", "spare: ds 9\nwalked: ds 1")
    edit(source, "    inc (hl)", "    nop\n    inc (hl)")
    game.tick(0)
    debugger, address = game.session.debugger, game.session.machine.bus_address
    starts = [point.addresses[0].start for point in debugger.breakpoints]
    assert starts == [address("walked"), address("add_one") + 2]


def test_a_breakpoint_keeps_its_address_through_a_reset(stage, game):
    point = game.session.debugger.add_breakpoint("$8000", "write")  # the window, on save RAM now
    stage.tap("f8")
    assert game.session.debugger.breakpoints[0].addresses == point.addresses


def test_a_cart_that_exits_before_an_expectation_fails_it(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("3 y\n9 expect walked == 0\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.tick(20)
    assert game.status == 1 and "exited in frame 3, before this" in str(game.session.run_error)


def test_a_rebuild_says_when_it_cannot_come_back_to_the_frame(stage, source):
    game = stage.play(source, watch=True)
    game.tick(5)
    game.session.edit(lambda debugger: debugger.write_memory("walked", b"\x10"))
    stage.tap("f2", "f4")
    edit(source, "ld a,200", "ld a,100")
    game.tick(0)
    assert frame(game) == 0 and "starts afresh" in stage.notices[-1]


def test_hurrying_through_a_replay_ends_where_the_cart_exits(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("3 y\n9 -\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.debugging = True
    game.session.hurry()
    game.tick(0)
    assert (frame(game), game.session.paused) == (3, True)
