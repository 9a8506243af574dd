"""What every bench_*.py shares. Each defines `rows()`, which yields Rows."""

import os
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import NamedTuple

FRAME_MS = 1000 / 60


@dataclass(frozen=True)
class Row:
    """Our figure beside a peer's, in one unit.

    With a peer, `target` is how many times better we mean to be. Without, it is a figure to
    beat, or None. `limit` is a figure to beat even though there is a peer.
    """

    work: str
    unit: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None
    higher_is_better: bool = False
    limit: float | None = None
    mebibytes: float | None = None  # at the peak, if the work is a whole process

    def times_better_than(self, other):
        return self.ours / other if self.higher_is_better else other / self.ours

    @property
    def met(self):
        if self.peer is None or self.limit:
            return self.times_better_than(self.limit or self.target) >= 1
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


def children_seconds():
    """A clock: the CPU time of the child processes that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class Cost(NamedTuple):
    seconds: float  # of CPU, with start-up and any children
    mebibytes: float  # resident, at the peak

    def row(self, work, target=None):
        return Row(work, "s", self.seconds, target=target, mebibytes=self.mebibytes)


# A process inherits the peak memory of the one that starts it, so a small one does the starting.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024 ** (1 + (sys.platform == "darwin")))
sys.exit(bool(status))
"""


def python_cost(*arguments, rounds=3, prepare=lambda: None, under=(), may_fail=False):
    """Of a new Python process, with its bytecode cached as an installed package's is.

    `under` is a command to run it with, whose own cost is left out.
    """
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # idle threads would count as work
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    command = [*under, sys.executable, "-S", "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    costs = []
    for _ in range(rounds):
        prepare()
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert may_fail or result.returncode == 0, result.stderr
        costs.append(Cost(*map(float, result.stdout.split()[-2:])))
    return min(costs)


def empty_cache():
    """The benchmarks' own, which __main__.py makes."""
    shutil.rmtree(os.environ["KOMA_CACHE"], ignore_errors=True)


def koma_cost(*arguments, **options):
    return python_cost("-m", "console.cli", *arguments, **options)
