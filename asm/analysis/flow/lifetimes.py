"""Short searches from one instruction: what set a register, and what will read it."""

from typing import NamedTuple

from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import FLAG_PLACES
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, successors
from asm.analysis.flow.values import RESULT, SCRATCH

MAX_SEARCH = 200  # instructions


class Fate(NamedTuple):
    reader: Step | None
    escapes: bool  # it reaches a return, or code that cannot be followed


def setters(flow: ProgramFlow, step: Step, place: int) -> list[Step | None]:
    """The last steps before one to give a place a value, nearest first. None is a caller.

    Adding to a register does not count as setting it.
    """
    found: list[Step | None] = []
    seen: set[Step] = set()
    waiting, entries, jumps_to = [step], flow.routines, flow.jumps_to
    for later in waiting:
        if later in entries and None not in found:
            found.append(None)
        for each in (later.previous, *jumps_to[later]) if later in jumps_to else (later.previous,):
            if not each or each in seen or len(seen) >= MAX_SEARCH:
                continue
            seen.add(each)
            if each.op.is_call:
                sets, always = _call_sets(flow, each, place)
            else:
                sets = always = place in each.op.sets
            if sets:
                found.append(each)
            if not always:
                waiting.append(each)
    return found


def load_before(
    step: Step, pair: tuple[int, ...], action: Action = Action.LOAD_NUMBER
) -> Step | None:
    """What loaded a register or a pair, if that was on the only way to a step, after any call."""
    while not step.is_join and step.previous and not step.previous.op.is_call:
        step = step.previous
        if not step.op.writes.isdisjoint(pair):
            return step if (step.op.action, step.op.targets) == (action, pair) else None
    return None


def _call_sets(flow: ProgramFlow, call: Step, place: int) -> tuple[bool, bool]:
    """Whether it may set a place, and whether it always does."""
    is_certain = not call.op.condition
    if not (callee := flow.callee(call)):
        return True, is_certain
    if not (change := callee.changes.get(place)):
        return False, is_certain and not callee.returns
    return True, is_certain and not (change.entries and change.may_keep)


def fate(flow: ProgramFlow, step: Step, place: int) -> Fate:
    """Of what a step leaves in a place."""
    seen: set[Step] = set()
    waiting, escapes = [*successors(step)], False
    for each in waiting:
        if not each or len(seen) > MAX_SEARCH:
            escapes = True
        elif each not in seen:
            seen.add(each)
            op = each.op
            if place in op.reads or (op.is_call and takes(flow, each, place)):
                return Fate(each, escapes)
            if not (_call_sets(flow, each, place)[1] if op.is_call else place in op.sets):
                waiting += successors(each)
    return Fate(None, escapes)


def takes(flow: ProgramFlow, call: Step, place: int) -> bool:
    """Whether a call may read a place, or hand what is in it back in another."""
    callee = flow.callee(call)
    if not callee or place in callee.may_read:
        return True
    change = callee.changes.get(place)
    if place in callee.passed_on and not (change and change.kind is SCRATCH):
        return True
    return place in callee.handed_back


def is_wasted(flow: ProgramFlow, step: Step, place: int) -> bool:
    """Whether a step is there only to set a place, and nothing that it sets is ever used."""
    op = step.op
    if not op.is_pure or not op.is_straight:
        return False
    purpose = op.writes - FLAG_PLACES or {place}
    if place not in purpose:
        return False
    for each in (place, *op.writes - {place}):
        reader, escapes = fate(flow, step, each)
        if reader or (escapes and each in purpose):
            return False
    return True


def changer_in(flow: ProgramFlow, routine: Routine, place: int, depth: int = 8) -> Step | None:
    """An instruction by which a routine changes a place, up to `depth` calls down."""
    found = None
    for step in routine.steps:
        callee = flow.callee(step) if (step, step.target) in routine.callees else None
        if callee and callee is not routine and place in callee.changes:
            inner = changer_in(flow, callee, place, depth - 1) if depth else None
            found = found or inner or step
        elif place in step.op.writes and step.op.action is not Action.POP:
            return step
    return found


def results_of(flow: ProgramFlow, routine: Routine) -> set[int]:
    """What a routine changes and some caller then reads."""
    return {
        origin.held_in(place)
        for caller in flow.routines.values()
        for (_, place), value in caller.reads.items()
        for origin in value
        if origin.kind is RESULT and origin.step and flow.callee(origin.step) is routine
    } | {
        place
        for call in flow.steps.values()
        if call.target is routine.entry and call.op.is_call
        for place, change in routine.changes.items()
        if place in routine.changed and not change.kind and fate(flow, call, place).reader
    }
