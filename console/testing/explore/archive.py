"""The moments of play that the search has kept, and the goals that it groups them by."""

from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from random import Random

from console.testing.explore.position import NOWHERE, Position
from console.testing.explore.steps import Steps

MAX_STATE_BYTES = 256 << 20
MAX_GOAL_PLACES = 1 << 15
MAX_PLACES = 1 << 18  # in all goals together
STALE_STARTS = 6
NEAR_STRIDES = 16
DOOMED_AFTER = 3  # rollouts that all lose something in the same frames
GOALS_KEPT = 48  # of each lead


@dataclass(eq=False, slots=True)
class Moment:
    """Its state is made when it is first played from, since most moments never are."""

    parent: "Moment | None"
    steps: Steps
    position: Position = NOWHERE
    merit: tuple[int, float] = (0, 0)  # the hint, and then the supplies
    losses: int = 0  # of supplies, since power-on
    ran_new_code: bool = False
    is_new_scene: bool = True  # so that other variables may hold the position
    fate: range = range(1 << 30)  # the frames in which every rollout from it has had a loss
    tries: int = 0

    @property
    def is_doomed(self) -> bool:
        """Whether a loss comes whatever is pressed, as when the player is already dead."""
        return self.tries >= DOOMED_AFTER and bool(self.fate)

    def note_loss(self, safe_frames: int, within_frames: int | None) -> None:
        """A rollout lost nothing for so long, and then did so within a step, or ended."""
        self.tries += within_frames is not None
        end = self.fate.stop if within_frames is None else safe_frames + within_frames
        self.fate = range(max(self.fate.start, safe_frames), min(self.fate.stop, end))

    def path(self) -> Steps:
        parts, moment = [], self
        while moment.parent:
            parts.append(moment.steps)
            moment = moment.parent
        return tuple(chain.from_iterable(reversed(parts)))


class States:
    """The states used most lately. Any other is reached again from an ancestor's."""

    def __init__(self) -> None:
        self._states: OrderedDict[Moment, bytes] = OrderedDict()
        self.size_bytes = 0

    def keep(self, moment: Moment, state: bytes) -> None:
        if moment not in self._states:
            self._states[moment] = state
            self.size_bytes += len(state) + 1024  # and the moment's own
        while self.size_bytes > MAX_STATE_BYTES:
            self.size_bytes -= len(self._states.popitem(last=False)[1]) + 1024

    def route(self, moment: Moment) -> tuple[bytes | None, Steps]:
        """The nearest state, or None for power-on, and the steps from it."""
        parts = []
        while moment.parent and moment not in self._states:
            parts.append(moment.steps)
            moment = moment.parent
        if state := self._states.get(moment):
            self._states.move_to_end(moment)
        return state, tuple(chain.from_iterable(reversed(parts)))


@dataclass(eq=False, slots=True)
class Place:
    moment: Moment
    key: int | None = None
    visits: int = 0
    starts: int = 0  # rollouts from this moment

    def offer(self, merit: tuple[int, float], moment: Callable[[], Moment]) -> None:
        """Take a better moment. One that leads nowhere may be doomed, so in time take any."""
        if merit > self.moment.merit:
            self.visits //= 2
        elif not self.moment.is_doomed and self.starts < STALE_STARTS * (1 if merit == self.moment.merit else 4):
            return
        self.visits += 2 * self.starts
        self.moment, self.starts = moment(), 0


