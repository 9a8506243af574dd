"""Contracts that the code does not keep, or that cannot be read."""

from collections.abc import Iterator

from asm.analysis.contracts import Contract, Header, Trick
from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import changer_in, setters
from asm.analysis.flow.places import FLAG_PLACES, NAMES, places, spoken
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step
from asm.analysis.flow.values import ENTRY, UNSURE, is_kept


def contract_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for header in (*flow.routine_headers.values(), *flow.macro_headers.values()):
        if words := header.contract.unknown_words:
            message = f"a contract cannot say `{words[0]}`".replace("{", "{{").replace("}", "}}")
            help = "`uses:` lists registers, and `flow:` takes " + ", ".join(t.value for t in Trick)
            yield Finding(Code.BAD_CONTRACT, message, (Event(header, ""),), help)
    for entry, header in flow.routine_headers.items():
        routine = flow.routines.get(entry)
        if routine and not routine.is_trick and not header.contract.unknown_words:
            yield from _unlisted_changes(flow, routine, header)
            yield from _unset_outputs(routine, header)
            yield from _unlisted_inputs(routine, header)
    for routine in scope.routines:
        is_script = (
            flow.fresh_entries.get(routine.entry) is Trick.STARTS_SCRIPT or routine.pauses_at
        )
        if is_script and not routine.is_trick and not routine.contract:
            yield from _lost_actor(flow, routine)
    promising = {key: each for key, each in scope.macros.items() if each.contract.uses is not None}
    for header, routine in flow.expansions(promising):
        yield from _unlisted_changes(flow, routine, header)


def _unlisted_changes(flow: ProgramFlow, routine: Routine, header: Header) -> Iterator[Finding]:
    contract = header.contract
    unlisted = routine.changed.difference(places(*contract.may_change))
    if contract.uses is not None and unlisted and routine.returns:
        name = spoken(unlisted)
        events: tuple[Event, ...] = (Event(header, f"it does not list {name}"),)
        if step := changer_in(flow, routine, min(unlisted), depth=0):
            events += (Event(step, f"it changes {spoken(unlisted & _changed_by(flow, step))}"),)
        message = f"{{0}} changes {name}, which its contract says it keeps"
        yield Finding(Code.BROKEN_CONTRACT, message, events, f"add {name} to `uses:`, or save it")


def _lost_actor(flow: ProgramFlow, script: Routine) -> Iterator[Finding]:
    """Whatever runs a script goes on with the actor in ix."""
    high = places("ix")[0]
    for end, values in script.exits.items():
        is_lost = not is_kept(values[high], high) and UNSURE.isdisjoint(values[high])
        if is_lost and (last := setters(flow, end, high)) and last[0]:
            events = Event(last[0], "it changes ix here"), Event(end, "the script ends")
            message = "a script must end with its own actor in ix"
            yield Finding(Code.LOST_VALUE, message, events, "push ix before this, and pop it after")


def _changed_by(flow: ProgramFlow, step: Step) -> frozenset[int]:
    callee = flow.callee(step)
    return step.op.writes.union(callee.changes if callee else ())


def _unset_outputs(routine: Routine, header: Header) -> Iterator[Finding]:
    contract = header.contract
    outputs = _all_flags_as_none(contract).difference(routine.may_read)
    for end, values in routine.exits.items():
        if unset := {place for place in outputs if ENTRY[place] <= values[place]}:
            name = spoken(unset)
            events = Event(end, f"{name} is not set on a way here"), Event(header, "it is promised")
            message = f"{{1}} may return without setting {name}, which its contract gives out"
            help = f"set {name} on every path, or say in `out:` when it is set, with `if`"
            yield Finding(Code.BROKEN_CONTRACT, message, events, help)
            return


def _all_flags_as_none(contract: Contract) -> frozenset[int]:
    """`out: flags` does not promise each of them."""
    outputs = frozenset(places(*contract.certain_outputs))
    return outputs - FLAG_PLACES if outputs >= FLAG_PLACES else outputs


def _unlisted_inputs(routine: Routine, header: Header) -> Iterator[Finding]:
    """An index register is often the subject of a whole file, and goes without saying."""
    unlisted = {
        place: step
        for place, step in routine.unlisted.items()
        if NAMES[place][0] != "i" and NAMES[place] not in header.contract.mentioned
    }
    if unlisted:
        step = next(iter(unlisted.values()))
        name = spoken({place for place, each in unlisted.items() if each is step})
        events = Event(step, f"{name} is read here"), Event(header, "its inputs are listed")
        message = f"{{1}} reads {name}, which its contract does not take in"
        yield Finding(
            Code.BROKEN_CONTRACT, message, events, f"set {name} first, or add it to `in:`"
        )
