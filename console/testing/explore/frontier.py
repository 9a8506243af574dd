"""Which moment to play on from, and which moments of a rollout to keep."""

from bisect import bisect_right
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from functools import cache, partial
from heapq import nlargest
from random import Random
from typing import NamedTuple

import numpy

from cart.cart import Cart
from console.board.coverage import Coverage
from console.testing.explore.archive import DOOMED_AFTER, MAX_PLACES, Ascent, Climb, Goal, Lead, Moment, NewCode, Place
from console.testing.explore.novelty import Knowledge
from console.testing.explore.steps import Steps, length
from console.testing.explore.variables import Ids, Values, Variables, is_own
from console.testing.explore.worker import Report

RECONSIDER_EVERY = 32  # rollouts
CODE_GOALS = 4  # from one rollout
LEAST_PROMISE = 4  # marks of coverage
CLIMBS_SHARE, PROMISE_SHARE = 3, 10  # at the most, beside the shares in `choose`
MOST_CLIMBS, LEAST_URGENCY = 64, 0.01
PATIENCE = 1000  # rollouts, for the climbs of one family
LIBRARY_WEIGHT = 0.02  # of its variables, beside the game's own
HINT_PATIENCE = 2000  # rollouts
MAX_LATCH_SETS = 1 << 16


class Choice(NamedTuple):
    moment: Moment
    lead: Lead | None = None
    goal: Goal | None = None
    place: Place | None = None
    style: int = 0  # of the play from there


