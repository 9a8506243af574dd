"""Any cart as a Gymnasium environment. Importing this registers `Koma80/Cart-v0`."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from asm.diagnostics import Location
from cart.cart import Cart
from cart.hardware import NAMES
from cart.load import load_cart
from console.board.conditions import Condition
from console.board.memory import WORK_RAM
from console.board.pad import Pad
from console.machine import PICTURE_SHAPE, Machine
from console.replay.format import Replay

Observation: TypeAlias = NDArray[numpy.uint8]

_WAYS = [y | x for y in (Pad.NONE, Pad.UP, Pad.DOWN) for x in (Pad.NONE, Pad.LEFT, Pad.RIGHT)]
ACTIONS = (*(way | button for button in (Pad.NONE, Pad.A, Pad.B) for way in _WAYS), Pad.START)


class CartEnv(gymnasium.Env[Observation, Any]):
    """`koma docs gym` lists the arguments."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        cart: str | Path | Cart,
        reward: str = "0",
        done: str = "0",
        *,
        obs_type: Literal["rgb", "ram"] = "rgb",
        actions: Sequence[int] = ACTIONS,
        frameskip: int = 4,
        start: Replay | str | Path | None = None,
        noop_max: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if obs_type not in ("rgb", "ram"):
            raise ValueError(f'obs_type is "rgb" or "ram", not {obs_type!r}')
        if (
            frameskip < 1
            or noop_max < 0
            or not len(actions)
            or reduce(or_, map(int, actions)) >> 16
        ):
            raise ValueError("frameskip is 1 or more, noop_max 0 or more, and actions are `Pad`s")
        self.machine = machine = Machine(cart)
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": NAMES["FRAMES_PER_SECOND"] / frameskip}
        self._actions, self._frameskip, self._noop_max = [*map(int, actions)], frameskip, noop_max
        self._score = Condition(reward, Location("reward"))
        self._done = Condition(done, Location("done"))
        self._ram = numpy.asarray(machine.bus.view(WORK_RAM)) if obs_type == "ram" else None
        shape = (*PICTURE_SHAPE[:2], 3) if self._ram is None else self._ram.shape
        self.observation_space = spaces.Box(0, 255, shape, numpy.uint8)
        self.action_space = spaces.Discrete(len(self._actions))
        if start is not None:
            machine.play(start)
        self._start = machine.save_state()
        self._last_score, self._is_done = self._standing()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self.restart(seed)
        return self.observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self.act(action)
        reward, is_over = self.judge()
        return self.observe(), reward, is_over, False, {}

    def render(self) -> Any:
        return self.machine.render_rgb() if self.render_mode else None

    def restart(self, seed: int | None = None) -> None:
        super().reset(seed=seed)
        self.machine.load_state(self._start)
        self.machine.run_frames(int(self.np_random.integers(self._noop_max + 1)))
        self._last_score, self._is_done = self._standing()

    def act(self, action: Any) -> None:
        if not 0 <= action < len(self._actions):
            raise ValueError(f"an action is from 0 to {len(self._actions) - 1}, not {action}")
        self.machine.run_frames(self._frameskip, self._actions[action])

    def judge(self) -> tuple[float, bool]:
        """The reward since the last call, and whether the episode is over."""
        before, was_done = self._last_score, self._is_done
        self._last_score, self._is_done = self._standing()
        is_over = (self._is_done and not was_done) or self.machine.exit_code is not None
        return float(self._last_score - before), is_over

    def observe(self, out: Observation | None = None) -> Observation:
        if self._ram is None:
            return self.machine.render_rgb(out)
        observed: Observation = numpy.positive(self._ram, out=out)  # a copy
        return observed

    def _standing(self) -> tuple[int, bool]:
        return self._score.value(self.machine), bool(self._done.value(self.machine))


class CartVectorEnv(VectorEnv[Observation, Any, Any]):
    """Several machines on threads, which run and draw without Python's lock."""

    metadata: dict[str, Any] = CartEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        cart: str | Path | Cart,
        *,
        max_episode_steps: int | None = None,
        threads: int | None = None,
        **arguments: Any,
    ) -> None:
        cart = cart if isinstance(cart, Cart) else load_cart(cart)
        self.envs = [CartEnv(cart, **arguments) for _ in range(num_envs)]
        self.num_envs, self.render_mode = num_envs, self.envs[0].render_mode
        self.single_observation_space = self.envs[0].observation_space
        self.single_action_space = self.envs[0].action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        count = min(threads or os.cpu_count() or 1, num_envs)
        self._shares = [range(first, num_envs, count) for first in range(count)]
        self._pool = ThreadPoolExecutor(max(count - 1, 1))
        self._most_steps = max_episode_steps or numpy.inf
        self._steps, self._ended = numpy.zeros(num_envs, int), numpy.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._steps[:], self._ended[:] = 0, False
        seeds = [None if seed is None else seed + n for n in range(self.num_envs)]
        pairs = zip(self.envs, seeds, strict=True)
        return numpy.stack([env.reset(seed=each)[0] for env, each in pairs]), {}

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        observed = numpy.empty(self.observation_space.shape or (), numpy.uint8)
        chosen, ended = numpy.asarray(actions).tolist(), self._ended.tolist()

        def run(share: range) -> None:
            for n in share:
                if ended[n]:
                    self.envs[n].restart()
                else:
                    self.envs[n].act(chosen[n])
                self.envs[n].observe(observed[n])

        others = [self._pool.submit(run, share) for share in self._shares[1:]]
        try:
            run(self._shares[0])
        finally:
            for other in others:
                other.result()
        rewards, over = map(numpy.array, zip(*(env.judge() for env in self.envs), strict=True))
        self._steps = numpy.where(self._ended, 0, self._steps + 1)
        truncated = self._steps >= self._most_steps
        self._ended = over | truncated
        return observed, rewards, over, truncated, {}

    def render(self) -> Any:
        return tuple(env.render() for env in self.envs) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        self._pool.shutdown()


gymnasium.register(
    "Koma80/Cart-v0", "console.gym:CartEnv", vector_entry_point="console.gym:CartVectorEnv"
)
