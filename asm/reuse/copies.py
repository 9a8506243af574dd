"""A kept file's blocks, with the labels and tasks that point into them, and who is using them.

A block and its records refer to one another, and only a full garbage collection would free them.
So a finished pass hands its copies on to a later one, and takes its own blocks apart.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import finalize

from asm.encode.code import Encoded, Fixup
from asm.expression import Node
from asm.passes.output import Block, Emitted, Label, Origin, Output, Task
from asm.reuse.templates import BlockPlace
from asm.syntax.source import Context, Site, Statement

_MAX_SPARE_COPIES = 2
_NOT_SETTINGS = ("origin", "data", "records", "_t_states")
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class


class KeptBlock(NamedTuple):
    """A block as it was before the link. It holds no DISP."""

    settings: Mapping[str, Any]  # its other attributes
    base: int
    data: bytearray
    records: Sequence[tuple[int, Encoded, Statement, Context]]

    @classmethod
    def of(cls, block: Block) -> "KeptBlock":
        settings = {k: v for k, v in vars(block).items() if k not in _NOT_SETTINGS}
        records = [record[1:] for record in block.records]
        return cls(settings, block.origin.base, block.data.copy(), records)

    def make(self) -> Block:
        block = Block(None, self.base, None)
        origin = block.origin
        block.records = [_make(Emitted, (origin, a, b, c, d)) for a, b, c, d in self.records]
        return block

    def restore(self, block: Block) -> None:
        """Undoes the link, and whatever later source added."""
        origin, records = block.origin, block.records
        vars(block).clear()
        vars(block).update(self.settings, origin=origin, records=records, data=self.data.copy())
        origin.base = self.base
        del records[len(self.records) :]


class KeptOutput(NamedTuple):
    """Block 0 is the includer's, in which the file put nothing."""

    blocks: Sequence[KeptBlock]
    last_block: int
    size: int
    waiting: Sequence[tuple[int, Site]]  # the block of each task that has no record of its own
    # Each with the number of its record, among those of the blocks and then those that are waiting.
    tasks: Sequence[tuple[int, Fixup | None, Node]]


class Copy:
    """What one pass at a time may use of a KeptOutput."""

    def __init__(self, kept: KeptOutput, labels: Mapping[str, BlockPlace]) -> None:
        self._kept = kept
        self.blocks = [each.make() for each in kept.blocks]
        origins: list[Any] = [None, *(block.origin for block in self.blocks)]
        self.labels = {name: Label(origins[a], b, c) for name, (a, b, c) in labels.items()}
        records = [record for block in self.blocks for record in block.records]
        records += [_make(Emitted, (origins[at], 0, None, *site)) for at, site in kept.waiting]
        self._tasks = [(records[number], fixup, tree) for number, fixup, tree in kept.tasks]
        self._includers = [n for n, task in enumerate(self._tasks) if not task[0].origin]
        finalize(self, _take_apart, self.blocks).atexit = False

    def restore(self) -> None:
        for kept, block in zip(self._kept.blocks, self.blocks, strict=True):
            kept.restore(block)

    def tasks(self, includer: Origin) -> list[Task]:
        tasks = self._tasks.copy()
        for number in self._includers:
            record, fixup, tree = tasks[number]
            tasks[number] = _make(Emitted, (includer, *record[1:])), fixup, tree
        return tasks


class Loans:
    """The copies that one pass uses. Whoever reads its blocks must keep its Output alive."""

    def __init__(self, output: Output) -> None:
        self._lent: list[tuple[Copy, list[Copy]]] = []  # each with where it goes back to
        finalize(output, self._end, output.blocks).atexit = False

    def take(self, spare: list[Copy], kept: KeptOutput, labels: Mapping[str, BlockPlace]) -> Copy:
        copy = spare.pop() if spare else Copy(kept, labels)
        copy.restore()
        self._lent.append((copy, spare))
        return copy

    def _end(self, blocks: list[Block]) -> None:
        """This may run on any thread, so it only ever adds to a list of spare copies."""
        _take_apart(set(blocks).difference(*(copy.blocks for copy, _ in self._lent)))
        while self._lent:
            copy, spare = self._lent.pop()
            if len(spare) < _MAX_SPARE_COPIES:
                spare.append(copy)


def _take_apart(blocks: Iterable[Block]) -> None:
    for block in blocks:
        vars(block).clear()
