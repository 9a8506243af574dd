"""Sundown Karts: its rules and replay, the computer's driving, the split screen and the engine."""

import pytest

from cart.build.builder import ROMS
from cart.load import load_cart
from console import Machine, Pad
from tests.roms.playing import assert_koma_test_passes, run_until, tap, text_on, value

IDLE = 26 * 256


@pytest.fixture(scope="module")
def cart():
    return load_cart("racer")


def under_way(cart, players):
    machine = Machine(cart)
    machine.run_frames(40)
    for buttons in (Pad.DOWN * (players - 1), Pad.A):
        tap(machine, buttons)
    run_until(machine, lambda: "LAP 1/3" in text_on(machine) and value(machine, "racing"))
    return machine


def of_kart(machine, number, field):
    return value(machine, f"{{{{karts + 2 * {number}}} + {field}}}")


def test_the_rules_hold():
    assert_koma_test_passes("racer", "-k", "rules")


def test_two_players_finish_with_no_overrun(cart):
    machine = Machine(cart)
    machine.play(ROMS / "racer/tests/race.replay")
    assert [of_kart(machine, number, "Kart.lap") & 255 for number in (0, 1)] == [4, 4]
    assert "NEW LAP RECORD" in text_on(machine)
    assert (machine.overruns, machine.output) == (0, "")


def test_the_computer_finishes_without_a_lone_player_and_the_results_lead_on(cart):
    machine = under_way(cart, 1)
    run_until(machine, lambda: "A: AGAIN   B: TITLE" in text_on(machine), seconds=120)
    machine.run_frames(4)
    times = [of_kart(machine, number, "Kart.time") for number in range(4)]
    assert times[0] == 0 < min(times[1:])
    minutes, frames = divmod(times[1], 3600)
    assert f"SLEET   {minutes}'{frames // 60:02}\"{frames % 60 * 100 // 60:02}" in text_on(machine)
    assert (value(machine, "lap_record"), machine.overruns) == (0, 0)
    tap(machine, Pad.A)
    machine.run_frames(40)
    assert "LAP 1/3" in text_on(machine)


def test_each_pad_drives_its_own_half_of_the_screen(cart):
    machine = under_way(cart, 2)
    machine.run_frames(120)
    before = machine.render()
    machine.run_frames(40, 0, Pad.B)
    after = machine.render()
    assert (before[60:115, 64:100] == after[60:115, 64:100]).all()
    assert (before[182:237, 64:100] != after[182:237, 64:100]).any()


def test_the_second_player_can_pause_and_quit(cart):
    machine = under_way(cart, 2)
    for button, words in (Pad.START, "PAUSED"), (Pad.SELECT, "A: YES"), (Pad.A, "2 PLAYERS"):
        machine.run_frames(30, 0, button)
        assert words in text_on(machine)


def test_the_engine_rises_with_the_speed(cart):
    machine = under_way(cart, 1)
    (engine,) = (f"VOICE{n}_PITCH" for n in range(8) if value(machine, f"VOICE{n}_PITCH") == IDLE)
    machine.run_frames(100, Pad.A)
    assert value(machine, engine) > IDLE + 12 * 256
