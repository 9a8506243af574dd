"""Loops that step a pointer on for their next turn, and then lose it to a call."""

from collections.abc import Iterator

from asm.analysis.contracts import Contract
from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import MAX_SEARCH, fate, setters
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import NAMES, pair_of
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, straight_before
from asm.analysis.flow.values import Kind


def pointer_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for routine in scope.routines:
        for (read, place), value in routine.reads.items():
            is_carried = len(value) > 1 and place in read.op.pointers
            if is_carried and (advance := _wasted_advance(flow, read, place)):
                yield from _lost_pointer(flow, read, advance, place)


def _wasted_advance(flow: ProgramFlow, read: Step, place: int) -> Step | None:
    """The increment that ends a run of changes to a pointer after a read, if nothing uses it."""
    step, last = read.next, None
    while step and step.bus < read.bus + MAX_SEARCH and step.op.runs_on and not step.op.is_call:
        if place in step.op.writes:
            if step.op.action is not Action.MOVE:
                break
            last = step
        step = step.next
    is_increment = last and last.op.is_pure and last.op.direction > 0
    return last if last and is_increment and not fate(flow, last, place).reader else None


def _lost_pointer(flow: ProgramFlow, read: Step, advance: Step, place: int) -> list[Finding]:
    found = setters(flow, read, place)
    later = [each for each in found if each and each.bus > advance.bus]
    if not later or later == found or advance not in straight_before(later[0]):
        return []
    if not all(_leaves_by_chance(flow, each, place) for each in later):
        return []
    pair = pair_of(place)
    events = (
        Event(later[0], f"it changes {pair} here"),
        Event(advance, f"{pair} is stepped on"),
        Event(read, "the next turn reads through it"),
    )
    message = f"{{0}} changes {pair}, which is the pointer of the loop round it"
    help = f"push {pair} after stepping it, and pop it before the loop repeats"
    return [Finding(Code.LOST_VALUE, message, events, help)]


def _leaves_by_chance(flow: ProgramFlow, setter: Step, place: int) -> bool:
    """A call whose routine changes a place, and does not say that it gives it."""
    if not setter.op.is_call or not (callee := flow.callee(setter)):
        return False
    contract, change = callee.contract or Contract(), callee.changes.get(place)
    is_given = NAMES[place] in contract.outputs | contract.described
    return bool(change and change.kind is Kind.RESULT and not is_given)
