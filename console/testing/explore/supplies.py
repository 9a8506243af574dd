"""What the player stands to lose, such as lives and health, and the first signs of losing it."""

from collections.abc import Callable

import numpy

from console.testing.explore.variables import Ids, Values

LEAST_EXAMPLES = 6
SURE = 0.85  # the share of doomed moments that show an omen, and of the others that do not


class Supplies:
    """A supply is a plain variable of few values that mostly counts down.

    A game may take the life seconds after the fatal blow. An omen is a variable that shows the
    blow at once, by being zero in doomed moments and in no others, or the other way round.
    Variables are numbered here by their place among the plain ones.
    """

    def __init__(self, plain_count: int) -> None:
        self.columns: Ids = numpy.zeros(0, numpy.intp)
        self._omens, self._omens_are_set = self.columns, numpy.zeros(0, bool)
        self._examples = numpy.zeros(2, int)  # of moments that were not doomed, and that were
        self._times_set = numpy.zeros((2, plain_count), int)

    def learn(self, plain: Values, is_doomed: bool) -> None:
        self._examples[int(is_doomed)] += 1
        self._times_set[int(is_doomed)] += plain != 0
        if self._examples.min() >= LEAST_EXAMPLES:
            alive, doomed = self._times_set / self._examples[:, None]
            # Once an omen is known, few moments that show it are played from.
            least = numpy.full(len(doomed), SURE)
            least[self._omens] = 0
            is_set = (doomed >= least) & (alive <= 1 - SURE)
            self._omens = numpy.flatnonzero(is_set | (1 - doomed >= least) & (alive >= SURE))
            self._omens_are_set = is_set[self._omens]

    def left(self, rows: Callable[[Ids], Values]) -> list[float]:
        """For each row, how much there is of them all together. The last of each counts most."""
        left: list[float] = numpy.log2(1 + rows(self.columns)).sum(axis=1).tolist()
        return left

    def losses(self, rows: Callable[[Ids], Values]) -> list[int]:
        """For each row, how many steps so far have cost a supply and brought none."""
        moves = numpy.diff(rows(self.columns), axis=0)
        is_loss = (moves < 0).any(axis=1) & ~(moves > 0).any(axis=1)
        return [0, *is_loss.cumsum().tolist()]

    def omens(self, rows: Callable[[Ids], Values]) -> list[bool]:
        """For each row, whether a loss is on its way."""
        shown: list[bool] = ((rows(self._omens) != 0) == self._omens_are_set).any(axis=1).tolist()
        return shown
