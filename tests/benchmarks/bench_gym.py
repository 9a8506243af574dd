"""Gymnasium steps of four frames with RGB observations, beside ale-py's own games."""

import statistics
import time

import ale_py
import gymnasium

import console.gym
from cart.load import find_cart
from console.replay.format import Replay, read_replay
from tests.benchmarks import carts
from tests.benchmarks.harness import Row, seconds

STEPS, MACHINES = 1500, 16


def steps_a_second(env):
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]

    def play():
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()

    return STEPS / seconds(play, rounds=3)


def vector_steps_a_second(threads, **arguments):
    env = gymnasium.make_vec("Koma80/Cart-v0", MACHINES, threads=threads, **arguments)
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(STEPS // 10)]
    spent = seconds(lambda: [env.step(each) and 0 for each in actions], 1, 3, time.perf_counter)
    env.close()
    return MACHINES * len(actions) / spent


def rows():
    gymnasium.register_envs(ale_py)
    names = ("Breakout", "Defender", "ChopperCommand")
    peer = statistics.median(steps_a_second(gymnasium.make(f"ALE/{name}-v5")) for name in names)
    shooter = {"cart": "shooter", "reward": "score", "done": "lives == 0"}
    shooter["actions"] = console.gym.ACTIONS[:-1]  # start would pause it
    replay = read_replay(carts.longest_replay(find_cart("shooter")))
    shooter["start"] = Replay(tuple(p for p in replay.presses if p.frame < 600))
    ours = steps_a_second(gymnasium.make("Koma80/Cart-v0", **shooter))
    work = "Gymnasium steps of the shooter in play, RGB"
    yield Row(work, "a second", ours, "ale-py", peer, 2, higher_is_better=True)
    two, one = (vector_steps_a_second(threads, **shooter) for threads in (2, 1))
    yield Row(
        f"the same, {MACHINES} at once on two threads", "a second", two, "one", one, 1.7, True
    )
