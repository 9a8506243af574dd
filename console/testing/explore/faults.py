"""Playing steps exactly, to learn what goes wrong first, where, and in which frame."""

from typing import NamedTuple

from asm.diagnostics import Diagnostic
from console.board.backtrace import diagnostic_at, guess_calls
from console.board.conditions import Condition
from console.debug.checks import CartFault
from console.machine import CartAssertion, Machine
from console.testing.explore.steps import Step, Steps
from console.testing.explore.variables import is_own

HANG_FRAMES = 600  # with no wait for the next; a long load takes far fewer


class Cause(NamedTuple):
    """It is alike each time that one mistake shows itself."""

    kind: str  # that of a cause below, or a run-time check's code
    place: str = ""  # none stands for any

    @property
    def is_check(self) -> bool:
        return Cause(self.kind) not in (ASSERTION, OVERRUN, HANG, UNTIL)


ASSERTION, OVERRUN, HANG, UNTIL = map(Cause, ("assertion", "overrun", "hang", "until"))


class Incident(NamedTuple):
    """A fault, or `--until` coming true."""

    cause: Cause
    frames: int  # from power-on, to the end of the frame that shows it
    diagnostic: Diagnostic


def is_busy(machine: Machine) -> bool:
    """Whether the last frame ended with the CPU at work, or stopped for good."""
    return not (machine.cpu.halted and machine.cpu.iff1) and machine.exit_code is None


def ever_waits(machine: Machine) -> bool:
    """Some programs poll the frame's number, so that being busy says nothing of them."""
    try:
        return _outlast(machine, Step(1)) is None
    except CartAssertion:
        return True


def first_fault(
    machine: Machine, steps: Steps, waits: bool, wanted: Cause, until: Condition | None
) -> Incident | None:
    """The first of this cause or kind, or an assertion. Reaching `until` is one too."""
    try:
        for step in steps:
            for _ in range(step.frames):
                fault = _run_frame(machine, step, wanted.kind == OVERRUN.kind)
                if until and wanted == UNTIL and until.value(machine):
                    message = f"{until.text} holds at frame {machine.frame}"
                    return Incident(UNTIL, machine.frame, Diagnostic(message, severity="note"))
                if fault and wanted in (fault.cause, Cause(fault.cause.kind)):
                    return fault
                if machine.exit_code is not None:
                    return None
        if wanted.kind == HANG.kind and waits and steps and is_busy(machine):
            return _outlast(machine, steps[-1])
    except CartAssertion as error:
        return raised(machine, error)
    return None


def _run_frame(machine: Machine, step: Step, minds_overruns: bool) -> Incident | None:
    overruns = machine.overruns
    try:
        machine.run_frames(1, *step[1:])
    except CartFault as error:
        return raised(machine, error)
    return _overrun(machine) if minds_overruns and machine.overruns != overruns else None


def raised(machine: Machine, error: CartAssertion) -> Incident:
    diagnostic = error.diagnostics[0]
    frame, pc = (
        (error.fault.frame, error.fault.pc)
        if isinstance(error, CartFault)
        else (machine.frame, machine.cpu.pc)
    )
    where = diagnostic.where
    place = f"{where.file}-{where.line}" if where else f"{pc:04x}"
    return Incident(Cause(diagnostic.code or ASSERTION.kind, place), frame + 1, diagnostic)


def _overrun(machine: Machine) -> Incident:
    """Where the time runs out is chance, so the cause is the loop that the frame belongs to."""
    sites = (call["site"] for call in guess_calls(machine))
    loop = _routine(machine, next((site for site in sites if is_own(machine.cart, site)), None))
    message = f"frame {machine.frame - 1} overran: its time ran out here"
    return Incident(
        OVERRUN._replace(place=loop), machine.frame, diagnostic_at(machine, message, machine.cpu.pc)
    )


def _outlast(machine: Machine, step: Step) -> Incident | None:
    """Run on until the CPU waits. If it never does, the loop is where its stack is shallowest."""
    start, shallowest = machine.frame, None
    for _ in range(HANG_FRAMES):
        machine.run_frames(1, *step[1:])
        if not is_busy(machine):
            return None
        rank = (machine.cpu.sp - 1) & 0xFFFF, -machine.cpu.pc
        if machine.frame - start > HANG_FRAMES // 2 and (not shallowest or rank > shallowest[0]):
            what = "halts with interrupts off" if machine.cpu.halted else "never waits for a frame"
            message = f"the game hangs by frame {start}: it {what}"
            here = diagnostic_at(machine, message, machine.cpu.pc - machine.cpu.halted)
            shallowest = rank, Incident(HANG._replace(place=_routine(machine)), start, here)
    assert shallowest
    return shallowest[1]


def _routine(machine: Machine, bus_address: int | None = None) -> str:
    if bus_address is None:
        bus_address = machine.memory.bus_address(machine.cpu.pc - machine.cpu.halted)
    found = machine.cart.debug.label_before(bus_address) if machine.cart.debug else None
    return found[0].partition(".")[0] if found else "game"
