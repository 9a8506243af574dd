"""python -m tests.soak: spoils good files at random, and reports each kind of fault once.

A fault is any exception but Failure, a Python warning, or passing a cap on time or memory.
"""

import os
import resource
import signal
import tempfile
import time
import traceback
from contextlib import chdir
from itertools import count
from pathlib import Path

import click

from tests.soak.rounds import play_round
from tests.soak.targets import TARGETS

ROOT = str(Path(__file__).parents[2])
CAP_SECONDS = 5  # of CPU time, for one round
CAP_BYTES = 3 << 30


class TooSlow(BaseException):
    pass


def _too_slow(*_):
    raise TooSlow


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=10.0, help="Of CPU time, for each target.")
@click.option("--seed", default=0, help="That of the first round; with --seconds 0, the only one.")
def main(names, seconds, seed):
    scratch = Path(tempfile.mkdtemp(prefix="koma-soak-"))
    os.environ["KOMA_CACHE"] = str(scratch / "cache")
    if "asan" not in os.environ.get("LD_PRELOAD", ""):  # which reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    faults = sum(_soak(name, scratch, seconds, seed) for name in names or TARGETS)
    raise SystemExit(1 if faults else 0)


def _soak(name, scratch, seconds, first_seed):
    """The files that show a fault are left in a folder named for the seed."""
    with chdir(scratch):
        target = TARGETS[name]()
    end, accepted, faults = time.process_time() + seconds, 0, set()
    for rounds, seed in enumerate(count(first_seed), 1):
        signal.setitimer(signal.ITIMER_PROF, CAP_SECONDS)
        try:
            accepted += play_round(target, scratch / name, seed)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frames = [f for f in traceback.extract_tb(error.__traceback__) if ROOT in f.filename]
            frames = [f for f in frames if f.name != "_too_slow"][-3:]
            if (kind := (type(error), frames[-1].filename, frames[-1].lineno)) not in faults:
                faults.add(kind)
                kept = (scratch / name).rename(scratch / f"{name}-{seed}")
                print(f"{kept}: {error!a:.150}", *(f"{f.filename}:{f.lineno}" for f in frames))
        signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() >= end:
            print(f"{name}: {rounds} rounds, {accepted} accepted, {len(faults)} faults", flush=True)
            return len(faults)


main()
