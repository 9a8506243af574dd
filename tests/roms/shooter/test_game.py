"""The shooter, played through its pad."""

import random
import shutil

import numpy as np
import pytest

from cart.build.builder import ROMS
from console import Machine, Pad
from console.replay.format import read_replay
from roms.shooter.tools.novice import Novice
from roms.shooter.tools.watch import Watch
from tests.carts import edit_file
from tests.manual import examples
from tests.roms.playing import assert_koma_test_passes, run_until, tap, text_on, value

CLEAR = ROMS / "shooter" / "replays" / "clear.replay"


@pytest.fixture
def machine():
    """One second into a game."""
    machine = Machine("shooter")
    machine.run_frames(10)
    machine.run_frames(1, Pad.START)
    machine.run_frames(60)
    return machine


def lose_every_life(machine):
    run_until(machine, lambda: "CONTINUE" in text_on(machine), Pad.DOWN, 120)


@pytest.fixture(scope="module")
def landmarks():
    """States from the clear replay: at the start of each stage, and in each boss fight."""
    machine, replay, states = Machine("shooter"), read_replay(CLEAR), {}
    for frame in range(300, replay.last_frame, 200):
        machine.play(replay, frame)
        place = value(machine, "stage_number"), value(machine, "boss.health") > 0
        states.setdefault(place, machine.save_state())
    return states


def test_its_z80_tests_and_replays_pass():
    assert_koma_test_passes("shooter")


def test_the_clear_replay_meets_three_bosses_and_ends_by_pad_alone(landmarks):
    assert set(landmarks) == {(stage, boss) for stage in range(3) for boss in (0, 1)}
    machine = Machine("shooter")
    machine.play(CLEAR)
    run_until(machine, lambda: "THE  END" in text_on(machine), 0, 20)
    assert not any(line.startswith(("save", "state")) for line in CLEAR.read_text().splitlines())


def test_random_buttons_never_fail_hang_or_overrun(landmarks):
    """100,000 frames from power-on, and 10,000 more from each landmark."""
    chance, machine = random.Random(80), Machine("shooter")
    starts = [(machine.save_state(), 100_000), *((state, 10_000) for state in landmarks.values())]
    for state, frames in starts:
        machine.load_state(state)
        end, loading = machine.frame + frames, 0
        while machine.frame < end:
            rare = Pad.SELECT * (chance.random() < 0.02)  # or few games would get far
            machine.run_frames(chance.randint(1, 30), chance.getrandbits(9) | rare)
            loading = 0 if machine.cpu.halted and machine.cpu.iff1 else loading + 1
            assert loading < 4
        assert machine.overruns == 0


def test_a_novice_reaches_the_first_boss(machine):
    novice = Novice(Watch(machine))
    for _ in range(4 * 60 * 60):
        machine.run_frames(1, novice.buttons())
        if novice.watch.read("boss.health") or not novice.watch.read("lives"):
            break
    assert value(machine, "boss.health > 0 && lives >= 2")


def test_left_alone_it_demonstrates_stages_and_bosses_and_shows_the_scores():
    machine = Machine("shooter")
    for headline in ("DUSK REEF", "WARNING", "SUNKEN FOUNDRY", "WARNING", "DUSK REEF"):
        run_until(machine, lambda words=headline: words in text_on(machine))
        run_until(machine, lambda: "DEEPEST" in text_on(machine))
        hurt_a_boss = "boss.health > 0 && boss.health < boss.full_health"
        assert value(machine, hurt_a_boss if headline == "WARNING" else "score > 1000")
    assert machine.overruns == 0
    assert not any(machine.save_ram)


def test_pause_holds_the_picture_and_gives_it_back(machine):
    tap(machine, Pad.START)
    picture = machine.render()
    machine.run_frames(100, Pad.A | Pad.UP)
    assert "PAUSED" in text_on(machine)
    assert np.array_equal(machine.render(), picture)
    tap(machine, Pad.START)
    assert "STAGE  1" in text_on(machine)


def test_a_lost_life_starts_again_at_the_checkpoint():
    machine = Machine("shooter")
    machine.play(CLEAR, 3000)
    lives = value(machine, "lives")
    run_until(machine, lambda: value(machine, "lives") < lives, Pad.DOWN)
    machine.run_frames(30)
    assert value(machine, "terrain.x >= 2048 && terrain.x < 2100 && power.missile == 0")


def test_continuing_gives_three_more_lives(machine):
    lose_every_life(machine)
    tap(machine, Pad.START)
    machine.run_frames(60)
    assert value(machine, "lives == 3 && score % 10 == 1 && !ship_lost")


def test_a_signed_score_is_there_after_power_off(machine):
    lose_every_life(machine)
    machine.memory[machine.symbols["score"] + 2] = 3
    run_until(machine, lambda: "TO SIGN" in text_on(machine))
    for buttons in (Pad.UP, Pad.A, Pad.UP, Pad.A, Pad.DOWN, Pad.A):
        tap(machine, buttons)
    again = Machine("shooter", save_ram=machine.save_ram)
    run_until(again, lambda: "DEEPEST" in text_on(again))
    assert f"1{value(machine, 'score'):10}    BAZ" in text_on(again)


def test_the_stars_bones_are_lit_by_angle_and_lie_under_the_body(landmarks):
    machine = Machine("shooter")
    machine.load_state(landmarks[0, 1])
    names = machine.symbols

    def field(actor, name):
        return value(machine, f"[{actor + names['Actor.' + name]}]")

    def word(actor, name):
        return value(machine, f"{{{actor + names['Actor.' + name]}}}")

    slots = [
        names["actors"] + n * names["Actor"] for n in range(value(machine, "pool.boxes.count"))
    ]
    bones = [actor for actor in slots if 0 <= word(actor, "image") - names["img_bone"] < 16]
    assert len(bones) == 4 * names["ARM_BONES"]
    for bone in bones:
        assert word(bone, "image") - names["img_bone"] == (field(bone, "angle") + 8) // 16 % 16
        assert field(bone, "depth") == field(word(bone, "parent"), "depth") + 1


def test_the_manuals_new_enemy_joins_the_game(tmp_path):
    kind, line = examples("shooter", "z80")
    game = shutil.copytree(ROMS / "shooter", tmp_path / "game")
    with (game / "swimmers.asm").open("a") as swimmers:
        swimmers.write(kind)
    stage = game / "stage_reef.asm"
    edit_file(stage, "    at 250 :", f"{line}    at 250 :")
    machine = Machine(game)
    machine.run_frames(10)
    machine.run_frames(330, Pad.START)
    assert value(machine, "bullets.count") >= 2
