"""Moving, dying and scoring."""

import random

import numpy as np
import pytest

from console import Pad
from roms.territory.replays.driver import State
from tests.roms.territory.arena import FAR, Arena, opened_stage


def test_the_player_keeps_to_the_edge_and_the_button_alone_starts_no_line(inward):
    inward.go("U5 D5", holding=0)
    assert inward.at == (80, 118)
    inward.go("R10 D5 L3")
    assert (inward.at, inward.state) == ((87, 118), State.ON_EDGE)
    inward.go("U1")
    assert (inward.at, inward.state) == ((87, 117), State.DRAWING)


def test_the_player_goes_right_round_in_both_directions(inward):
    inward.go("R78 U108 L156 D108 R5", holding=0)
    assert inward.at == (7, 118)
    inward.go("L5 U108 R156 D108 L5", holding=0)
    assert inward.at == (153, 118)


def test_holding_two_directions_takes_a_corner_without_losing_a_frame(inward):
    inward.run(78 + 20, Pad.RIGHT | Pad.UP)
    assert inward.at == (158, 98)


def test_turning_a_little_early_slides_round_the_corner(inward):
    inward.go("R75 U10", holding=0)
    assert inward.at == (158, 111)


def test_a_line_cannot_turn_back_and_stops_short_of_itself(inward):
    inward.go("U10 D5")
    assert inward.at == (80, 108)
    inward.go("R5 D5 L9")
    assert (inward.at, inward.state) == ((81, 113), State.DRAWING)


def assert_costs_a_life_and_the_line(arena, start=(80, 118)):
    assert arena.state == State.DOWNED
    arena.put(arena.boss, 0, 0)
    arena.run(90)
    assert (arena.read("lives"), arena.at, arena.state) == (2, start, State.ON_EDGE)
    arena.check()


@pytest.mark.parametrize("touching", [(170, 220), (150, 220), (170, 186)])
def test_an_enemy_that_touches_the_line_or_the_player_on_it(inward, touching):
    inward.go("U20")
    for name in ("half_width", "box.half_width"):
        inward.write(inward.field(inward.boss, name), 12)
    inward.put(inward.boss, 175, 220)
    inward.run(2)
    assert inward.state == State.DRAWING
    inward.put(inward.boss, *touching)
    inward.run(1)
    assert_costs_a_life_and_the_line(inward)


def test_a_fuse_follows_a_player_who_stops_and_waits_for_one_who_moves(inward):
    inward.go("U20 R20")
    inward.run(inward.names["FUSE_PATIENCE"] + 30)
    inward.go("U5")
    assert (inward.read("fuse_at.x"), inward.read("fuse_at.y")) == (90, 98)
    inward.run(inward.names["FUSE_PATIENCE"] + 15)
    assert inward.state == State.DRAWING
    inward.run(1)
    assert_costs_a_life_and_the_line(inward)


def test_a_fast_bullet_cuts_the_line(inward):
    inward.go("U40")
    inward.call("bullet_launch", ix=inward.boss, hl="mote", a=0, de=0x6000, at=(30, 220))
    inward.run(2)
    assert_costs_a_life_and_the_line(inward)


def test_a_bullet_stops_at_the_thinnest_strip(inward):
    inward.go("U40 R1 D40")
    inward.claim(FAR)
    inward.go("R10 U30")
    inward.call("bullet_launch", ix=inward.boss, hl="mote", a=0, de=0x6000, at=(30, 220))
    inward.run(5)
    assert (inward.state, inward.read("bullets.count")) == (State.DRAWING, 0)


@pytest.mark.parametrize("speed", [1.5, 7, 40, 120])
def test_nothing_crosses_the_thinnest_strip_however_fast(inward, speed):
    inward.go("U107 R1 D107")  # the way round is one step wide, which no enemy fits
    inward.claim(FAR)
    inward.write("frozen", 0, 2)
    inward.put(inward.boss, 100, 100)
    inward.write(inward.field(inward.boss, "half_width"), 4)
    inward.write(inward.field(inward.boss, "speed"), int(speed * 256), 2)
    inward.write(inward.field(inward.boss, "turn"), 1, 2)
    chance, places = random.Random(speed), []
    for frame in range(900):
        if frame % 150 == 0:
            inward.write(inward.field(inward.boss, "heading") + 1, chance.randrange(-50, 50))
        inward.run(1)
        places.append(inward.where(inward.boss))
    (left, top), (right, bottom) = np.min(places, axis=0), np.max(places, axis=0)
    assert right == 158 - 4  # its rim met the edge
    assert left > 4 and top > 20 and bottom < 235


def test_a_long_line_lures_the_boss_at_twice_its_pace(inward):
    for name in ("speed", "thrust", "turn", "velocity_x", "velocity_y"):
        inward.write(inward.field(inward.boss, name), 0, 2)
    inward.write("frozen", 0, 2)
    inward.put(inward.boss, 100, 56)
    inward.go("U100 R25")
    inward.write(inward.field(inward.boss, "speed"), 256, 2)
    inward.go("R10")
    assert np.allclose(inward.where(inward.boss), (120, 56), atol=1)
    inward.go("R25")
    assert inward.state == State.DOWNED


