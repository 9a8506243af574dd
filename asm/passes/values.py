"""Evaluating trees that hold addresses and forward references.

During a pass, an expression is bound: each name becomes a number, a Label, a Late symbol, or a
name still to be defined. Whatever is not yet a number waits for the link. Where the source cannot
wait (IF, DS, DUP), it gets a guess, and the link checks the guess.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from asm.expression import Node, Query
from asm.layout import MemoryMap
from asm.passes.output import Block, Label, Origin
from asm.passes.symbols import Forward, Symbols
from asm.syntax.arithmetic import Number, add, subtract, whole
from asm.syntax.errors import SourceError
from asm.syntax.source import Site


class Late:
    """An EQU or `=` whose value depends on addresses or on later symbols."""

    __slots__ = ("label", "mistake", "settled", "site", "tree", "value")

    def __init__(self, tree: Node, site: Site) -> None:
        self.tree = tree
        self.value: Number | None = None  # a guess, until settled
        self.site = site
        self.settled = False
        self.mistake: SourceError | None = None
        self.label: Label | None = None  # the label that it is an offset from


class Undefined(SourceError):
    pass


class _Needed(Exception):
    """The symbol that is being settled needs another first."""

    def __init__(self, late: Late) -> None:
        self.late = late


class Evaluator:
    """Evaluates bound trees: by guesswork during the pass, and exactly once `placed` is set."""

    def __init__(
        self,
        symbols: Symbols,
        blocks: list[Block],
        memory_map: MemoryMap | None,
        previous: Evaluator | None,
    ) -> None:
        self.symbols = symbols
        self.blocks = blocks
        self.memory_map = memory_map
        self.previous = previous
        self.placed = False
        self.has_read_bytes = False  # by {address}
        self.page_of: Callable[[Node, bool], int] | None = None  # a dialect's answer to $$
        self.fill: Callable[[Block, int], None] | None = None  # the link's, before a byte is read
        self._settling: list[Late] = []  # each waits for the next

    def guess(self, node: Node) -> Number | None:
        try:
            return self.value(node)
        except SourceError:
            return None

    def estimate(self, late: Late) -> None:
        """Guessing as each symbol is defined keeps a long chain of them from recursing."""
        late.value = self.guess(late.tree)
        if late.value is not None:
            late.label = self.label_of(late.tree)

    def value(self, node: Node) -> Number:
        kind = type(node)
        if kind is str:
            kind = type(node := self.symbols.values.get(node, node))
        result: Number
        if kind is Label:
            result = node.origin.base + node.offset
        elif kind is int or kind is float:
            result = node
        elif kind is tuple:
            operator, left, right = node
            left = left if type(left) is int else self.value(left)
            result = operator(left, right if type(right) is int else self.value(right))
        elif kind is Late:
            result = self._late(node)
        elif kind is Query and node.name == "cpu_bank":
            result = self._cpu_bank(node.arguments[0])
        elif kind is Query and node.name == "?":
            result = self.value(node.arguments[1 if self.value(node.arguments[0]) else 2])
        elif kind is Query:
            result = self._query(node.name, *node.arguments)
        else:
            result = self.value(self.definition(node))
        return result

    def name_of(self, reference: str | Forward) -> str:
        """The full name that a reference means."""
        names = [reference] if isinstance(reference, str) else reference.names
        earlier = self.previous.symbols.values if self.previous and not self.placed else {}
        for name in names:
            if name in self.symbols.values or name in earlier:
                return name
        raise self._undefined(names)

    def definition(self, reference: str | Forward) -> Node:
        name = self.name_of(reference)
        values = self.symbols.values
        if name not in values and self.previous:
            values = self.previous.symbols.values
        return values[name]

    def label_of(self, node: Node) -> Label | None:
        """The label that a sum is an offset from: None for `end-start` and other non-addresses."""
        if type(node) is str:
            node = self.symbols.values.get(node, node)
        if type(node) is Label:
            return node
        terms: dict[Origin, tuple[int, Label]] = {}
        for sign, label in self._labels_in_sum(node, 1):
            count, first = terms.get(label.origin, (0, label))
            terms[label.origin] = count + sign, first
        left = [(count, label) for count, label in terms.values() if count]
        return left[0][1] if len(left) == 1 and left[0][0] == 1 else None

    def _labels_in_sum(self, node: Node, sign: int) -> Iterator[tuple[int, Label]]:
        kind = type(node)
        if kind is Label:
            yield sign, node
        elif kind is Late:
            self._late(node)
            if node.label:
                yield sign, node.label
        elif kind is str or kind is Forward:
            yield from self._labels_in_sum(self.definition(node), sign)
        elif kind is tuple and node[0] in (add, subtract):
            yield from self._labels_in_sum(node[1], sign)
            yield from self._labels_in_sum(node[2], sign if node[0] is add else -sign)

    def bus(self, node: Node) -> int:
        """A number that is not an offset from a label is taken to be a bus address already."""
        value, label = whole(self.value(node)), self.label_of(node)
        return value + label.origin.block.bus - label.origin.base if label else value

    def blocks_named_by(self, nodes: list[Node]) -> Iterator[Block]:
        """The blocks whose labels the trees refer to. Empties `nodes`."""
        values = self.symbols.values
        seen: set[str | Late] = set()
        while nodes:
            node = nodes.pop()
            kind = type(node)
            if kind is str:
                if node in seen:
                    continue
                seen.add(node)
                kind = type(node := values.get(node))
            if kind is Label:
                yield node.origin.block
            elif kind is tuple:
                nodes += node[1:]
            elif kind is Forward:
                nodes.append(next((values[name] for name in node.names if name in values), None))
            elif kind is Query:
                nodes += node.arguments
            elif kind is Late and node not in seen:
                seen.add(node)
                nodes.append(node.tree)

    def _late(self, late: Late) -> Number:
        if self.placed and not late.settled:
            if self._settling:
                raise _Needed(late)
            self._settle(late)
        if late.value is None:
            name = late.site.statement.label.strip()
            raise late.mistake or SourceError(
                f"{name} depends on itself", name, site=late.site, code="circular"
            )
        return late.value

    def _settle(self, first: Late) -> None:
        """Without recursion: a map of RAM may be thousands of symbols, each from the last."""
        waiting = self._settling
        waiting.append(first)
        while waiting:
            late = waiting[-1]
            late.settled, late.value = True, None
            try:
                value = self.value(late.tree)
                late.label = self.label_of(late.tree)
                late.value = value
            except _Needed as needed:
                waiting.append(needed.late)
                continue
            except SourceError as mistake:
                mistake.site = mistake.site or late.site
                late.mistake = mistake
            waiting.pop()

    def _query(self, name: str, first: Node, second: Node = None) -> int:
        if name in ("bus", "physical") and (self.memory_map or name == "physical"):
            return self.bus(first)
        if name in ("bus", "norel"):
            return whole(self.value(first))
        if name in ("bank", "physical bank"):
            if self.page_of:
                return self.page_of(first, name != "bank")
            return self.bus(first) // (self.memory_map or MemoryMap(())).bank_bytes
        if name == "cycles":
            return self._cycles(first, second)
        if name == "sizeof":
            return self._size(self.name_of(first))
        address = self._query("bus", first)
        if name == "byte":
            return self._byte(address)
        return self._byte(address) | self._byte(address + 1) << 8

    def _cpu_bank(self, node: Node) -> int:
        """The bank to switch in for the CPU to see a label: 0 if any will do, -1 if none will."""
        label = self.symbols.values.get(node) if type(node) is str else node
        if type(label) is not Label:
            self.value(node)  # an undefined name is an error, even outside a sum
            label = self.label_of(node)
        memory_map = self.memory_map
        if not label or not memory_map or label.origin is not label.origin.block.origin:
            return 0
        region = label.origin.block.region
        if region and region.cpu_start is None:
            return -1
        return memory_map.switched_bank(label.origin.block.bus + label.offset)

    def _cycles(self, first: Node, second: Node) -> int:
        """T-states from one label up to another, with no branch taken and no repeat."""
        start, end = self.label_of(first), self.label_of(second)
        if not start or not end or start.origin.block is not end.origin.block:
            raise SourceError("cycles() takes two labels of one section", "cycles")
        low, high = self.bus(first), self.bus(second)
        if high < low:
            raise SourceError("cycles() takes the earlier label first", "cycles")
        block = start.origin.block
        return block.t_states_before(high - block.bus) - block.t_states_before(low - block.bus)

    def _size(self, name: str) -> int:
        if not self.placed:
            if not self.previous:
                raise SourceError("not known yet")
            return self.previous._size(name)
        return self.symbols.sizes().get(name, 0)

    def _byte(self, address: int) -> int:
        self.has_read_bytes = True
        if self.placed:
            blocks = self._blocks_by_page.get(address >> 8, [])
        elif self.previous:
            return self.previous._byte(address)
        else:
            blocks = [block for block in self.blocks[-1:] if not block.region]  # only a guess
        for block in reversed(blocks):
            if 0 <= address - block.bus < len(block.data):
                if self.fill:
                    self.fill(block, address - block.bus)
                return block.data[address - block.bus]
        return 0

    @cached_property
    def _blocks_by_page(self) -> dict[int, list[Block]]:
        pages: dict[int, list[Block]] = {}
        for block in self.blocks:
            if block.kept and block.data:
                for page in range(block.bus >> 8, (block.bus + len(block.data) + 255) >> 8):
                    pages.setdefault(page, []).append(block)
        return pages

    def _undefined(self, names: list[str]) -> Undefined:
        name = min([each for each in names if ">" not in each] or names, key=len)
        if temporary := re.fullmatch(r"([0-9]+)>>[0-9]+", name):
            return Undefined(f"no label {temporary[1]} follows", code="undefined")
        name = name.rpartition(">")[2]
        hint = ""
        if re.fullmatch(r"[A-Fa-f][0-9A-Fa-f]*[hH]", name):
            hint = f"a number starts with a digit: write 0{name}"
        choices = self.symbols.visible_names() if self.placed else ()
        return Undefined(
            f"{name} is not defined", name, help=hint, choices=choices, code="undefined"
        )
