"""RELOCATE_TABLE: the addresses that a loader must patch when it moves the code.

A value is listed if it moves as far as the labels in the RELOCATE_START blocks do. That is known
only at the link, so each pass stores the table that the pass before found.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, TypeAlias

from asm.directives.data import SHAPES
from asm.encode.code import RELATIVE, WORD, Code, Field, store
from asm.expression import Node
from asm.passes.output import Label
from asm.passes.values import Forward, Late
from asm.syntax.arithmetic import Number, whole
from asm.syntax.errors import Site, SourceError

if TYPE_CHECKING:
    from asm.passes.engine import Handlers, Pass, Task

Position: TypeAlias = tuple[int, int]  # a block's index, and a record's in it

_ANY_DISTANCE, _ONE_PAGE = 0x0301, 0x0100


@dataclass(slots=True)
class _Stretch:
    """From RELOCATE_START to RELOCATE_END. A DISP that opens inside it stays where it is."""

    site: Site
    high: bool  # the code moves by whole pages, so only high bytes are patched
    displaced: bool
    start: Position
    first_task: int
    end: Position | None = None
    end_task: int | None = None


class Relocation:
    def __init__(self, previous: Relocation | None) -> None:
        self.stretches: list[_Stretch] = []
        self.table: list[int] = previous.table if previous else []

    @property
    def open(self) -> _Stretch | None:
        return self.stretches[-1] if self.stretches and not self.stretches[-1].end else None


def _position(state: Pass) -> Position:
    if state.origin.block.region:
        raise SourceError("a section cannot be relocated", help="put the code after an ORG")
    state.part_labels()
    return len(state.blocks) - 1, len(state.origin.block.records)


def _start(state: Pass, operands: str) -> None:
    """start := "RELOCATE_START" ["HIGH"]"""
    relocation = state.relocation
    if operands.lower() not in ("", "high"):
        raise SourceError("only HIGH may follow RELOCATE_START", operands)
    if relocation.open:
        raise SourceError(
            "RELOCATE_START does not nest",
            help="close the last one with RELOCATE_END",
            code="unbalanced-block",
        )
    displaced = state.origin is not state.origin.block.origin
    stretch = _Stretch(state.site, bool(operands), displaced, _position(state), len(state.tasks))
    relocation.stretches.append(stretch)
    state.symbols.assign("relocate_count", len(relocation.table), state.site)
    state.symbols.assign("relocate_size", len(relocation.table) * WORD.size, state.site)


def _end(state: Pass, _: str) -> None:
    if not (stretch := state.relocation.open):
        raise SourceError("this RELOCATE_END has no RELOCATE_START", code="unbalanced-block")
    stretch.end, stretch.end_task = _position(state), len(state.tasks)


def _table(state: Pass, operands: str) -> None:
    """table := "RELOCATE_TABLE" [number to subtract]"""
    base, table = state.number(operands or "0"), state.relocation.table
    state.make_room(len(table) * WORD.size)
    data = bytearray(len(table) * WORD.size)
    for index, address in enumerate(table):
        store(data, index * WORD.size, WORD, address - base, operands)
    state.emit(Code(bytes(data), (), SHAPES[WORD.size]))


def check_relocation(state: Pass) -> SourceError | None:
    """Find this pass's table. Returns None if it is the one that was stored."""
    relocation = state.relocation
    if not relocation.stretches:
        return None
    if relocation.open:
        state.report(
            SourceError("this RELOCATE_START has no RELOCATE_END", code="unbalanced-block"),
            relocation.open.site,
        )
    stored, relocation.table = relocation.table, list(_Mover(state).addresses())
    if relocation.table == stored:
        return None
    return SourceError(
        "the relocation table will not settle", site=relocation.stretches[0].site, code="unsettled"
    )


class _Mover:
    """Evaluates trees as if the code had moved."""

    def __init__(self, state: Pass) -> None:
        self.state = state
        self.stretches = state.relocation.stretches
        self.high = self.stretches[0].high
        self.distance = _ONE_PAGE if self.high else _ANY_DISTANCE
        self.indices = {block: index for index, block in enumerate(state.blocks)}
        self.symbols: dict[Late, Number] = {}

    def addresses(self) -> Iterator[int]:
        for stretch in self.stretches:
            tasks = self.state.tasks[stretch.first_task : stretch.end_task]
            for _, statement in groupby(tasks, key=lambda task: id(task[0])):
                yield from sorted(at for task in statement for at in self.patches(task, stretch))

    def patches(self, task: Task, stretch: _Stretch) -> Iterator[int]:
        record, field, tree = task
        if not field or field[1] is RELATIVE:
            return
        try:
            value = self.state.evaluator.value(tree)
        except SourceError:
            return  # the link has reported it
        try:
            if (offset := self.patched_byte(field, whole(self.value(tree) - value))) is not None:
                origin = record[0] if stretch.displaced else record[0].block.origin
                yield origin.base + record[1] + offset
        except SourceError as mistake:
            self.state.report(mistake, record[3:])
        except RecursionError:
            self.state.report(
                SourceError("this goes through too many symbols", code="limit"), record[3:]
            )

    def patched_byte(self, field: Field, change: int) -> int | None:
        offset, kind, _, text = field
        if change == self.distance and kind.size == WORD.size:
            return offset + self.high
        if self.high and change % _ONE_PAGE == 1 and kind.size <= WORD.size:
            return offset
        if change:
            message = "this changes when the code moves, in a way that the table cannot list"
            raise SourceError(message, text, severity="warning", code="relocation")
        return None

    def value(self, node: Node) -> Number:
        evaluator, kind = self.state.evaluator, type(node)
        result: Number
        if kind is Label:
            result = evaluator.value(node) + self.distance * self.moves(node)
        elif kind is tuple:
            result = node[0](self.value(node[1]), self.value(node[2]))
        elif kind is str or kind is Forward:
            result = self.value(evaluator.definition(node))
        elif kind is Late:
            if node not in self.symbols:
                self.symbols[node] = self.value(node.tree)
            result = self.symbols[node]
        else:
            result = evaluator.value(node)
        return result

    def moves(self, label: Label) -> bool:
        block = label.origin.block
        position = self.indices[block], label.record
        return any(
            each.start <= position
            and (not each.end or position < each.end)
            and (each.displaced or label.origin is block.origin)
            for each in self.stretches
        )


HANDLERS: Handlers = {"relocate_start": _start, "relocate_end": _end, "relocate_table": _table}
