"""The game that `koma new` copies."""

from cart.build.builder import ROMS
from console import Machine, Pad
from tests.roms.playing import assert_koma_test_passes, run_until, tap, text_on, value


def test_its_own_tests_pass():
    assert_koma_test_passes("starter")


def test_it_is_under_a_hundred_lines():
    assert len((ROMS / "starter" / "main.asm").read_text().splitlines()) < 100


def test_it_says_what_it_wants_and_waits_for_the_player():
    machine = Machine("starter")
    machine.run_frames(600)
    assert "GATHER GEMS" in text_on(machine) and value(machine, "pool.count") == 2
    machine.run_frames(60, Pad.UP)
    assert "GATHER" not in text_on(machine) and value(machine, "pool.count") > 3


def test_game_over_keeps_the_score_on_show_until_start():
    machine = Machine("starter")
    run_until(machine, lambda: "PRESS START" in text_on(machine), Pad.RIGHT, 120)
    machine.run_frames(600)
    assert "GAME OVER" in text_on(machine)
    tap(machine, Pad.START)
    machine.run_frames(30)
    assert "GATHER GEMS" in text_on(machine) and value(machine, "lives") == 3


def test_it_can_be_scored_in_lost_and_begun_again():
    machine, lives, best = Machine("starter"), [], 0
    for second in range(120):
        machine.run_frames(60, (Pad.UP, Pad.DOWN | Pad.START)[second % 2])
        lives.append(value(machine, "lives"))
        best = max(best, value(machine, "score"))
    assert best >= 100
    assert 3 in lives[lives.index(0) :]
    assert machine.overruns == 0
