"""Breakpoints, and the search of a trace for reasons to stop."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from asm.diagnostics import Failure, failure
from cart.hardware import NAMES
from console.core._koma import lib
from console.debug.history.position import Position
from console.debug.history.tracer import Mark, Trace, TraceEvent, Tracer
from console.debug.symbolizer import PORTS
from console.machine import Machine

if TYPE_CHECKING:
    from console.board.conditions import Condition
    from console.debug.log_message import LogMessage

BreakpointKind = Literal["execute", "read", "write", "in", "out", "stack"]
Reason = Literal["step", "breakpoint", "assertion", "rom_write", "fault", "exit", "start", "limit"]

EVENTS: dict[BreakpointKind, int] = {
    "execute": lib.EVENT_EXECUTE,
    "read": lib.EVENT_READ,
    "write": lib.EVENT_WRITE,
    "in": lib.EVENT_IN,
    "out": lib.EVENT_OUT,
    "stack": lib.EVENT_STRAY_RETURN,
}
FAIL_MARK = Mark(lib.EVENT_OUT, range(NAMES["PORT_FAIL"], NAMES["PORT_FAIL"] + 1))


@dataclass(eq=False)
class Breakpoint:
    """`enabled` may be changed at any time."""

    kind: BreakpointKind
    place: int | str  # as it was given
    size: int | None
    addresses: tuple[range, ...]  # on the bus, or ports
    test: "Condition | None" = field(default=None, repr=False)
    enabled: bool = True
    hits: int = 0  # how often it has stopped the machine
    log: "LogMessage | None" = field(default=None, repr=False)  # given in place of stopping
    owner: object = field(default=None, repr=False)  # for a front to know its own by

    @property
    def condition(self) -> str:
        return self.test.text if self.test else ""

    def matches(self, event: TraceEvent) -> bool:
        kind = lib.EVENT_WRITE if event.kind == lib.EVENT_COPROCESSOR_WRITE else event.kind
        return kind == EVENTS[self.kind] and (
            self.kind == "stack" or any(event.address in part for part in self.addresses)
        )


@dataclass(frozen=True)
class Stop:
    """Why the machine stands where it does: just before the instruction concerned."""

    reason: Reason
    position: Position
    text: str = ""
    breakpoint: Breakpoint | None = None


def make_breakpoint(
    machine: Machine,
    kind: BreakpointKind,
    place: int | str,
    size: int | None,
    condition: str,
    log: str,
) -> Breakpoint:
    from console.board.conditions import Condition
    from console.debug import addresses
    from console.debug.log_message import LogMessage

    if kind not in EVENTS:
        raise failure(f"there is no {kind} breakpoint", help=f"use one of {', '.join(EVENTS)}")
    spans: list[range] = []
    if kind == "execute" and size is None:
        spans = [range(start, start + 1) for start in addresses.find_code(machine, place)]
    elif kind in ("in", "out"):
        spans = [addresses.find_ports(machine, place, size)]
    elif kind == "write":
        spans = [addresses.find_ram(machine, place, size)]
    elif kind != "stack":
        spans = [addresses.find_memory(machine, place, size)]
    test = Condition(condition) if condition.strip() else None
    if test:
        test.explain(machine)  # raises for a name that is not defined
    message = LogMessage(log) if log else None
    if message:
        message.check(machine)
    return Breakpoint(kind, place, size, tuple(spans), test, log=message)


class StopFinder:
    """One search, with the breakpoints as they are now. Their addresses are the newest build's."""

    def __init__(
        self, tracer: Tracer, breakpoints: list[Breakpoint], rom_writes: bool, faults: bool
    ) -> None:
        self._tracer, self._faults = tracer, faults
        self.logged: list[str] = []  # by the log points that have been passed, going forwards
        enabled = (point for point in breakpoints if point.enabled)
        self._breakpoints = sorted(enabled, key=lambda point: not point.log)
        marks = [Mark(EVENTS[b.kind], part) for b in self._breakpoints for part in b.addresses]
        tracer.mark([FAIL_MARK, *marks])
        self._kinds = lib.EVENT_OUT | lib.EVENT_COPROCESSOR_WRITE | lib.EVENT_ROM_WRITE * rom_writes
        for point in self._breakpoints:
            self._kinds |= EVENTS[point.kind]

    def stops(
        self, trace: Trace, first: Position, last: Position, *, backwards: bool = False
    ) -> Iterator[Stop]:
        """Both ends included."""
        events = [event for event in trace.events(self._kinds) if first <= event.position <= last]
        faults = [stop for stop in self._fault_stops(trace.frame) if first <= stop.position <= last]
        found: list[TraceEvent | Stop] = sorted([*events, *faults], key=lambda each: each.position)
        for each in reversed(found) if backwards else found:
            if stop := each if isinstance(each, Stop) else self._stop(each, backwards):
                yield stop

    def _fault_stops(self, frame: int) -> Iterator[Stop]:
        for fault in self._tracer.faults(frame) if self._faults else ():
            if fault.code != "write-to-rom":  # which has a setting of its own
                text = f"{self._tracer.names.where(fault.pc)}: {fault.message} [{fault.code}]"
                yield Stop("fault", Position(frame, fault.t_state), text)

    def _stop(self, event: TraceEvent, backwards: bool) -> Stop | None:
        if event.kind == lib.EVENT_ROM_WRITE:
            return Stop("rom_write", event.position, f"write to ROM: {self._describe(event)}")
        if event.kind == lib.EVENT_OUT and event.address in FAIL_MARK.addresses:
            return Stop("assertion", event.position, self._assertion(event))
        if event.position < self._tracer.history.layout_start:
            return None
        for point in self._breakpoints:
            if point.matches(event) and not (point.kind == "stack" and self._is_jump(event)):
                try:
                    if (point.log and backwards) or not self._holds(point, event):
                        continue
                except Failure as error:
                    text = f"cannot work out {point.condition}: {error.diagnostics[0].message}"
                    return Stop("breakpoint", event.position, text, point)
                if not point.log:
                    return Stop("breakpoint", event.position, self._describe(event), point)
                self.logged.append(point.log.filled(self._machine_for(point, event)))
        return None

    def _holds(self, point: Breakpoint, event: TraceEvent) -> bool:
        return not point.test or point.test.value(self._machine_for(point, event)) != 0

    def _machine_for(self, point: Breakpoint, event: TraceEvent) -> Machine:
        """A condition on a write or an IN sees the new value. The rest come before."""
        frame, t_state = event.position
        self._tracer.cursor.seek(Position(frame, t_state + (point.kind in ("write", "in"))))
        return self._tracer.machine

    def _is_jump(self, event: TraceEvent) -> bool:
        """PUSH then RET is a way to jump, if it lands on a label on code."""
        debug = self._tracer.machine.cart.debug
        source = debug and event.address and debug.location(event.address)
        return bool(source and source.span.t_states and self._tracer.names.label(event.address))

    def _assertion(self, event: TraceEvent) -> str:
        self._tracer.cursor.seek(event.position)
        reason = self._tracer.cursor.frame.printed.rpartition(b"\n")[2][:200]
        text = reason.decode(errors="replace")
        return f"assertion failed{text and ': '}{text} at {self._tracer.names.where(event.pc)}"

    def _describe(self, event: TraceEvent) -> str:
        where, place = self._tracer.names.where(event.pc), self._tracer.names.place(event.address)
        port = PORTS.get(event.address, f"port ${event.address:02X}")
        change = f"{place}: ${event.before:02X} becomes ${event.after:02X}"
        return {
            lib.EVENT_EXECUTE: f"reached {where}",
            lib.EVENT_READ: f"{where} reads ${event.after:02X} from {place}",
            lib.EVENT_WRITE: f"{where} writes {change}",
            lib.EVENT_COPROCESSOR_WRITE: f"a command from {where} writes {change}",
            lib.EVENT_ROM_WRITE: f"{where} writes ${event.after:02X} to {place}",
            lib.EVENT_IN: f"{where} reads ${event.after:02X} from {port}",
            lib.EVENT_OUT: f"{where} writes ${event.after:02X} to {port}",
            lib.EVENT_STRAY_RETURN: f"unbalanced stack: {where} returns to {place}",
        }[event.kind]
