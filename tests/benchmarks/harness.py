"""What every bench_*.py shares. Each defines `rows()`, which yields Rows."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """Our figure beside a peer's, in one unit.

    With a peer, `target` is how many times better we mean to be. Without, it is a figure to
    beat, or None.
    """

    work: str
    unit: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None
    higher_is_better: bool = False

    def times_better_than(self, other):
        return self.ours / other if self.higher_is_better else other / self.ours

    @property
    def met(self):
        if self.peer is None:
            return self.times_better_than(self.target) >= 1
        return self.times_better_than(self.peer) >= self.target


def seconds(work, calls=1, rounds=7, clock=time.thread_time):
    """The time of one call, from the quickest round: noise only ever adds."""
    best = float("inf")
    for _ in range(rounds):
        start = clock()
        for _ in range(calls):
            work()
        best = min(best, (clock() - start) / calls)
    return best
