"""The lines of progress that every search follows: places, code, latches and the hint."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from random import Random

from console.testing.explore.archive import Goal, Moment
from console.testing.explore.novelty import Knowledge
from console.testing.explore.rollout import Rollout
from console.testing.explore.variables import Values

GOALS_KEPT = 48  # of each lead
CODE_GOALS = 4  # from one rollout
MAX_LATCH_SETS = 1 << 16
HINT_LEAP = 0.08  # as a share of the best so far
HINT_PATIENCE = 2000  # rollouts


class Lead:
    """A line of progress, such as one variable's values, with its goals from old to new."""

    first_share = 0.0  # of a goal's rollouts, the least that are from its first moment
    relief = 0.7  # what is left of its failures when it finds a goal a new place

    def __init__(self) -> None:
        self.goals: list[Goal] = []
        self.count = 0  # of all the goals that it has had
        self.failures = 0.0  # rollouts since it last went anywhere
        self.styles: deque[int] = deque(maxlen=6)  # of the play that has lately paid

    @property
    def hope(self) -> float:
        """From 1, it fades while the lead goes nowhere."""
        return 0.15 + 0.85 / (1 + self.failures / 150)

    def add(self, goal: Goal) -> None:
        self.goals.append(goal)
        self.failures, self.count = 0, self.count + 1
        if len(self.goals) > GOALS_KEPT:  # thin the older half, so that a long way back remains
            self.goals[: GOALS_KEPT // 2] = self.goals[: GOALS_KEPT // 2 : 2]

    def fail(self) -> None:
        self.failures += 1

    def choose(self, chance: Random) -> Goal:
        """The newest may be a dead end, so look further back while nothing comes of it."""
        reach = 0.3 if chance.random() < 0.5 else 0.5 + self.failures / 8
        return self.goals[-1 - int(chance.expovariate(1) * reach) % len(self.goals)]

    def keys(self, rollout: Rollout) -> list[int]:
        """For each row, which of a goal's places it is."""
        return rollout.keys

    def follow(self, goal: Goal, rollout: Rollout) -> None:
        """Take in a rollout that began at one of this goal's places."""
        if rollout.visit(goal, self._holding(goal, rollout), self.keys(rollout)):
            self.failures *= self.relief

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        """The rows in which the goal still held."""
        return rollout.rows


class Places(Lead):
    """Its one goal has every place in the game, whichever lead came to it."""

    def __init__(self, root: Moment) -> None:
        super().__init__()
        self.add(Goal(root))

    def note(self, rollout: Rollout) -> None:
        if rollout.visit(self.goals[0], rollout.rows, rollout.keys):
            self.failures = 0
            self.styles.append(rollout.style)

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        return ()


class NewCode(Lead):
    """Its goals are in no order of merit, so each of the latest gets its turn."""

    relief = 1

    def note(self, rollout: Rollout, rows: set[int]) -> None:
        """The last may be a way to fail, such as a wrong press, so keep those before it too."""
        for moment in map(rollout.moment, sorted(rows)[-CODE_GOALS:]):
            moment.is_new_scene = moment.ran_new_code = True
            self.add(Goal(moment))

    def choose(self, chance: Random) -> Goal:
        latest = self.goals[-chance.choice((4, 4, 12, GOALS_KEPT)) :]
        return min(reversed(latest), key=lambda goal: goal.starts)


class Latches(Lead):
    """Any set of latches is a goal if it is new, and as large as any other."""

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__()
        self._knowledge = knowledge
        self._plain: dict[Goal, Values] = {}  # the variables, to count its latches again
        self._sets: set[int] = set()

    def note(self, rollout: Rollout) -> None:
        counts, sets = rollout.latches
        row = counts.index(max(counts))
        most = self.goals[-1].value if self.goals else 1
        if row and counts[row] >= most and sets[row] not in self._sets:
            self.add(goal := Goal(rollout.moment(row), value=counts[row]))
            self._plain[goal] = self._knowledge.plain_at(rollout.report, row)
            if len(self._sets) < MAX_LATCH_SETS:
                self._sets.add(sets[row])

    def reconsider(self) -> None:
        self._plain = {goal: self._plain[goal] for goal in self.goals}
        for goal, plain in self._plain.items():
            goal.value = self._knowledge.count_latches(plain)
        self.goals = sorted(
            (goal for goal in self.goals if goal.value), key=lambda goal: goal.value
        )

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        counts, _ = rollout.latches
        return (row for row in rollout.rows if counts[row] >= goal.value)


class Ascent(Lead):
    """Each goal must be better than the last, so a doomed one would stand in the others' way."""

    relief = 1

    def keys(self, rollout: Rollout) -> list[int]:
        """A place is new again a little later, since the way on may be only to stay alive."""
        return rollout.timed_keys

    def follow(self, goal: Goal, rollout: Rollout) -> None:
        super().follow(goal, rollout)
        if goal.first.moment.is_doomed and goal in self.goals[1:]:
            self.goals.remove(goal)

    @staticmethod
    def _stages(last: int) -> list[int]:
        """Some rows on the way to one, in case the player is doomed by then."""
        return sorted(row for row in {last // 4, last // 2, last} if row > 0)


class Hint(Ascent):
    """More of what `--maximise` names."""

    def is_leap(self, hint: int) -> bool:
        best = self.goals[-1].value if self.goals else hint
        return hint - best > HINT_LEAP * abs(best)

    def note(self, rollout: Rollout, ran_new_code: bool) -> None:
        """More that cost a life may be the same points won again, so it is a last resort."""
        hints = rollout.report.hints[: rollout.first_omen]
        is_progress = ran_new_code and self.is_leap(max(hints, default=0))
        if self.goals and self.failures < HINT_PATIENCE and not is_progress:
            hints = hints[: bisect_right(rollout.losses, self.goals[-1].first.moment.losses)]
        for row in self._stages(hints.index(max(hints))) if hints else ():
            if hints[row] > (self.goals[-1].value if self.goals else hints[0]):
                self.add(Goal(rollout.moment(row), value=hints[row]))

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        return (row for row in rollout.unharmed_rows if rollout.report.hints[row] >= goal.value)
