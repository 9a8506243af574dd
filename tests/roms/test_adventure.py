"""The adventure template: played through, saved, lost, and extended as its guide says."""

import pytest

from cart.build.builder import ROMS
from console import Machine, Pad
from console.replay.format import read_replay
from tests.carts import edit_file
from tests.guides import follow
from tests.roms.adventure_player import Player
from tests.roms.playing import text_on, value

ADVENTURE = ROMS / "adventure"
CLEAR = read_replay(ADVENTURE / "replays" / "clear.replay")
WITH_KEY, UNLOCKED, RESTED = (expected.frame for expected in CLEAR.expectations[:3])


def played_to(frame):
    player = Player(Machine(ADVENTURE))
    for number in range(frame):
        player.machine.run_frames(1, CLEAR.inputs(number)[0])
    return player


def started(project=ADVENTURE):
    player = Player(Machine(project))
    player.read_pages(1)
    return player


def set_health(player, points):
    player.write(player.read("room.player", 2) + player.names["Actor.health"], points)


def test_a_saved_game_goes_on_at_its_shrine_with_the_gate_still_open():
    player = Player(Machine(ADVENTURE))
    player.machine.save_ram = played_to(RESTED).machine.save_ram
    player.hold(0, 30)
    assert "CONTINUE" in text_on(player.machine)
    player.read_pages(1)
    assert player.place() == (272, 440)
    player.walk((160, 440))
    player.until(lambda: value(player.machine, "terrain.width") == 640, Pad.DOWN)
    player.hold(Pad.DOWN, 60)
    assert player.place()[1] > 80


def test_a_new_game_leaves_the_save_alone_and_has_its_key_again():
    saved, player = played_to(RESTED).machine.save_ram, Player(Machine(ADVENTURE))
    player.machine.save_ram = saved
    player.hold(0, 30)
    player.hold(Pad.DOWN, 2)
    player.read_pages(1)
    assert (player.read("game.gate"), player.read("taken", player.names["TAKEN_SIZE"])) == (1, 0)
    assert player.machine.save_ram == saved


def test_a_fallen_hero_wakes_at_the_shrine_and_keeps_the_key():
    player = played_to(WITH_KEY)
    player.walk((480, 56), (360, 56), (360, 112), (240, 112))
    set_health(player, 1)
    player.until(lambda: not player.read("hearts"))
    player.hold(0, 60)
    player.read_pages(1)
    assert (player.place(), player.read("hearts"), player.read("game.keys")) == ((240, 316), 6, 1)


def test_the_gate_stays_shut_without_the_key():
    player = started()
    player.walk((160, 316), (160, 58))
    player.talk(Pad.UP, pages=1)
    player.hold(Pad.UP, 60)
    assert player.place()[1] in (53, 54) and player.read("room_gate") == 1


def test_a_pause_holds_the_game_and_may_quit_it():
    player = started()
    player.hold(Pad.START, 2)
    player.hold(Pad.LEFT, 90)
    assert player.place() == (240, 316)
    player.hold(Pad.DOWN, 2)
    player.read_pages(1)
    assert "NEW GAME" in text_on(player.machine)


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    root = tmp_path_factory.mktemp("adventure")
    follow("adventure", root)
    return root


def in_the_cellar(project):
    player = started(project)
    player.walk((240, 362), (72, 362))
    player.until(lambda: player.read("room_gate") == 11, Pad.UP)
    player.hold(0, 40)
    return player


def test_the_guides_room_has_a_door_each_way(guided):
    player = in_the_cellar(guided / "2")
    assert (player.place(), player.read("terrain.width", 2)) == ((160, 216), 320)
    player.hold(Pad.UP, 20)
    player.hold(Pad.DOWN, 30)
    player.hold(0, 40)
    assert player.place() == (72, 342)


def test_the_guides_enemy_shoots_and_its_hermit_heals(guided):
    player = in_the_cellar(guided / "4")
    player.walk((160, 164))
    player.until(lambda: player.read("hearts") < 6)
    player.hold(0, 12)
    player.walk((160, 164))
    player.talk(Pad.UP, pages=2)
    assert player.read("hearts") == 6


def test_the_guides_last_words_make_it_scroll(guided):
    main = guided / "1" / "main.asm"
    scrolling = "ld ix, (room.player) : call camera_follow : call room_update"
    edit_file(main, "call room_flip", scrolling)
    player = started(main.parent)
    player.walk((240, 350), (400, 350))
    assert player.read("camera.x", 2) == player.place()[0] - 160
    assert player.enemies()
