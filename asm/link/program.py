"""The result of assembling, and how it is read off the last pass."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from asm.debuginfo import DebugInfo, Frame, LineTable, Section, Span, Variable
from asm.diagnostics import Diagnostic
from asm.encode.code import RELATIVE
from asm.passes.engine import Pass
from asm.passes.output import Block, Label, Output
from asm.passes.values import Evaluator, Late
from asm.syntax.arithmetic import whole
from asm.syntax.source import Context

_Reading: TypeAlias = tuple[str, int, dict[int, int]]  # a file, its calling frame, frames by line
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class


@dataclass(frozen=True)
class Program:
    image: bytes  # lowest address written to highest; with a memory map, from bus address 0
    origin: int  # the address of image[0]
    debug: DebugInfo
    diagnostics: tuple[Diagnostic, ...]  # warnings and notes
    files: tuple[Path, ...]  # everything that was read
    reads_bytes: bool  # its source looks at what is assembled, by {address}
    used: Set[str]  # the symbols that its source refers to
    aliases: Set[str]  # constants that stand for a label


def make_program(state: Pass, diagnostics: tuple[Diagnostic, ...]) -> Program:
    blocks = [block for block in state.output.blocks if block.kept and block.data]
    flat = not state.evaluator.memory_map
    dialects = state.dialects.values()
    rom = [
        block
        for block in blocks
        if not (block.ram or (flat and any(each.leaves_out(block) for each in dialects)))
    ]
    for before, block in pairwise(rom if state.output.raw else ()):
        block.bus = before.bus + len(before.data)
    origin = min((block.bus for block in rom), default=0) if flat else 0
    image = _image(rom, origin).ljust(sum(each.least_size for each in dialects), b"\0")
    files = (*state.job.files.contents,)
    debug = _debug_info(state, blocks)
    aliases = {name for name, each in state.symbols.values.items() if _is_alias(each)}
    reads_bytes = state.evaluator.has_read_bytes
    return Program(
        image, origin, debug, diagnostics, files, reads_bytes, state.symbols.used, aliases
    )


def _is_alias(value: object) -> bool:
    return type(value) is Late and value.label is not None


def _references(output: Output, evaluator: Evaluator) -> dict[int, int]:
    references = {}
    for (origin, offset, code, _, _), fixup, tree in output.tasks:
        if fixup and origin.block.kept:
            within, kind, _, _ = fixup
            if (kind.size > 1 or kind is RELATIVE) and (label := evaluator.label_of(tree)):
                start = offset + (within if code.shape.item_size else 0)
                references[origin.block.bus + start] = label.bus
    return references


def _image(blocks: list[Block], origin: int) -> bytes:
    image = bytearray(max((block.bus + len(block.data) - origin for block in blocks), default=0))
    for block in blocks:
        at, size = block.bus - origin, len(block.data)
        parts = [(0, size)]
        # Reserved space must not erase another ORG's code.
        if not block.region and image.count(0, at, at + size) < size:
            parts = [(s, e) for record, s, e in block.extents() if not record.code.shape.reserved]
        for start, end in parts:
            image[at + start : at + end] = block.data[start:end]
    return bytes(image)


def _debug_info(state: Pass, blocks: list[Block]) -> DebugInfo:
    symbols, bus_addresses, variables = {}, {}, {}
    for name, value in state.symbols.values.items():
        if ">" in name:
            continue
        if type(value) is Label:
            block = value.origin.block
            if block.kept:
                symbols[name] = value.origin.base + value.offset
                bus_addresses[name] = block.bus + value.offset
                if name not in variables and value.record < len(block.records):
                    _, offset, code, _, _ = block.records[value.record]
                    if code.shape.item_size and offset == value.offset:
                        shape, size = code.shape, len(code.data)
                        is_list = size > shape.item_size and not (shape.padding or shape.struct)
                        variables[name] = Variable(size, shape.item_size, shape.struct, is_list)
                        if name in state.symbols.struct_sizes:
                            variables |= _field_variables(state, name, shape.struct)
        elif type(value) is not Late:
            symbols[name] = whole(value)
        elif value.value is not None and (not value.label or value.label.origin.block.kept):
            symbols[name] = whole(value.value)
    sections = [
        Section(
            b.region.kind if b.region else "org", b.name, b.bus, b.origin.base, len(b.data), b.ram
        )
        for b in sorted(blocks, key=lambda block: block.bus)
    ]
    return DebugInfo(
        symbols,
        bus_addresses,
        {name: layout.describe() for name, layout in state.structs.items()},
        variables,
        tuple(sections),
        {source.name: source.text for source in state.job.files.sources.values()},
        partial(_line_table, state.output, {each.path: each.name for each in state.sources_read}),
        state.job.files.source_paths(),
        partial(_references, state.output, state.evaluator),
        frozenset(source.name for source, (_, library) in state.sources_read.items() if library),
    )


def _field_variables(state: Pass, instance: str, struct: str) -> dict[str, Variable]:
    return {
        f"{instance}.{name}": Variable(
            size, size if nested or size <= 4 else 1, nested.name if nested else ""
        )
        for name, _, size, nested in state.structs[struct].named
        if size
    }


def _line_table(output: Output, names: Mapping[Path, str]) -> LineTable:
    frames: list[tuple[Frame, int]] = []
    known: dict[Context, _Reading] = {}
    spans, last = [], None
    for block in output.blocks:
        bus = block.bus
        for origin, offset, code, statement, context in block.records if block.kept else ():
            if not (size := len(code.data)):
                continue
            if context is not last:
                last = context
                file, caller, by_line = known.get(context) or _enter(context, names, known, frames)
            if (frame := by_line.get(line := statement.line)) is None:
                frame = by_line[line] = len(frames)
                frames.append((_make(Frame, (file, line, context.macro)), caller))
            shape, address = code.shape, origin.base + offset
            span = bus + offset, size, address, frame, shape.t_states, shape.t_states_taken
            spans.append(_make(Span, span))
    return LineTable(sorted(spans), frames)


def _enter(
    context: Context,
    names: Mapping[Path, str],
    known: dict[Context, _Reading],
    frames: list[tuple[Frame, int]],
) -> _Reading:
    """Adds the frames of the calls that led to a context which is new."""
    frame = -1
    if context.macro and context.caller:
        (line, _, _), outer = context.caller
        file, caller, by_line = known.get(outer) or _enter(outer, names, known, frames)
        if (frame := by_line.setdefault(line, len(frames))) == len(frames):
            frames.append((_make(Frame, (file, line, outer.macro)), caller))
    known[context] = names[context.source.path], frame, {}
    return known[context]
