"""--record loses nothing where a run cannot be one replay."""

from pathlib import Path

import pytest

from console import Machine
from tests.carts import edit_file


@pytest.fixture
def game(stage, source):
    game = stage.play(source, record=Path("out.replay"), watch=True)
    game.tick(2)
    stage.hold("right", 5)
    return game


def walked_in_each_file(stage, source):
    stage.close()
    walked = {}
    for path in Path().glob("*.replay"):
        machine = Machine(source)
        machine.play(path)
        walked[path.stem] = machine.memory[machine.symbols["walked"]]
    return walked


def test_what_came_before_each_reset_is_kept(stage, source, game):
    stage.tap("f8", "f8")
    game.tick(2)
    assert stage.notices[-1] == "The recording so far is kept as out-001.replay."
    stage.hold("right", 3)
    stage.tap("f8")
    assert walked_in_each_file(stage, source) == {"out-001": 5, "out-002": 3, "out": 0}


def test_what_came_before_some_edits_is_kept_once(stage, source, game):
    game.session.move(lambda debugger: debugger.step())
    for value in (b"\x10", b"\x20"):
        game.session.edit(lambda debugger, value=value: debugger.write_memory("walked", value))
    assert walked_in_each_file(stage, source) == {"out-001": 5, "out": 0x20}


def test_a_state_from_this_run_is_a_rewind_and_one_from_another_is_not(stage, source, game):
    stage.tap("f2")
    stage.hold("right", 9)
    stage.tap("f4")
    assert walked_in_each_file(stage, source) == {"out": 5}
    stage.play(source, record=Path("out.replay")).tick(4)
    stage.hold("right", 20)
    stage.tap("f4")
    assert walked_in_each_file(stage, source) == {"out-001": 20, "out": 5}


@pytest.mark.parametrize(("keys", "walked"), [([], {"out": 6}), (["up"], {"out-001": 6, "out": 5})])
def test_inputs_that_a_new_build_never_reached_are_kept(
    stage, source, game, monkeypatch, keys, walked
):
    game.tick(100)
    stage.hold("right", 1)
    monkeypatch.setattr("console.session.session.SLICE_SECONDS", 0)
    edit_file(source, "ld a,200", "ld a,100")
    game.tick(0)
    stage.tap(*keys)
    assert walked_in_each_file(stage, source) == walked


def repeats_the_run(stage, source, game):
    stage.close()
    machine = Machine(source)
    machine.play("out.replay")
    return machine.save_state() == game.session.machine.save_state()


def test_a_state_saved_within_a_frame_keeps_that_frames_buttons(stage, source, game):
    game.session.debugger.add_breakpoint("add_one")
    stage.hold("right", 1)
    game.session.debugger.breakpoints.clear()
    stage.tap("f2", "f4", "p")
    game.tick(3)
    assert repeats_the_run(stage, source, game)


def test_a_state_saved_before_an_edit_does_not_carry_the_edit(stage, source, game):
    game.session.edit(lambda debugger: debugger.write_memory("walked", b"\x10"))
    game.session.move(lambda debugger: debugger.go_to(4))
    stage.tap("f2", "f4", "p")
    game.tick(9)
    assert repeats_the_run(stage, source, game)


def test_closing_early_says_what_was_not_checked(stage, source, capsys):
    Path("in.replay").write_text("1 expect frame == 1\n50 expect frame == 50\n")
    stage.play(source, input=Path("in.replay")).tick(3)
    stage.close()
    assert "did not reach 1 of 2 expectations" in capsys.readouterr().err
