"""A worker owns one machine. It plays what it is told to, and reports what it saw."""

from dataclasses import dataclass, field

import numpy
import zstandard

from cart.cart import Cart
from console.board.conditions import Condition
from console.board.coverage import Coverage
from console.debug.checks import CartFault, Checks
from console.machine import CartAssertion, Machine
from console.testing.explore import faults
from console.testing.explore.faults import UNTIL, Fault
from console.testing.explore.position import Position, find_position
from console.testing.explore.shrink import shrink
from console.testing.explore.steps import ROLLOUT_STEPS, Step, Steps, shortened
from console.testing.explore.variables import Ids, Sampler, Values, Variables

TRIAL_FRAMES = 900  # long enough for a boss to explode, and the next scene to begin


@dataclass(frozen=True)
class Target:
    cart: Cart
    until: str = ""
    maximise: str = ""


@dataclass(frozen=True)
class Job:
    state: bytes | None  # compressed; None is power-on
    approach: Steps  # from there to where the rollout starts
    steps: Steps
    position: Position
    probes: bool = False  # whether to look for the position again
    keeps_end: bool = False
    is_checked: bool = False
    checks_approach: bool = False
    ignored: Ids = field(default_factory=lambda: numpy.zeros(0, numpy.intp))  # families of variables


@dataclass
class Report:
    """Row 0 of `values` and `hints` is the start, and row n is after n steps that went well."""

    position: Position
    columns: Ids  # the variables that changed, and those of the position
    values: Values
    plain: Values  # every plain variable, at the start
    hints: list[int]
    marks: list[tuple[int, int]]  # coverage new to this worker, after the row that reached it
    faults: list[Fault] = field(default_factory=list)
    start: bytes | None = None  # the state, if there was an approach
    end: bytes | None = None
    points: bool = False  # whether the game was using the pointer


