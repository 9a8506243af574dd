"""One instruction of a program, and its neighbours."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from asm.analysis.flow.operations import Action, Operation
from asm.analysis.flow.places import A
from asm.debuginfo import Span
from asm.z80.decoder import Form

MacroCall: TypeAlias = tuple[int, str, str]  # the calling frame, and the macro's file and name
Macros: TypeAlias = tuple[MacroCall, ...]  # those that a statement lies in, outermost first


class Step:
    """One instruction. A statement may be several."""

    __slots__ = (
        *("address", "bank", "bus", "expansion", "form", "is_entry", "is_join", "label"),
        *("macros", "needs", "needs_bank", "next", "op", "operand", "previous", "span", "target"),
    )

    def place(
        self, form: Form, op: Operation, span: Span, bus: int, address: int, macros: Macros
    ) -> None:
        """Sets all of it. A step lasts from one build's graph to the next, and is placed again."""
        self.form, self.op, self.span, self.bus = form, op, span, bus
        self.address = address
        self.macros = macros
        self.expansion = macros[-1][0] if macros else -1  # the frame that called its macro
        self.needs = op.needs
        self.operand = 0  # its number, address or port
        self.label: int | None = None  # the bus address of the label that it names
        self.needs_bank = False  # it goes to, or reads, a label in ROM beyond the home bank
        self.bank = 0  # the switched bank that it runs in, if any
        self.next: Step | None = None
        self.previous: Step | None = None  # if it runs on into this
        self.target: Step | None = None  # where it goes, or the code whose address it loads
        self.is_join = False  # it can be reached otherwise than from the step before
        self.is_entry = False  # it is called or pointed at, or has a contract

    @property
    def end(self) -> int:
        return self.bus + self.form.size


def successors(step: Step) -> tuple[Step | None, ...]:
    """Within its routine. None stands for a return, or a place that is not known."""
    op = step.op
    if op.is_call or (op.runs_on and not op.condition):
        return (step.next,)
    target = step.target if op.is_jump else None
    return (target, step.next) if op.condition else (target,)


def straight_before(step: Step) -> Iterator[Step]:
    """The steps that run on into one, nearest first."""
    while step.previous:
        step = step.previous
        yield step


def straight_after(step: Step) -> Iterator[Step]:
    """The steps that one may run on into, nearest first."""
    while step.next and step.op.runs_on:
        step = step.next
        yield step


def macro_round(step: Step, other: Step) -> MacroCall | None:
    """The outermost macro that holds one step but not another."""
    if step.expansion != other.expansion:
        for each in step.macros:
            if each not in other.macros:
                return each
    return None


def macro_start(step: Step, call: MacroCall) -> Step:
    while step.previous and call in step.previous.macros:
        step = step.previous
    return step


def macro_starts(steps: Iterable[Step]) -> Iterator[Step]:
    """Those that lie in other macros than the step before."""
    last: Macros = ()
    for step in steps:
        if step.macros is not last and (last := step.macros):
            yield step


def counts_loop_round(count: Step, inner: Step) -> Step | None:
    """The start of a loop round one step, if another counts it down to its end or up to a limit."""
    op = count.op
    if op.direction < 0:
        jump, conditions = count if op.is_jump else count.next, ("b", "nz", "p")
    else:
        jump, conditions = _after_limit(count), ("c", "nz", "m")
    if not jump or not jump.target or op.action is not Action.MOVE:
        return None
    is_loop = jump.op.is_jump and jump.target.bus <= inner.bus < count.bus
    return jump.target if is_loop and jump.op.condition in conditions else None


def _after_limit(count: Step) -> Step | None:
    """What follows `inc r : ld a, r : cp n`."""
    step, counter = count.next, count.op.targets
    if count.op.instruction.mnemonic != "inc" or not step:
        return None
    if step.op.action is Action.COPY and (step.op.targets, step.op.sources) == ((A,), counter):
        step, counter = step.next, (A,)
    is_limit = step and counter == (A,) and step.op.instruction[:2] == ("cp", ("n",))
    return step.next if step and is_limit else None


def may_return(step: Step) -> bool:
    """Whether any path on from a step leaves its routine."""
    waiting, seen = [step], {step}
    for each in waiting:
        for following in successors(each):
            if not following:
                return not each.op.is_call or each is not step
            if following not in seen:
                seen.add(following)
                waiting.append(following)
    return False
