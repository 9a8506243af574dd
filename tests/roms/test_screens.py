"""Every screen of the bundled games says which buttons lead on and back, and they do."""

import numpy as np
import pytest

from cart.build.builder import ROMS
from cart.load import load_cart
from console import Machine, Pad
from console.replay.format import read_replay
from tests.roms.playing import run_until, tap, text_on, text_rows, value

PAUSED, ASKING = "START: GO ON   SELECT: QUIT", "A: YES   B: NO"
TITLES = {
    "shooter": "SELECT: HIGH SCORES",
    "territory": "A: CHOOSE",
    "ballpark": "LONGEST",
    "racer": "2 PLAYERS",
}


def at_title(game):
    machine = Machine(game)
    machine.run_frames(40)
    assert TITLES[game] in text_on(machine)
    return machine


def in_play(game):
    machine = at_title(game)
    for _ in range(1 + (game == "ballpark")):
        press(machine, Pad.A)
    machine.run_frames(150)
    return machine


def press(machine, buttons, expected=""):
    """Waits for any fade. Returns the text on the screen, which must have these words."""
    tap(machine, buttons)
    machine.run_frames(40)
    assert expected in text_on(machine)
    assert machine.overruns == 0
    return text_on(machine)


def replayed_until(game, words):
    machine, replay = Machine(game), read_replay(ROMS / game / "replays/clear.replay")
    while words not in text_on(machine):
        assert machine.frame < replay.last_frame
        machine.play(replay, machine.frame + 20)
    return machine


def lines_touch(machine):
    written = np.array([[letter != " " for letter in row] for row in text_rows(machine)])
    return (written[1:] & written[:-1]).any()


@pytest.mark.parametrize("game", TITLES)
def test_a_pause_asks_before_it_quits(game):
    machine = in_play(game)
    press(machine, Pad.START, PAUSED)
    for answer in (Pad.B, Pad.START):
        press(machine, Pad.SELECT, ASKING)
        press(machine, Pad.SELECT, ASKING)
        assert ASKING not in press(machine, answer, PAUSED)
    assert "QUIT" not in press(machine, Pad.START)
    for buttons in (Pad.START, Pad.SELECT, Pad.A):
        press(machine, buttons)
    press(machine, Pad.B, TITLES[game])
    assert machine.audio.any()


@pytest.mark.parametrize("game", [*TITLES, "starter", "spin"])
def test_the_legend_has_the_buttons_that_the_games_screens_name(game):
    source = "".join(path.read_text() for path in (ROMS / game).glob("*.asm"))
    named = {name for name in ("a", "b", "start", "select") if f"{name.upper()}: " in source}
    listed = load_cart(game).legend.uses
    assert listed and named <= set(dict(listed))


def test_the_shooters_scores_come_when_asked_and_stay():
    machine = at_title("shooter")
    press(machine, Pad.SELECT, "DEEPEST")
    machine.run_frames(1200)
    assert "DEEPEST" in text_on(machine) and "B: BACK" in text_on(machine)
    press(machine, Pad.B, TITLES["shooter"])


@pytest.mark.parametrize(("button", "words"), [(Pad.B, TITLES["shooter"]), (Pad.SELECT, "DEEPEST")])
def test_the_shooters_demonstration_can_be_left(button, words):
    machine = at_title("shooter")
    run_until(machine, lambda: "B: BACK" in text_on(machine))
    assert value(machine, "demonstrating")
    press(machine, button, words)


def test_the_shooters_continue_can_be_refused():
    machine = in_play("shooter")
    run_until(machine, lambda: "CONTINUE" in text_on(machine), Pad.DOWN, 120)
    assert "SELECT: QUIT" in text_on(machine)
    press(machine, Pad.SELECT, "START: HIGH SCORES")
    press(machine, Pad.START, "DEEPEST")


@pytest.mark.parametrize("ups", [1, 2])
def test_glowlines_scores_and_gallery_lead_back(ups):
    machine = at_title("territory")
    for _ in range(ups):
        tap(machine, Pad.UP)
    press(machine, Pad.A, "B: BACK")
    press(machine, Pad.B, TITLES["territory"])


def test_glowlines_gallery_drops_no_quick_press():
    machine = at_title("territory")
    for buttons in (Pad.UP, Pad.UP, Pad.A):
        press(machine, buttons)
    for _ in range(4):
        tap(machine, Pad.RIGHT)
    assert "CLEAR STAGE 5" in text_on(machine)


def test_glowline_teaches_until_the_first_claim():
    machine = in_play("territory")
    machine.run_frames(400)
    assert "HOLD A" in text_on(machine) and "BACK TO THE EDGE" in text_on(machine)
    steps = [value(machine, "lesson_step")]
    for direction in (Pad.UP, Pad.LEFT):
        machine.run_frames(6, Pad.A | direction)
    assert [*steps, value(machine, "lesson_step")] == [1, 2]
    machine.run_frames(60, Pad.A | Pad.DOWN)
    assert value(machine, "score") > 0 and "EDGE" not in text_on(machine)


def test_glowlines_game_over_leads_on_and_back_and_a_retry_teaches_again():
    machine = in_play("territory")
    for button, words in (Pad.START, "HOLD A"), (Pad.SELECT, "B: BACK"):
        machine.memory[machine.symbols["lives"]] = 0
        assert "HOLD A" not in press(machine, 0, "START: TRY AGAIN   SELECT: QUIT")
        press(machine, button, words)
        machine.run_frames(150)


@pytest.mark.parametrize("words", ["TIME LEFT", "SIX LAMPS"])
def test_glowlines_bonus_and_ending_can_be_passed(words):
    machine = replayed_until("territory", words)
    assert "A: GO ON" in text_on(machine)
    assert words not in press(machine, Pad.A)


def test_moonshots_team_screen_is_spaced_and_leads_back():
    machine = at_title("ballpark")
    press(machine, Pad.A, "A: PLAY   B: BACK")
    assert not lines_touch(machine)
    press(machine, Pad.B, TITLES["ballpark"])


@pytest.mark.parametrize(("button", "words"), [(Pad.A, "A: PLAY"), (Pad.B, TITLES["ballpark"])])
def test_moonshots_result_leads_on_and_back(button, words):
    machine = replayed_until("ballpark", "A: AGAIN  B: TITLE")
    assert "A NEW BEST" in text_on(machine)
    press(machine, button, words)


def test_moonshot_says_what_x_and_y_do_and_how_to_undo_it():
    machine = at_title("ballpark")
    press(machine, Pad.X, "CLASSIC DETAIL")
    assert "X UNDOES IT" in press(machine, Pad.Y, "Y UNDOES IT") and not lines_touch(machine)
    assert "UNDOES" not in press(machine, Pad.X | Pad.Y)
