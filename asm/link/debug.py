"""Debug info, as it is read off the last pass."""

from functools import partial

from asm.debuginfo import DebugInfo, Section, Struct, StructField, Variable
from asm.encode.code import RELATIVE
from asm.link.lines import line_table
from asm.link.remains import Remains
from asm.passes.definitions import StructLayout
from asm.passes.output import Label, Output
from asm.passes.values import Evaluator, Late
from asm.syntax.arithmetic import whole


def debug_info(state: Remains) -> DebugInfo:
    blocks = [block for block in state.output.blocks if block.kept and block.data]
    names, sources = state.names, state.sources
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
        {name: _struct(layout) for name, layout in state.structs.items()},
        variables,
        tuple(sections),
        {names[each]: each.text for each in sources.values()},
        partial(line_table, state.output, {each.path: names[each] for each in state.sources_read}),
        {names[each]: path for path, each in sources.items() if not each.is_builtin},
        partial(_references, state.output, state.evaluator),
        frozenset(names[source] for source, (_, library) in state.sources_read.items() if library),
    )


def _struct(layout: StructLayout) -> Struct:
    leaves = (
        StructField(name, offset, size, is_list)
        for name, offset, size, nested, is_list in layout.named
        if not nested
    )
    return Struct(layout.name, layout.size, tuple(leaves))


def _field_variables(state: Remains, instance: str, struct: str) -> dict[str, Variable]:
    return {
        f"{instance}.{name}": Variable(
            size, 1 if is_list else size, nested.name if nested else "", is_list
        )
        for name, _, size, nested, is_list in state.structs[struct].named
        if size
    }


def _references(output: Output, evaluator: Evaluator) -> dict[int, int]:
    references, values = {}, evaluator.symbols.values
    for record, fixup, tree in output.tasks:
        if not fixup or not (block := record.origin.block).kept:
            continue
        within, kind, _, _ = fixup
        named = values.get(tree, tree) if type(tree) is str else tree
        if type(named) is int or (kind.size == 1 and kind is not RELATIVE):
            continue
        if label := named if type(named) is Label else evaluator.label_of(named):
            start = record.offset + (within if record.code.shape.item_size else 0)
            references[block.bus + start] = label.origin.block.bus + label.offset
    return references
