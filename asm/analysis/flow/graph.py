"""An assembled program as a graph of its instructions."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeAlias

from asm.analysis.contracts import Comment, Header, Trick, comments_in
from asm.analysis.flow.operations import Action, Operation, operation
from asm.analysis.flow.step import Macros, Step
from asm.debuginfo import DebugInfo, Section, Span
from asm.layout import MemoryMap
from asm.syntax.parser import statements_of
from asm.syntax.statements import split_operands, split_operation
from asm.z80.decoder import LONGEST_INSTRUCTION, Form, decode, decode_at
from asm.z80.instructions import Flow

MAX_PADDING = 256  # bytes of NOP that code may run through
FAR_ADDRESS_BYTES = 3
_REMEMBERED_STATEMENTS = 1 << 14
_Instructions: TypeAlias = list[tuple[Form, Operation, int, bool, int, str]]
_LOAD_NUMBER = Action.LOAD_NUMBER


class Subject(NamedTuple):
    """All that the analysis reads."""

    image: bytes
    origin: int  # the bus address of image[0]
    debug: DebugInfo
    memory_map: MemoryMap | None


class FarCall(NamedTuple):
    bank: int
    target: Step | None


class Graph:
    def __init__(self, subject: Subject, earlier: Graph | None = None) -> None:
        """It takes over the steps of `earlier`, another build's graph, which is then of no use."""
        self.subject, self.debug, self.memory_map = subject, subject.debug, subject.memory_map
        self.steps: dict[int, Step] = {}  # by bus address
        self.calls_to: dict[Step, list[Step]] = {}
        self.jumps_to: dict[Step, list[Step]] = {}
        self.pointed_at: dict[Step, int] = {}  # how often data or a load has its address
        self.switched = range(0)  # the CPU addresses of the switched bank
        self.beyond_home = range(0)  # the bus addresses of all the banks that it may show
        if memory_map := subject.memory_map:
            for region in memory_map.regions:
                if region.switched and region.cpu_start is not None:
                    self.switched = range(
                        region.cpu_start, region.cpu_start + memory_map.bank_bytes
                    )
                    self.beyond_home = range(region.start, region.end)
        self._macros: dict[tuple[int, str], Macros] = {}  # by calling frame and full name
        self._section_starts = [section.bus_address for section in self.debug.sections]
        self._instructions: Callable[[bytes], _Instructions] = (
            earlier._instructions if earlier else lru_cache(_REMEMBERED_STATEMENTS)(_instructions)
        )
        self._decode(earlier)
        self._connect()
        self.routine_headers: dict[Step, Header] = {}
        self.macro_headers: dict[tuple[str, str], Header] = {}  # by file and name
        self._comments: dict[tuple[str, str, bool], list[Comment]] = {}
        self._attach_headers(earlier)
        for entry in (*self.calls_to, *self.pointed_at, *self.routine_headers):
            entry.is_entry = entry.is_join = True
        self.far_calls = {
            call: self._far_call(call)
            for entry, header in self.routine_headers.items()
            if Trick.FAR_CALL in header.contract.tricks
            for call in self.calls_to.get(entry, ())
        }

    def bank_of(self, bus: int) -> int:
        return bus // len(self.switched) if self.switched else 0

    def byte(self, bus: int) -> int:
        at = bus - self.subject.origin
        return self.subject.image[at] if 0 <= at < len(self.subject.image) else 0

    def span_at(self, bus: int) -> Span | None:
        spans = self.debug.line_table.spans
        index = bisect_right(spans, (bus + 1,)) - 1
        return spans[index] if index >= 0 and bus < sum(spans[index][:2]) else None

    def section_at(self, bus: int) -> Section:
        return self.debug.sections[bisect_right(self._section_starts, bus) - 1]

    def section_end(self, bus: int) -> int:
        """Code at fixed addresses may run on into the next ORG's."""
        sections = self.debug.sections
        index = bisect_right(self._section_starts, bus) - 1
        while (
            index + 1 < len(sections)
            and sections[index].kind == sections[index + 1].kind == "org"
            and sections[index + 1].bus_address
            <= sections[index].bus_address + sections[index].size
        ):
            index += 1
        return sections[index].bus_address + sections[index].size

    def after_data(self, step: Step) -> Step | None:
        """The instruction after the data that follows a step, unless a jump table leads there."""
        following = self.first_code(step.end, self.section_end(step.bus))
        return None if following in self.pointed_at else following

    def first_code(self, bus: int, end: int) -> Step | None:
        while bus < end and bus not in self.steps and (span := self.span_at(bus)):
            bus = span.bus_address + span.size
        return self.steps.get(bus) if bus < end else None

    def through_data(self, step: Step) -> Step | None:
        """Where code goes on, if the data after a step is padding, or opcodes written as bytes."""
        bus, end = step.end, self.section_end(step.bus)
        while bus < min(end, step.end + MAX_PADDING) and bus not in self.steps:
            form = decode_at(self.subject.image, bus - self.subject.origin)
            if self.byte(bus) and (bus >= step.end + LONGEST_INSTRUCTION or bus in self.variables):
                return None
            bus += form.size
        return self.steps.get(bus) if bus < end else None

    def is_due_back(self, entry: Step) -> bool:
        """Whether some call to a routine has no condition, and has code to come back to."""
        return any(not call.op.condition and call.next for call in self.calls_to.get(entry, ()))

    def macros_round(self, frame: int) -> Macros:
        """The lines of one expansion all get the same tuple."""
        (file, _, macro), caller = self.debug.line_table.frames[frame]
        if caller < 0:
            return ()
        if not (macros := self._macros.get((caller, macro))):
            call = caller, file, macro.rpartition(".")[2]
            macros = self._macros[caller, macro] = (*self.macros_round(caller), call)
        return macros

    def is_library(self, step: Step) -> bool:
        return self.debug.chain(step.span)[-1].file in self.debug.library_files

    def in_library_macro(self, step: Step) -> bool:
        return any(home in self.debug.library_files for _, home, _ in step.macros)

    def own_statements(self, step: Step) -> Iterator[tuple[str, list[str]]]:
        """Each operation, with its operands, on the line that made a step, unless a library's."""
        file, line, _ = self.debug.chain(step.span)[-1]
        text = "" if file in self.debug.library_files else self.debug.source_line(file, line)
        for statement in statements_of(line, text, frozenset(), False):
            word, operands = split_operation(statement.body)
            yield word, [each.strip() for each in split_operands(operands)]

    def name_at(self, bus: int) -> str:
        found = self.debug.label_before(bus)
        if not found:
            return f"${bus:04X}"
        return f"{found[0]}+{found[1]}" if found[1] else found[0]

    @cached_property
    def variables(self) -> set[int]:
        """The bus addresses of labelled data."""
        return {self.debug.bus_addresses[name] for name in self.debug.variables}

    def _decode(self, earlier: Graph | None) -> None:
        """Each step is the earlier one that lay as far from the same label, if they are alike."""
        image, origin, references = self.subject.image, self.subject.origin, self.debug.references
        spans, frames = self.debug.line_table
        spare, was = (earlier.steps, earlier.debug.bus_addresses) if earlier else ({}, {})
        moves = {at: at - was[name] for name, at in self.debug.bus_addresses.items() if name in was}
        steps, bus, moved = self.steps, origin, 0
        switched, switched_end = self.switched.start, self.switched.stop
        macros: Macros = ()
        last_caller, last_macro = -1, ""
        for span in spans if self.debug.sections else ():
            start, size, address, frame, t_states, _ = span
            if not t_states or start < bus:  # what overlaps is left out
                continue
            bus, moved = start, moves.get(start, moved)
            (_, _, macro), caller = frames[frame]
            if caller != last_caller or macro != last_macro:
                last_caller, last_macro, macros = caller, macro, self.macros_round(frame)
            code = image[bus - origin : bus - origin + size]
            for form, op, operand, is_relative, length, use in self._instructions(code):
                old = spare.get(bus - moved) if spare else None
                step = steps[bus] = spare.pop(bus - moved) if old and old.form is form else Step()
                step.place(form, op, span, bus, address, macros)
                step.operand = (operand + address) & 0xFFFF if is_relative else operand
                if use:
                    step.label = label = references.get(start)
                    step.needs_bank = use != "number" and (label or 0) in self.beyond_home
                if switched <= address < switched_end:
                    step.bank = self.bank_of(bus)
                bus, address = bus + length, address + length

    def _connect(self) -> None:
        steps = self.steps
        ends = {section.bus_address for section in self.debug.sections if section.kind != "org"}
        for step in steps.values():
            op, end = step.op, step.bus + step.form.size
            following = step.next = None if end in ends else steps.get(end)
            if following and op.runs_on:
                following.previous = step
            if op.is_jump or op.is_call:
                if target := self._target(step):
                    step.target, target.is_join = target, True
                    sources = self.calls_to if op.is_call else self.jumps_to
                    sources.setdefault(target, []).append(step)
            elif step.label is not None and op.action is _LOAD_NUMBER:
                step.target = self._target(step)
            elif op.instruction.mnemonic in ("or", "and") and _ignores_a(step, following):
                step.needs = ()
        for bus, label in self.debug.references.items():
            if label in steps and (bus not in steps or steps[bus].op.is_straight):
                self.pointed_at[steps[label]] = self.pointed_at.get(steps[label], 0) + 1

    def _target(self, step: Step) -> Step | None:
        """The instruction at a step's operand: by its label, or else in the step's own bank."""
        near = step if step.label is None else self.steps.get(step.label, step)
        target = self.steps.get(near.bus + step.operand - near.address)
        if target and target.address == step.operand and target.bank == near.bank:
            return target
        target = None if step.operand in self.switched else self.steps.get(step.operand)
        return target if target and target.address == step.operand else None

    def _far_call(self, call: Step) -> FarCall:
        bank, low, high = (self.byte(call.end + n) for n in range(FAR_ADDRESS_BYTES))
        address = high << 8 | low
        if address in self.switched:
            address += bank * len(self.switched) - self.switched.start
        return FarCall(bank, self.steps.get(address))

    def _attach_headers(self, earlier: Graph | None) -> None:
        labelled: dict[str, list[Step]] = {}  # by the last part of the name
        for name, bus in self.debug.bus_addresses.items():
            if bus in self.steps:
                labelled.setdefault(_last_part(name), []).append(self.steps[bus])
        frames = [*map(itemgetter(0), self.debug.line_table.frames)]
        files, macros = (set(map(attrgetter(name), frames)) for name in ("file", "macro"))
        names = {*labelled, *(macro.rpartition(".")[2] for macro in macros)}
        known = earlier._comments if earlier else {}
        for file in filter(files.__contains__, self.debug.sources):
            key = file, self.debug.sources[file], file in self.debug.library_files
            self._comments[key] = known[key] if key in known else [*comments_in(*key)]
            for comment in self._comments[key]:
                if comment.name.rpartition(".")[2] in names and (header := comment.header):
                    self._attach(header, labelled.get(_last_part(header.name), []))

    def _attach(self, header: Header, candidates: list[Step]) -> None:
        if header.is_macro:
            self.macro_headers[header.file, header.name] = header
            return
        lines = {self.debug.chain(step.span)[-1][:2]: step for step in candidates}
        if below := [key for key in lines if key[0] == header.file and key[1] >= header.line]:
            self.routine_headers[lines[min(below)]] = header