class Worker:
    """A report depends on its job alone, but that `marks` leaves out what earlier ones had."""

    def __init__(self, target: Target) -> None:
        self._machine = machine = Machine(target.cart)
        self._coverage, self._checks = Coverage(), Checks(target.cart)
        self._plain_runner = machine.runner
        self._power_on = machine.save_state()
        self._waits = faults.ever_waits(machine)
        self._until = Condition(target.until) if target.until else None
        self._hint = Condition(target.maximise) if target.maximise else None
        self._variables = Variables(target.cart)
        self._sampler = Sampler(machine, ROLLOUT_STEPS + 1)
        self._compress = zstandard.ZstdCompressor(1).compress
        self._decompress = zstandard.ZstdDecompressor().decompress

    def run_all(self, jobs: list[Job]) -> list[Report]:
        return [self._run(job) for job in jobs]

    def confirm(self, steps: Steps, cause: str) -> Fault | None:
        """Play from power-on."""
        self._load(self._power_on)
        if faults.is_check(cause):
            self._checks.attach(self._machine)
        return faults.first_fault(self._machine, steps, self._waits, cause, self._until)

    def shrink(self, steps: Steps, fault: Fault) -> tuple[Steps, Fault]:
        return shrink(steps, fault, lambda trial: self.confirm(trial, fault.cause))

    def try_end(self, state: bytes | None, approach: Steps, steps: Steps, variable: int) -> set[int]:
        """The coverage that these steps and a wait would gain, if a countdown stood at 1."""
        machine, address = self._machine, self._variables.bus_address(variable)
        self._load(self._decompress(state) if state else self._power_on)
        for step in approach:
            machine.run_frames(*step)
        start, size = machine.save_state(), int(self._variables.sizes[variable])
        usual = self._marks_of((*steps, Step(TRIAL_FRAMES)))
        self._load(start)
        machine.bus[address : address + size] = (1).to_bytes(size, "little")
        return self._marks_of((*steps, Step(TRIAL_FRAMES))) - usual

    def _marks_of(self, steps: Steps) -> set[int]:
        coverage, marks = Coverage(), set[int]()
        self._machine.runner = coverage.runner
        try:
            for step in shortened(steps):
                self._machine.run_frames(*step)
                marks.update(coverage.take_new())
        except CartAssertion:
            return set()
        return marks

    def _load(self, state: bytes) -> None:
        self._machine.load_state(state)
        self._machine.take_output()
        self._machine.runner = self._plain_runner

    def _play_checked(self, steps: Steps) -> list[Fault]:
        """Steps that are known to fail no assertion. The first failed check ends the checking."""
        machine, found = self._machine, []
        self._checks.attach(machine)
        for step in steps:
            end = machine.frame + step.frames
            try:
                machine.run_frames(*step)
            except CartFault as error:
                found.append(faults.raised(machine, error))
                machine.runner = self._plain_runner
                machine.run_frames(end - machine.frame, *step[1:])
        machine.runner = self._plain_runner
        return found

    def _run(self, job: Job) -> Report:
        machine = self._machine
        start = self._decompress(job.state) if job.state else self._power_on
        self._load(start)
        failed_checks = self._play_checked(job.approach) if job.checks_approach else []
        for step in () if job.checks_approach else job.approach:
            machine.run_frames(*step)
        if job.approach:
            start = machine.save_state()
        position = job.position
        if job.probes:
            position = find_position(machine, self._sampler, self._variables, position)
        machine.runner = self._coverage.runner
        if job.is_checked:
            self._checks.attach(machine, self._coverage)
        report, trouble = self._roll_out(job, position)
        report.faults += failed_checks
        report.points = bool(machine.pointer_mode)
        report.start = self._compress(start) if job.approach else None
        if job.keeps_end and len(report.values) > len(job.steps):
            report.end = self._compress(machine.save_state())
        for wanted, played in trouble.items():
            self._load(start)
            steps = job.steps[:played]
            if fault := faults.first_fault(machine, steps, self._waits, wanted, self._until):
                report.faults.append(fault)
                if fault.cause.startswith("hang"):
                    _cut(report, played - 1)
        if any(fault.cause.startswith("hang") for fault in report.faults):
            report.faults = [f for f in report.faults if not f.cause.startswith("overrun")]
        return report

    def _roll_out(self, job: Job, position: Position) -> tuple[Report, dict[str, int]]:
        """Also gives what needs a closer look, and after how many steps."""
        machine, sampler, until, hint = self._machine, self._sampler, self._until, self._hint
        overruns, busy_from = machine.overruns, 0
        hints = [hint.value(machine)] if hint else []
        marks: list[tuple[int, int]] = []
        found: list[Fault] = []
        trouble: dict[str, int] = {}
        sampler.take()
        for row, step in enumerate(job.steps, 1):
            try:
                machine.run_frames(*step)
            except CartAssertion as error:
                found.append(faults.raised(machine, error))
            if new := self._coverage.take_new():
                marks += [(row, mark) for mark in new]
            if until and UNTIL not in trouble and until.value(machine):
                trouble[UNTIL] = row
            if found or machine.exit_code is not None:
                busy_from = 0
                break
            if machine.overruns != overruns:
                trouble.setdefault("overrun", row)
            busy_from = (busy_from or row) if self._waits and faults.is_busy(machine) else 0
            sampler.take()
            if hint:
                hints.append(hint.value(machine))
        if busy_from:
            trouble["hang"] = busy_from
        samples, variables = sampler.finish(), self._variables
        changed = variables.changed(samples)
        changed = changed[~numpy.isin(variables.family[changed], job.ignored, kind="table")]
        axes = numpy.array([axis for axis in position if axis is not None], numpy.intp)
        columns = numpy.union1d(changed, axes)
        values = variables.values(samples, columns)
        plain = variables.values(samples[:1], variables.plain)
        return Report(position, columns, values, plain[0], hints, marks, found), trouble


def _cut(report: Report, steps: int) -> None:
    report.values, report.hints, report.end = (
        report.values[: steps + 1],
        report.hints[: steps + 1],
        None,
    )
