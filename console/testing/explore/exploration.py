"""One run of `koma explore`: where it starts, when it stops, and what it keeps."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from asm.diagnostics import Failure, Location, failure
from cart.cart import Cart
from console.board.conditions import Condition
from console.machine import Machine
from console.replay.format import read_replay
from console.testing import project_replays
from console.testing.coverage import SourceCoverage
from console.testing.explore.corpus import MOST_REPLAY_FRAMES, Branch, branch_of, corpus_bytes
from console.testing.explore.faults import UNTIL
from console.testing.explore.results import Finding, Results
from console.testing.explore.search import Search
from console.testing.explore.steps import from_replay
from console.testing.explore.worker import Target
from console.testing.explore.workers import Workers

KEEP_EVERY_SECONDS = 60
MOST_FINDINGS = 100


@dataclass(frozen=True)
class Limits:
    seconds: float | None = None
    rollouts: int | None = None


def check_target(target: Target) -> None:
    """Refuse a condition that cannot be worked out, before any worker starts."""
    machine = Machine(target.cart)
    for option, text in (("--until", target.until), ("--maximise", target.maximise)):
        if text:
            Condition(text, Location(option)).value(machine)


def known_play(cart: Cart, results: Results, starts: Sequence[Path], fresh: bool) -> list[Branch]:
    known = [_branch(path, is_start=True) for path in starts]
    if fresh:
        return known
    folder = cart.origin if cart.origin and cart.origin.is_dir() else None
    others = []
    for path in [*(project_replays(folder) if folder else ()), *results.earlier_replays()]:
        try:
            others.append(_branch(path))
        except Failure:
            continue  # it is for `koma test` to judge, or does not begin at power-on
    return [*known, *others, *results.earlier_search()]


def _branch(path: Path, is_start: bool = False) -> Branch:
    replay = read_replay(path)
    if replay.state is not None or any(replay.save_ram or b""):
        message = "this replay begins from a state or a save, and a search begins at power-on"
        raise failure(message, Location(str(path)))
    if replay.last_frame > MOST_REPLAY_FRAMES:
        raise failure(
            f"a search follows at most {MOST_REPLAY_FRAMES:,} frames", Location(str(path))
        )
    return branch_of(from_replay(replay), is_start)


class Exploration:
    def __init__(
        self, target: Target, workers: Workers, results: Results, seed: int, known: list[Branch]
    ) -> None:
        self._cart, self._workers, self._results = target.cart, workers, results
        self.search = Search(target, workers, seed, known)
        self._started = self._kept = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def is_over(self, limits: Limits) -> bool:
        return (
            UNTIL in self._results.findings
            or self.seconds >= (limits.seconds or float("inf"))
            or self.search.rollouts >= (limits.rollouts or float("inf"))
        )

    def advance(self) -> Iterator[Finding]:
        """A little more search. Each new finding is confirmed and written at once."""
        findings = self._results.findings
        for sighted, steps in self.search.advance():
            is_new = sighted.cause not in findings
            if is_new and sighted.cause != UNTIL and len(findings) >= MOST_FINDINGS:
                continue
            fault = self._workers.call("confirm", steps, sighted.cause).result()
            if fault and fault.cause == sighted.cause:
                finding = self._results.keep(fault, steps)
                if is_new:
                    yield finding
        if time.perf_counter() - self._kept > KEEP_EVERY_SECONDS:
            self.keep_search()

    def keep_search(self) -> None:
        search = self.search
        self._results.keep_search(corpus_bytes(search.frontier.moments(), search.unfollowed))
        self._kept = time.perf_counter()

    def shrink(self) -> None:
        found = self._results.findings.values()
        for future in [self._workers.call("shrink", each.steps, each.fault) for each in found]:
            steps, fault = future.result()
            self._results.keep(fault, steps)

    def coverage(self) -> SourceCoverage:
        """Of the game's own lines."""
        lines = SourceCoverage()
        lines.add(self._cart, self.search.frontier.coverage)
        return lines
