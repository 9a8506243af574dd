"""Stores and loads that run past a variable, and code that runs past its own end."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import fate, load_before
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import NAMES, places, spoken
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step
from asm.diagnostics import counted

LARGEST_NUMBER = 4  # bytes


def memory_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    variables = _Variables(flow)
    stores, loads = Action.STORE_VARIABLE, Action.LOAD_VARIABLE
    for step in scope.steps:
        is_store = step.op.action is stores or step.op.stores_through
        if is_store and (store := _store_of(flow, step)) and (finding := variables.overrun(store)):
            yield finding
        elif step.op.action is loads and len(step.op.targets) == 2:
            yield from _wide_load(flow, variables, step)
    for routine in scope.routines:
        for step in sorted(routine.dead_ends, key=lambda each: each.bus):
            yield _dead_end(flow, step)


class BlockUse(NamedTuple):
    """The registers in which a routine takes a run of bytes that it writes or reads."""

    start: str  # a pair, or "a:hl" for a bus address
    size: str | int  # a register, or the bytes of a record that is always that long
    is_written: bool


def block_findings(
    flow: ProgramFlow, scope: Scope, uses: Mapping[int, Sequence[BlockUse]]
) -> Iterator[Finding]:
    """Calls of fills and copies that run past a variable. `uses` is by a routine's bus address."""
    variables = None
    for call in scope.steps:
        if call.op.is_straight or not call.target:
            continue
        for use in uses.get(call.target.bus, ()):
            size = _block_size(call, use.size)
            if size and (start := _block_start(flow, call, use.start)):
                variables = variables or _Variables(flow)
                block = _Store(call, *start, size, may_span=isinstance(use.size, str))
                yield from variables.block_overrun(block, use.is_written)
            elif isinstance(use.size, int):
                yield from _contents_for_address(flow, call, use.start, use.size)


def _contents_for_address(flow: ProgramFlow, call: Step, pair: str, size: int) -> Iterator[Finding]:
    """A variable of the record's own size is the record, rather than a pointer to one."""
    load = load_before(call, places(pair), Action.LOAD_VARIABLE)
    if not load or load.label is None:
        return
    name, debug = flow.name_at(load.label), flow.debug
    variable = debug.variables.get(name)
    if variable and variable.size == size and debug.symbols[name] == load.operand:
        message = f"{{0}} takes the address of {name}, and is given its contents"
        events = Event(call, ""), Event(load, f"{pair} is loaded")
        yield Finding(Code.BAD_ARGUMENT, message, events, f"write `ld {pair}, {name}`")


def _block_size(call: Step, size: str | int) -> int:
    """0 if only the running game knows."""
    if isinstance(size, int):
        return size
    load = load_before(call, places(size))
    return load.operand if load else 0


def _block_start(flow: ProgramFlow, call: Step, registers: str) -> tuple[int, int] | None:
    """As a `_Store` has it: the bus address of a label, and an address that is relative to it."""
    top, _, pair = registers.rpartition(":")
    if not (load := load_before(call, places(pair))):
        return None
    if not top:
        return None if load.label is None else (load.label, load.operand)
    debug, top_load = flow.debug, load_before(call, places(top))
    if not top_load or not (found := debug.label_before(top_load.operand << 16 | load.operand)):
        return None
    name, offset = found
    is_inside = name in debug.variables and offset < debug.variables[name].size
    return (debug.bus_addresses[name], debug.symbols[name] + offset) if is_inside else None


class _Store(NamedTuple):
    step: Step
    label: int  # its bus address
    address: int
    width: int
    may_span: bool  # running over a few small variables like this is a usual trick


def _store_of(flow: ProgramFlow, step: Step) -> _Store | None:
    """Where it writes, if that is a label or a pointer that has just been loaded with one."""
    op = step.op
    if op.action is Action.STORE_VARIABLE:
        label = step.label
        return None if label is None else _Store(step, label, step.operand, len(op.sources), False)
    load = load_before(step, op.stores_through)
    if not load or load.label is None:
        return None
    if op.instruction.mnemonic == "ldir":
        count = load_before(step, places("bc"))
        return _Store(step, load.label, load.operand, count.operand, True) if count else None
    if "d" not in op.instruction.encoding:
        return _Store(step, load.label, load.operand, 1, False)
    return _Store(step, load.label, load.operand + (flow.byte(step.bus + 2) ^ 0x80) - 0x80, 1, True)


class _Extent(NamedTuple):
    name: str  # at the label
    whole: str  # the variable that it is a field of, or else the same name
    end: int  # the bus address past the whole
    following: str  # the name there, if any


