"""A worker's report, read in the light of what is known of the game's variables."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import accumulate

from console.testing.explore.archive import DOOMED_AFTER, Goal, Merit, Moment, Place
from console.testing.explore.novelty import Knowledge
from console.testing.explore.steps import Steps
from console.testing.explore.worker import Report

SPELL_FRAMES = 32


class Rollout:
    """Its lists have an item for each row of the report. Making one adds to the knowledge."""

    def __init__(
        self, knowledge: Knowledge, start: Moment, steps: Steps, style: int, report: Report
    ) -> None:
        self.report, self.style = report, style
        self._knowledge, self._start, self._steps = knowledge, start, steps
        self._moments: dict[int, Moment] = {}
        self.rows = range(1, len(report.values))
        self._frames = list(accumulate((step.frames for step in steps), initial=start.frame))
        jumps = knowledge.learn(report).tolist()
        self._first_jump = _first([False, *jumps])
        supplies, table = knowledge.supplies, partial(knowledge.plain_rows, report)
        losses, omens = supplies.losses(table), supplies.omens(table)
        self.losses = [start.losses + count for count in losses]
        self._first_loss, self.first_omen = bisect_right(losses, 0), _first(omens)
        self._merits = [
            Merit(report.hints[row] if report.hints else 0, not omens[row], left)
            for row, left in enumerate(supplies.left(table))
        ]
        self.keys = knowledge.places(report)
        safe = self._first_loss - 1
        start.note_loss(
            self._frames[safe] - start.frame, steps[safe].frames if losses[-1] else None
        )
        if losses[-1] and start.failures == DOOMED_AFTER:
            supplies.learn(report.plain, start.is_doomed)

    @property
    def unharmed_rows(self) -> range:
        """Those before the player lost anything, or was sent elsewhere."""
        return range(1, min(self._first_loss, self.first_omen, self._first_jump))

    @cached_property
    def timed_keys(self) -> list[int]:
        """As `keys`, but different in each spell of frames."""
        pairs = zip(self.keys, self._frames, strict=False)
        return [key * 4093 + frame // SPELL_FRAMES for key, frame in pairs]

    @cached_property
    def latches(self) -> tuple[list[int], list[int]]:
        return self._knowledge.latches_set(self.report)

    def moment(self, row: int) -> Moment:
        if row not in self._moments:
            facts = self.report.position, self._merits[row], self._frames[row], self.losses[row]
            is_new_scene = row >= self._first_jump
            self._moments[row] = Moment(self._start, self._steps[:row], *facts, is_new_scene)
        return self._moments[row]

    def track(self, variable: int) -> list[int]:
        """A variable's values, or none if it did not change."""
        if variable not in self.report.columns:
            return []
        values: list[int] = self._knowledge.column(self.report, variable).tolist()
        return values

    def offer(self, place: Place, row: int) -> None:
        place.offer(self._merits[row], partial(self.moment, row))

    def visit(self, goal: Goal, rows: Iterable[int], keys: list[int]) -> bool:
        """Add these rows to a goal's places, and say whether any is new to it."""
        before, seen = len(goal.places), {keys[0]}
        for row in rows:
            if (key := keys[row]) in seen:
                continue
            seen.add(key)
            if place := goal.places.get(key):
                place.visits += 1
                self.offer(place, row)
            else:
                goal.add(key, self.moment(row))
        return len(goal.places) > before


def _first(truths: list[bool]) -> int:
    return [*truths, True].index(True)
