"""The output of a pass: blocks of bytes, and places in them whose addresses come later."""

from collections.abc import Callable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from asm.encode.code import Encoded, Fixup
from asm.expression import Node
from asm.layout import Region
from asm.syntax.errors import LimitExceeded
from asm.syntax.source import Context, Site, Statement

MAX_OUTPUT_BYTES = 8 << 20
MAX_BLOCKS = 20_000


class Emitted(NamedTuple):
    """One statement's output."""

    origin: "Origin"
    offset: int  # in its block
    code: Encoded
    statement: Statement
    context: Context

    @property
    def site(self) -> Site:
        return Site(self.statement, self.context)


class Deferred(NamedTuple):
    """A function for the link to call, with its Evaluator and these bound trees."""

    run: Callable[..., None]
    trees: tuple[Node, ...]


# What the link has to do, in source order: store a tree's value, or, with no fixup, call a function
# or settle a Late symbol. There is one for most statements, so it is a bare tuple.
Task: TypeAlias = tuple[Emitted, Fixup | None, Any]


class Output:
    """The blocks so far, and the place in them where the next byte goes."""

    def __init__(self) -> None:
        self.blocks = [Block(None, 0, None)]
        self.origin = self.blocks[0].origin
        self.tasks: list[Task] = []
        self.resumed: list[tuple[Origin, str]] = []  # by ENDSECTION, each with its scope
        # Runs of blocks that hold one reused file's output and no other, by start and stop. Each
        # has a place in which to keep, for the next build, what is worked out from it.
        self.reused: list[tuple[int, int, dict[str, Any]]] = []
        self.raw = False  # the link says whether bytes come out in source order
        self._closed_bytes = 0  # in the blocks other than the open one

    @property
    def size(self) -> int:
        return self._closed_bytes + len(self.origin.block.data)

    def make_room(self, size: int) -> None:
        if self._closed_bytes + len(self.origin.block.data) + size > MAX_OUTPUT_BYTES:
            raise LimitExceeded(f"this makes the output larger than {MAX_OUTPUT_BYTES >> 20} MiB")

    def switch(self, origin: "Origin") -> None:
        """Send output to another block, or give it other addresses."""
        self._closed_bytes += len(self.origin.block.data) - len(origin.block.data)
        self.origin = origin

    def add_closed(self, blocks: list["Block"], size: int) -> None:
        self.blocks += blocks
        self._closed_bytes += size

    def here(self, distance: int = 0) -> "Label":
        block = self.origin.block
        return Label(self.origin, len(block.data) + distance, len(block.records))


class Block:
    """A section, or the code after one ORG: bytes that are placed together."""

    def __init__(self, region: Region | None, address: int, site: Site | None) -> None:
        self.region = region  # None for ORG code
        self.site = site
        self.mark = object()  # stands for it and its copies, and keeps nothing alive
        self.data = bytearray()
        self.records: list[Emitted] = []
        self.origin = Origin(self, address)
        self.bus = address
        self.name = ""
        self.alignment = 1
        self.bank: int | None = None
        self.at_end = False  # of its region, where no other section can move it
        self.together = False  # in one bank with every other that is
        self.kept = True  # an optional section is not, until something refers to it
        self.ram = bool(region and region.ram)
        self.displaced = False  # it holds a DISP

    @cached_property
    def _t_states(self) -> list[int]:
        """Running totals over the records, as far as they were asked for."""
        return [0]

    def t_states_before(self, offset: int) -> int:
        """The T-states of the statements that start before an offset."""
        from bisect import bisect_left  # few programs ask

        count, totals = bisect_left(self.records, offset, key=attrgetter("offset")), self._t_states
        for record in self.records[len(totals) - 1 : count]:
            totals.append(totals[-1] + record.code.shape.t_states)
        return totals[count]

    def extents(self) -> Iterator[tuple[Emitted, int, int]]:
        """Each record that has bytes, with the offsets of its start and end."""
        for record in self.records:
            if size := len(record.code.data):
                yield record, record.offset, record.offset + size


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
