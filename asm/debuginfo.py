"""What a debugger needs to know of a program: symbols, types, and the source of every byte."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from operator import itemgetter, sub
from pathlib import Path
from typing import Any, NamedTuple

from asm.diagnostics import Location, check_version, failure
from asm.gc_pause import collector_paused

VERSION = 1
MAX_CHAIN_DEPTH = 256
MAX_CHAIN_LINES = 1 << 24  # in the chains of all statements together
_NUMBERS = range(-(1 << 32), 1 << 32)


class StructField(NamedTuple):
    name: str  # "position.x" for a field of a nested STRUCT
    offset: int
    size: int
    is_list: bool = False  # several bytes of a BLOCK or TEXT, rather than one number


class Struct(NamedTuple):
    name: str
    size: int
    fields: tuple[StructField, ...]


class Variable(NamedTuple):
    """A label on data or reserved space. `DS Actor * 8` is eight of the STRUCT Actor."""

    size: int  # of the whole, in bytes
    item_size: int = 1  # 2 for DW; a STRUCT's size
    struct: str = ""  # a key of DebugInfo.structs
    is_list: bool = False  # several items written one by one, whereas `DS 2` may be one number


class Section(NamedTuple):
    kind: str  # "org" for code at a fixed address
    name: str
    bus_address: int
    address: int  # what its first label's value would be
    size: int
    ram: bool


class Frame(NamedTuple):
    """One line of a macro chain."""

    file: str  # a key of DebugInfo.sources
    line: int
    macro: str  # the macro whose body holds the line; "" outside any


class Span(NamedTuple):
    """The bytes of one statement."""

    bus_address: int
    size: int
    address: int  # the CPU address that they were assembled for
    frame: int  # index into LineTable.frames
    t_states: int  # 0 for data
    t_states_taken: int


def total_t_states(statements: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """Of a line, from its statements' own: with no branch taken, and with the last one taken.

    Only the last instruction counts as a branch, since an earlier one would skip some of the rest.
    """
    total = extra = 0
    for plain, taken in statements:
        if plain:
            total, extra = total + plain, taken - plain
    return total, total + extra


class LineTable(NamedTuple):
    spans: Sequence[Span]  # by bus address
    frames: Sequence[tuple[Frame, int]]  # a line, and the index of the line that called it or -1


class SourceLocation(NamedTuple):
    """Where a byte came from. `chain` runs from its own line out to the outermost macro call."""

    span: Span
    chain: tuple[Frame, ...]

    @property
    def file(self) -> str:
        return self.chain[0].file

    @property
    def line(self) -> int:
        return self.chain[0].line


@dataclass(frozen=True, eq=False)
class DebugInfo:
    symbols: Mapping[str, int]  # labels as the CPU sees them, and constants
    bus_addresses: Mapping[str, int]  # labels only
    structs: Mapping[str, Struct]
    variables: Mapping[str, Variable]
    sections: tuple[Section, ...]
    sources: Mapping[str, str]  # text by file name: relative to the main file's folder, if inside
    make_line_table: Callable[[], LineTable]  # called at first use: most builds never ask
    # Where each source lies on this machine. It is never stored, and a builtin has none.
    paths: Mapping[str, Path] = field(default_factory=dict)
    find_references: Callable[[], Mapping[int, int]] = dict
    library_files: frozenset[str] = frozenset()  # the sources under an OPT --library

    @cached_property
    def references(self) -> Mapping[int, int]:
        """The bus address of the label that an instruction or a word of data names, by its own.

        For `table+2` it is the address of `table`. The first carts have none.
        """
        return self.find_references()

    @cached_property
    def line_table(self) -> LineTable:
        with collector_paused():
            return self.make_line_table()

    def location(self, bus_address: int) -> SourceLocation | None:
        """The statement that produced or reserved a byte."""
        spans = self.line_table.spans
        index = bisect_right(spans, bus_address, key=lambda span: span.bus_address) - 1
        if index < 0 or bus_address >= spans[index].bus_address + spans[index].size:
            return None
        return SourceLocation(spans[index], self.chain(spans[index]))

    def chain(self, span: Span) -> tuple[Frame, ...]:
        chain, index = [], span.frame
        while index >= 0:
            frame, index = self.line_table.frames[index]
            chain.append(frame)
        return tuple(chain)

    def spans(self, file: str, line: int) -> Sequence[Span]:
        """Every statement that a line produced, through the macros that it calls too."""
        return self._spans_by_line.get((file, line), ())

    def addresses(self, file: str, line: int) -> list[int]:
        """The bus address of each separate run of a line's bytes: where a breakpoint goes."""
        spans = self.spans(file, line)
        ends = {span.bus_address + span.size for span in spans}
        return [span.bus_address for span in spans if span.bus_address not in ends]

    def t_states(self, file: str, line: int) -> tuple[int, int]:
        """As `total_t_states` gives them. A line in a macro has those of its first use."""
        uses: dict[int, list[tuple[int, int]]] = {}
        frames = self.line_table.frames
        for span in self.spans(file, line):
            index = use = span.frame
            while index >= 0:
                frame, caller = frames[index]
                use, index = index if frame[:2] == (file, line) else use, caller
            uses.setdefault(use, []).append((span.t_states, span.t_states_taken))
        return total_t_states(uses[min(uses)] if uses else ())

    def source_line(self, file: str, line: int) -> str:
        if file not in self._lines:
            self._lines[file] = self.sources.get(file, "").split("\n")
        lines = self._lines[file]
        return lines[line - 1] if 0 < line <= len(lines) else ""

    def label_before(self, bus_address: int) -> tuple[str, int] | None:
        """The nearest label at or below an address, and the distance from it."""
        index = bisect_right(self._labels, bus_address, key=lambda label: label[0]) - 1
        if index < 0:
            return None
        address, name = self._labels[index]
        return name, bus_address - address

    @cached_property
    def _labels(self) -> list[tuple[int, str]]:
        """Of several labels at one address, the least local comes last."""
        pairs = [(address, name) for name, address in self.bus_addresses.items()]
        return sorted(pairs, key=lambda pair: (pair[0], -pair[1].count(".")))

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        """Of the files that have been asked for."""
        return {}

    @cached_property
    @collector_paused()
    def _spans_by_line(self) -> dict[tuple[str, int], list[Span]]:
        by_line: dict[tuple[str, int], list[Span]] = {}
        spans, frames = self.line_table
        for span in spans:
            index = span.frame
            while index >= 0:
                (file, line, _), index = frames[index]
                found = by_line.setdefault((file, line), [span])
                if found[-1] is not span:  # a macro that calls itself passes a line again
                    found.append(span)
        return by_line

    def __reduce__(self) -> tuple[Callable[[bytes], "DebugInfo"], tuple[bytes]]:
        return DebugInfo.from_bytes, (self.to_bytes(),)

    def to_bytes(self) -> bytes:
        return self._bytes

    @cached_property
    @collector_paused()
    def _bytes(self) -> bytes:
        import json  # `koma asm` does not pay for loading it

        document = {
            "version": VERSION,
            "symbols": dict(self.symbols),
            "bus_addresses": dict(self.bus_addresses),
            "structs": [
                struct._asdict() | {"fields": [each._asdict() for each in struct.fields]}
                for struct in self.structs.values()
            ],
            "variables": {name: each[:3] for name, each in self.variables.items()},
            "lists": [name for name, each in self.variables.items() if each.is_list],
            "sections": [section._asdict() for section in self.sections],
            "sources": dict(self.sources),
            "lines": _table_document(self.line_table),
            "references": _differences(sorted(self.references.items()), 2),
            "library_files": sorted(self.library_files),
        }
        return json.dumps(document, separators=(",", ":")).encode()

    @staticmethod
    def from_bytes(data: bytes, name: str = "debug info") -> "DebugInfo":
        """Read what `to_bytes` wrote. `name` stands for it in errors."""
        import json

        try:
            document = json.loads(data)
            check_version("debug info", document["version"], VERSION, Location(name))
            return _from_document(document)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            raise failure("debug info is damaged", Location(name)) from None