class _Variables:
    """A variable runs to the next label, but its fields and its local labels are part of it."""

    def __init__(self, flow: ProgramFlow) -> None:
        self._flow = flow
        self._names: dict[int, list[str]] = {}
        for name, bus in flow.debug.bus_addresses.items():
            self._names.setdefault(bus, []).append(name)
        self._addresses = sorted(self._names)
        self._extents: dict[int, _Extent | None] = {}

    def is_lone_byte(self, label: int, address: int) -> bool:
        """Whether an address is a variable of one byte, which is no field and has no other name."""
        debug, (name, *others) = self._flow.debug, self._names.get(label, [""])
        if others or "." in name or name not in debug.variables or address != debug.symbols[name]:
            return False
        return label + 1 in self._names or label + 1 == self._flow.section_end(label)

    def overrun(self, store: _Store) -> Finding | None:
        step, label, address, width, may_span = store
        if not (extent := self._extent(label)):
            return None
        debug, (name, whole, end, following) = self._flow.debug, extent
        offset, size = address - debug.symbols[name], debug.variables[name].size
        if offset + width <= size or (may_span and size <= LARGEST_NUMBER):
            return None
        over = offset + width - (end - label)
        if over <= 0 or (may_span and width > 1 and over > 1):  # a long fill is meant to span
            return None
        size = end - debug.bus_addresses[whole]
        message = f"this store runs past the end of {whole}, which is {counted(size, 'byte')}"
        detail = f"it writes {counted(width, 'byte')}" + f" at offset {offset}" * bool(offset)
        detail += f", over {following}" * (bool(following) and label + offset <= end)
        help = (
            f"its offsets are 0 to {size - 1}"
            if offset or may_span
            else "store one byte, or reserve two"
        )
        return Finding(Code.STORE_OVERRUN, message, (Event(step, detail),), help)

    def block_overrun(self, block: _Store, is_written: bool) -> Iterator[Finding]:
        step, label, address, count, may_span = block
        if not (extent := self._extent(label)):
            return
        debug, (name, whole, end, following) = self._flow.debug, extent
        offset = address - debug.symbols[name]
        past, size = label + offset + count, end - debug.bus_addresses[whole]
        if past <= end or (may_span and self._is_meant_to_span(whole, size, label, past)):
            return
        message = f"{{0}} runs past the end of {whole}, which is {counted(size, 'byte')}"
        detail = f"it {'writes' if is_written else 'reads'} {counted(count, 'byte')}"
        detail += f" at offset {offset}" * bool(offset) + f", into {following}" * bool(following)
        help = f"{counted(max(end - label - offset, 0), 'byte')} would fit"
        code = Code.STORE_OVERRUN if is_written else Code.LOAD_OVERRUN
        yield Finding(code, message, (Event(step, detail),), help)

    def _is_meant_to_span(self, name: str, size: int, label: int, past: int) -> bool:
        """It ends with a variable, and begins with a number or where a size is measured from."""
        end = self._flow.section_end(label)
        if past > end or (past < end and past not in self._names):
            return False
        is_measured = re.compile(rf"-\s*{re.escape(name)}(?![\w.])").search
        return size <= LARGEST_NUMBER or any(map(is_measured, self._flow.debug.sources.values()))

    def _extent(self, label: int) -> _Extent | None:
        if label not in self._extents:
            self._extents[label] = self._find_extent(label)
        return self._extents[label]

    def _find_extent(self, label: int) -> _Extent | None:
        debug, names = self._flow.debug, self._names.get(label, [])
        name = min(names, key=len, default="")
        if name not in debug.variables:
            return None
        if any(not each.startswith(f"{name}.") for each in names if each != name):
            return None  # two names, of which one may stand for a group of variables
        whole, end = name.rpartition(".")[0], self._flow.section_end(label)
        whole = whole if whole in debug.variables else name
        for index in range(bisect_right(self._addresses, label), len(self._addresses)):
            if (bus := self._addresses[index]) >= end:
                break
            if others := [each for each in self._names[bus] if not each.startswith(f"{whole}.")]:
                return _Extent(name, whole, bus, others[0])
        return _Extent(name, whole, end, "")


def _wide_load(flow: ProgramFlow, variables: _Variables, step: Step) -> Iterator[Finding]:
    """A word is loaded from a variable of one byte, and used as one number."""
    if step.label is None or not variables.is_lone_byte(step.label, step.operand):
        return
    reader = fate(flow, step, step.op.targets[0]).reader
    is_argument = flow.in_library_macro(step)
    is_copied = reader and reader.op.action is Action.STORE_VARIABLE
    if reader and (
        (is_argument and not is_copied) or _takes_as_word(flow, reader, step.op.targets)
    ):
        high, low = (NAMES[place] for place in step.op.targets)
        name = flow.name_at(step.label)
        message = f"this loads a word from {name}, which is 1 byte"
        help = f"write `ld a, ({name}) : ld {low}, a : ld {high}, 0`, or reserve two bytes"
        event = Event(step, f"{high} gets whatever follows it")
        yield Finding(Code.LOAD_OVERRUN, message, (event,), help)


def _takes_as_word(flow: ProgramFlow, reader: Step, pair: tuple[int, ...]) -> bool:
    """Loading two neighbouring variables at once, to use apart or to copy, is a usual trick."""
    if callee := flow.callee(reader):
        header = flow.routine_headers.get(callee.entry)
        return bool(header and re.search(rf"in:.*\b{spoken(pair)}\b", header.text))
    return reader.op.action is Action.MOVE and reader.op.reads.issuperset(pair)


def _dead_end(flow: ProgramFlow, step: Step) -> Finding:
    events, help = (Event(step, "the CPU runs on after this"),), "end it with `ret` or a jump"
    if step.end >= flow.section_end(step.bus):
        return Finding(Code.RUNS_OFF_SECTION, "code runs off the end of its section", events, help)
    named = f", at {flow.name_at(step.end)}" * (step.end in flow.variables)
    return Finding(Code.RUNS_INTO_DATA, f"code runs into data{named}", events, help)
