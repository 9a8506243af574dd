"""Moonshot, played on the pad."""

from itertools import product
from random import Random

import numpy as np
import pytest

from cart.build.builder import ROMS
from console import Machine, Pad
from console.replay.format import read_replay
from roms.ballpark.replays import balance
from roms.ballpark.replays.player import Plan, Player
from roms.play_kit import Variables
from tests.roms.ballpark.records import column
from tests.roms.playing import assert_koma_test_passes, value

REPLAYS = ROMS / "ballpark" / "replays"


@pytest.fixture(scope="module")
def first_pitch():
    player = Player(Machine("ballpark"))
    player.start(team=1)
    return player.machine, player.machine.save_state()


@pytest.fixture
def player(first_pitch):
    machine, state = first_pitch
    machine.load_state(state)
    return Player(machine)


def test_its_own_tests_and_replays_pass():
    assert_koma_test_passes("ballpark")


def test_three_misses_are_an_out(player):
    counts = []
    for _ in range(3):
        player.bat(Plan(early=14))
        counts.append((player["strikes"], player["outs"]))
    assert counts == [(1, 0), (2, 0), (0, 1)]


def test_a_pitch_that_is_let_by_is_called_by_the_zone(player):
    for _ in range(3):
        inside = abs(player["pitch_target.x"]) < 30 and abs(player["pitch_target.y"] - 90) < 36
        balls, strikes = player["balls"], player["strikes"]
        player.bat(Plan(button=0))
        assert (player["balls"], player["strikes"]) == (
            balls + (not inside),
            (strikes + inside) % 3,
        )


def test_a_fourth_ball_puts_the_batter_on_first(player):
    player.write("balls", 3)
    player.write("pitch_target.y", 150, size=2)
    player.bat(Plan(button=0))
    assert sorted(column(player.machine, "runners", "Person", "Person.base", count=4)) == [
        0,
        0,
        0,
        1,
    ]
    assert (player["balls"], player["outs"]) == (0, 0)


@pytest.mark.parametrize(("early", "side"), [(3, 1), (-3, -1)])
def test_early_goes_left_and_late_goes_right(player, early, side):
    player.bat(Plan(early=early))
    assert player["ghost.x"] * side > 500


@pytest.mark.parametrize(("under", "lowest", "highest"), [(-10, 0, 200), (10, 1200, 4000)])
def test_over_the_ball_is_a_grounder_and_under_it_a_fly(player, under, lowest, highest):
    heights = []
    player.watch = lambda: player["ball.state"] == 3 and heights.append(player["ball.y"])
    player.bat(Plan(under=under))
    assert lowest < max(heights) < highest


@pytest.mark.parametrize(
    ("button", "power", "clears"), [(Pad.A, 4, False), (Pad.B, 0, False), (Pad.B, 3, True)]
)
def test_only_a_big_batters_full_swing_lifts_a_good_hit_over_the_fence(
    player, button, power, clears
):
    player.write(player.read("batter", 2) + player.names["Person.power"], power)
    player.bat(Plan(button, early=1))
    assert player["hit_error"] < player.names["SOLID_HIT"]
    assert player["runs"] == clears


def test_a_foul_is_called_once_it_is_down_and_one_near_the_line_can_be_caught(player):
    state, outcomes = player.machine.save_state(), set()
    call, foul = "call_sprite.image", player.machine.symbols["CALL_FOUL"]

    def note_the_call():
        if player["call_left"] and player.read(call, size=2) == foul:
            called.append(player["ball.past"] or abs(player["ball.x"]) - player["ball.z"] > 1500)

    for button, early in product((Pad.A, Pad.B), (-6, -5, 5, 6)):
        player.machine.load_state(state)
        called, player.watch = [], note_the_call
        player.bat(Plan(button, early, under=9))
        wide = abs(player["ghost.x"]) - player["ghost.z"] >= player.machine.symbols["CHALK"]
        assert all(called) and player["strikes"] == bool(called)
        assert (called or player["outs"]) if wide else not called
        outcomes.add((wide, bool(called)))
    assert outcomes == {(False, False), (True, False), (True, True)}


def test_a_wrecked_car_smokes_the_crowd_roars_and_the_distance_is_saved():
    machine, replay = Machine("ballpark"), read_replay(REPLAYS / "car.replay")
    loudness = []
    while machine.frame < replay.last_frame:
        machine.play(replay, machine.frame + 1)
        loudness.append(machine.audio.std())
        models = column(machine, "people", "Person", "Instance.model", 3)
        forms = column(machine, "people", "Person", "Detail.form")
        vertices = [
            machine.bus[model + 4] for model, form in zip(models, forms, strict=True) if form
        ]
        assert sum(vertices) <= 700
    assert np.mean(loudness[-200:-100]) > 1.5 * np.mean(loudness[200:300]) > 300

    images = column(machine, "puffs", "Puff", "Instance.image", count=16)
    lives = column(machine, "puffs", "Puff", "Puff.life", count=16)
    smoke = machine.symbols["img_puffs"] + 1
    assert sum(image == smoke and life > 0 for image, life in zip(images, lives, strict=True)) > 4

    again = Machine("ballpark", save_ram=machine.save_ram)
    again.run_frames(5)
    assert value(again, "best.metres") == value(machine, "best.metres") > 84


def test_the_bots_play_the_same_game_with_nothing_drawn():
    bot, results = (balance.SKILLS["green"], balance.POLICIES["B if he is big"]), []
    for machine in Machine("ballpark"), balance.unseen_game():
        results.append((balance.runs_scored(machine, *bot, seed=1), machine.frame))
        assert machine.overruns == 0
    assert results[0] == results[1] and results[0][0] > 0


def press_at_random(machine, frames, seed):
    """Returns the values that some variables took."""
    random, seen, read = Random(seed), set(), Variables(machine).read
    while machine.frame < frames:
        rare = random.choices([0, Pad.START, Pad.SELECT], [300, 2, 1])[0]
        machine.run_frames(
            random.randint(1, 14), random.getrandbits(8) & random.getrandbits(8) | rare
        )
        seen |= {(name, read(name)) for name in ("inning", "team_number", "ball.state")}
    return seen


def test_100000_frames_of_random_buttons_break_no_rule():
    seen = press_at_random(balance.unseen_game(), 100_000, seed=8)
    assert {("inning", 10), ("team_number", 0), ("team_number", 3), ("ball.state", 3)} <= seen


def test_a_game_of_random_buttons_is_drawn_with_no_assertion_or_overrun():
    machine = Machine("ballpark")
    assert {("inning", 10), ("ball.state", 3)} <= press_at_random(machine, 20_000, seed=5)
    assert machine.overruns == 0
