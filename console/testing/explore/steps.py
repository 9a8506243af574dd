"""What is pressed and for how long, and the random ways of playing that the search tries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, repeat
from random import Random
from typing import NamedTuple, TypeAlias

from cart.hardware import NAMES
from console.board.pad import Pad
from console.board.pointer import Pointer
from console.replay.format import Press, Replay

LONGEST_STEP = 8  # frames; the variables are looked at after each step
ROLLOUT_STEPS = 40
PROVEN_SHARE, HABIT_SHARE = 0.5, 0.12  # of rollouts

_SIDES = (Pad.UP, Pad.DOWN, Pad.LEFT, Pad.RIGHT)
_CORNERS = tuple(y | x for y in _SIDES[:2] for x in _SIDES[2:])
_WAYS = tuple(map(int, (*_SIDES * 3, *_CORNERS, 0, 0)))
_ACTIONS = tuple(map(int, (*[Pad.A] * 5, Pad.B, Pad.B, Pad.X, Pad.Y, Pad.A | Pad.B)))
_KEYS = tuple(map(int, Pad))


class Step(NamedTuple):
    frames: int
    pad1: int = 0
    pad2: int = 0
    pointer: Pointer | None = None


Steps: TypeAlias = tuple[Step, ...]


def length(steps: Iterable[Step]) -> int:
    return sum(step.frames for step in steps)


def merged(steps: Iterable[Step]) -> Steps:
    runs = groupby(steps, lambda step: step[1:])
    return tuple(Step(length(run), *inputs) for inputs, run in runs)


def shortened(steps: Iterable[Step]) -> Iterator[Step]:
    """The same play, in steps no longer than LONGEST_STEP."""
    for step in steps:
        whole, rest = divmod(step.frames, LONGEST_STEP)
        if whole:
            yield from repeat(Step(LONGEST_STEP, *step[1:]), whole)
        if rest:
            yield Step(rest, *step[1:]) if whole else step


def first_frames(steps: Iterable[Step], frames: int) -> Steps:
    kept = []
    for step in steps:
        if frames <= 0:
            break
        kept.append(Step(min(frames, step.frames), *step[1:]))
        frames -= step.frames
    return tuple(kept)


def to_presses(steps: Steps) -> tuple[Press, ...]:
    """The last one lets go, which is where the replay ends."""
    presses, frame = [], 0
    for step in merged(steps):
        presses.append(Press(frame, *step[1:]))
        frame += step.frames
    return (*presses, Press(frame))


def from_replay(replay: Replay) -> Steps:
    presses = [Press(0), *replay.presses]
    ends = [*(press.frame for press in replay.presses), replay.last_frame]
    steps = (Step(end - press.frame, *press[1:]) for press, end in zip(presses, ends, strict=True))
    return merged(step for step in steps if step.frames)


class Player:
    """Makes up a rollout: a few seconds of play in one style.

    A style is a seed, which settles the manner of play, its buttons and its pace.
    """

    def __init__(self, chance: Random, pads: int) -> None:
        self._chance, self._pads = chance, pads
        self.points = False  # whether the game has been seen to use the pointer

    def rollout(self, habit: Steps, proven: Sequence[int]) -> tuple[int, Steps]:
        """`habit` is play that has just paid, and `proven` are styles that have. Gives its own."""
        chance = self._chance
        is_proven = proven and chance.random() < PROVEN_SHARE
        seed = chance.choice(proven) if is_proven else chance.getrandbits(32)
        style = Random(seed)
        if style.random() < HABIT_SHARE and habit:
            return seed, tuple(islice(self._repeat(habit), ROLLOUT_STEPS))
        manners = (self._roam, self._tap, self._time, self._hold, self._point)
        shares = (5, 2, 1.5, 1, self.points * (4 if self._pads else 40))
        steps = islice(shortened(style.choices(manners, shares)[0](style)), ROLLOUT_STEPS)
        if self._pads == 2 and style.random() < 0.3:
            both = zip(steps, shortened(style.choice(manners[:-1])(style)), strict=False)
            return seed, tuple(Step(*step[:2], other.pad1, step.pointer) for step, other in both)
        return seed, tuple(steps)

    def _duration(self, least: int, most: int) -> int:
        """As likely to be short as long."""
        return int(least * (most / least) ** self._chance.random())

    def _roam(self, style: Random) -> Iterator[Step]:
        """Hold directions, with a button left alone, mashed, or held for a while."""
        chance = self._chance
        favourite, loyalty = style.choice(_WAYS), style.choice((0, 0, 0.5, 0.8))
        action, share = style.choice(_ACTIONS), style.choice((0, 0.2, 0.5, 0.5, 0.9, 1))
        longest_press = style.choice((4, 12, 32))
        while True:
            way = favourite if chance.random() < loyalty else chance.choice(_WAYS)
            left = self._duration(3, 90)
            while left > 0:
                frames = min(left, chance.randint(2, longest_press))
                yield Step(frames, way | (action if chance.random() < share else 0))
                left -= frames

    def _tap(self, style: Random) -> Iterator[Step]:
        """Tap one button at a time, as in menus, on grids and at locks."""
        chance = self._chance
        keys = style.choice((_KEYS, _KEYS, _KEYS[:4], _KEYS[:5]))
        longest_gap = style.choice((2, 8, 16))
        yield Step(1)
        while True:
            yield Step(2, chance.choice(keys))
            yield Step(chance.randint(1, longest_gap))

    def _time(self, style: Random) -> Iterator[Step]:
        """Wait for the moment, and press."""
        chance = self._chance
        actions, longest_wait = style.choices(_ACTIONS, k=2), style.choice((16, 64, 64, 128))
        while True:
            yield Step(chance.randint(1, longest_wait))
            yield Step(chance.choice((1, 2, 6)), chance.choice(actions))

    def _hold(self, style: Random) -> Iterator[Step]:
        """Hold something for seconds on end, and let go."""
        chance = self._chance
        key = style.choice((0, *_KEYS, *_ACTIONS))
        while True:
            buttons = key | chance.choice((0, chance.choice(_WAYS)))
            yield Step(self._duration(30, 600), buttons)
            yield Step(chance.randint(1, LONGEST_STEP))

    def _point(self, style: Random) -> Iterator[Step]:
        """Click about the screen, and sometimes drag."""
        chance, drag_share = self._chance, style.choice((0, 0.2, 0.9))

        def anywhere() -> Pointer:
            sizes = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
            return Pointer(chance.randrange(sizes[0]), chance.randrange(sizes[1]))

        while True:
            at, is_right = anywhere(), chance.random() < 0.15
            yield Step(2, pointer=at._replace(left=not is_right, right=is_right))
            if chance.random() < drag_share:
                at = anywhere()
                yield Step(2, pointer=at._replace(left=not is_right, right=is_right))
            yield Step(chance.randint(2, LONGEST_STEP), pointer=at)

    def _repeat(self, habit: Steps) -> Iterator[Step]:
        tail = (
            habit[-self._chance.randint(1, len(habit)) :] if self._chance.random() < 0.5 else habit
        )
        while True:
            yield from tail
