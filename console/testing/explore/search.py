"""The search's loop: it hands out rollouts, and takes their reports in the same order."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from random import Random
from typing import NamedTuple

from console.testing.explore.archive import Moment, States
from console.testing.explore.climbs import Climb
from console.testing.explore.corpus import Branch
from console.testing.explore.faults import Cause, Incident
from console.testing.explore.frontier import Choice, Frontier
from console.testing.explore.steps import Player, Step, Steps, first_frames, length, shortened
from console.testing.explore.worker import Job, Report, Target
from console.testing.explore.workers import Workers

CHECKED_SHARE = 0.1  # of rollouts, since the run-time checks cost several times the play
TRIAL_FRAMES = 900  # long enough for a boss to explode, and the next scene to begin
BATCH = 2  # rollouts in one call of a worker
BATCHES_AHEAD = 16  # at the least; with more than eight workers there are two for each


class Sighting(NamedTuple):
    fault: Incident
    steps: Steps  # from power-on


class _Sent(NamedTuple):
    start: Moment
    job: Job
    branch: Branch | None  # of known play; otherwise there is a choice and a style
    choice: Choice | None
    style: int


class Search:
    """What it finds depends on its seed and the number of batches ahead, and never on timing."""

    def __init__(
        self, target: Target, workers: Workers, seed: int, known: Sequence[Branch] = ()
    ) -> None:
        self._workers, self._chance = workers, Random(seed)
        self._root, self._states = Moment(None, ()), States()
        self.frontier = Frontier(target.cart, self._chance, self._root)
        self._player = Player(self._chance, target.cart.legend.pads if target.cart.legend else 2)
        self._to_follow = deque((self._root, branch) for branch in reversed(known))
        self._sent: deque[tuple[list[_Sent], Future[list[Report]]]] = deque()
        self._shortest: dict[Cause, int] = {}
        self.rollouts = self.frames = 0
        self.highest_hint: int | None = None

    @property
    def unfollowed(self) -> list[tuple[Moment, Branch]]:
        """Known play that this search has not come to yet."""
        sent = (each for batch, _ in self._sent for each in batch)
        return [*((e.start, e.branch) for e in sent if e.branch), *self._to_follow]

    def advance(self) -> list[Sighting]:
        """Take in one batch. Gives the faults that are new, or have come by a far shorter way."""
        while len(self._sent) < max(BATCHES_AHEAD, 2 * self._workers.count):
            batch = [self._next() for _ in range(BATCH)]
            self._sent.append((batch, self._workers.call("run_all", [each.job for each in batch])))
        for climb in self.frontier.climbs.untried():
            self._try_end(climb)
        batch, future = self._sent[0]
        reports = future.result()
        self._sent.popleft()
        return [
            sighting
            for sent, report in zip(batch, reports, strict=True)
            for sighting in self._take(sent, report)
        ]

    def _try_end(self, climb: Climb) -> None:
        """See what lies at a counter's end. The states are thrown away: replays are real."""
        moment, ends = climb.goals[-1].first.moment, climb.possible_ends
        assert moment.parent
        state, approach = self._states.route(moment.parent)
        *before, counting = moment.steps
        steps = (counting, *shortened([Step(TRIAL_FRAMES // len(ends))]))
        arguments = state, (*approach, *before), steps, climb.variable, ends
        trial = self._workers.call("try_values", *arguments)
        self.frontier.judge(climb, trial.result())

    def _next(self) -> _Sent:
        if self._to_follow:
            start, branch = self._to_follow.pop()
            return _Sent(start, self._job(start, branch.steps, branch), branch, None, 0)
        choice = self.frontier.choose()
        start = choice.place.moment
        style, steps = self._player.rollout(start.steps, choice.lead.styles)
        return _Sent(start, self._job(start, steps, None), None, choice, style)

    def _job(self, start: Moment, steps: Steps, branch: Branch | None) -> Job:
        doubt = 1 if start.is_new_scene else 0.15 if None in start.position else 0.02
        start.is_new_scene = False
        is_checked = not branch and self._chance.random() < CHECKED_SHARE
        return Job(
            *self._states.route(start),
            steps,
            start.position,
            self.frontier.knowledge.ignored,
            probes=self._chance.random() < doubt,
            keeps_end=bool(branch and (branch.branches or branch.is_start)),
            checks_steps=is_checked,
            checks_approach=is_checked or start.ran_new_code,
        )

    def _take(self, sent: _Sent, report: Report) -> list[Sighting]:
        start, steps = sent.start, sent.job.steps
        self.rollouts += 1
        self.frames += length(steps[: len(report.values)])
        if report.hints and (self.highest_hint is None or max(report.hints) > self.highest_hint):
            self.highest_hint = max(report.hints)
        self._player.points |= report.points
        start.position = report.position
        if report.start:
            self._states.keep(start, report.start)
        if sent.branch and report.end:
            end = Moment(start, steps, report.position, frame=start.frame + length(steps))
            self._states.keep(end, report.end)
            self._to_follow.extend((end, branch) for branch in reversed(sent.branch.branches))
            if sent.branch.is_start:
                self.frontier.add_start(end)
        self.frontier.absorb(sent.choice, start, steps, sent.style, report)
        sightings = []
        for fault in report.faults:
            if fault.frames < self._shortest.get(fault.cause, 1 << 62) * 0.7:
                self._shortest[fault.cause] = fault.frames
                sightings.append(Sighting(fault, first_frames(start.path() + steps, fault.frames)))
        return sightings