class Goal:
    """Something that has been achieved, and the places that have been reached while it held."""

    def __init__(self, moment: Moment, variable: int = -1, value: int = 0) -> None:
        self.first, self.variable, self.value = Place(moment), variable, value
        self.places: dict[int, Place] = {}
        self._listed: list[Place] = []
        self.starts = 0
        self.loyalty = 0.0  # the least share of them that are from its first moment

    def add(self, key: int, moment: Moment) -> None:
        if len(self.places) < MAX_GOAL_PLACES:
            self.places[key] = Place(moment, key, 1)
            self._listed.append(self.places[key])

    def refile(self, place: Place, key: int) -> None:
        """Keys change as more is learnt of what tells places apart."""
        if place.key not in (key, None) and self.places.get(place.key) is place:
            del self.places[place.key]
            place.key = key
            if self.places.setdefault(key, place) is not place:
                self._listed.remove(place)

    def forget_places(self) -> None:
        self.places, self._listed = {}, []

    def choose(self, chance: Random) -> Place:
        """The least trodden of a few: at the edge of what is known. Late ones are likelier."""
        listed = self._listed
        if not listed or chance.random() < max(self.loyalty, 1 / (1 + len(listed))):
            return self.first
        span = len(listed) if chance.random() < 0.6 else min(len(listed), 24)
        few = (listed[-1 - int(chance.random() * span)] for _ in range(chance.choice((2, 8, 24))))
        return min(few, key=lambda place: (place.moment.is_doomed, place.visits + 2 * place.starts))


class Lead:
    """A line of progress, such as one variable's values, with its goals from old to new."""

    def __init__(self) -> None:
        self.goals: list[Goal] = []
        self.failures = 0.0  # rollouts since it last went anywhere
        self.styles: deque[int] = deque(maxlen=6)  # of the play that has lately paid
        self.count = 0  # of all the goals that it has had

    def add(self, goal: Goal) -> None:
        self.goals.append(goal)
        self.failures, self.count = 0, self.count + 1
        if len(self.goals) > GOALS_KEPT:  # thin the older half, so that a long way back remains
            self.goals[: GOALS_KEPT // 2] = self.goals[: GOALS_KEPT // 2 : 2]

    def fail(self) -> None:
        self.failures += 1

    def give_up(self, goal: Goal) -> None:
        """It was reached while doomed. It may still be of use, as the way to a game's end."""

    def choose(self, chance: Random) -> Goal:
        """The newest may be a dead end, so look further back while nothing comes of it."""
        reach = 0.3 if chance.random() < 0.5 else 0.5 + self.failures / 8
        return self.goals[-1 - int(chance.expovariate(1) * reach) % len(self.goals)]


class Ascent(Lead):
    """Each goal must be better than the last, so a doomed one would stand in the way of the rest."""

    def give_up(self, goal: Goal) -> None:
        if goal in self.goals[1:]:
            self.goals.remove(goal)


class Climb(Ascent):
    """A variable that has counted up or down, and is pushed on by the same stride.

    Its later values need not be new: a boss may have the slot of an enemy that came before it.
    """

    def __init__(self, first: Goal, stride: int, momentum: float) -> None:
        super().__init__()
        self.stride, self.momentum = stride, momentum
        self.goals.append(first)
        self.promise: set[int] | None = None  # new code that lies at its end, once that is tried

    @property
    def is_counting_down(self) -> bool:
        return self.stride < 0 and self.count >= 2 and 1 < self.goals[-1].value < 1 << 12

    def add(self, goal: Goal) -> None:
        goal.loyalty = 0.4
        self.momentum = 0 if not goal.value else 1.5 if len(self.goals) == 1 else 4  # 0 is the end
        super().add(goal)

    def is_led_on_by(self, goal: Goal, stride: int) -> bool:
        newest = self.goals[-1]
        is_near = 0 < (goal.value - newest.value) / stride <= NEAR_STRIDES
        return goal.variable == newest.variable and stride * self.stride > 0 and is_near

    def fail(self) -> None:
        super().fail()
        self.momentum *= 0.998 if self.promise else (0.9, 0.97, 0.99, 0.996)[min(self.count, 3)]


class NewCode(Lead):
    """Its goals are in no order of merit, so each of the latest gets its turn."""

    def choose(self, chance: Random) -> Goal:
        latest = self.goals[-chance.choice((4, 4, 12, GOALS_KEPT)) :]
        return min(reversed(latest), key=lambda goal: goal.starts)
