"""Play that is already known, as a tree of steps: replays, and what an earlier search kept.

It holds buttons and no states, so it still means something after a rebuild.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from asm.diagnostics import Location, check_version, failure
from cart.files import read_limited
from console.board.pointer import pack_pointer, unpack_pointer
from console.testing.explore.archive import Moment
from console.testing.explore.steps import (
    LONGEST_STEP,
    ROLLOUT_STEPS,
    Step,
    Steps,
    length,
    shortened,
)

VERSION = 1
MAX_FILE_BYTES = 64 << 20
MOST_FRAMES = 300_000  # kept for a later run, which plays them again in a few seconds
MOST_REPLAY_FRAMES = 2 * 60 * 60 * 60  # two hours


@dataclass(eq=False)
class Branch:
    steps: Steps  # no more than a rollout has
    branches: list["Branch"] = field(default_factory=list)
    is_start: bool = False  # whether the user asked to go on from its end


def branch_of(steps: Steps, is_start: bool) -> Branch:
    remaining = shortened(steps)
    first = last = Branch(tuple(islice(remaining, ROLLOUT_STEPS)))
    while part := tuple(islice(remaining, ROLLOUT_STEPS)):
        last.branches.append(Branch(part))
        last = last.branches[0]
    last.is_start = is_start
    return first


def corpus_bytes(moments: Iterable[Moment], unfollowed: list[tuple[Moment, Branch]]) -> bytes:
    """Each row is the number of the row that it follows, or -1, and then its steps."""
    rows: list[tuple[int, Steps]] = []
    numbers: dict[Moment, int] = {}

    def add(moment: Moment) -> int:
        missing = list(_missing(moment, numbers))
        for each in reversed(missing):
            rows.append((numbers.get(each.parent, -1) if each.parent else -1, each.steps))
            numbers[each] = len(rows) - 1
        return sum(length(each.steps) for each in missing)

    frames = 0
    for moment in moments:
        if (frames := frames + add(moment)) > MOST_FRAMES:
            break
    for moment, first in unfollowed:
        add(moment)
        waiting = [(numbers.get(moment, -1), first)]
        while waiting:
            parent, branch = waiting.pop()
            rows.append((parent, branch.steps))
            waiting += [(len(rows) - 1, each) for each in branch.branches]
    listed = [[n, [[*step[:3], pack_pointer(step.pointer)] for step in steps]] for n, steps in rows]
    return json.dumps({"version": VERSION, "play": listed}, separators=(",", ":")).encode()


def read_corpus(path: Path) -> list[Branch]:
    data, where = read_limited(path, MAX_FILE_BYTES, "search"), Location(str(path))
    root = Branch(())
    branches: list[Branch] = []
    try:
        document = json.loads(data)
        check_version("search", document["version"], VERSION, where)
        for parent, steps in document["play"]:
            if len(steps) > ROLLOUT_STEPS or parent < -1:
                raise ValueError
            branch = Branch(tuple(_step(*step) for step in steps))
            (branches[parent] if parent >= 0 else root).branches.append(branch)
            branches.append(branch)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise failure("this search is damaged", where, help="delete it to start afresh") from None
    return root.branches


def _step(frames: int, pad1: int, pad2: int, pointer: int) -> Step:
    if {type(frames), type(pad1), type(pad2)} != {int} or (pad1 | pad2) >> 10:
        raise ValueError
    step = Step(frames, pad1, pad2, unpack_pointer(pointer))
    if not 0 < frames <= LONGEST_STEP or pack_pointer(step.pointer) != pointer:
        raise ValueError
    return step


def _missing(moment: Moment, numbers: dict[Moment, int]) -> Iterator[Moment]:
    while moment.parent and moment not in numbers:
        yield moment
        moment = moment.parent
