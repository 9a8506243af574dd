"""Inputs and flags that nothing has set."""

from collections.abc import Iterator
from itertools import takewhile

from asm.analysis.contracts import Trick
from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import fate, setters
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import FLAG_PLACES, NAMES, A, places, spoken
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step, straight_before
from asm.z80.instructions import Flow

_IX = places("ix")
(_ZERO,) = places("zero")


def unset_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    yield from _fresh_starts(flow)
    for step in scope.steps:
        if step.op.condition in ("z", "nz") and (cause := _why_zero_is_stale(flow, step)):
            yield from unset_finding(flow, step, {_ZERO}, cause)


def unset_finding(flow: ProgramFlow, read: Step, empty: set[int], cause: Event) -> list[Finding]:
    """None, if what comes of the read is thrown away."""
    op, name = read.op, spoken(empty)
    if op.action is Action.MOVE and len(op.sources) == 2 and empty == {op.sources[0]}:
        reader, escapes = fate(flow, read, op.targets[0])
        if not reader and not escapes:
            return []
    callee = flow.callee(read) if empty.isdisjoint(read.needs) else None
    inner = callee.needs.get(min(empty)) if callee else None
    events = [Event(read, f"it reads {name} here"), cause]
    if empty <= FLAG_PLACES:
        if callee and inner and not callee.contract:  # the test is more likely wrong than the call
            events = [Event(inner, events[0].text), cause, Event(read, "it is called")]
        message = f"{{0}} reads {name}, which nothing has set"
        return [Finding(Code.UNSET_FLAG, message, (*events,), _flag_help(inner or read))]
    if callee and inner and inner is not callee.entry:
        events.append(Event(inner, f"{{0}} reads {name}"))
    message = f"{{0}} needs {name}, but nothing has loaded {'them' if ' and ' in name else 'it'}"
    return [Finding(Code.EMPTY_INPUT, message, (*events,), f"load {name} first")]


def _flag_help(read: Step) -> str:
    if read.op.flow is Flow.RETURN and not read.op.condition:
        return "its contract gives it out: set it, or have the routine before list it in `out:`"
    if not read.op.condition:
        return "clear the carry first, with `or a`"
    before = read.previous
    if before and before.op.action is Action.MOVE and len(before.op.writes) == 2:
        high, low = (NAMES[place] for place in before.op.targets)
        return f"`{before.op.instruction}` sets no flags: test it with `ld a, {high} : or {low}`"
    if before and before.op.instruction.mnemonic == "ld":
        return "`ld` sets no flags: test the value, with `or a` or `cp`"
    return "set it first, with `cp` or the like"


def _fresh_starts(flow: ProgramFlow) -> Iterator[Finding]:
    """Nothing is in the registers at power-on, or when a scene or a script starts, but its ix."""
    for entry, trick in flow.fresh_entries.items():
        routine = flow.routines[entry]
        empty: dict[Step, set[int]] = {}
        for place, read in routine.needs.items():
            is_given = place in _IX and trick is Trick.STARTS_SCRIPT
            if not is_given and not routine.contract:
                empty.setdefault(read, set()).add(place)
        for read, wanted in empty.items():
            yield from unset_finding(flow, read, wanted, Event(entry, "the registers hold nothing"))


def _why_zero_is_stale(flow: ProgramFlow, jump: Step) -> Event | None:
    """For a test of z straight after a load or a wide decrement, which set no flags."""
    before = jump.previous
    if not before or jump.is_join or not before.op.is_straight or _ZERO in before.op.writes:
        return None
    if before.op.action is Action.MOVE and jump.op.condition == "nz" and jump.target:
        loop = [*takewhile(_leaves_zero, straight_before(jump))]
        is_endless = jump.target in loop
        return (
            Event(jump.target, "nothing changes z in the loop that starts") if is_endless else None
        )
    if A not in before.op.writes or not before.op.reads_memory:
        return None
    found = setters(flow, jump, _ZERO)
    if len(found) != 1:
        return None
    if found[0]:
        return (
            Event(found[0], "z is always set") if found[0].op.action is Action.LOAD_NUMBER else None
        )
    entry = next((each for each in straight_before(jump) if each in flow.routines), None)
    if not entry or entry in flow.routine_headers or entry in flow.jumps_to:
        return None
    passed = [each for call in flow.calls_to.get(entry, ()) for each in setters(flow, call, _ZERO)]
    if any(not each or each.op.is_pure or each.op.is_call for each in passed):
        return None
    return Event(entry, "no caller tests anything before it starts") if passed else None


def _leaves_zero(step: Step) -> bool:
    return step.op.is_straight and _ZERO not in step.op.writes
