"""The moments of play that the search has kept, and the goals that it groups them by."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import NamedTuple

from console.testing.explore.position import NOWHERE, Position
from console.testing.explore.steps import Steps

MAX_STATE_BYTES = 256 << 20
MAX_GOAL_PLACES = 1 << 15
STALE_STARTS = 6  # after so many rollouts, a place takes the next moment that is as good
DOOMED_AFTER = 3  # rollouts that all lose something in the same frames


class Merit(NamedTuple):
    """Which of two moments in one place is the better."""

    hint: int = 0
    is_alive: bool = True
    supplies: float = 0


@dataclass(eq=False, slots=True)
class Moment:
    """Its state is made when it is first played from, since most moments never are."""

    parent: "Moment | None"
    steps: Steps
    position: Position = NOWHERE
    merit: Merit = field(default_factory=Merit)
    frame: int = 0
    losses: int = 0  # of supplies, since power-on
    is_new_scene: bool = True  # so that other variables may hold the position
    ran_new_code: bool = False
    failures: int = 0  # rollouts from it that had a loss
    fate: range = range(1 << 30)  # the frames in which every one of them had it

    @property
    def is_doomed(self) -> bool:
        """Whether a loss comes whatever is pressed, as when the player is already dead."""
        return self.failures >= DOOMED_AFTER and bool(self.fate)

    def note_loss(self, safe_frames: int, within_frames: int | None) -> None:
        """A rollout lost nothing for so long, and then did so within a step, or ended."""
        self.failures += within_frames is not None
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

    def offer(self, merit: Merit, moment: Callable[[], Moment]) -> None:
        """Take a better moment. One that leads nowhere may be trapped, so in time take any."""
        patience = STALE_STARTS * (1 if merit == self.moment.merit else 4)
        if merit > self.moment.merit:
            self.visits //= 2
        elif self.starts < patience and not self.moment.is_doomed:
            return
        self.visits += 2 * self.starts
        self.moment, self.starts = moment(), 0


class Goal:
    """Something that has been achieved, and the places that have been reached while it held."""

    def __init__(self, moment: Moment, variable: int = -1, value: int = 0) -> None:
        self.first, self.variable, self.value = Place(moment), variable, value
        self.places: dict[int, Place] = {}
        self._listed: list[Place] = []
        self.starts = 0  # rollouts from all of them

    def add(self, key: int, moment: Moment) -> None:
        if len(self.places) < MAX_GOAL_PLACES:
            self.places[key] = Place(moment, key, 1)
            self._listed.append(self.places[key])

    def refile(self, place: Place, key: int) -> None:
        """Keys change as more is learnt of what tells places apart."""
        if place.key is not None and place.key != key and self.places.get(place.key) is place:
            del self.places[place.key]
            place.key = key
            if self.places.setdefault(key, place) is not place:
                self._listed.remove(place)

    def forget_places(self) -> None:
        self.places, self._listed = {}, []

    def choose(self, chance: Random, first_share: float) -> Place:
        """The least trodden of a few: at the edge of what is known. Late ones are likelier."""
        listed = self._listed
        if chance.random() < max(first_share, 1 / (1 + len(listed))):
            return self.first
        span = len(listed) if chance.random() < 0.6 else min(len(listed), 24)
        few = (listed[-1 - int(chance.random() * span)] for _ in range(chance.choice((2, 8, 24))))
        return min(few, key=lambda place: (place.moment.is_doomed, place.visits + 2 * place.starts))
