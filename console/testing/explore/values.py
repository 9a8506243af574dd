"""A lead for each family of variables, whose goals are its new values."""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate
from random import Random

import numpy

from console.testing.explore.archive import Goal
from console.testing.explore.leads import Lead
from console.testing.explore.novelty import Knowledge, News
from console.testing.explore.rollout import Rollout
from console.testing.explore.variables import Values

LIBRARY_WEIGHT = 0.02  # of its variables, beside the game's own
USUAL_IN_POOL = 0.8  # an item of a pool is not the same thing for long


class NewValues(Lead):
    """While a plain variable has its new value, every place counts as new again."""

    def __init__(self, is_plain: bool) -> None:
        super().__init__()
        self._is_plain = is_plain

    def _holding(self, goal: Goal, rollout: Rollout) -> Iterable[int]:
        track = rollout.track(goal.variable)
        rows = rollout.rows if self._is_plain else ()
        return (row for row in rows if not track or track[row] == goal.value)


class ValueLeads:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._by_family: dict[int, Lead] = {}
        self.ranked: list[Lead] = []  # the weightiest first, as at the last `reconsider`
        self._cumulative_weights: list[float] = []
        self.usual: deque[Values] = deque(maxlen=32)  # the plain variables, at some places

    def choose(self, chance: Random) -> Lead:
        return chance.choices(self.ranked, cum_weights=self._cumulative_weights)[0]

    def note(self, rollout: Rollout, news: list[News]) -> None:
        variables = self._knowledge.variables
        for row, variable, value, _ in news:
            if variable in rollout.report.position:
                continue
            if (family := int(variables.family[variable])) not in self._by_family:
                self._by_family[family] = NewValues(variables.is_plain[variable])
            self._by_family[family].add(Goal(rollout.moment(row), variable, value))

    def reconsider(self) -> None:
        usual = numpy.array(self.usual)
        weights = {lead: self._weight(lead, usual) for lead in self._by_family.values()}
        self.ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        self._cumulative_weights = list(accumulate(map(weights.__getitem__, self.ranked)))

    def _weight(self, lead: Lead, usual: Values) -> float:
        """High for a variable that seldom changes, whose newest value few places have had."""
        knowledge, goal = self._knowledge, lead.goals[-1]
        share = USUAL_IN_POOL
        if len(usual) and knowledge.variables.is_plain[goal.variable]:
            share = (usual[:, knowledge.plain_index[goal.variable]] == goal.value).mean()
        bustle = (1 + knowledge.family_changes[goal.variable]) * lead.count
        weight = float((1.02 - share) ** 2 / bustle**0.5 * lead.hope**2)
        return weight * (1 if knowledge.variables.is_own[goal.variable] else LIBRARY_WEIGHT)
