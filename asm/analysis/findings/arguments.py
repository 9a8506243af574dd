"""Arguments that replace a value or are in the wrong place, and routines that are arguments."""

from collections.abc import Iterator
from itertools import islice

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import MAX_SEARCH, changer_in, fate, is_wasted, setters
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import FLAG_PLACES, NAMES, A, pair_of, spoken
from asm.analysis.flow.routine import PointerUse, Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, counts_loop_round, straight_after, straight_before
from asm.analysis.flow.values import ENTRY, UNSURE, Kind

_LOADS = (Action.LOAD_NUMBER, Action.LOAD_VARIABLE)
_COPY = (Action.PUSH, Action.POP)


def argument_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for routine in scope.routines:
        for call, entry in routine.callees:
            if call.op.is_call and (callee := flow.routines.get(entry)):
                yield from _replaced_by_arguments(flow, routine, call, callee)
        for use in _runs(routine):
            load, caller = use.pointer.step, flow.callee(use.step)
            if load and caller and (callback := flow.callee(load)):
                yield from _lost_in_callback(flow, routine, load, use.step, callback)
                for each in _runs(caller):
                    if each.pointer.kind is Kind.ENTRY:
                        yield from _lost_in_callback(flow, caller, load, each.step, callback)


def _runs(routine: Routine) -> list[PointerUse]:
    return sorted([use for use in routine.pointer_uses if use.runs], key=PointerUse.order)


def _replaced_by_arguments(
    flow: ProgramFlow, routine: Routine, call: Step, callee: Routine
) -> Iterator[Finding]:
    """A register is set, loaded again for a call before any use, and read after the call."""
    for load in straight_before(call):
        if not load.op.is_straight:
            return
        if load.op.action not in _LOADS and not _ends_copy(load):
            continue
        if (place := load.op.targets[0]) not in callee.may_read:
            if load.op.action in _LOADS:
                yield from _misplaced(flow, load, call, callee)
            continue
        if place == A or not (read := fate(flow, call, place).reader):
            continue
        for setter in _last_move(load, read, place) or setters(flow, load, place):
            if setter and is_wasted(flow, setter, place):
                cause = Event(setter, "it is set")
            elif not setter and _is_unread_input(routine, place):
                cause = Event(flow.routine_headers[routine.entry], "it is taken in")
            else:
                continue
            name = spoken(load.op.targets)
            events = Event(load, f"it replaces {name} here"), Event(read, "it is read")
            message = f"{{0}} replaces {name}, which has not been used yet"
            help = f"push {pair_of(place)} before this, and pop it after the call"
            yield Finding(Code.LOST_VALUE, message, (*events, cause), help)


def _ends_copy(pop: Step) -> bool:
    """`ld hl, ix` is a push and a pop."""
    push = pop.previous
    return bool(push and push.span is pop.span and (push.op.action, pop.op.action) == _COPY)


def _last_move(load: Step, read: Step, place: int) -> list[Step | None]:
    """The last change before a load, if it is a sum, or steps on the pointer of a loop."""
    last = next((each for each in straight_before(load) if place in each.op.writes), None)
    if not last or last.op.action is not Action.MOVE:
        return []
    is_sum = len(last.op.sources) == 2 and last.expansion < 0
    return [last] if (read.bus <= last.bus if last.op.direction else is_sum) else []


def _misplaced(flow: ProgramFlow, load: Step, call: Step, callee: Routine) -> Iterator[Finding]:
    """A pair is loaded for a call that does not read it, and the one that it reads is used up."""
    if len(load.op.targets) < 2 or load.expansion >= 0:
        return
    for place in sorted(callee.needs.keys() - FLAG_PLACES - {A}):
        found = setters(flow, call, place)
        is_stale = all(each and fate(flow, each, place).reader is not call for each in found)
        if found and found[0] and is_stale and is_wasted(flow, load, load.op.targets[0]):
            given, pair = spoken(load.op.targets), pair_of(place)
            events = Event(call, f"it reads {pair} here"), Event(load, f"{given} is set in vain")
            message = f"{{0}} takes {pair}, not {given}"
            yield Finding(Code.EMPTY_INPUT, message, events, f"load {pair} instead")
            return


def _is_unread_input(routine: Routine, place: int) -> bool:
    inputs = routine.contract.inputs if routine.contract else None
    return NAMES[place] in (inputs or ()) and place in routine.unread - routine.passed_on


def _lost_in_callback(
    flow: ProgramFlow, loop: Routine, load: Step, call: Step, callback: Routine
) -> Iterator[Finding]:
    """A loop that calls a pointer needs the pointer again, and its counter."""
    jumper = flow.callee(call)
    if not jumper or not jumper.jumps_unseen:
        return
    for place in sorted(callback.changed.intersection(jumper.changes) - FLAG_PLACES):
        if not (read := fate(flow, call, place).reader):
            continue
        if place == A:  # a routine may well give back a count to take down, or add to this one
            is_replaced = A in callback.changes and not callback.changes[A].entries
            is_lost = is_replaced and read.op.direction > 0 and bool(counts_loop_round(read, call))
        elif counts_loop_round(read, call):
            is_lost = True
        else:
            is_lost = place in jumper.needs and (read is call or _comes_round(loop, call, place))
        if is_lost:
            name = spoken(p for p in callback.changed if pair_of(p) == pair_of(place))
            events = [Event(call, f"it changes {name} here"), Event(read, f"{name} is read")]
            events.append(Event(load, "the routine is chosen"))
            if inner := changer_in(flow, callback, place):
                events.append(Event(inner, "the change is"))
            callback_name = flow.name_at(callback.entry.bus)
            message = f"{callback_name}, called here, changes {name}, which is still needed"
            help = f"push {pair_of(place)} before the call and pop it after"
            yield Finding(Code.LOST_VALUE, message, tuple(events), help)
            return


def _comes_round(loop: Routine, call: Step, place: int) -> bool:
    """Whether a counted loop calls first its input, and then whatever the last call left."""
    is_carried = loop.reads.get((call, place)) == ENTRY[place] | UNSURE
    later = islice(straight_after(call), MAX_SEARCH)
    return is_carried and any(counts_loop_round(each, call) for each in later)
