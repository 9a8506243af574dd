"""The registers and the stack on one path, and what instructions and calls do to them."""

from __future__ import annotations

from collections.abc import Iterable

from asm.analysis.contracts import Trick
from asm.analysis.flow.graph import Graph
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import BANK, A, C, H
from asm.analysis.flow.routine import Change, PointerUse, Routine, Surplus
from asm.analysis.flow.step import Step
from asm.analysis.flow.values import (
    CALLBACK,
    EARLIER,
    ENTRY,
    ENTRY_STACK,
    FROM_ENTRY,
    LABEL,
    MADE,
    NOTHING,
    NUMBERS,
    RESULT,
    RETURN_WORD,
    SCRATCH,
    UNSURE,
    UNSURE_STACK,
    UNSURE_WORD,
    Kind,
    Provenance,
    Stack,
    Value,
    Word,
    depth,
    joined,
    left_as,
    moved,
    new,
    number_in,
    only,
)

MAX_WORDS = 24  # that one routine pushes; past this, its stack is not followed
_DIRECTIONS = {Kind.RAISED: 1, Kind.LOWERED: -1}
_MADE, _NUMBER = Kind.MADE, Kind.NUMBER


class State:
    """It notes what it sees in the routine."""

    def __init__(self, graph: Graph, routine: Routine) -> None:
        self._graph, self._routine, self._reads = graph, routine, routine.reads
        self.values: list[Value] = []  # by place
        self.stack: Stack = ENTRY_STACK
        self.moves_sp = False
        self.empties_stack = False  # it sets sp while words are pushed
        self.return_pop: Step | None = None  # the last to take the return address
        self.own_pops: set[Step] = set()  # those that take a word which the routine pushed
        self.bottomless_pop: Step | None = None
        self.saving_stores: set[Step] = set()  # of registers that the routine loads back
        self._saved: dict[int, tuple[Step, Value]] = {}  # by a variable's address

    def bank_at(self, step: Step) -> Value:
        return NUMBERS[step.bank & 0xFF] if step.bank else self.values[BANK]

    def last_push(self) -> Step | None:
        return self.stack[-1].push if depth(self.stack) > 0 else None

    def run(self, step: Step) -> bool:
        """Everything but its flow. Returns False if the path ends here."""
        values, op = self.values, step.op
        for place in step.needs:
            if values[place] is not MADE:
                self._reads[step, place] = values[place]
        for place in op.pointers:
            if values[place] is not MADE:
                self.use_pointer(step, values[place], self.bank_at(step), False)
        if step.needs_bank:
            banks = self._routine.banks
            banks[step] = joined(banks.get(step, NOTHING), self.bank_at(step))
        if op.makes:
            made = MADE if step.expansion < 0 else self._made(step)
            for place in op.makes:
                values[place] = made
        return op.action is None or _ACTIONS[op.action](self, step) is not False

    def use_pointer(
        self, step: Step, pointer: Value, bank: Value, runs: bool, starts: Trick | None = None
    ) -> None:
        for origin in pointer:
            if origin.is_entry or origin.kind is LABEL:
                self._routine.pointer_uses.add(new(PointerUse, (step, origin, bank, runs, starts)))

    def apply(self, step: Step, callee: Routine, bank: Value | None = None) -> None:
        """The effect of a routine on the registers."""
        routine, values = self._routine, self.values
        needed, perhaps_read, constants, blurred, made, mixed, starts, requires_bank = callee.effect
        before = values.copy()
        before[BANK] = bank or self.bank_at(step)
        self.note_callee(step, callee.entry, before[BANK])
        routine.is_opaque |= callee.is_opaque
        for place in needed:
            self._reads[step, place] = values[place]
        if perhaps_read:
            _add_entries(routine.may_read, map(values.__getitem__, perhaps_read))
        if callee.passed_on:
            _add_entries(routine.passed_on, map(values.__getitem__, callee.passed_on))
        for _, pointer, seen_bank, runs, trick in callee.pointer_inputs:
            if (value := values[pointer.number]) is not MADE:
                self.use_pointer(step, value, _substituted(seen_bank, before), runs, trick)
        for trick in starts:
            self.use_pointer(step, values[H], before[BANK], False, trick)
        for place, value in constants:
            values[place] = value
        for place in blurred:
            if not values[place] >= UNSURE:
                values[place] |= UNSURE
        for kind, number, places in made:
            value = only(kind, number, step)
            for place in places:
                values[place] = value
        for change in mixed:
            values[change.place] = _left_by(step, change, before)
        if requires_bank and (required := number_in(before[A])):
            values[BANK] = NUMBERS[required]

    def call_unseen(self, step: Step, target: Step | None) -> None:
        """Call what cannot be followed: a pointer, or a routine that is still being walked."""
        bank = self.bank_at(step)
        if target:
            self.note_callee(step, target, bank)
        else:
            self._routine.callback_banks.add(bank)
        self._routine.is_opaque = True
        _add_entries(self._routine.passed_on, self.values[:BANK])
        self.values[:BANK] = [UNSURE] * BANK
        self.values[BANK] |= CALLBACK

    def change_stack(self, step: Step, words: int | None) -> None:
        if words is None:
            self.moves_sp, self.stack = True, UNSURE_STACK
        elif words > 0:
            self.moves_sp = True
            self.stack += (Word(step, UNSURE_WORD.halves),) * words
        elif words < 0:
            self.stack = self.stack[:words]

    def note_callee(self, step: Step, entry: Step, bank: Value) -> None:
        callees = self._routine.callees
        if (old := callees.setdefault((step, entry), bank)) is not bank:
            callees[step, entry] = joined(old, bank)

    def _copy(self, step: Step) -> None:
        self.values[step.op.targets[0]] = self.values[step.op.sources[0]]

    def _swap(self, step: Step) -> None:
        values = self.values
        for one, other in zip(step.op.targets, step.op.sources, strict=True):
            values[one], values[other] = values[other], values[one]

    def _load_number(self, step: Step) -> None:
        values, memory_map, targets = self.values, self._graph.memory_map, step.op.targets
        if step.label is not None:
            values[targets[0]] = values[targets[-1]] = only(LABEL, 0, step)
        elif memory_map and step.address >= memory_map.fixed_end:
            values[targets[0]] = values[targets[-1]] = MADE  # code in RAM may change its operands
        else:
            if len(targets) == 2:
                values[targets[0]] = _number(step, step.operand >> 8 & 0xFF)
            values[targets[-1]] = _number(step, step.operand & 0xFF)

    def _made(self, step: Step) -> Value:
        return MADE if step.expansion < 0 else only(_MADE, 0, step)

    def _store_variable(self, step: Step) -> None:
        for offset, place in enumerate(reversed(step.op.sources)):
            self._saved[step.operand + offset] = step, self.values[place]

    def _load_variable(self, step: Step) -> None:
        """A register that is stored and loaded back again counts as saved."""
        for offset, place in enumerate(reversed(step.op.targets)):
            store, value = self._saved.get(step.operand + offset, (step, MADE))
            if value <= ENTRY[place]:
                self.saving_stores.add(store)
                self.values[place] = value
            else:
                self.values[place] = self._made(step)

    def _move(self, step: Step) -> None:
        values, op = self.values, step.op
        for place in op.targets:
            values[place] = moved(values[place], op.direction)
        if len(op.sources) == 2:  # the pointer may be either operand of an addition
            added = moved(values[op.sources[0]], 1) - MADE - UNSURE
            values[op.targets[0]] = joined(values[op.targets[0]], added)

    def _push(self, step: Step) -> bool:
        if step in [push for push, _ in self.stack]:
            self._routine.surplus.append(Surplus(step, step))
            return False
        if depth(self.stack) >= MAX_WORDS:
            self.empties_stack = True
            self.change_stack(step, None)
        self.stack += (Word(step, tuple([self.values[place] for place in step.op.sources])),)
        return True

    def _pop(self, step: Step) -> bool:
        if not self.stack:
            self.bottomless_pop = step
            return False
        word, self.stack = self.stack[-1], self.stack[:-1]
        if word is RETURN_WORD:
            self.return_pop, self._routine.takes_return = step, True
        elif word.push:
            self.own_pops.add(step)
        targets, halves = step.op.targets, word.halves
        if len(halves) != len(targets):
            halves = (halves[0], *[MADE] * (len(targets) - 1))
        for place, value in zip(targets, halves, strict=True):
            self.values[place] = value
        return True

    def _swap_top(self, step: Step) -> bool:
        halves = tuple(self.values[place] for place in step.op.targets)
        push = self.stack[-1].push if self.stack else None
        goes_on = self._pop(step)
        self.stack += (Word(push or step, halves),)
        return goes_on

    def _read_sp(self, _: Step) -> None:
        """What is on the stack may now be read or changed through a pointer."""
        self.moves_sp = self._routine.takes_return = self._routine.is_opaque = True
        self.stack = tuple(Word(word.push, UNSURE_WORD.halves) for word in self.stack)

    def _write_sp(self, step: Step) -> None:
        self.empties_stack |= depth(self.stack) > 0 or step.op.instruction.mnemonic != "ld"
        self.moves_sp, self.stack = True, UNSURE_STACK

    def _port(self, step: Step) -> int | None:
        return step.operand if "(n)" in step.op.instruction.operands else number_in(self.values[C])

    def _in(self, step: Step) -> None:
        memory_map = self._graph.memory_map
        is_bank = memory_map and self._port(step) == memory_map.bank_port
        if is_bank:
            self._routine.noted_banks.add(self.bank_at(step))
        for place in step.op.targets:
            self.values[place] = self.bank_at(step) if is_bank else self._made(step)

    def _out(self, step: Step) -> bool:
        memory_map, port = self._graph.memory_map, self._port(step)
        if not memory_map:
            return True
        if port in memory_map.stop_ports:
            self._reads.pop((step, A), None)
            return False
        if port is None:
            self.values[BANK] |= UNSURE
        elif port == memory_map.bank_port:
            bank = self.values[step.op.sources[0]] if step.op.sources else NUMBERS[0]
            if self._routine.has(Trick.RESTORES_BANK) and not any(o.is_entry for o in bank):
                bank = EARLIER
            self.values[BANK], self._routine.switches = bank, True
        return True


