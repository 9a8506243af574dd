"""Bound trees, made fit for any pass.

A template holds no address. A label becomes its name, which the link looks up as it does a forward
reference. `$`, and each of the file's own Late symbols, is given a name that source cannot spell.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from asm.expression import Node, Query
from asm.passes.output import Deferred, Label, Origin
from asm.passes.values import Late


class NotReusable(Exception):
    """The file's result depends on something that is not recorded, so it is always run."""


class BlockPlace(NamedTuple):
    """A Label in one of the file's own blocks, which count from 1."""

    block: int
    offset: int
    record: int

    def label(self, origins: Sequence[Origin]) -> Label:
        return Label(origins[self.block], self.offset, self.record)


class Templates:
    """Makes them. `names` has the labels and Late symbols that are known by name."""

    def __init__(self, origins: Sequence[Origin], names: Mapping[object, str], prefix: str) -> None:
        self.unnamed: dict[BlockPlace, str] = {}
        self._blocks = {origin: number for number, origin in enumerate(origins) if number}
        self._names, self._prefix = names, prefix

    def is_own(self, label: Label) -> bool:
        return label.origin in self._blocks

    def place(self, label: Label) -> BlockPlace:
        if not self.is_own(label):
            raise NotReusable
        return BlockPlace(self._blocks[label.origin], label.offset, label.record)

    def of(self, node: Node) -> Node:
        kind = type(node)
        if kind is Label or kind is Late:
            if node in self._names:
                return self._names[node]
            if kind is Late:
                raise NotReusable
            return self.unnamed.setdefault(self.place(node), f"{self._prefix}${len(self.unnamed)}")
        if kind is tuple:
            return node[0], self.of(node[1]), self.of(node[2])
        if kind is Query:
            return Query(node.name, tuple(map(self.of, node.arguments)))
        if kind is Deferred:
            return Deferred(node.run, tuple(map(self.of, node.trees)))
        return node


def nodes(tree: Node) -> Iterator[Node]:
    """All of a tree's, but not those inside its Late symbols."""
    yield tree
    for part in tree[1:] if type(tree) is tuple else tree.arguments if type(tree) is Query else ():
        yield from nodes(part)
