"""No game loses a score by being closed."""

from pathlib import Path

import pytest

from cart.build.builder import ROMS
from console import Machine
from console.session.saves.format import read_save


def number(machine, name, offset=0):
    at = machine.symbols[name] + offset
    return int.from_bytes(bytes(machine.memory[at : at + 4]), "little")


def powered_on(game, save_ram):
    machine = Machine(game, save_ram)
    machine.run_frames(5)
    return machine


@pytest.mark.parametrize("game", ["shooter", "territory"])
def test_a_score_is_in_the_table_after_closing_in_the_middle_of_a_game(game):
    machine = Machine(game)
    machine.play(ROMS / game / "replays/clear.replay", 3000)
    again, score = powered_on(game, machine.save_ram), number(machine, "score")
    rows = [number(again, "high_scores", row * again.symbols["ScoreRow"]) for row in range(5)]
    assert (rows.count(score), number(again, "scores_best")) == (1, score)


def test_a_table_saved_by_version_1_loads_and_gives_the_personal_best():
    stored = Path(__file__).parents[1] / "console/stored/1/shooter.sav"
    machine = powered_on("shooter", read_save(stored))
    assert number(machine, "high_scores") == number(machine, "scores_best") == 318_840