class Frontier:
    """Follows several leads at once, since any of them may be the one that matters in a game.

    They are new places, new code, more latches set, a higher hint, and each variable's new values.
    """

    def __init__(self, cart: Cart, chance: Random, root: Moment) -> None:
        self.coverage, self._chance = Coverage(), chance
        self._cart, self._knowledge = cart, Knowledge(Variables(cart))
        self._places, self._latches, self._hint = Lead(), Lead(), Ascent()
        self._code, self._library_code = NewCode(), NewCode()
        self._places.add(Goal(root))
        self._starts = Lead()
        self._by_family: dict[int, Lead] = {}
        self._weights: list[float] = []  # cumulative, for those of `_weighed`
        self._weighed: list[Lead] = []
        self._climbs: list[Climb] = []
        self._climbed: Counter[int] = Counter()  # rollouts by family, halved at new code
        self._mapped: OrderedDict[Goal, None] = OrderedDict()  # those with places, oldest first
        self._latch_rows: dict[Goal, Values] = {}
        self._latch_sets: set[int] = set()
        self._most_latches = 0
        self._first_to_run: list[Moment] = []  # between them, all the code that has run
        self._recent: list[Values] = []  # the plain variables at places lately played from
        self._rollouts = 0
        self._reconsider()

    @property
    def place_count(self) -> int:
        return len(self._places.goals[0].places)

    @property
    def ignored(self) -> Ids:
        return self._knowledge.ignored

    def add_start(self, moment: Moment) -> None:
        self._starts.add(Goal(moment))

    def untried(self) -> list[Climb]:
        """The countdowns that have come far enough to be worth a look at their ends."""
        return [c for c in self._climbs if c.promise is None and c.is_counting_down]

    def judge(self, climb: Climb, marks: set[int]) -> None:
        """`marks` is the coverage that its end would bring."""
        climb.promise = {mark for mark in marks if is_own(self._cart, mark & 0xFFFFFF)}
        self._recheck(climb)
        if not climb.promise and not self._knowledge.variables.is_own[climb.goals[0].variable]:
            self._climbs.remove(climb)

    def _recheck(self, climb: Climb) -> None:
        if climb.promise:
            unmet = {mark for mark in climb.promise if mark not in self.coverage}
            climb.promise = unmet if len(unmet) >= LEAST_PROMISE else set()

    def choose(self) -> Choice:
        chance = self._chance
        shares = [(self._places, 2), (self._code, 2), (self._library_code, 0.4)]
        shares += [(self._latches, 0.7), (self._hint, 8), (self._starts, 4)]
        leads = [(lead, share) for lead, share in shares if lead.goals]
        weights = [share * (0.4 + 0.6 / (1 + lead.failures / 40)) for lead, share in leads]
        climbs = [self._urgency(climb) ** 1.5 for climb in self._climbs]
        promising = [bool(c.promise) * c.momentum for c in self._climbs]
        kinds = [sum(weights), 1.5 * bool(self._weighed), min(sum(climbs), CLIMBS_SHARE)]
        kinds.append(min(sum(promising), 4) * PROMISE_SHARE / 4)
        (kind,) = chance.choices(range(len(kinds)), kinds)
        if kind == 0:
            lead = chance.choices(leads, weights)[0][0]
        elif kind == 1:
            (lead,) = chance.choices(self._weighed, cum_weights=self._weights)
        else:
            (lead,) = chance.choices(self._climbs, climbs if kind == 2 else promising)
        goal = lead.choose(chance)
        place = goal.choose(chance)
        goal.starts += 1
        place.starts += 1
        return Choice(place.moment, lead, goal, place)

    def absorb(self, choice: Choice, steps: Steps, report: Report) -> None:
        knowledge, start = self._knowledge, choice.moment
        self._rollouts += 1
        if choice.lead and report.hints and self._rollouts % 8:
            _cut_at_setback(report)
        jumped = knowledge.learn(report)

        hints = report.hints or [0] * len(report.values)
        supplies, table = knowledge.supplies, partial(knowledge.plain_rows, report)
        merits = list(zip(hints, supplies.left(table), strict=True))
        losses, omens = supplies.losses(table), supplies.omens(table)
        safe = bisect_right(losses, 0) - 1
        start.note_loss(length(steps[:safe]), steps[safe].frames if losses[-1] else None)
        if losses[-1] and start.tries == DOOMED_AFTER:
            supplies.learn(report.plain, start.is_doomed)
        merits = [(hint, left - 100 * omen) for (hint, left), omen in zip(merits, omens)]
        alive = omens.index(True) if True in omens else len(omens)

        @cache
        def moment(row: int) -> Moment:
            is_new_scene = bool(jumped[:row].any())
            lost = start.losses + losses[row]
            return Moment(start, steps[:row], report.position, merits[row], lost, False, is_new_scene)

        if choice.lead:
            choice.lead.fail()
            newest = choice.lead.goals[-1]
        new_code = self._note_code(report, moment)
        self._note_values(choice, report, moment, new_code, alive)
        counts = self._note_latches(report, moment)
        self._note_hint(hints[:alive] if report.hints else [], [start.losses + n for n in losses], moment)
        if choice.lead and choice.lead.goals[-1] is not newest:
            choice.lead.styles.append(choice.style)
        keys = knowledge.places(report)
        if choice.goal and choice.place and choice.place.moment is start:
            choice.goal.refile(choice.place, keys[0])
        if self._visit(self._places.goals[0], keys, range(1, len(keys)), merits, moment):
            self._places.failures = 0
            self._places.styles.append(choice.style)
        if choice.lead is self._places:
            self._recent = [*self._recent[-31:], report.plain]
        elif choice.lead and choice.goal:
            self._renew(choice.lead, choice.goal, report, merits, moment)
            rows = list(self._rows_holding(choice.lead, choice.goal, report, counts))
            if isinstance(choice.lead, Ascent):
                rows = [row for row in rows if row < alive and not losses[row] and not jumped[:row].any()]
            if self._visit(choice.goal, keys, rows, merits, moment):
                if choice.lead is not self._hint:
                    choice.lead.failures *= 0.7
                self._mapped[choice.goal] = None
                self._mapped.move_to_end(choice.goal)
        if choice.lead and choice.goal and choice.goal.first.moment.is_doomed:
            choice.lead.give_up(choice.goal)
        if self._rollouts % RECONSIDER_EVERY == 0:
            self._reconsider()

    def moments(self) -> Iterator[Moment]:
        """Those that a later run should come back to, the best first."""
        for lead in (self._hint, self._latches):
            yield from (goal.first.moment for goal in lead.goals[:-9:-1])
        yield from reversed(self._first_to_run)
        yield from (lead.goals[-1].first.moment for lead in self._climbs)
        for lead in sorted(self._by_family.values(), key=self._weight, reverse=True):
            yield lead.goals[-1].first.moment
        places = sorted(self._places.goals[0].places.values(), key=lambda place: place.visits)
        yield from (place.moment for place in places)

    def _note_code(self, report: Report, moment: Callable[[int], Moment]) -> set[int]:
        """Gives the rows that ran the game's own code for the first time."""
        marks = [(row, mark) for row, mark in report.marks if self.coverage.add(mark)]
        rows = {row for row, _ in marks if row < len(report.values)}
        own = rows & {row for row, mark in marks if is_own(self._cart, mark & 0xFFFFFF)}
        for lead, found in ((self._code, own), (self._library_code, rows - own)):
            # The last may be a way to fail, such as a wrong press, so keep those before it too.
            for row in sorted(found)[-CODE_GOALS:]:
                lead.add(Goal(moment(row)))
                moment(row).is_new_scene = moment(row).ran_new_code = True
        self._first_to_run += [moment(max(rows))] if rows else []
        return own

    def _note_values(
        self, choice: Choice, report: Report, moment: Callable[[int], Moment], new_code: set[int], alive: int
    ) -> None:
        climb = choice.lead if isinstance(choice.lead, Climb) else None
        pushed = climb.goals[0].variable if climb else None
        news = list(self._knowledge.new_values(report))
        at_once = Counter(each.row for each in news if each.stride)
        for row, variable, value, stride in news:
            family = self._family(variable)
            self._by_family.setdefault(family, Lead()).add(Goal(moment(row), variable, value))
            if not stride or variable == pushed or row >= alive:
                continue
            goal = Goal(moment(row), variable, value)
            if led := next((c for c in self._climbs if c.is_led_on_by(goal, stride)), None):
                led.add(goal)
                led.styles.append(choice.style)
            elif value:
                # New code beside a count, as at the first blow to a boss, says that it matters.
                momentum = (2 if row in new_code else 0.3) / at_once[row]
                self._climbs.append(Climb(goal, stride, momentum))
                self._climbs[-1].styles.append(choice.style)
                self._climbed[family] //= 2 if row in new_code else 1
        if climb:
            self._push(climb, report, moment, alive)

    def _family(self, variable: int) -> int:
        return int(self._knowledge.variables.family[variable])

    def _urgency(self, climb: Climb) -> float:
        """A counter with no end, such as of deaths, must not take the search's time for ever."""
        spent = self._climbed[self._family(climb.goals[0].variable)]
        return climb.momentum / (1 if climb.promise else 1 + (spent / PATIENCE) ** 2)

    def _push(self, climb: Climb, report: Report, moment: Callable[[int], Moment], alive: int) -> None:
        self._climbed[self._family(climb.goals[0].variable)] += 1
        newest = climb.goals[-1]
        last, _ = self._knowledge.counted_to(report, newest.variable, climb.stride)
        track = self._knowledge.column(report, newest.variable).tolist() if last else []
        for row in _stages(min(last, alive - 1)) if alive else ():
            if (track[row] - climb.goals[-1].value) * climb.stride > 0:
                climb.add(Goal(moment(track.index(track[row])), newest.variable, track[row]))

    def _renew(
        self,
        lead: Lead,
        start: Goal,
        report: Report,
        merits: list[tuple[int, float]],
        moment: Callable[[int], Moment],
    ) -> None:
        """A goal that leads nowhere may have been reached while doomed: take a new way to it."""
        if start.variable not in report.columns or not isinstance(lead, Climb):
            return
        track = self._knowledge.column(report, start.variable).tolist()
        for goal in lead.goals:
            if goal.value != track[0] and goal.value in track:
                row = track.index(goal.value)
                goal.first.offer(merits[row], partial(moment, row))

    def _note_latches(self, report: Report, moment: Callable[[int], Moment]) -> list[int]:
        """Any set of latches is a goal if it is new, and as large as any other."""
        counts, sets = self._knowledge.latches_set(report)
        row = max(range(len(counts)), key=counts.__getitem__)
        if row and counts[row] >= self._most_latches and sets[row] not in self._latch_sets:
            goal = Goal(moment(row), value=counts[row])
            self._latches.add(goal)
            self._latch_rows[goal] = self._knowledge.plain_at(report, row)
            self._most_latches = counts[row]
            if len(self._latch_sets) < MAX_LATCH_SETS:
                self._latch_sets.add(sets[row])
        return counts

    def _note_hint(self, hints: list[int], losses: list[int], moment: Callable[[int], Moment]) -> None:
        """A higher hint that cost a life may be the same points won again, so it is a last resort."""
        goals = self._hint.goals
        if hints and goals and self._hint.failures < HINT_PATIENCE:
            hints = hints[: bisect_right(losses, goals[-1].first.moment.losses)]
        for row in _stages(len(hints) - 1) if hints else ():
            if hints[row] > (goals[-1].value if goals else hints[0]):
                self._hint.add(Goal(moment(row), value=hints[row]))

    def _rows_holding(
        self, lead: Lead, goal: Goal, report: Report, counts: list[int]
    ) -> Iterator[int]:
        if lead is self._latches or lead is self._hint:
            levels = counts if lead is self._latches else report.hints
            holds = [level >= goal.value for level in levels]
        elif not self._is_mapped(lead, goal):
            holds = []
        elif goal.variable in report.columns:
            holds = (self._knowledge.column(report, goal.variable) == goal.value).tolist()
        else:
            holds = [True] * len(counts)  # as it did at the start
        return (row for row, held in enumerate(holds) if row and held)

    def _is_mapped(self, lead: Lead, goal: Goal) -> bool:
        """Whether the places that are reached while it holds are worth keeping."""
        is_plain = goal.variable >= 0 and self._knowledge.variables.is_plain[goal.variable]
        return is_plain or lead in (self._starts, self._code) or isinstance(lead, Climb)

    def _visit(
        self,
        goal: Goal,
        keys: list[int],
        rows: range | list[int],
        merits: list[tuple[int, float]],
        moment: Callable[[int], Moment],
    ) -> bool:
        """Whether any of the places is new to the goal."""
        before, seen = len(goal.places), {keys[0]}
        for row in rows:
            if keys[row] in seen:
                continue
            seen.add(keys[row])
            place: Place | None = goal.places.get(keys[row])
            if not place:
                goal.add(keys[row], moment(row))
                continue
            place.visits += 1
            place.offer(merits[row], partial(moment, row))
        return len(goal.places) > before

    def _reconsider(self) -> None:
        knowledge = self._knowledge
        knowledge.reconsider()
        self._latch_rows = {goal: self._latch_rows[goal] for goal in self._latches.goals}
        for goal, plain in self._latch_rows.items():
            goal.value = knowledge.count_latches(plain)
        self._latches.goals.sort(key=lambda goal: goal.value)
        self._most_latches = max((goal.value for goal in self._latches.goals), default=0)
        self._recent_rows = numpy.array(self._recent)
        for climb in self._climbs:
            self._recheck(climb)
        live = (c for c in self._climbs if c.promise or knowledge.is_counter(c.goals[0].variable))
        most_urgent = nlargest(MOST_CLIMBS, live, self._urgency)
        self._climbs = [climb for climb in most_urgent if self._urgency(climb) > LEAST_URGENCY]
        self._weighed = list(self._by_family.values())
        self._weights = numpy.cumsum([self._weight(lead) for lead in self._weighed]).tolist()
        while sum(len(goal.places) for goal in self._mapped) > MAX_PLACES:
            self._mapped.popitem(last=False)[0].forget_places()

    def _weight(self, lead: Lead) -> float:
        """High for a variable that seldom changes, whose newest value few places have had."""
        knowledge, goal = self._knowledge, lead.goals[-1]
        changes = knowledge.family_changes[goal.variable]
        usual = 0.8  # for an item of a pool, which is not the same thing for long
        if len(self._recent_rows) and knowledge.variables.is_plain[goal.variable]:
            recent = self._recent_rows[:, knowledge.plain_index[goal.variable]]
            usual = (recent == goal.value).mean()
        weight = (1.02 - usual) ** 2 / ((1 + changes) * lead.count) ** 0.5 / (1 + lead.failures / 4)
        return float(weight * (1 if knowledge.variables.is_own[goal.variable] else LIBRARY_WEIGHT))


def _stages(last: int) -> list[int]:
    """Some rows on the way to one, in case the player is doomed by then."""
    return sorted({last // 4, last // 2, last} - {0})


def _cut_at_setback(report: Report) -> None:
    """Forget what follows a fall in the hint, such as a life lost."""
    hints = report.hints
    if end := next((row for row in range(1, len(hints)) if hints[row] < hints[row - 1]), 0):
        report.values, report.hints = report.values[:end], hints[:end]
