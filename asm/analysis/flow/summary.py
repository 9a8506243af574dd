"""Turns a finished walk into what a routine's callers see."""

from functools import reduce

from asm.analysis.contracts import Trick
from asm.analysis.flow.places import BANK, FLAG_PLACES, NAMES, VISIBLE, places
from asm.analysis.flow.routine import BLURS, Change, PointerUse, Routine
from asm.analysis.flow.step import Step, may_return
from asm.analysis.flow.values import (
    CALLBACK,
    ENTRY,
    FROM_ENTRY,
    LABEL,
    NOTHING,
    RESULT,
    SCRATCH,
    UNSURE,
    Value,
    all_joined,
    is_kept,
)
from asm.analysis.flow.walk import Walk
from asm.z80.instructions import Flow

_REGISTERS = frozenset(range(BANK))
_BLURRED = [each | UNSURE for each in ENTRY]
# The usual changes, by place.
_RESULTS, _SCRATCHES = (
    [Change(place, kind, NOTHING, ()) for place in range(BANK)] for kind in (RESULT, SCRATCH)
)


def summarise(walk: Walk) -> None:
    routine = walk.routine
    is_understood = _judge_stack(walk) and not walk.is_cut_short
    ends = list(routine.exits.values())
    if not is_understood or (not ends and (routine.surplus or routine.dead_ends)):
        routine.is_opaque = routine.jumps_unseen = True
        routine.exits.clear()
        ends = [[*[UNSURE] * BANK, ENTRY[BANK] | (UNSURE if routine.switches else CALLBACK)]]
    elif len(walk.stack_changes) > 1:
        routine.stack_change = None
    elif walk.stack_changes:
        (routine.stack_change,) = walk.stack_changes
    routine.returns = bool(ends) and not routine.has(Trick.NEVER_RETURNS)
    if routine.has(Trick.PAUSES):
        routine.pauses = routine.returns = True
        routine.stack_change, ends = 0, ends or [ENTRY[: BANK + 1]]
    if ends:
        _find_changes(routine, reduce(all_joined, ends))
    _find_inputs(walk)


def _judge_stack(walk: Walk) -> bool:
    """Keeps only the faults that are no known trick. Returns whether the stack was understood.

    Words too many on one path and too few on another come of paths that cannot be taken: a loop
    of pushes and then one of pops, or a push and a pop under one condition.
    """
    routine, state = walk.routine, walk.state
    is_short = walk.leaves_caller or state.bottomless_pop
    if (routine.surplus and is_short) or (state.bottomless_pop and routine.exits):
        routine.surplus.clear()
        return False
    if state.moves_sp:
        loops = [each for each in routine.surplus if each.push is each.step]
        routine.surplus = [] if state.empties_stack else loops
    elif state.bottomless_pop and not walk.leaves_caller:
        routine.overdrawn.append((state.bottomless_pop, state.bottomless_pop))
    if not state.moves_sp and not routine.takes_return:
        calls = [call for call, entry in routine.callees if entry is routine.entry]
        routine.endless_calls = [c for c in calls if c.op.is_call and not may_return(c)]
    # Always leaving its caller too is a trick only in a routine that is called on a condition.
    for end, pop in walk.leaves_caller.items():
        routine.takes_return = True
        if pop in state.own_pops or (not routine.exits and walk.graph.is_due_back(routine.entry)):
            routine.overdrawn.append((pop, end))
    return True


def _find_changes(routine: Routine, values: list[Value]) -> None:
    contract = routine.contract
    may_change = contract.may_change if contract else frozenset()
    changed = set()
    for place, value in enumerate(values):
        if value is ENTRY[place] and not routine.pauses:
            continue
        if (is_visible := place < len(VISIBLE)) and not is_kept(value, place):
            changed.add(place)
        if is_visible and contract:
            name = NAMES[place]
            may_be_lost = routine.pauses or (value >= UNSURE and contract.lists_uses)
            is_lost = place in changed or (may_be_lost and name in may_change)
            if name not in may_change and value <= FROM_ENTRY:
                is_lost = False  # an input that it moves on is a result, though unlisted
            is_allowed = contract.uses is None or name in may_change
            if is_lost and is_allowed and not contract.is_result(name):
                routine.changes[place] = _SCRATCHES[place]
                continue
            if not is_allowed and (contract.lists_uses or not value >= UNSURE):
                continue  # callers trust the promise, and a broken one is found in the routine
        if value != ENTRY[place]:
            routine.changes[place] = _change(routine, place, value)
    routine.changed = frozenset(changed)


