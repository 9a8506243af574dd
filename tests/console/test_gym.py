import warnings

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import console.gym
from console import Failure, Pad
from tests.manual import examples

COUNTER = """
    include "lib.asm"
    section ram
count: ds 1
    section home
main:
    call frame_wait
    held PAD_A
    jr z, main
    ld hl, count
    inc (hl)
    set_byte VIDEO_BACKDROP, (hl)
    jr main
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "count.asm").write_text(COUNTER)
    (tmp_path / "wait.replay").write_text("20 -\n")
    return {
        "cart": tmp_path / "count.asm",
        "reward": "count",
        "done": "count >= 8",
        "start": tmp_path / "wait.replay",
        "actions": [Pad.NONE, Pad.A],
    }


@pytest.mark.parametrize("obs_type", ["rgb", "ram"])
def test_it_passes_gymnasium_s_own_check(obs_type):
    # A `filterwarnings` mark would also catch what pytest reports of an earlier file's garbage.
    with warnings.catch_warnings(action="error"):
        env = gymnasium.make(
            "Koma80/Cart-v0", cart="starter", obs_type=obs_type, noop_max=9, render_mode="rgb_array"
        )
        check_env(env.unwrapped)


def test_the_reward_is_the_rise_and_the_picture_is_the_machine_s(game):
    env = console.gym.CartEnv(**game)
    env.reset()
    steps = [env.step(action) for action in (1, 0, 1)]
    assert [step[1:3] for step in steps] == [(4, False), (0, False), (4, True)]
    assert numpy.array_equal(steps[-1][0], env.machine.render()[..., :3])
    assert not env.reset()[0].any()


def test_an_rgb_picture_is_the_rgba_one_without_alpha():
    machine = console.Machine("spin")
    machine.run_frames(90)
    assert len(numpy.unique(machine.render_rgb())) > 20
    assert numpy.array_equal(machine.render_rgb(), machine.render()[..., :3])


def test_an_end_that_holds_at_the_start_waits_until_it_comes_true_again(game):
    env = console.gym.CartEnv(**game | {"done": "count % 8 == 0"})
    env.reset()
    assert [env.step(action)[2] for action in (0, 1, 1)] == [False, False, True]


@pytest.mark.parametrize("obs_type", ["rgb", "ram"])
def test_the_threaded_form_agrees_with_gymnasium_s_plain_one(game, obs_type):
    options = game | {"obs_type": obs_type, "max_episode_steps": 4, "noop_max": 5}
    ours = gymnasium.make_vec("Koma80/Cart-v0", 3, **options)
    plain = gymnasium.make_vec("Koma80/Cart-v0", 3, "sync", **options)
    assert isinstance(ours, console.gym.CartVectorEnv)
    assert numpy.array_equal(ours.reset(seed=3)[0], plain.reset(seed=3)[0])
    for actions in numpy.random.default_rng(0).integers(0, 2, (30, 3)):
        for mine, theirs in zip(ours.step(actions)[:4], plain.step(actions)[:4], strict=True):
            assert numpy.array_equal(mine, theirs)
    ours.close()


def test_a_misspelt_reward_is_named(game):
    with pytest.raises(Failure, match="cuont is not defined"):
        console.gym.CartEnv(**game | {"reward": "cuont"})


def test_the_manual_s_agent_learns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "catch.asm").write_text(examples("gym", "z80")[0])
    names = {}
    exec(examples("gym", "python")[-1], names)
    assert names["before"] < 8 < 18 < names["after"]
