"""Rebuilding a game as its files are saved, and coming back to the same frame."""

import threading

import pytest

from cart.load import load_cart
from tests.carts import edit_file
from tests.console.ui.player.readings import frame, saved_scores, score, walked


def test_a_rebuild_comes_back_to_the_same_frame_and_repeats_nothing(stage, source, capsys):
    game = stage.play(source, watch=True)
    game.tick(2)
    for key in ("right", "x", "c"):
        stage.hold(key, 3)
    capsys.readouterr()
    heard = stage.speaker.frames
    edit_file(source, "inc (hl)", "inc (hl) : inc (hl)")
    game.tick(0)
    assert (frame(game), score(game), walked(game)) == (14, 6, 6)
    assert (capsys.readouterr().out, stage.speaker.frames, saved_scores(game)) == ("", heard, [3])
    stage.hold("x", 1)
    assert saved_scores(game) == [8, 3]


def test_a_failed_build_holds_the_game_until_it_is_mended(stage, source):
    game = stage.play(source, watch=True)
    stage.hold("right", 9)
    edit_file(source, "jp signals", "jp signls")
    game.tick(5)
    assert frame(game) == 10 and "did you mean signals" in str(game.builds.error)
    assert len(game.pictures((640, 480))) == 2
    edit_file(source, "jp signls", "jp signals")
    game.tick(0)
    assert (frame(game), walked(game), game.builds.error) == (10, 9, None)


def test_a_finding_is_shown_after_the_rebuilt_game_has_gone_on(stage, source, capsys):
    game = stage.play(source, watch=True)
    game.tick(2)
    edit_file(source, "inc (hl)", "ld (walked),hl")
    game.tick(0)
    assert frame(game) == 2
    game.tick(0)
    assert "runs past the end of walked" in stage.notices[-1]
    assert "[store-overrun]" in capsys.readouterr().err


def test_the_check_waits_until_the_game_has_caught_up(stage, source, monkeypatch):
    game = stage.play(source, watch=True)
    game.tick(100)
    monkeypatch.setattr("console.session.session.SLICE_SECONDS", 0)
    edit_file(source, "inc (hl)", "ld (walked),hl")
    for _ in range(10):
        game.tick(0)
        if "runs past the end of walked" in " ".join(stage.notices):
            break
    assert frame(game) == 100 and "runs past the end of walked" in stage.notices[-1]


def test_watch_waits_for_a_first_good_build(stage, source):
    edit_file(source, "jp signals", "jp signls")
    game = stage.play(source, watch=True)
    game.tick(1)
    assert game.status == 1 and len(game.pictures((640, 480))) == 2
    edit_file(source, "jp signls", "jp signals")
    game.tick(2)
    assert (frame(game), game.status) == (2, 0)


def test_a_build_that_fails_on_the_way_does_not_lose_the_place(stage, source):
    game = stage.play(source, watch=True)
    game.tick(5)
    stage.hold("right", 20)
    edit_file(source, "inc (hl)", "out (PORT_FAIL),a ; broken")
    game.tick(0)
    assert frame(game) == 5 and game.session.run_error
    edit_file(source, "out (PORT_FAIL),a ; broken", "inc (hl)")
    game.tick(0)
    assert (frame(game), walked(game), game.session.run_error) == (26, 20, None)


@pytest.fixture
def catching_up(stage, source, monkeypatch):
    game = stage.play(source, watch=True)
    game.tick(500)
    monkeypatch.setattr("console.session.session.SLICE_SECONDS", 0)
    edit_file(source, "ld a,200", "ld a,100")
    game.tick(1)
    return game


def test_any_key_cuts_catching_up_short(stage, catching_up):
    game = catching_up
    reached = frame(game)
    assert 0 < reached < 500 and game.badge().startswith("CATCHING UP")
    stage.tap("up")
    game.tick(1)
    assert (frame(game), game.badge()) == (reached + 1, "")


def test_a_rebuild_in_the_past_keeps_the_future(stage, source):
    game = stage.play(source, watch=True)
    stage.hold("right", 30)
    game.session.move(lambda debugger: debugger.go_to(10))
    edit_file(source, "inc (hl)", "inc (hl) : inc (hl)")
    game.tick(1)
    assert (frame(game), walked(game)) == (10, 20)
    game.session.move(lambda debugger: debugger.go_to(31))
    assert walked(game) == 60


def test_a_rebuild_names_the_breakpoints_that_it_has_no_place_for(stage, source):
    game = stage.play(source, watch=True)
    for place in ("signals", "add_one"):
        game.session.debugger.add_breakpoint(place)
    edit_file(source, "add_one", "add_1")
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
    edit_file(source, "ld a,200", "ld a,100")
    game.tick(3)
    during = frame(game), len(game.pictures((640, 480)))
    may_build.set()
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    game.tick(0)
    assert during == (5, 2) and (frame(game), game.picture[0, 0, 2]) == (5, 100)


def test_an_edit_ends_catching_up(catching_up):
    game = catching_up
    game.session.edit(lambda debugger: debugger.set_register("e", 1))
    assert game.badge() == ""


def test_breakpoints_on_addresses_follow_their_code_and_data_to_a_new_build(stage, source):
    game = stage.play(source, watch=True)
    debugger, address = game.session.debugger, game.session.machine.bus_address
    debugger.add_breakpoint(address("walked"), "write")
    debugger.add_breakpoint(address("add_one") + 1)
    edit_file(source, "walked: ds 1", "spare: ds 9\nwalked: ds 1")
    edit_file(source, "    inc (hl)", "    nop\n    inc (hl)")
    game.tick(0)
    debugger, address = game.session.debugger, game.session.machine.bus_address
    starts = [point.addresses[0].start for point in debugger.breakpoints]
    assert starts == [address("walked"), address("add_one") + 2]


def test_a_rebuild_says_when_it_cannot_come_back_to_the_frame(stage, source):
    game = stage.play(source, watch=True)
    game.tick(5)
    game.session.edit(lambda debugger: debugger.write_memory("walked", b"\x10"))
    stage.tap("f2", "f4")
    edit_file(source, "ld a,200", "ld a,100")
    game.tick(0)
    assert frame(game) == 0 and "starts afresh" in stage.notices[-1]
