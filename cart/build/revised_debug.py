"""The debug info of a ROM whose assets have been changed since it was linked."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from asm.debuginfo import DebugInfo, Frame, LineTable, Section, Span, Variable
from cart.build.bundle import SOURCE
from cart.build.pieces import SECTION, Piece

_NAME = re.compile(r"name (\w+)")
_FILE_LINE = 2  # of a section that is one file: it follows the options and the label


def with_symbols(
    debug: DebugInfo,
    symbols: Mapping[str, int],
    bus_addresses: Mapping[str, int],
    sections: Mapping[str, Section],
) -> DebugInfo:
    """`sections` take the places of those that start at their labels."""
    old = {debug.bus_addresses[name]: section for name, section in sections.items()}
    now = (old.get(each.bus_address, each) for each in debug.sections)
    return replace(
        debug,
        symbols={**debug.symbols, **symbols},
        bus_addresses={**debug.bus_addresses, **bus_addresses},
        sections=tuple(sorted(now, key=lambda section: section.bus_address)),
    )


def with_pieces(
    debug: DebugInfo,
    linked: DebugInfo,
    source: str,
    pieces: Mapping[str, Piece],
    labels: Mapping[str, int | None],
    references: Mapping[int, int],
) -> DebugInfo:
    """`pieces` and `references` are all that differ from `linked`, and `labels` from `debug`."""
    symbols, addresses = dict(debug.symbols), dict(debug.bus_addresses)
    variables = dict(debug.variables)
    for name in labels:
        for table in (symbols, addresses, variables):
            table.pop(name, None)
            table.pop(f"{name}.spare", None)
    for name in pieces.keys() & labels.keys():
        piece = pieces[name]
        addresses |= piece.labels
        if own := piece.debug:
            symbols |= {label: own.symbols[label] for label in piece.labels}
            variables |= {x: own.variables[x] for x in piece.labels if x in own.variables}
        else:
            symbols[name] = debug.symbols[name]
            variables[name] = Variable(len(piece.data), is_list=len(piece.data) > 1)
    return replace(
        debug,
        symbols=symbols,
        bus_addresses=addresses,
        variables=variables,
        sources={**debug.sources, SOURCE: source},
        make_line_table=partial(_line_table, linked, source, pieces, symbols),
        find_references=partial(_references, linked, pieces, references),
    )


def _line_table(
    linked: DebugInfo, source: str, pieces: Mapping[str, Piece], symbols: Mapping[str, int]
) -> LineTable:
    before, after = _first_lines(linked.sources[SOURCE]), _first_lines(source)
    starts, shifts = [*before.values()], [after[name] - line for name, line in before.items()]
    frames = [
        (frame._replace(line=frame.line + shifts[bisect_right(starts, frame.line) - 1]), caller)
        if frame.file == SOURCE
        else (frame, caller)
        for frame, caller in linked.line_table.frames
    ]
    spans = [*linked.line_table.spans]
    for place in _replaced(linked, pieces):
        del spans[_within(spans, place)]
    for name, piece in pieces.items():
        for start, size, line in _statements(name, piece):
            address = symbols[name] + start - piece.labels[name]
            spans.append(Span(start, size, address, len(frames), 0, 0))
            frames.append((Frame(SOURCE, after[name] + line, ""), -1))
    return LineTable(sorted(spans), frames)


def _statements(name: str, piece: Piece) -> Iterator[tuple[int, int, int]]:
    """The bus address and size of each, and its line, counted from the section's first."""
    if not piece.debug:
        yield piece.labels[name], len(piece.data), _FILE_LINE
        return
    spans, frames = piece.debug.line_table
    for span in spans[_within(spans, _place(name, piece))]:
        yield span.bus_address, span.size, frames[span.frame][0].line - piece.first_line


def _references(
    linked: DebugInfo, pieces: Mapping[str, Piece], patched: Mapping[int, int]
) -> dict[int, int]:
    gone = _replaced(linked, pieces)
    found = {at: to for at, to in linked.references.items() if not any(at in x for x in gone)}
    for name, piece in pieces.items():
        own, place = piece.debug.references if piece.debug else {}, _place(name, piece)
        found |= {at: to for at, to in own.items() if at in place}
    return {**found, **patched}


def _first_lines(source: str) -> dict[str, int]:
    """Of each section."""
    lines = enumerate(source.split("\n"), 1)
    return {_NAME.findall(line)[0]: n for n, line in lines if line.startswith(SECTION)}


def _replaced(linked: DebugInfo, pieces: Mapping[str, Piece]) -> list[range]:
    starts = {linked.bus_addresses[name] for name in pieces}
    sections = (each for each in linked.sections if each.bus_address in starts)
    return [range(each.bus_address, each.bus_address + each.size) for each in sections]


def _place(name: str, piece: Piece) -> range:
    return range(piece.labels[name], piece.labels[name] + len(piece.data))


def _within(spans: Sequence[Span], place: range) -> slice:
    ends = (place.start, place.stop)
    return slice(*(bisect_left(spans, end, key=lambda span: span.bus_address) for end in ends))
