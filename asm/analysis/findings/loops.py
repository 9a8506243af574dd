"""Loops whose counter is replaced on every way round."""

from collections.abc import Iterator

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import setters
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import A, pair_of, spoken
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, counts_loop_round


def loop_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for count in scope.steps:
        if count.op.direction < 0 and len(count.op.targets) == 1 and count.previous:
            start = counts_loop_round(count, count.previous)
            if start and (finding := _replaced_counter(flow, start, count)):
                yield finding


def _replaced_counter(flow: ProgramFlow, start: Step, count: Step) -> Finding | None:
    """What is counted down is always a number loaded inside the loop, and never the first count."""
    (place,) = count.op.targets
    firsts = [each for each in setters(flow, start, place) if each and each.bus < start.bus]
    if place == A or not firsts or firsts[0].op.action is not Action.LOAD_NUMBER:
        return None
    found = [each for each in setters(flow, count, place) if not _only_moves(flow, each, place)]
    inside = [each for each in found if each and start.bus <= each.bus < count.bus]
    if not found or inside != found or any(e.op.action is not Action.LOAD_NUMBER for e in inside):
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


def _only_moves(flow: ProgramFlow, step: Step | None, place: int) -> bool:
    callee = flow.callee(step) if step and step.op.is_call else None
    change = callee.changes.get(place) if callee else None
    return change is not None and not change.kind and not change.fixed
