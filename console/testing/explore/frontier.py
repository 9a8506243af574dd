"""Which moment to play on from, and which leads hear of the rollout."""

from collections import OrderedDict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cart.cart import Cart
from console.board.coverage import Coverage
from console.testing.explore.archive import Goal, Moment, Place
from console.testing.explore.climbs import Climb, Climbs
from console.testing.explore.leads import Hint, Latches, Lead, NewCode, Places
from console.testing.explore.novelty import Knowledge
from console.testing.explore.rollout import Rollout
from console.testing.explore.steps import Steps
from console.testing.explore.values import ValueLeads
from console.testing.explore.variables import Variables, is_own
from console.testing.explore.worker import Gain, Report

RECONSIDER_EVERY = 32  # rollouts
SETBACKS_KEPT = 8  # one rollout in so many goes on past a fall in the hint
MAX_PLACES = 1 << 18  # in the goals of all leads but `Places`
VALUES_SHARE, CLIMBS_SHARE, PROMISE_SHARE = 1.5, 3, 10  # at the most, beside the other leads'


class Choice(NamedTuple):
    lead: Lead
    goal: Goal
    place: Place


class Frontier:
    """Follows several leads at once, since any of them may be the one that matters in a game."""

    def __init__(self, cart: Cart, chance: Random, root: Moment) -> None:
        self._cart, self._chance = cart, chance
        self.coverage, self.knowledge = Coverage(), Knowledge(Variables(cart))
        self._places, self._latches = Places(root), Latches(self.knowledge)
        self._code, self._library_code = NewCode(), NewCode()
        self._hint, self._starts = Hint(), Lead()
        self._shares = {self._places: 2, self._code: 2, self._library_code: 0.4}
        self._shares |= {self._latches: 0.7, self._hint: 8, self._starts: 4}
        self._values = ValueLeads(self.knowledge)
        self.climbs = Climbs(self.knowledge, self.coverage, self._hint)
        self._mapped: OrderedDict[Goal, None] = OrderedDict()  # those with places, oldest first
        self._first_to_run: list[Moment] = []  # between them, all the code that has run
        self._rollouts = 0

    @property
    def place_count(self) -> int:
        return len(self._places.goals[0].places)

    def add_start(self, moment: Moment) -> None:
        self._starts.add(Goal(moment))

    def choose(self) -> Choice:
        lead = self._choose_lead()
        goal = lead.choose(self._chance)
        place = goal.choose(self._chance, lead.first_share)
        goal.starts += 1
        place.starts += 1
        return Choice(lead, goal, place)

    def absorb(
        self, choice: Choice | None, start: Moment, steps: Steps, style: int, report: Report
    ) -> None:
        """There is no choice behind play that was already known."""
        self._rollouts += 1
        if choice and self._rollouts % SETBACKS_KEPT:
            report.cut_at_setback()
        rollout = Rollout(self.knowledge, start, steps, style, report)
        if choice:
            self._follow(choice, rollout, is_current=choice.place.moment is start)
        else:
            self._note(rollout)
        if self._rollouts % RECONSIDER_EVERY == 0:
            self._reconsider()

    def judge(self, climb: Climb, gain: Gain) -> None:
        self.climbs.judge(climb, gain._replace(marks=set(filter(self._is_own, gain.marks))))

    def moments(self) -> Iterator[Moment]:
        """Those that a later run should come back to, the best first."""
        for best in (self._hint, self._latches):
            yield from (goal.first.moment for goal in best.goals[:-9:-1])
        yield from reversed(self._first_to_run)
        yield from (lead.goals[-1].first.moment for lead in self.climbs.live + self._values.ranked)
        places = sorted(self._places.goals[0].places.values(), key=lambda place: place.visits)
        yield from (place.moment for place in places)

    def _choose_lead(self) -> Lead:
        leads = [lead for lead in self._shares if lead.goals]
        weights = [self._shares[lead] * lead.hope for lead in leads]
        going, promising = self.climbs.weights()
        weights.append(VALUES_SHARE * bool(self._values.ranked))
        weights += [min(sum(going), CLIMBS_SHARE), min(sum(promising), 1) * PROMISE_SHARE]
        (index,) = self._chance.choices(range(len(weights)), weights)
        if index < len(leads):
            return leads[index]
        if index == len(leads):
            return self._values.choose(self._chance)
        return self.climbs.choose(self._chance, going if index == len(leads) + 1 else promising)

    def _follow(self, choice: Choice, rollout: Rollout, is_current: bool) -> None:
        lead, goal, place = choice
        if is_current:
            goal.refile(place, lead.keys(rollout)[0])
        count = lead.count
        lead.fail()
        self._note(rollout, pushed=lead.variable if isinstance(lead, Climb) else -1)
        lead.follow(goal, rollout)
        if lead.count > count:
            lead.styles.append(rollout.style)
        if lead is self._places:
            self._values.usual.append(rollout.report.plain)
        elif goal.places:
            self._mapped[goal] = None
            self._mapped.move_to_end(goal)

    def _note(self, rollout: Rollout, pushed: int = -1) -> None:
        marks = [(row, mark) for row, mark in rollout.report.marks if self.coverage.add(mark)]
        rows = {row for row, _ in marks if row in rollout.rows}
        own_rows = rows & {row for row, mark in marks if self._is_own(mark)}
        self._code.note(rollout, own_rows)
        self._library_code.note(rollout, rows - own_rows)
        self._first_to_run += [rollout.moment(max(rows))] if rows else []
        news = list(self.knowledge.new_values(rollout.report))
        self._values.note(rollout, news)
        self.climbs.note(rollout, news, own_rows, pushed)
        self._hint.note(rollout, bool(own_rows))
        self._latches.note(rollout)
        self._places.note(rollout)

    def _is_own(self, mark: int) -> bool:
        return is_own(self._cart, mark & 0xFFFFFF)

    def _reconsider(self) -> None:
        for part in (self.knowledge, self._latches, self.climbs, self._values):
            part.reconsider()
        count = sum(len(goal.places) for goal in self._mapped)
        while count > MAX_PLACES:
            goal, _ = self._mapped.popitem(last=False)
            count -= len(goal.places)
            goal.forget_places()
