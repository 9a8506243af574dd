"""Runs one routine on abstract values, along every path, until nothing changes."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from heapq import heappop, heappush
from typing import TypeAlias

from asm.analysis.contracts import Trick
from asm.analysis.flow.graph import Graph
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import BANK, RETURN
from asm.analysis.flow.routine import Routine, Surplus
from asm.analysis.flow.state import State
from asm.analysis.flow.step import Step
from asm.analysis.flow.values import (
    ENTRY,
    ENTRY_STACK,
    LOWERED,
    MADE,
    NUMBERS,
    RAISED,
    RETURN_WORD,
    UNSURE_STACK,
    UNSURE_WORD,
    Kind,
    Stack,
    Value,
    Word,
    all_joined,
    depth,
)
from asm.z80.effects import CONDITION_FLAGS
from asm.z80.instructions import Flow

# A walk yields each entry whose routine it needs, and goes on when that has been walked.
Walking: TypeAlias = Generator[Step, None, None]

_HALT, _RETURN = Flow.HALT, Flow.RETURN
_FAR_CALL, _SKIPS_JUMP = Trick.FAR_CALL, Trick.SKIPS_JUMP
_RETURN_ADDRESS = ENTRY[RETURN] | RAISED[RETURN] | LOWERED[RETURN]
_LOADS = ("ld", "ex", "exx")
_CERTAIN_AFTER = {
    "scf": ("c",),
    **dict.fromkeys(("or a", "and a"), ("nc",)),
    **dict.fromkeys(("xor a", "sub a", "cp a"), ("z", "nc")),
}


class Budget:
    """How many more instructions all the walks together may run."""

    def __init__(self, visits: int) -> None:
        self.visits = visits


class Walk:
    """Paths are kept apart while their stacks differ in depth, and are otherwise joined."""

    def __init__(
        self, graph: Graph, routine: Routine, done: Mapping[Step, Routine], stop: int | None = None
    ) -> None:
        """`stop` is the bus address at which a macro's expansion ends."""
        self.graph, self.routine, self._done = graph, routine, done
        self.state = State(graph, routine)
        self.covered, self._stop = routine.steps, stop
        self.stack_changes: set[int | None] = set()  # at its returns
        self.leaves_caller: dict[Step, Step] = {}  # returns past its own address, with the pop
        self.is_cut_short = False
        self._states: dict[tuple[int, int], tuple[list[Value], Stack]] = {}
        self._waiting: list[tuple[int, int]] = []
        self._queued: set[tuple[int, int]] = set()

    def run(self, budget: Budget) -> Walking:
        state, waiting, counted = self.state, self._waiting, 0
        self._enqueue(self.routine.entry, ENTRY[:RETURN], ENTRY_STACK)
        while waiting:
            budget.visits, counted = (
                budget.visits - (len(self.covered) - counted),
                len(self.covered),
            )
            if budget.visits < 0:
                self.is_cut_short = True
                return
            key = heappop(waiting)
            self._queued.remove(key)
            values, state.stack = self._states[key]
            state.values = values.copy()
            yield from self._run_block(self.graph.steps[key[0]])
        budget.visits -= len(self.covered) - counted

    def block_starts(self) -> list[Step]:
        return [self.graph.steps[bus] for bus, _ in sorted(self._states)]

    def _run_block(self, step: Step) -> Walking:
        state, cover = self.state, self.covered.append
        while True:
            cover(step)
            if not state.run(step):
                return
            op, following = step.op, step.next
            if op.is_call:
                if not (yield from self._call(step)):
                    return
            elif not op.is_straight and op.flow is not _HALT:
                saved = state.values.copy(), state.stack
                if op.flow is _RETURN:
                    self._return(step)
                elif op.is_jump and step.target:
                    yield from self._go(step, step.target)
                else:
                    self._jump_unseen(step)
                if not op.condition:
                    return
                state.values, state.stack = saved
            if not following or following.is_join or following.bus == self._stop:
                yield from self._run_on(step)
                return
            step = following

    def _run_on(self, step: Step) -> Walking:
        if step.end == self._stop:
            self._exit(step, 0)
        elif following := step.next or self.graph.through_data(step):
            yield from self._go(step, following)
        elif step.op.flow is not Flow.HALT and not _always_leaves(step):
            self.routine.dead_ends.add(step)
            self.routine.is_opaque = True

    def _go(self, step: Step, target: Step) -> Walking:
        """Going to another routine's entry is a call and a return, unless it needs our stack."""
        state = self.state
        if self._stop is not None and not self.routine.entry.bus <= target.bus < self._stop:
            if target.bus == self._stop:
                self._exit(step, 0)
            return
        if target.is_entry and self._stop is None and target is not self.routine.entry:
            callee = yield from self._routine_at(target)
            if callee and (callee.pauses or not (callee.takes_return or callee.stack_change != 0)):
                pushed = state.last_push()
                for site in callee.pauses_at:
                    self.routine.pauses_at.setdefault(site, pushed)
                if callee.pauses and pushed:
                    self.routine.pauses_at[step] = pushed
                self.routine.pauses |= callee.pauses
                self.routine.jumps_unseen |= callee.jumps_unseen
                state.apply(step, callee)
                if callee.returns:
                    self._return(step, is_sure=not (callee.jumps_unseen or callee.pauses))
                return
        self._enqueue(target, state.values, state.stack)

    def _routine_at(self, entry: Step) -> Generator[Step, None, Routine | None]:
        """None if it is still being walked."""
        if entry not in self._done:
            yield entry
        found = self.routine.consulted[entry] = self._done.get(entry)
        return found

    def _enqueue(self, step: Step, values: list[Value], stack: Stack) -> None:
        key = step.bus, len(stack)
        if old := self._states.get(key):
            if old == (values, stack):
                return
            values = all_joined(old[0], values)
            stack = stack if stack == old[1] else tuple(map(Word.joined, old[1], stack))
            if old == (values, stack):
                return
        self._states[key] = values.copy(), stack
        if key not in self._queued:
            self._queued.add(key)
            heappush(self._waiting, key)

    def _call(self, step: Step) -> Generator[Step, None, bool]:
        """Returns whether its block goes on, with the next step."""
        state, routine = self.state, self.routine
        if step.op.condition:
            saved = state.values.copy(), state.stack
            yield from self._run_on(step)
            state.values, state.stack = saved
        callee = (yield from self._routine_at(step.target)) if step.target else None
        resume = step
        if callee and _FAR_CALL in callee.tricks:
            yield from self._far_call(step)
        elif callee:
            if callee.pauses:
                routine.pauses_at[step] = state.last_push()
            elif callee.pauses_at:
                routine.calls_pausing[step] = callee
            state.apply(step, callee)
            if not callee.returns:
                return False
            if _SKIPS_JUMP in callee.tricks:
                resume = step.next or step
                if resume.target:
                    state.note_callee(resume, resume.target, state.bank_at(step))
            state.change_stack(step, callee.stack_change)
        else:
            state.call_unseen(step, step.target)
        if resume is step and step.next and not step.op.condition:
            return True
        if resume.next or (callee and not callee.has_inline_data):
            yield from self._run_on(resume)
        elif following := self.graph.after_data(step):
            yield from self._go(step, following)
        else:
            self._jump_unseen(step)
        return False

    def _far_call(self, step: Step) -> Walking:
        state, (bank, target) = self.state, self.graph.far_calls[step]
        callee = (yield from self._routine_at(target)) if target else None
        before = state.values[BANK]
        inside = state.values[BANK] = NUMBERS[bank] if bank else state.bank_at(step)
        if callee:
            if callee.pauses_at:
                self.routine.calls_pausing[step] = callee
            state.apply(step, callee, inside)
        else:
            state.call_unseen(step, target)
        state.values[BANK] = before

    def _jump_unseen(self, step: Step) -> None:
        """To a pointer, or to what is not code. It may be a return by way of POP."""
        state = self.state
        pointer = state.values[step.needs[0]] if step.op.flow is Flow.COMPUTED_JUMP else MADE
        if _is_return_address(pointer):
            self._exit(step, depth(state.stack) + 1)
            return
        self.routine.jumps_unseen = True
        state.use_pointer(step, pointer, state.bank_at(step), True)
        state.call_unseen(step, None)
        if depth(state.stack) < 0:
            self._exit(step, depth(state.stack) + 1)
        else:
            self._return(step, is_sure=False)

    def _return(self, step: Step, is_sure: bool = True) -> None:
        state = self.state
        if not state.stack or self._stop is not None:
            return
        top, words = state.stack[-1], depth(state.stack)
        address = top.halves[0]
        if top is RETURN_WORD or _is_return_address(address):
            self._exit(step, words)
        elif words > 0 and top.push and (target := _code_at(address)):
            self._enqueue(target, state.values, state.stack[:-1])
        elif words > 0 and top.push and is_sure and not _is_jump(top.push, step):
            self.routine.surplus.append(Surplus(top.push, step))
        elif words < 0 and state.return_pop and top is UNSURE_WORD and not state.moves_sp:
            self.leaves_caller[step] = state.return_pop
        else:
            if words > 0:
                state.use_pointer(step, address, state.bank_at(step), True)
                state.call_unseen(step, None)
            self._exit(step, None if state.stack == UNSURE_STACK else 0)

    def _exit(self, step: Step, stack_change: int | None) -> None:
        exits, values = self.routine.exits, self.state.values
        exits[step] = all_joined(exits[step], values) if step in exits else values.copy()
        self.stack_changes.add(stack_change)


def _always_leaves(step: Step) -> bool:
    """A conditional jump or return, where the instruction before has left only its condition."""
    before, condition = step.previous, step.op.condition
    if not before or not condition or step.op.is_call:
        return False
    if before.op.condition and not before.op.is_call:
        flags = {CONDITION_FLAGS.get(each, "b") for each in (condition, before.op.condition)}
        return len(flags) == 1 and condition != before.op.condition
    return condition in _CERTAIN_AFTER.get(str(before.op.instruction), ())


def _is_return_address(value: Value) -> bool:
    return not value.isdisjoint(_RETURN_ADDRESS)


def _code_at(value: Value) -> Step | None:
    origin = next(iter(value))
    is_label = len(value) == 1 and origin.kind is Kind.LABEL
    return origin.step.target if is_label and origin.step else None


def _is_jump(push: Step, end: Step) -> bool:
    """A word that is pushed with nothing but loads before a RET or a JP is an address to go to."""
    step = push.next
    while step and step is not end and step.op.instruction.mnemonic in _LOADS:
        step = step.next if step.op.is_pure or step.op.action is Action.SWAP else None
    return step is end and push.op.instruction.operands != ("af",)
