"""Counters that the search pushes on the same way, as it must a boss's health."""

from collections import Counter
from collections.abc import Iterable
from heapq import nlargest
from operator import mul
from random import Random

from console.board.coverage import Coverage
from console.testing.explore.archive import Goal
from console.testing.explore.leads import Ascent, Hint
from console.testing.explore.novelty import Knowledge, News
from console.testing.explore.rollout import Rollout
from console.testing.explore.worker import Gain

MOST_CLIMBS, LEAST_URGENCY = 64, 0.01
FULL_MOMENTUM = 4
PATIENCE = 1000  # rollouts, for the climbs of one family
NEAR_STRIDES = 16
STRIDES_TRIED = 256
LEAST_PROMISE = 3  # marks of coverage


class Climb(Ascent):
    """Its later values need not be new: a boss may have the slot of an enemy before it."""

    first_share = 0.4

    def __init__(self, knowledge: Knowledge, first: Goal, stride: int, momentum: float) -> None:
        super().__init__()
        self._knowledge, self.variable = knowledge, first.variable
        self.stride, self.momentum = stride, momentum
        self.goals.append(first)
        self.next_trial = 2 if stride < 0 else 8  # the count at which its end is worth a look
        self.promise: Gain | None = None  # what lies there, if that is more than has been had

    @property
    def possible_ends(self) -> range:
        """The values that may be one stride short of its end."""
        if self.stride < 0:
            return range(-self.stride, 0, self.stride)
        value = self.goals[-1].value
        return range(value, value + STRIDES_TRIED * self.stride, self.stride)

    def add(self, goal: Goal) -> None:
        is_over = goal.value == 0
        self.momentum = 0 if is_over else FULL_MOMENTUM if self.count or self.promise else 1.5
        super().add(goal)

    def fail(self) -> None:
        super().fail()
        self.momentum *= 0.998 if self.promise else (0.9, 0.97, 0.99, 0.996)[min(self.count, 3)]

    def is_led_on_by(self, news: News) -> bool:
        is_near = 0 < (news.value - self.goals[-1].value) / news.stride <= NEAR_STRIDES
        return news.variable == self.variable and news.stride * self.stride > 0 and is_near

    def follow(self, goal: Goal, rollout: Rollout) -> None:
        if track := rollout.track(self.variable)[: rollout.first_omen]:
            for earlier in self.goals:  # which may have been reached with little to spare
                if earlier.value != track[0] and earlier.value in track:
                    rollout.offer(earlier.first, track.index(earlier.value))
            for row in self._stages(self._knowledge.counted_to(self.variable, track, self.stride)):
                if track[row] != track[0] and (track[row] - self.goals[-1].value) * self.stride > 0:
                    moment = rollout.moment(track.index(track[row]))
                    self.add(Goal(moment, self.variable, track[row]))
        super().follow(goal, rollout)

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        track = rollout.track(self.variable)
        return (row for row in rollout.unharmed_rows if not track or track[row] == goal.value)


class Climbs:
    def __init__(self, knowledge: Knowledge, coverage: Coverage, hint: Hint) -> None:
        self._knowledge, self._coverage, self._hint = knowledge, coverage, hint
        self._proven: set[int] = set()  # families in which a climb has had promise
        self.live: list[Climb] = []
        self._spent: Counter[int] = Counter()  # rollouts by family, halved at new code

    def weights(self) -> tuple[list[float], list[float]]:
        """Of each by how it is going, and of each that has promise, from 0 to 1."""
        going = [self._urgency(climb) ** 1.5 for climb in self.live]
        return going, [bool(climb.promise) * climb.momentum / FULL_MOMENTUM for climb in self.live]

    def choose(self, chance: Random, weights: list[float]) -> Climb:
        """One boss may have a climb for each slot that it has had. The furthest comes first."""
        headway = (1 + climb.count * bool(climb.promise) for climb in self.live)
        (climb,) = chance.choices(self.live, list(map(mul, weights, headway)))
        self._spent[self._family(climb.variable)] += 1
        return climb

    def note(self, rollout: Rollout, news: list[News], new_code: set[int], pushed: int) -> None:
        """`pushed` is the variable whose climb the rollout was for, which takes it in itself."""
        at_once = Counter(each.row for each in news if each.stride)
        for each in news:
            if not each.stride or each.variable == pushed or each.row >= rollout.first_omen:
                continue
            goal = Goal(rollout.moment(each.row), each.variable, each.value)
            if climb := next((climb for climb in self.live if climb.is_led_on_by(each)), None):
                climb.add(goal)
            else:
                # New code beside a count, as at the first blow to a boss, says that it matters.
                matters = each.row in new_code
                momentum = (2 if matters else 0.3) / at_once[each.row] * bool(each.value)
                self.live.append(climb := Climb(self._knowledge, goal, each.stride, momentum))
                self._spent[self._family(each.variable)] //= 2 if matters else 1
                is_long_countdown = each.stride < 0 and each.value > NEAR_STRIDES
                if is_long_countdown and self._family(each.variable) in self._proven:
                    climb.next_trial = 0  # it may be the next boss, so look at once
            climb.styles.append(rollout.style)

    def untried(self) -> list[Climb]:
        return [c for c in self.live if c.count >= c.next_trial and c.momentum and not c.promise]

    def judge(self, climb: Climb, gain: Gain) -> None:
        """`gain` is what its end would bring. It may have been bad luck if that is nothing."""
        climb.promise, climb.next_trial = self._unmet(climb, gain), 4 * climb.count + 2
        if climb.promise:
            climb.momentum = FULL_MOMENTUM
            self._proven.add(self._family(climb.variable))

    def reconsider(self) -> None:
        for climb in self.live:
            climb.promise = climb.promise and self._unmet(climb, climb.promise)
        counters = (c for c in self.live if c.promise or self._knowledge.is_counter(c.variable))
        most_urgent = nlargest(MOST_CLIMBS, counters, self._urgency)
        self.live = [climb for climb in most_urgent if self._urgency(climb) > LEAST_URGENCY]

    def _unmet(self, climb: Climb, gain: Gain) -> Gain | None:
        """A counter that rises may be the hint itself, so that only new code speaks for it."""
        marks = {mark for mark in gain.marks if mark not in self._coverage}
        pays = climb.stride < 0 and self._hint.is_leap(gain.hint)
        return gain._replace(marks=marks) if len(marks) >= LEAST_PROMISE or pays else None

    def _family(self, variable: int) -> int:
        return int(self._knowledge.variables.family[variable])

    def _urgency(self, climb: Climb) -> float:
        """A counter with no end, such as of deaths, must not take the search's time for ever."""
        spent = 0 if climb.promise else self._spent[self._family(climb.variable)]
        return climb.momentum / (1 + (spent / PATIENCE) ** 2)