def _from_document(document: Any) -> DebugInfo:
    """A cart is untrusted, so every value is converted and every index checked."""
    structs = {
        str(struct["name"]): Struct(
            str(struct["name"]),
            _size(struct["size"]),
            tuple(
                StructField(
                    str(f["name"]), _number(f["offset"]), _size(f["size"]), bool(f.get("is_list"))
                )
                for f in struct["fields"]
            ),
        )
        for struct in document["structs"]
    }
    lists = set(document.get("lists", ()))  # the first carts have none
    variables = {
        name: Variable(
            _size(size), _size(item) or 1, structs[struct].name if struct else "", name in lists
        )
        for name, (size, item, struct) in document["variables"].items()
    }
    sections = tuple(
        Section(
            str(s["kind"]),
            str(s["name"]),
            _number(s["bus_address"]),
            _number(s["address"]),
            _size(s["size"]),
            bool(s["ram"]),
        )
        for s in document["sections"]
    )
    sites, labels = _columns(document.get("references", [[], []]), 2)
    symbols = {name: int(value) for name, value in document["symbols"].items()}
    bus_addresses = {name: _number(value) for name, value in document["bus_addresses"].items()}
    if not variables.keys() <= bus_addresses.keys() <= symbols.keys():
        raise ValueError  # every variable is a label, and every label is a symbol
    names = "".join([*bus_addresses, *(section.kind for section in sections)])
    if "{" in names or "}" in names:
        raise ValueError  # no source gives such a name, and the checker formats text round them
    return DebugInfo(
        symbols,
        bus_addresses,
        structs,
        variables,
        sections,
        {name: str(text) for name, text in document["sources"].items()},
        _table_maker(document["lines"]),
        find_references=lambda: dict(zip(sites, labels, strict=True)),
        library_files=frozenset(map(str, document.get("library_files", ()))),
    )


