"""The game as a whole: its replays, demonstration, saves and pictures."""

import shutil
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageOps

from cart.load import load_cart
from console import Pad
from console.picture import dropped_sprites, render_only
from console.replay.format import read_replay
from roms.territory.replays.driver import FOLDER, Game, State
from tests.roms.territory.arena import Arena, opened_stage

PICTURES = ["crane", "whale", "balloon", "stag", "ship", "rocket"]


@cache
def finished(name):
    game, replay = Game(), read_replay(FOLDER / "replays" / name)
    for frame in range(0, replay.last_frame, 50):
        game.machine.play(replay, frame)
        assert dropped_sprites(game.machine) == {}
    game.machine.play(replay)
    return game, replay


def open_gallery(game):
    game.run(90)
    for buttons in (Pad.DOWN, Pad.DOWN, Pad.A):
        game.run(1, buttons)
        game.run(10)
    game.run(30)


def shown(game):
    return render_only(game.machine, [0])[..., :3]


@pytest.mark.parametrize(("name", "outward"), [("clear.replay", 0), ("clear-outward.replay", 1)])
def test_a_replay_finishes_the_game_by_pad_alone_with_no_overrun(name, outward):
    game, replay = finished(name)
    assert replay.state is None and replay.save_ram is None
    assert (game.read("outward"), game.read("stage_number")) == (outward, len(PICTURES))
    assert game.machine.overruns == 0


def test_the_score_and_the_gallery_outlast_the_power():
    before, _ = finished("clear.replay")
    game = Game(save_ram=before.machine.save_ram)
    open_gallery(game)
    assert game.read("high_scores", 4) == before.read("score", 4)
    for name in PICTURES:
        drawn = np.asarray(Image.open(FOLDER / f"art/{name}.png"))
        assert np.array_equal(shown(game), drawn[..., :3])
        game.run(1, Pad.RIGHT)
        game.run(40)


def test_a_new_gallery_has_only_silhouettes():
    game = Game()
    open_gallery(game)
    for name in PICTURES:
        figure = np.asarray(Image.open(FOLDER / f"art/{name}.png"))[..., 3] == 255
        assert np.array_equal((shown(game) != shown(game)[-1, -1]).any(axis=2), figure)
        game.run(1, Pad.RIGHT)
        game.run(40)


def test_left_alone_the_demonstration_clears_a_stage_saves_nothing_and_ends():
    game = Game()
    game.run(800)
    assert game.read("demo_running")
    while game.read("demo_running") and game.machine.frame < 6000:
        game.run(10)
    assert game.share >= 750 and game.read("lives") >= 3 and not game.read("demo_running")
    assert not any(game.machine.save_ram) and game.machine.overruns == 0


def test_a_button_ends_the_demonstration():
    game = Game()
    game.run(1000)
    game.run(1, Pad.START)
    game.run(60)
    assert not game.read("demo_running") and game.read("title_idle", 2) > 600


@pytest.mark.parametrize("stage", range(6))
def test_enemies_left_to_multiply_stay_in_the_open_and_drop_no_frame(stage):
    arena = Arena()
    arena.machine.load_state(opened_stage(outward=True, stage=stage))
    assert arena.read("stage_number") == stage
    canvas = arena.bitmap("canvas")
    for _ in range(150):
        arena.write("lives", 3)
        arena.go("D20", holding=Pad.A * (arena.state == State.ON_EDGE))
        arena.run(20)
        for actor in arena.actors():
            if arena.read(arena.field(actor, "box.groups")) & 3:
                assert not canvas[arena.where(actor)[::-1]]
    assert arena.machine.overruns == 0


@pytest.mark.parametrize("stage", range(3))
def test_no_part_of_a_boss_is_seen_on_claimed_ground(stage):
    arena = Arena()
    arena.machine.load_state(opened_stage(outward=True, stage=stage))
    arena.write("frozen", 250, 2)
    island, seen = np.s_[110:130, 134:186], []
    for x in (40, 122):  # far off, and with its rim at the island's edge
        arena.put(arena.read("boss", 2), x, 120)
        arena.run(30)
        seen.append(arena.machine.render().copy())
    assert np.array_equal(seen[0][island], seen[1][island])
    assert not np.array_equal(seen[0][110:130, 115:128], seen[1][110:130, 115:128])


def test_an_eager_player_need_not_wait_out_the_banner():
    game = Game()
    game.choose_mode(outward=False)
    game.run(100, Pad.A | Pad.UP)
    assert game.state == State.DRAWING


def test_giving_up_keeps_the_score_and_the_table_leads_back_to_the_demonstration():
    game = Game()
    game.machine.load_state(opened_stage())
    game.write("score", 300_000, 4)
    for buttons in (Pad.START, Pad.SELECT, Pad.A, Pad.A, Pad.A, Pad.A):
        game.run(1, buttons)
        game.run(40)
    game.run(1500)
    assert game.read("demo_running") and game.read("high_scores", 4) == 300_000


def test_a_photograph_and_a_character_are_swapped_in_by_replacing_their_files(tmp_path):
    project = shutil.copytree(FOLDER, tmp_path / "mine")
    y, x = np.mgrid[:900, :700]  # upright, with grain and far more than 255 colours
    light = np.dstack([x / 9, 90 + y / 9, 230 - y / 9])
    light[np.hypot(x - 350, y - 450) < 150] = (230, 120, 40)
    light += np.random.default_rng(0).normal(0, 6, light.shape)
    photograph = Image.fromarray(light.clip(0, 255).astype(np.uint8))
    photograph.save(project / "art/crane.png", compress_level=1)
    Image.new("RGB", (20, 20), (1, 2, 3)).save(project / "art/firefly.png")
    game = Game(load_cart(project))
    replay = read_replay(FOLDER / "replays/clear.replay")
    game.machine.play(replay, until=250)
    assert tuple(game.machine.render()[230, 160, :3]) == (1, 2, 3)
    figure = (shown(game) != shown(game)[30, 30]).any(axis=2)
    disc = np.hypot(x[:240, :320] - 160, y[:240, :320] - 120) < 150 * 320 / 700
    assert (figure == disc)[20:236, 4:316].mean() > 0.98
    while not game.read("uncovered"):
        assert game.machine.frame < replay.last_frame
        game.machine.play(replay, game.machine.frame + 100)
    game.run(10)
    fitted = np.asarray(ImageOps.fit(photograph, (320, 240)), int)
    assert abs(shown(game) - fitted).mean() < 8
