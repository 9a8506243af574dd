"""python -m tests.soak: damages good files and gives random commands, and reports each fault once.

A fault is any exception but Failure, a Python warning, or passing a cap on time or memory.
"""

import os
import re
import resource
import signal
import tempfile
import traceback
from contextlib import chdir
from itertools import count
from pathlib import Path

import click

from tests.soak.rounds import play_round
from tests.soak.targets import TARGETS
from tests.user_folders import use_private_folders

ROOT = str(Path(__file__).parents[2])
CAP_SECONDS = 5  # of CPU time, for one round, and half a second more for each of its commands
CAP_BYTES = 3 << 30


class TooSlow(BaseException):
    pass


def _cpu_seconds():
    """With those of the servers that have ended."""
    return sum(os.times()[:4])


def _too_slow(*_):
    raise TooSlow


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=10.0, help="Of CPU time, for each target.")
@click.option("--seed", default=0, help="That of the first round; with --seconds 0, the only one.")
def main(names, seconds, seed):
    scratch = Path(tempfile.mkdtemp(prefix="koma-soak-"))
    use_private_folders(scratch)
    if "asan" not in os.environ.get("LD_PRELOAD", ""):  # which reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    faults = sum(_soak(name, scratch, seconds, seed) for name in names or TARGETS)
    raise SystemExit(1 if faults else 0)


def _soak(name, scratch, seconds, first_seed):
    """The files that show a fault are left in a folder named for the seed."""
    with chdir(scratch):
        target = TARGETS[name]()
    end, accepted, faults = _cpu_seconds() + seconds, 0, set()
    for rounds, seed in enumerate(count(first_seed), 1):
        signal.setitimer(signal.ITIMER_PROF, CAP_SECONDS + target.steps / 2)
        try:
            accepted += play_round(target, scratch / name, seed)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frames = [f for f in traceback.extract_tb(error.__traceback__) if ROOT in f.filename]
            frames = [f for f in frames if f.name != "_too_slow"][-3:]
            if (kind := _kind(error, frames[-1])) not in faults:
                faults.add(kind)
                kept = (scratch / name).rename(scratch / f"{name}-{seed}")
                print(f"{kept}: {error!a:.300}", *(f"{f.filename}:{f.lineno}" for f in frames))
        signal.setitimer(signal.ITIMER_PROF, 0)
        if _cpu_seconds() >= end:
            print(f"{name}: {rounds} rounds, {accepted} accepted, {len(faults)} faults", flush=True)
            return len(faults)


def _kind(error, frame):
    """One assertion stands for all the faults of a server, which its words tell apart."""
    words = re.sub(r"[^a-z]", "", str(error))[:40] if isinstance(error, AssertionError) else ""
    return type(error), frame.filename, frame.lineno, words


main()
