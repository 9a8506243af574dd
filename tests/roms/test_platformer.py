"""The platformer template: played through, lost, and extended as its guide says."""

import pytest

from cart.build.builder import ROMS
from console import Pad
from console.replay.format import read_replay
from tests.guides import follow
from tests.roms.platformer_player import Player
from tests.roms.playing import text_on

PLATFORMER = ROMS / "platformer"
CLEAR = read_replay(PLATFORMER / "replays" / "clear.replay")


def started(project=PLATFORMER):
    player = Player(project)
    player.start()
    return player


def until(player, done, buttons=0):
    for _ in range(1200):
        if done():
            return
        player.press(buttons, 1)
    pytest.fail(f"still waiting at x = {player.hero('x', 2)}")


@pytest.mark.parametrize(("frames_held", "tiles"), [(1, 1), (6, 2), (30, 3)])
def test_a_longer_press_jumps_a_tile_higher(frames_held, tiles):
    player, heights = started(), []
    for frame in range(45):
        player.press(Pad.A * (frame < frames_held), 1)
        heights.append(player.hero("y", 2))
    assert (heights[-1] - min(heights)) // 16 == tiles


def test_a_fall_goes_back_to_the_last_flag_and_coins_stay_taken():
    player = Player(PLATFORMER)
    while player.read("room_gate") != 2:
        assert player.machine.frame < CLEAR.last_frame
        player.press(CLEAR.inputs(player.machine.frame)[0], 1)
    flag = player.hero("x", 2)
    until(player, lambda: player.read("falls"), Pad.RIGHT)
    coins = player.read("coins")
    player.press(0, 150)
    assert abs(player.hero("x", 2) - flag) < 12
    assert (player.hero("health"), player.read("coins")) == (3, coins)
    assert player.read("taken", player.names["TAKEN_SIZE"])


def test_a_pause_holds_the_game_and_may_quit_it():
    player = started()
    player.press(Pad.START, 2)
    player.press(Pad.RIGHT, 60)
    assert player.hero("x", 2) == 40
    for buttons in (Pad.DOWN, 0, Pad.A):
        player.press(buttons, 2)
    player.press(0, 60)
    assert "PRESS START" in text_on(player.machine)


def test_the_ending_leads_back_to_a_fresh_game():
    player = Player(PLATFORMER)
    player.machine.play(CLEAR)
    assert "THE LANTERNS ARE HOME!" in text_on(player.machine)
    player.press(Pad.A, 2)
    player.start()
    assert (player.read("coins"), player.read("level", 2)) == (0, player.names["meadow"])


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    root = tmp_path_factory.mktemp("platformer")
    follow("platformer", root)
    return root


def test_the_guides_level_has_a_hill_and_leads_to_the_meadow(guided):
    player = started(guided / "2")
    ground = player.hero("y", 2)
    until(player, lambda: player.hero("y", 2) == ground - 32, Pad.RIGHT)
    until(player, lambda: player.read("level", 2) == player.names["meadow"], Pad.RIGHT)
    assert player.read("falls") == 0


def test_the_guides_sign_is_read_and_its_frog_comes_after_the_hero(guided):
    player = started(guided / "4")
    player.press(Pad.RIGHT, 24)
    player.press(Pad.UP, 2)
    assert not player.is_playing()
    player.move(0)
    until(player, lambda: player.hero("x", 2) > 250, Pad.RIGHT)
    until(player, lambda: player.hero("health") < 3)