def _last_part(name: str) -> str:
    last = name.rpartition(".")[2]
    return last if last.isidentifier() else re.split(r"\W", last)[-1]


def _ignores_a(step: Step, following: Step | None) -> bool:
    """`or a` clears the carry, `or 1` clears z and `and 0` gives 0, whatever is in a."""
    mnemonic, (operand,) = step.op.instruction[:2]
    if operand == "a":
        return not following or following.op.condition in ("", "c", "nc")
    if operand == "n" and step.operand == (0 if mnemonic == "and" else 0xFF):
        return True
    leaves = following is not None and following.op.flow in (Flow.JUMP, Flow.RETURN)
    return mnemonic == "or" and operand == "n" and leaves


def _instructions(code: bytes) -> _Instructions:
    """Each with its operand, whether that is to be added to its address, its size and its use."""
    found, at, padded = [], 0, code + bytes(LONGEST_INSTRUCTION)
    while at < len(code):
        instruction, size, _, use = form = decode(own := padded[at : at + LONGEST_INSTRUCTION])
        op, encoding = operation(instruction), instruction.encoding
        use = use or ("jump" if op.is_call else "")
        operand = form.address(own, 0) if use else own[size - 1] * ("n" in encoding)
        found.append((form, op, operand, "e" in encoding, size, use))
        at += size
    return found