def _number(value: Any) -> int:
    if (number := int(value)) not in _NUMBERS:
        raise ValueError
    return number


def _size(value: Any) -> int:
    if (size := _number(value)) < 0:
        raise ValueError
    return size


def _differences(rows: Sequence[Sequence[int]], width: int) -> list[list[int]]:
    """By columns, each number less the one before: small, and quick to read and to pack."""
    whole = ([*map(itemgetter(n), rows)] for n in range(width))
    return [list(map(sub, column, [0, *column])) for column in whole]


def _table_document(table: LineTable) -> dict[str, object]:
    names: dict[str, int] = {}
    frames = [
        (names.setdefault(file, len(names)), line, names.setdefault(macro, len(names)), caller)
        for (file, line, macro), caller in table.frames
    ]
    spans = _differences(table.spans, len(Span._fields))
    return {"names": list(names), "frames": _differences(frames, 4), "spans": spans}


def _table_maker(document: Any) -> Callable[[], LineTable]:
    """Checks the table now, and leaves the making of its rows until they are wanted."""
    names = [str(name) for name in document["names"]]
    files, lines, macros, callers = _columns(document["frames"], 4)
    spans = _columns(document["spans"], len(Span._fields))
    _check_indices(files + macros, len(names))
    _check_indices(spans[Span._fields.index("frame")], len(lines))
    depths: list[int] = []
    for caller in callers:
        if caller >= len(depths):
            raise ValueError
        depths.append(0 if caller < 0 else depths[caller] + 1)
    _check_indices(depths, MAX_CHAIN_DEPTH + 1)
    if sum(map(depths.__getitem__, spans[Span._fields.index("frame")])) > MAX_CHAIN_LINES:
        raise ValueError

    def make() -> LineTable:
        frames = map(Frame, map(names.__getitem__, files), lines, map(names.__getitem__, macros))
        return LineTable(sorted(map(Span, *spans)), list(zip(frames, callers, strict=True)))

    return make


def _columns(steps: Iterable[Any], width: int) -> list["array[int]"]:
    columns = [array("i", accumulate(column)) for column in steps]
    if len(columns) != width or len(set(map(len, columns))) > 1:
        raise ValueError
    return columns


def _check_indices(indices: Sequence[int], count: int) -> None:
    if indices and not 0 <= min(indices) <= max(indices) < count:
        raise ValueError
