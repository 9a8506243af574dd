"""Steps, edits and breakpoints in a game that is being played."""

import pytest

from tests.carts import edit_file
from tests.console.ui.player.readings import frame, saved_scores, walked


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


def test_going_back_finds_a_write_to_rom_that_play_passed_by(stage, source):
    edit_file(source, "inc (hl)", "ld (0),a")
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
    edit_file(source, ".sound:", "    ld a,'z' : out (PORT_PRINT),a\n.sound:")
    edit_file(
        source, "    out (PORT_FAIL),a", "    ld a,'?' : out (PORT_PRINT),a : out (PORT_FAIL),a"
    )
    game = stage.play(source)
    stage.hold("s", 1)
    first = str(game.session.run_error)
    stage.tap("p")
    game.tick(2)
    game.session.move(lambda debugger: debugger.continue_back())
    assert str(game.session.run_error) == first


def test_a_breakpoint_keeps_its_address_through_a_reset(stage, game):
    point = game.session.debugger.add_breakpoint("$8000", "write")  # the window, on save RAM now
    stage.tap("f8")
    assert game.session.debugger.breakpoints[0].addresses == point.addresses


def test_hurrying_through_a_replay_ends_where_the_cart_exits(stage, source, tmp_path):
    (tmp_path / "in.replay").write_text("3 y\n9 -\n")
    game = stage.play(source, input=tmp_path / "in.replay")
    game.debugging = True
    game.session.hurry()
    game.tick(0)
    assert (frame(game), game.session.paused) == (3, True)
