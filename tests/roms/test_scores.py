"""No game loses a score by being closed."""

from pathlib import Path

import pytest

from cart.build.builder import ROMS
from console import Machine, Pad
from console.session.saves.format import read_save
from roms.play_kit import Variables
from tests.roms.playing import run_until, tap, text_on, value


def number(machine, name):
    return Variables(machine).read(name, 4)


def table_of(machine):
    game = Variables(machine)
    return [
        game.read(game.names["high_scores"] + row * game.names["ScoreRow"], 4) for row in range(5)
    ]


def powered_on(game, save_ram):
    machine = Machine(game, save_ram)
    machine.run_frames(5)
    return machine


@pytest.mark.parametrize("game", ["shooter", "territory"])
def test_a_score_is_in_the_table_after_closing_in_the_middle_of_a_game(game):
    machine = Machine(game)
    machine.play(ROMS / game / "replays/clear.replay", 3000)
    again, score = powered_on(game, machine.save_ram), number(machine, "score")
    rows = table_of(again)
    assert (rows.count(score), number(again, "scores_best")) == (1, score)


@pytest.mark.parametrize("points", [5_000, 90_000])  # below the table, and in it
def test_a_score_outlasts_closing_at_game_over_and_after_retries(points):
    machine = powered_on("territory", None)
    tap(machine, Pad.A)
    machine.run_frames(200)
    Variables(machine).write("score", points, 3)
    for _ in range(3):
        machine.memory[machine.symbols["lives"]] = 0
        run_until(machine, lambda: "TRY AGAIN" in text_on(machine))
        again = powered_on("territory", machine.save_ram)
        rows = table_of(again)
        assert (rows.count(points), number(again, "scores_best")) == (points > 20_000, points)
        tap(machine, Pad.START)
        machine.run_frames(200)


def test_the_shooters_score_outlasts_closing_at_game_over():
    machine = Machine("shooter")
    machine.play(ROMS / "shooter/replays/clear.replay", 3000)
    run_until(machine, lambda: "GAME  OVER" in text_on(machine), Pad.DOWN, 120)
    assert number(powered_on("shooter", machine.save_ram), "scores_best") == number(
        machine, "score"
    )


def test_a_run_at_the_ballpark_is_saved_as_it_is_scored():
    machine = Machine("ballpark")
    machine.play(ROMS / "ballpark/replays/car.replay")
    assert (
        value(powered_on("ballpark", machine.save_ram), "best.runs") == value(machine, "runs") > 0
    )


def test_a_table_saved_by_version_1_loads_and_gives_the_personal_best():
    stored = Path(__file__).parents[1] / "console/stored/1/shooter.sav"
    machine = powered_on("shooter", read_save(stored))
    assert number(machine, "high_scores") == number(machine, "scores_best") == 318_840
