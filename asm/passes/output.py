"""The output of a pass: blocks of bytes, and places in them whose addresses come later."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeAlias

from asm.encode.code import Code
from asm.link.layout import Region
from asm.syntax.errors import Site
from asm.syntax.source import Context, Item

MAX_OUTPUT_BYTES = 8 << 20

# One statement's output: its origin, offset in the block, code, and source.
Record: TypeAlias = "tuple[Origin, int, Code, Item, Context]"


class Block:
    """A section, or the code after one ORG: bytes that are placed together."""

    def __init__(self, region: Region | None, address: int, site: Site | None) -> None:
        self.region = region  # None for ORG code
        self.site = site
        self.data = bytearray()
        self.records: list[Record] = []
        self.origin = Origin(self, address)
        self.bus = address
        self.name = ""
        self.alignment = 1
        self.bank: int | None = None
        self.at_end = False  # of its region, where no other section can move it
        self.kept = True  # an optional section is not, until something refers to it
        self.ram = bool(region and region.ram)
        self.displaced = False  # it holds a DISP
        self._t_states = [0]  # running totals over the records, as far as they were asked for

    def t_states_before(self, offset: int) -> int:
        """The T-states of the statements that start before an offset."""
        count, totals = bisect_left(self.records, offset, key=itemgetter(1)), self._t_states
        for record in self.records[len(totals) - 1 : count]:
            totals.append(totals[-1] + record[2].shape.t_states)
        return totals[count]

    def extents(self) -> Iterator[tuple[Record, int, int]]:
        """Each record that has bytes, with the offsets of its start and end."""
        for record in self.records:
            if size := len(record[2].data):
                yield record, record[1], record[1] + size


class Origin:
    """How offsets in a block become addresses: the block's own way, or that of a DISP in it.

    A section's `base` is a guess until the section is placed.
    """

    __slots__ = ("base", "block")

    def __init__(self, block: Block, base: int) -> None:
        self.block = block
        self.base = base


class Label:
    """A place in a block. `record` is the index of the statement that follows it."""

    __slots__ = ("offset", "origin", "record")

    def __init__(self, origin: Origin, offset: int, record: int) -> None:
        self.origin = origin
        self.offset = offset
        self.record = record

    @property
    def bus(self) -> int:
        return self.origin.block.bus + self.offset