def _change(routine: Routine, place: int, value: Value) -> Change:
    if len(value) == 1 and place != BANK:
        ((kind, _, _, is_entry),) = value
        if not is_entry and kind is not LABEL and kind is not SCRATCH and value != UNSURE:
            return _RESULTS[place]
    if place != BANK and value == _BLURRED[place]:
        return BLURS[place]
    entries = tuple(sorted(value & FROM_ENTRY))
    rest = value - FROM_ENTRY if entries else value
    if place == BANK or rest <= UNSURE:
        return Change(place, None, rest, entries)
    kinds, fixed, contract = {origin.kind for origin in rest}, rest & UNSURE, routine.contract
    if LABEL in kinds:
        fixed |= {each for each in rest if each.kind is LABEL}
    is_output = contract and place in VISIBLE and NAMES[place] in contract.outputs
    is_scratch = kinds == {SCRATCH} and not is_output
    return Change(place, SCRATCH if is_scratch else RESULT, fixed, entries)


def _find_inputs(walk: Walk) -> None:
    routine, contract = walk.routine, walk.routine.contract
    for store in walk.state.saving_stores:
        for place in store.needs:
            routine.reads.pop((store, place), None)
    for (step, _), value in routine.reads.items():
        if value.isdisjoint(FROM_ENTRY):
            continue
        entries = [origin.number for origin in value if origin.is_entry and origin.number < BANK]
        routine.may_read.update(entries)
        if len(entries) == len(value) and len(set(entries)) == 1:
            routine.needs.setdefault(entries[0], step)
    routine.may_read &= _REGISTERS
    routine.passed_on &= _REGISTERS
    lists_inputs = contract and contract.inputs is not None
    if lists_inputs and not any(use.runs and use.pointer.is_entry for use in routine.pointer_uses):
        routine.passed_on.clear()
    elif routine.jumps_unseen and not routine.exits:
        routine.passed_on.update(_REGISTERS)
    has_options = not contract or contract.inputs is None or contract.has_optional_inputs
    optional = _optional_inputs(routine) if has_options and routine.needs else set()
    if contract and contract.inputs is not None:
        listed = places(*contract.inputs)
        routine.unlisted = {p: step for p, step in routine.needs.items() if p not in listed}
        if unread := routine.changed.intersection(listed) - routine.may_read:
            routine.unread = set(unread) - _moved_elsewhere(routine)
        routine.may_read.update(listed)
        routine.needs = {place: routine.needs.get(place, routine.entry) for place in listed}
    for place in optional:
        routine.needs.pop(place, None)
    for place in places(*contract.certain_outputs) if contract else ():
        for end, values in routine.exits.items():
            if end.op.flow is Flow.RETURN and all(o.kind is SCRATCH for o in values[place]):
                routine.reads[end, place] = values[place]
    routine.pointer_inputs = {
        PointerUse(routine.entry, pointer, bank, runs, starts)
        for _, pointer, bank, runs, starts in routine.pointer_uses
        if pointer.is_entry and pointer.number < BANK
    }


def _moved_elsewhere(routine: Routine) -> set[int]:
    """The places whose values at entry may be in other places at a return."""
    return {
        origin.number
        for values in routine.exits.values()
        for place, value in enumerate(values)
        if value is not ENTRY[place]
        for origin in value & FROM_ENTRY
        if origin.number != place
    }


def _optional_inputs(routine: Routine) -> set[int]:
    """Those that are read only after a branch which another input may decide."""
    before_branch: list[Step] = []
    step: Step | None = routine.entry
    while step and not (before_branch and before_branch[-1].op.condition):
        before_branch.append(step)
        step = step.next if step.op.runs_on else None
    first = {place: read for place, read in routine.needs.items() if read in before_branch}
    decides = any(
        (not read.op.reads_memory and not read.op.stores_through and read.op.writes & FLAG_PLACES)
        or place in FLAG_PLACES
        for place, read in first.items()
    )
    return routine.needs.keys() - first.keys() if decides else set()
