"""RELOCATE_TABLE: the addresses that a loader must patch when it moves the code.

A value is listed if it moves as far as the labels in the RELOCATE_START blocks do. That is known
only at the link, so each pass stores the table that the pass before found.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from asm.encode.code import RELATIVE, WORD, Encoded, Fixup, store
from asm.encode.data import SHAPES
from asm.expression import Node
from asm.passes.engine import Handlers, Pass
from asm.passes.hooks import Dialect
from asm.passes.output import Label, Task
from asm.passes.symbols import Forward
from asm.passes.values import Late
from asm.syntax.arithmetic import Number, whole
from asm.syntax.errors import SourceError
from asm.syntax.source import Site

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


class Relocation(Dialect):
    def __init__(self, state: Pass, previous: Relocation | None) -> None:
        self.state = state
        self.stretches: list[_Stretch] = []
        self.table: list[int] = previous.table if previous else []

    @property
    def open(self) -> _Stretch | None:
        return self.stretches[-1] if self.stretches and not self.stretches[-1].end else None

    def unsettled(self) -> SourceError | None:
        """Find this pass's table, and compare it with the one that was stored."""
        if not self.stretches:
            return None
        if self.open:
            message = "this RELOCATE_START has no RELOCATE_END"
            self.state.report(SourceError(message, code="unbalanced-block"), self.open.site)
        stored, self.table = self.table, list(_Mover(self.state).addresses())
        if self.table == stored:
            return None
        message = "the relocation table will not settle"
        return SourceError(message, code="unsettled", site=self.stretches[0].site)


def _position(state: Pass) -> Position:
    if state.output.origin.block.region:
        raise SourceError("a section cannot be relocated", help="put the code after an ORG")
    state.separate_labels()
    return len(state.output.blocks) - 1, len(state.output.origin.block.records)


def _start(state: Pass, operands: str) -> None:
    """start := "RELOCATE_START" ["HIGH"]"""
    relocation = state.dialect(Relocation)
    if operands.lower() not in ("", "high"):
        raise SourceError("only HIGH may follow RELOCATE_START", operands)
    if relocation.open:
        raise SourceError(
            "RELOCATE_START does not nest",
            help="close the last one with RELOCATE_END",
            code="unbalanced-block",
        )
    displaced = state.output.origin is not state.output.origin.block.origin
    stretch = _Stretch(
        state.site, bool(operands), displaced, _position(state), len(state.output.tasks)
    )
    relocation.stretches.append(stretch)
    state.symbols.assign("relocate_count", len(relocation.table), state.site)
    state.symbols.assign("relocate_size", len(relocation.table) * WORD.size, state.site)


def _end(state: Pass, _: str) -> None:
    if not (stretch := state.dialect(Relocation).open):
        raise SourceError("this RELOCATE_END has no RELOCATE_START", code="unbalanced-block")
    stretch.end, stretch.end_task = _position(state), len(state.output.tasks)


def _table(state: Pass, operands: str) -> None:
    """table := "RELOCATE_TABLE" [number to subtract]"""
    base, table = state.number(operands or "0"), state.dialect(Relocation).table
    state.output.make_room(len(table) * WORD.size)
    data = bytearray(len(table) * WORD.size)
    for index, address in enumerate(table):
        store(data, index * WORD.size, WORD, address - base, operands)
    state.emit(Encoded(bytes(data), (), SHAPES[WORD.size]))


class _Mover:
    """Evaluates trees as if the code had moved."""

    def __init__(self, state: Pass) -> None:
        self.state = state
        self.stretches = state.dialect(Relocation).stretches
        self.high = self.stretches[0].high
        self.distance = _ONE_PAGE if self.high else _ANY_DISTANCE
        self.indices = {block: index for index, block in enumerate(state.output.blocks)}
        self.symbols: dict[Late, Number] = {}

    def addresses(self) -> Iterator[int]:
        for stretch in self.stretches:
            tasks = self.state.output.tasks[stretch.first_task : stretch.end_task]
            for _, statement in groupby(tasks, key=lambda task: id(task[0])):
                yield from sorted(at for task in statement for at in self.patches(task, stretch))

    def patches(self, task: Task, stretch: _Stretch) -> Iterator[int]:
        record, fixup, tree = task
        if not fixup:
            return
        _, kind, _, _ = fixup
        if kind is RELATIVE:
            return
        try:
            value = self.state.evaluator.value(tree)
        except SourceError:
            return  # the link has reported it
        try:
            if (offset := self.patched_byte(fixup, whole(self.value(tree) - value))) is not None:
                origin = record.origin if stretch.displaced else record.origin.block.origin
                yield origin.base + record.offset + offset
        except SourceError as mistake:
            self.state.report(mistake, record.site)
        except RecursionError:
            self.state.report(
                SourceError("this goes through too many symbols", code="limit"), record.site
            )

    def patched_byte(self, fixup: Fixup, change: int) -> int | None:
        offset, kind, _, text = fixup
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
