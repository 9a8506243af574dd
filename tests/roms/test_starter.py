"""The game that `koma new` copies."""

from cart.build.builder import ROMS
from console import Machine, Pad
from tests.roms.playing import assert_koma_test_passes, value


def test_its_own_tests_pass():
    assert_koma_test_passes("starter")


def test_it_is_under_a_hundred_lines():
    assert len((ROMS / "starter" / "main.asm").read_text().splitlines()) < 100


def test_it_can_be_scored_in_lost_and_begun_again():
    machine, lives, best = Machine("starter"), [], 0
    for second in range(120):
        machine.run_frames(60, (Pad.UP, Pad.DOWN)[second % 2])
        lives.append(value(machine, "lives"))
        best = max(best, value(machine, "score"))
    assert best >= 100
    assert 3 in lives[lives.index(0) :]
    assert machine.overruns == 0
