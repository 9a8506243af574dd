"""What the variables have been seen to do, and so what is new in a rollout."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from console.testing.explore.supplies import Supplies
from console.testing.explore.variables import Ids, Values, Variables
from console.testing.explore.worker import Report

# Once a variable has had so many values, only a new highest or lowest is news.
FEW_VALUES, FEW_COUNTER_VALUES = 24, 2048
JUMP_CELLS = 5  # in one step: further than anything walks
JUMP_STEPS = 3  # on each side of a jump, in which a fade may still be going on
SELDOM, CALM = 0.01, 0.1  # the shares of steps in which such variables change
SMALL_STEP = 8  # or a sixteenth of the variable's range; a larger change is a leap
MOST_LEAPS = 0.6  # of a counter's changes, since each step up may be followed by a reset
MOST_RUNS_ON = 0.3  # likewise
SETTLED_MOVES = 1000  # after so many, the size of a cell stays as it is
POOL_ITEMS = 8  # are taken to be in use, so that a calm family may change so much more often
SETTLED_STEPS = 10_000  # before any family is found too busy to watch
LARGEST_COUNTDOWN = 4095  # a larger number is likelier a pointer, or negative
TABLE_BITS = 24


class News(NamedTuple):
    row: int
    variable: int
    value: int
    stride: int  # by how much it counted its way there, as health and score do; or 0


class Knowledge:
    def __init__(self, variables: Variables) -> None:
        self.variables, count = variables, len(variables)
        self._lowest, self._highest = numpy.full(count, 1 << 32), numpy.full(count, -1)
        self._distinct = numpy.zeros(count, int)
        self._seen = numpy.zeros(1 << TABLE_BITS, bool)  # by a hash of variable and value
        self._changes, self._changes_at_jumps, self._leaps = numpy.zeros((3, count), int)
        self._runs_on = numpy.zeros(count, int)  # changes straight after another
        self._trend = numpy.zeros(count, int)  # small steps up, less those down
        self._rose, self._fell = numpy.zeros((2, count), int)  # bits, away from jumps
        self._steps = 0
        # For each coordinate, how many of its moves were of each power of two.
        self._paces: dict[int, Values] = defaultdict(lambda: numpy.zeros(33, int))
        self.family_changes: Values = numpy.zeros(count, int)  # as at the last `reconsider`
        self._is_counter = numpy.zeros(count, bool)
        self._salts = numpy.random.default_rng(0).integers(1, 1 << 62, count) | 1
        self.plain_index = numpy.cumsum(variables.is_plain) - 1
        self._areas: Ids = variables.maps
        self.ignored: Ids = numpy.zeros(0, numpy.intp)  # families that are too busy to say anything
        self._latches = self.ignored
        self.supplies = Supplies(len(variables.plain))
        self._latch_bits = self._latch_rest = numpy.zeros(0, int)

    def learn(self, report: Report) -> NDArray[numpy.bool_]:
        """Count a rollout's changes. Gives, for each step, whether the position jumped in it."""
        values, columns = report.values, report.columns
        jumped = numpy.zeros(len(values) - 1, bool)
        for axis in report.position:
            if axis is not None:
                moves = abs(numpy.diff(self.column(report, axis)))
                paces = self._paces[self.variables.family[axis]]
                if paces.sum() < SETTLED_MOVES:
                    sizes = numpy.frexp(moves[moves > 0] * 1.4)[1] - 1
                    paces += numpy.bincount(sizes, minlength=33)
                jumped |= moves > JUMP_CELLS << self._cell_bits(axis)
        flips = values[1:] ^ values[:-1]
        self._changes[columns] += numpy.count_nonzero(flips, axis=0)
        moved = flips != 0
        self._runs_on[columns] += (moved[1:] & moved[:-1]).sum(axis=0)
        strides = values[1:] - values[:-1]
        is_leap = abs(strides) > self._reach(columns)
        self._leaps[columns] += is_leap.sum(axis=0)
        self._trend[columns] += numpy.sign(strides * ~is_leap).sum(axis=0)
        if jumped.any():
            spread = numpy.convolve(jumped, numpy.ones(2 * JUMP_STEPS + 1))
            near = spread[JUMP_STEPS:-JUMP_STEPS] > 0
            self._changes_at_jumps[columns] += numpy.count_nonzero(flips[near], axis=0)
            flips[near] = 0
        self._rose[columns] |= numpy.bitwise_or.reduce(flips & values[1:], axis=0)
        self._fell[columns] |= numpy.bitwise_or.reduce(flips & values[:-1], axis=0)
        self._steps += len(jumped)
        return jumped

    def reconsider(self) -> None:
        """Sort out the variables again.

        Plain ones that change only as the position jumps tell one area from another. A latch is a
        bit that has only ever gone one way, as when something is taken or opened.
        """
        family, plain = self.variables.family, self.variables.plain
        self.family_changes = numpy.bincount(family, self._changes).astype(int)[family]
        leaps = numpy.bincount(family, self._leaps)[family]
        is_steady = leaps <= MOST_LEAPS * self.family_changes  # unlike a random number or an angle
        runs_on = numpy.bincount(family, self._runs_on)[family]
        is_fitful = runs_on <= MOST_RUNS_ON * self.family_changes  # unlike a timer or a position
        calm = CALM * self._steps * numpy.where(self.variables.is_plain, 1, POOL_ITEMS)
        self._is_counter = (self.family_changes < calm) & is_steady & is_fitful
        self._is_counter[self.variables.maps] = False
        if self._steps > SETTLED_STEPS:
            is_busy = ~self.variables.is_plain & (self.family_changes > calm)
            is_busy |= ~self.variables.is_own & ~is_fitful & (self.family_changes > calm / 32)
            self.ignored = numpy.union1d(self.ignored, family[is_busy])
        changes, at_jumps = self._changes[plain], self._changes_at_jumps[plain]
        is_few = self._distinct[plain] < FEW_VALUES
        is_area = (at_jumps >= 2) & (at_jumps >= 0.75 * changes) & is_few
        is_area |= numpy.isin(plain, self.variables.maps) & (changes <= CALM * self._steps)
        self._areas = plain[is_area]
        is_supply = self._is_counter[plain] & (self._trend[plain] < -0.2 * changes) & is_few
        self.supplies.columns = numpy.flatnonzero(is_supply & ~is_area)
        rose, fell = self._rose[plain], self._fell[plain]
        is_latch = ((rose == 0) != (fell == 0)) & (changes <= SELDOM * self._steps) & ~is_area
        self._latches = plain[is_latch]
        self._latch_bits, self._latch_rest = (rose | fell)[is_latch], fell[is_latch]

    def new_values(self, report: Report) -> Iterator[News]:
        """Of a family, only its calmest variable's."""
        values, columns = report.values, report.columns
        rows = numpy.zeros(len(columns), int)
        limits = numpy.where(self._is_counter[columns], FEW_COUNTER_VALUES, FEW_VALUES)
        few = numpy.flatnonzero(self._distinct[columns] < limits)
        hashes = ((values[:, few] + 1) * self._salts[columns[few]] >> 30) & ((1 << TABLE_BITS) - 1)
        unseen = ~self._seen[hashes]
        self._seen[hashes] = True
        unseen[1:] &= hashes[1:] != hashes[:-1]
        self._distinct[columns[few]] += unseen.sum(axis=0)
        rows[few] = (unseen * numpy.arange(len(values))[:, None]).max(axis=0)
        lowest, highest = values.min(axis=0), values.max(axis=0)
        for beyond, found in (
            (lowest < numpy.minimum(self._lowest[columns], values[0]), values.argmin),
            (highest > numpy.maximum(self._highest[columns], values[0]), values.argmax),
        ):
            if beyond.any():
                rows[beyond] = numpy.maximum(rows, found(axis=0))[beyond]
        self._lowest[columns] = numpy.minimum(self._lowest[columns], lowest)
        self._highest[columns] = numpy.maximum(self._highest[columns], highest)
        news = numpy.flatnonzero(rows)
        news = news[numpy.argsort(self._changes[columns[news]], kind="stable")]
        _, calmest = numpy.unique(self.variables.family[columns[news]], return_index=True)
        for n in news[calmest].tolist():
            variable, track = int(columns[n]), values[: rows[n] + 1, n].tolist()
            stride = self._stride(variable, track) if self._is_counter[variable] else 0
            yield News(len(track) - 1, variable, track[-1], stride)

    def is_counter(self, variable: int) -> bool:
        """Whether it changes now and then, by a little, as health and score do."""
        return bool(self._is_counter[variable])

    def counted_to(self, variable: int, track: list[int], stride: int) -> int:
        """The last row that it reached by small moves the way of this stride, or 0."""
        reached, reach = 0, max(int(self._reach(variable)), 2 * abs(stride))
        for row, (before, after) in enumerate(pairwise(track), 1):
            if (after - before) * stride < 0 or abs(after - before) > reach:
                break
            reached = row if after != before else reached
        return reached

    def _reach(self, ids: Ids | int) -> Values:
        spread = (self._highest[ids] - self._lowest[ids]) * self.variables.is_own[ids]
        reach: Values = numpy.maximum(SMALL_STEP, spread >> 4)
        return reach

    def _stride(self, variable: int, track: list[int]) -> int:
        """Its last move, if that was small and no other went against it since the last leap."""
        moves = [after - before for before, after in pairwise(track) if after != before]
        reach = self._reach(variable)
        small = list(takewhile(lambda move: abs(move) <= reach, reversed(moves)))
        if not small or any(move * small[0] < 0 for move in small):
            return 0
        if self.variables.is_own[variable]:  # a score counts only beyond the best so far
            return small[0] * bool(small[0] < 0 or track[-1] == self._highest[variable])
        # Of the library's, only a countdown in a pool can be the game's, as an actor's health is.
        is_countdown = small[0] < 0 and track[-1] <= LARGEST_COUNTDOWN
        return small[0] * bool(is_countdown and self.variables.is_item[variable])

    def places(self, report: Report) -> list[int]:
        """For each row, a hash of the area and of the position's cell."""
        keys = self._table(report, self._areas) @ self._salts[self._areas]
        for axis, salt in zip(report.position, (1 << 20, 1 << 42), strict=True):
            if axis is not None:
                bits = self._cell_bits(axis)
                keys += ((self.column(report, axis) >> bits) + (bits << 14)) * (salt + 12345)
        listed: list[int] = keys.tolist()
        return listed

    def plain_rows(self, report: Report, columns: Ids) -> Values:
        """Of the variables at these places among the plain ones."""
        return self._table(report, self.variables.plain[columns])

    def latches_set(self, report: Report) -> tuple[list[int], list[int]]:
        """For each row, how many latches have gone over, and a hash of which."""
        gone = self._gone(self._table(report, self._latches))
        counts = numpy.bitwise_count(gone).sum(axis=1)
        return counts.tolist(), (gone @ self._salts[self._latches]).tolist()

    def count_latches(self, plain: Values) -> int:
        return int(numpy.bitwise_count(self._gone(plain[self.plain_index[self._latches]])).sum())

    def _gone(self, latches: Values) -> Values:
        gone: Values = (latches ^ self._latch_rest) & self._latch_bits
        return gone

    def plain_at(self, report: Report, row: int) -> Values:
        plain, is_plain = report.plain.copy(), self.variables.is_plain[report.columns]
        plain[self.plain_index[report.columns[is_plain]]] = report.values[row, is_plain]
        return plain

    def column(self, report: Report, variable: int) -> Values:
        """Of a plain variable, or one among the report's columns."""
        return self._table(report, numpy.array([variable]))[:, 0]

    def _cell_bits(self, axis: int) -> int:
        """A cell is about as large as a brisk step."""
        so_far = self._paces[self.variables.family[axis]].cumsum()
        return int(numpy.searchsorted(so_far, 0.9 * so_far[-1]))

    def _table(self, report: Report, ids: Ids) -> Values:
        table = numpy.empty((len(report.values), len(ids)), numpy.int64)
        if len(report.plain):
            table[:] = report.plain[self.plain_index[ids]]
        if len(report.columns):
            at = numpy.searchsorted(report.columns, ids).clip(max=len(report.columns) - 1)
            moved = report.columns[at] == ids
            table[:, moved] = report.values[:, at[moved]]
        return table
