"""Pushes and pops that do not match, and waits that the stack would not survive."""

from collections.abc import Iterator

from asm.analysis.contracts import Trick
from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow


def stack_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    for routine in scope.routines:
        if not routine.is_trick:
            yield from _balance(routine)
            yield from _waits(flow, routine)


def _balance(routine: Routine) -> Iterator[Finding]:
    for push, end in routine.surplus:
        pair = push.op.instruction.operands[-1]
        if push is end:
            message = "this push is never popped, so the loop fills the stack"
            events: tuple[Event, ...] = (Event(push, "pushed again each time round"),)
            yield Finding(
                Code.STACK_BALANCE, message, events, f"pop {pair} before the loop repeats"
            )
        else:
            message = f"this returns with {pair} still pushed, and so to the wrong place"
            events = Event(end, "the return is here"), Event(push, f"{pair} is pushed")
            yield Finding(Code.STACK_BALANCE, message, events, f"pop {pair} on this path too")
    for call in routine.endless_calls:
        message = "{0} comes round to this call again without returning, so the stack fills"
        events = (Event(call, "its return address is never taken"),)
        help = "come back with `ret`, or go there with `jp`"
        yield Finding(Code.STACK_BALANCE, message, events, help)
    for pop, end in routine.overdrawn:
        message = "on some path, this pops more than was pushed"
        events = (Event(pop, "it takes the return address"),)
        events += (Event(end, "the return then goes astray"),) * (end is not pop)
        yield Finding(Code.STACK_BALANCE, message, events, "give every path to it a push")


def _waits(flow: ProgramFlow, routine: Routine) -> Iterator[Finding]:
    for wait, push in routine.pauses_at.items():
        if push:
            message = "{0} pauses with a word pushed, and the stack does not last through a wait"
            events = Event(wait, "the pause is here"), Event(push, "the word is pushed")
            yield Finding(Code.WAIT_PUSHED, message, events, "keep the value in the actor")
        if flow.fresh_entries.get(routine.entry) is Trick.STARTS:
            events = Event(wait, "the pause is here"), Event(routine.entry, "this is no script")
            help = "to let frames pass outside a script, loop on a call that ends the frame"
            yield Finding(Code.WAIT_OUTSIDE, "only a script can use {0}", events, help)
    for call, callee in routine.calls_pausing.items():
        message = "{0} waits, so it cannot be called: its return address would be lost"
        events = Event(call, "the call is here"), Event(next(iter(callee.pauses_at)), "it waits")
        yield Finding(Code.WAIT_OUTSIDE, message, events, "from a script, use `perform`")
