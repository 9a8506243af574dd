"""A worker owns one machine. It plays what it is told to, and reports what it saw."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy
import zstandard

from asm.diagnostics import Failure
from cart.cart import Cart
from console.board.conditions import Condition
from console.board.coverage import Coverage
from console.debug.checks import CartFault, Checks
from console.machine import CartAssertion, Machine
from console.testing.explore import faults
from console.testing.explore.faults import HANG, OVERRUN, UNTIL, Cause, Incident
from console.testing.explore.position import Position, find_position
from console.testing.explore.shrink import shrink
from console.testing.explore.steps import ROLLOUT_STEPS, Steps
from console.testing.explore.variables import Ids, Sampler, Values, Variables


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
    ignored: Ids  # families of variables
    probes: bool  # whether to look for the position again
    keeps_end: bool
    checks_steps: bool
    checks_approach: bool


@dataclass
class Report:
    """Row 0 of `values` and `hints` is the start, and row n is after n steps that went well."""

    position: Position
    columns: Ids  # the variables that changed, and those of the position
    values: Values
    plain: Values  # every plain variable, at the start
    hints: list[int]
    marks: list[tuple[int, int]]  # coverage new to this worker, after the row that reached it
    faults: list[Incident] = field(default_factory=list)
    start: bytes | None = None  # the state, if there was an approach
    end: bytes | None = None
    points: bool = False  # whether the game was using the pointer

    def cut(self, rows: int) -> None:
        self.values, self.hints, self.end = self.values[:rows], self.hints[:rows], None

    def cut_at_setback(self) -> None:
        """Forget what follows a fall in the hint, such as a life lost."""
        falls = (row for row, pair in enumerate(pairwise(self.hints), 1) if pair[1] < pair[0])
        self.cut(next(falls, len(self.values)))


class Gain(NamedTuple):
    """What play would come to, if a variable had another value."""

    marks: set[int]  # of coverage
    hint: int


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
        self._compressor = zstandard.ZstdCompressor(1)
        self._decompress = zstandard.ZstdDecompressor().decompress

    def run_all(self, jobs: list[Job]) -> list[Report]:
        return [self._run(job) for job in jobs]

    def confirm(self, steps: Steps, cause: Cause) -> Incident | None:
        """Play from power-on."""
        self._load(self._power_on)
        if cause.is_check:
            self._checks.attach(self._machine)
        return faults.first_fault(self._machine, steps, self._waits, cause, self._until)

    def shrink(self, steps: Steps, fault: Incident) -> tuple[Steps, Incident]:
        return shrink(steps, fault, lambda trial: self.confirm(trial, fault.cause))

    def try_values(
        self, state: bytes | None, approach: Steps, steps: Steps, variable: int, values: range
    ) -> Gain:
        """Play these steps as they are, and then with the variable at each of these values."""
        machine, address = self._machine, self._variables.bus_address(variable)
        size, mask = int(self._variables.sizes[variable]), int(self._variables.masks[variable])
        start, _ = self._approach(state, approach, is_checked=False)
        coverage, marks = Coverage(), set[int]()
        hints = [self._hint.value(machine) if self._hint else 0]
        for value in (None, *values):
            self._load(start)
            machine.runner = coverage.runner
            if value is not None:
                machine.bus[address : address + size] = (value & mask).to_bytes(size, "little")
            with suppress(CartAssertion, Failure):  # a value that real play never has
                for step in steps:
                    machine.run_frames(*step)
                    hints += [self._hint.value(machine)] if self._hint else []
                marks.update(coverage.take_new() if value is not None else ())
            coverage.take_new()
        return Gain(marks, max(hints))

    def _compress(self, state: bytes) -> bytes:
        """A copy, since the library's own result keeps as much memory as the state."""
        return bytes(memoryview(self._compressor.compress(state)))

    def _load(self, state: bytes) -> None:
        self._machine.load_state(state)
        self._machine.take_output()
        self._machine.runner = self._plain_runner

    def _approach(
        self, state: bytes | None, steps: Steps, is_checked: bool
    ) -> tuple[bytes, list[Incident]]:
        """The state after steps that are known to fail no assertion, and the first failed check."""
        machine, found = self._machine, []
        self._load(start := self._decompress(state) if state else self._power_on)
        if is_checked:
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
        return machine.save_state() if steps else start, found

    def _run(self, job: Job) -> Report:
        machine = self._machine
        start, failed_checks = self._approach(job.state, job.approach, job.checks_approach)
        position = job.position
        if job.probes:
            position = find_position(machine, self._sampler, self._variables, position)
        machine.runner = self._coverage.runner
        if job.checks_steps:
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
                if fault.cause.kind == HANG.kind:
                    report.cut(played)
                    report.faults = [f for f in report.faults if f.cause.kind != OVERRUN.kind]
        return report

    def _roll_out(self, job: Job, position: Position) -> tuple[Report, dict[Cause, int]]:
        """Also gives what needs a closer look, and after how many steps."""
        machine, sampler, until, hint = self._machine, self._sampler, self._until, self._hint
        overruns, busy_from = machine.overruns, 0
        hints = [hint.value(machine)] if hint else []
        marks: list[tuple[int, int]] = []
        found: list[Incident] = []
        trouble: dict[Cause, int] = {}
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
                trouble.setdefault(OVERRUN, row)
            busy_from = (busy_from or row) if self._waits and faults.is_busy(machine) else 0
            sampler.take()
            if hint:
                hints.append(hint.value(machine))
        if busy_from:
            trouble[HANG] = busy_from
        samples, variables = sampler.finish(), self._variables
        changed = variables.changed(samples)
        changed = changed[~numpy.isin(variables.family[changed], job.ignored, kind="table")]
        axes = numpy.array([axis for axis in position if axis is not None], numpy.intp)
        columns = numpy.union1d(changed, axes)
        values = variables.values(samples, columns)
        plain = variables.values(samples[:1], variables.plain)
        return Report(position, columns, values, plain[0], hints, marks, found), trouble