_ACTIONS = {action: getattr(State, f"_{action.name.lower()}") for action in Action}


def _add_entries(found: set[int], values: Iterable[Value]) -> None:
    """The places whose values at entry may be among some values."""
    for origin in FROM_ENTRY.intersection(NOTHING.union(*values)):
        found.add(origin.number)


def _number(load: Step, number: int) -> Value:
    return NUMBERS[number] if load.expansion < 0 else only(_NUMBER, number, load)


def _left_by(call: Step, change: Change, before: list[Value]) -> Value:
    place, kind, value, entries = change
    if kind:
        result = only(kind, left_as(place), call)
        value = value | result if value else result
    for origin in entries:
        passed = _from_caller(origin, before)
        value = joined(value, passed) if value else passed
    if entries and kind is RESULT:  # a caller can tell, by a flag, that it was set
        value = value.difference([each for each in value if each.kind is SCRATCH])
    return value


def _from_caller(origin: Provenance, before: list[Value]) -> Value:
    value = before[origin.number] if origin.number < len(before) else MADE
    return moved(value, _DIRECTIONS[origin.kind]) if origin.kind in _DIRECTIONS else value


def _substituted(value: Value, before: list[Value]) -> Value:
    """A callee's value in its caller's terms."""
    if value is ENTRY[BANK]:
        return before[BANK]
    return NOTHING.union(*(_from_caller(o, before) if o.is_entry else (o,) for o in value))