def test_the_centipede_veers_from_the_edge_but_from_no_shade_of_the_line(inward):
    def veers(x, y):
        heading = inward.field(inward.boss, "heading")
        inward.write(heading, 0, 2)
        inward.call("centipede_feel", ix=inward.boss, at=(x, y))
        return inward.read(heading, 2) != 0

    inward.go("U30")
    for name in ("speed", "thrust", "turn", "velocity_x", "velocity_y"):
        inward.write(inward.field(inward.boss, name), 0, 2)
    inward.write("frozen", 0, 2)
    assert [y for y in range(191, 231, 4) if veers(138, y)] == []
    assert veers(294, 200) and inward.state == State.DRAWING


def test_a_spark_patrols_the_edge_and_stings(inward):
    inward.write("frozen", 0, 2)
    spark = inward.call("actor_spawn", ix=inward.boss, hl="spark", de="quick_forward")
    edge = inward.bitmap("threads")
    for _ in range(900):
        inward.run(1)
        assert edge[inward.where(spark)[::-1]]
        if inward.state == State.DOWNED:
            break
    assert inward.state == State.DOWNED and abs(inward.where(spark)[0] - 160) <= 3


def test_a_claim_puts_out_the_sparks_on_its_edge_and_keeps_the_rest_going(inward):
    spark = inward.call("actor_spawn", ix=inward.boss, hl="spark", de="slow_forward")
    inward.go("U10 R10 D10")
    inward.claim(FAR)
    assert inward.actors("spark") == [spark]
    inward.go("R10 U108")
    inward.claim((150, 20))
    inward.run(10)
    assert inward.actors("spark") == []


def test_trapped_enemies_score_more_and_more(inward):
    for x in (170, 180, 190, 300):
        inward.call("actor_spawn", ix=inward.boss, hl="midge", de="in_air", at=(x, 220))
    inward.go("U20 R20 D20")
    inward.claim(FAR)
    inward.run(30)
    assert len(inward.actors("midge")) == 1
    assert inward.read("score", 4) == 400 + 500 + 1000 + 2000


@pytest.mark.parametrize(("side", "times"), [(40, 1), (42, 2), (66, 4)])
def test_large_claims_score_more_for_each_cell(inward, side, times):
    inward.go(f"U{side} R{side} D{side}")
    inward.claim(FAR)
    assert inward.read("score", 4) == side * side * times


@pytest.mark.parametrize(
    ("kind", "variable", "after"),
    [
        ("wings", "player_swift", 1),
        ("heart", "lives", 4),
        ("hourglass", "seconds", 180),
        ("frost", "frozen + 1", 1),
        ("gem", "score + 1", 5400 >> 8),
    ],
)
def test_a_pickup_is_gathered_by_claiming_its_ground(inward, kind, variable, after):
    pickup = inward.call("actor_spawn", ix=inward.boss, hl=kind, de="in_air")
    inward.run(5)
    inward.put(pickup, 180, 220)
    inward.go("U20 R20 D20")
    inward.claim(FAR)
    inward.run(10)
    name, _, offset = variable.partition(" + ")
    assert inward.read(inward.names[name] + int(offset or 0)) == after


def test_the_percentage_counts_up(inward):
    inward.go("U108")
    inward.claim(FAR)
    shown = [inward.run(1) or inward.read("shown_share", 2) for _ in range(90)]
    assert shown == sorted(shown) and shown[0] < 100 and shown[-1] == 500


@pytest.mark.parametrize(("steps", "cleared"), [(38, False), (39, True)])
def test_the_stage_clears_at_exactly_75_percent(inward, steps, cleared):
    inward.write("goal", inward.names["GOAL"], 2)
    inward.go(f"R{steps} U108")
    inward.put(inward.boss, 300, 100)
    inward.run(600)
    assert inward.read("uncovered") == inward.read("stage_number") == cleared


def test_the_clock_running_out_costs_a_life(inward):
    inward.write("frozen", 0, 2)
    inward.write("seconds", 2)
    inward.run(120)
    assert_costs_a_life_and_the_line(inward)


def test_after_the_last_life_the_stage_can_be_tried_again_and_the_best_try_counts(inward):
    for points in (300_000, 7):
        inward.write("score", points, 4)
        inward.write("lives", 0)
        inward.run(60)
        if points > 7:
            inward.run(1, Pad.START)
            inward.run(30)
            inward.wait_for_stage()
            assert (inward.read("lives"), inward.read("score", 4)) == (3, 0)
    inward.run(500)
    assert inward.read("high_scores", 4) == 300_000


def test_start_pauses_the_world():
    arena = Arena()
    arena.machine.load_state(opened_stage())
    arena.run(1, Pad.START)
    arena.run(1)
    boss = arena.read("boss", 2)
    before = arena.where(boss), arena.at, arena.read("seconds")
    arena.run(200, Pad.LEFT)
    assert (arena.where(boss), arena.at, arena.read("seconds")) == before
    arena.run(5, Pad.START | Pad.LEFT)
    assert arena.at < before[1]
