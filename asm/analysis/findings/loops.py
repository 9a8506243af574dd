"""Loops whose counter is replaced on every way round, or is also counted down by `ldi`."""

from collections.abc import Iterator
from itertools import takewhile

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import setters
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import A, pair_of, places, spoken
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, counts_loop_round, straight_before

_BC = places("bc")


def loop_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for count in scope.steps:
        if count.op.direction < 0 and len(count.op.targets) == 1 and count.previous:
            start = counts_loop_round(count, count.previous)
            if not start:
                continue
            finding = _replaced_counter(flow, start, count) or _shared_counter(flow, start, count)
            if finding:
                yield finding


def _replaced_counter(flow: ProgramFlow, start: Step, count: Step) -> Finding | None:
    """What is counted down is always a number loaded inside the loop, and never the first count."""
    (place,) = count.op.targets
    firsts = [each for each in setters(flow, start, place) if each and each.bus < start.bus]
    if place == A or not firsts or firsts[0].op.action is not Action.LOAD_NUMBER:
        return None
    found = [each for each in setters(flow, count, place) if not _only_moves(flow, each, place)]
    inside = [each for each in found if each and start.bus <= each.bus < count.bus]
    if not found or inside != found or not all(map(_gives_a_number, inside)):
        return None
    name = spoken([place])
    events = (
        Event(inside[0], f"it replaces {name} here"),
        Event(count, f"{name} is counted down"),
        Event(firsts[0], f"{name} is set"),
    )
    message = f"{{0}} replaces {name}, which counts the loop round it"
    help = f"push {pair_of(place)} before this, and pop it before the count"
    return Finding(Code.LOST_VALUE, message, events, help)


def _shared_counter(flow: ProgramFlow, start: Step, count: Step) -> Finding | None:
    """`ldi` and its like take one from bc. That spares b only if c was loaded for the purpose."""
    (place,) = count.op.targets
    loop = [*takewhile(lambda each: start.bus <= each.bus, straight_before(count))]
    writers = [each for each in loop if not each.op.writes.isdisjoint(_BC) or each.op.is_call]
    if place not in _BC or not writers or not all(map(_counts_bc, writers)):
        return None
    (low,) = places("c")
    loads = [each for each in setters(flow, writers[-1], low) if each and not _counts_bc(each)]
    firsts = [each for each in setters(flow, start, place) if each and each.bus < start.bus]
    if not firsts or (place != low and loads):
        return None
    name = spoken([place])
    events = (
        Event(writers[-1], "it takes one from bc here"),
        Event(count, f"{name} is counted down"),
        Event(firsts[0], f"{name} is set"),
    )
    message = f"{{0}} changes {name}, which counts the loop round it"
    help = "count in a, or let bc count the bytes and end the loop with `jp pe`"
    return Finding(Code.LOST_VALUE, message, events, help)


def _gives_a_number(step: Step) -> bool:
    """A repeated copy leaves bc at 0."""
    return step.op.action is Action.LOAD_NUMBER or step.op.instruction.mnemonic in ("ldir", "lddr")


def _counts_bc(step: Step) -> bool:
    return step.op.instruction.mnemonic in ("ldi", "ldd", "cpi", "cpd")


def _only_moves(flow: ProgramFlow, step: Step | None, place: int) -> bool:
    callee = flow.callee(step) if step and step.op.is_call else None
    change = callee.changes.get(place) if callee else None
    return change is not None and not change.kind and not change.fixed
