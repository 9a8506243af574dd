"""The parts of a Tiled file, whether it is XML or JSON, with the exact text of each.

An edit makes new nodes on the way from the root to the change, and shares all the others, so
whatever it does not touch is written back as it was read. Names are those of Tiled's JSON.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from cart.assets.maps.tiled.documents import Document, parse
from console.documents.maps.cell_text import CellText

Place: TypeAlias = tuple[tuple[str, int], ...]  # from the root, as (("layers", 2), ("objects", 0))


class Node(ABC):
    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def get(self, key: str, default: Any = None) -> Any:
        """XML's values are text, so convert each as it is used."""

    @abstractmethod
    def has_only(self, key: str) -> bool:
        """Whether it holds nothing else, not even what the editor does not know."""

    @abstractmethod
    def with_values(self, **values: Any) -> "Node":
        """None removes a key."""

    @abstractmethod
    def items(self, collection: str) -> Sequence["Node"]: ...

    @abstractmethod
    def with_items(self, collection: str, items: Sequence["Node"]) -> "Node": ...

    @abstractmethod
    def new(self, collection: str, **values: Any) -> "Node":
        """An item for one of this node's collections, laid out like those that it has."""

    @abstractmethod
    def with_shape(self, shape: str, points: Sequence[tuple[float, float]] = ()) -> "Node":
        """Of an object: an "ellipse", or a "polygon" or "polyline" with these points."""

    @property
    @abstractmethod
    def cell_text(self) -> CellText:
        """Of a tile layer or a chunk."""

    @abstractmethod
    def with_cell_text(self, cells: CellText) -> "Node": ...

    @cached_property
    def document(self) -> Document:
        """As the build reads it."""
        return parse(str(self))

    def number(self, key: str, default: float = 0) -> float:
        return float(self.get(key, default))

    def at(self, place: Place) -> "Node":
        node = self
        for collection, index in place:
            node = node.items(collection)[index]
        return node

    def spliced(self, collection: str, start: int, count: int, *items: "Node") -> "Node":
        """With these in place of `count` items."""
        old = self.items(collection)
        return self.with_items(collection, [*old[:start], *items, *old[start + count :]])

    def appended(self, collection: str, item: "Node") -> "Node":
        return self.with_items(collection, [*self.items(collection), item])

    def changed_by_number(
        self, collection: str, key: str, number: int, change: Callable[["Node"], "Node | None"]
    ) -> "Node":
        """The item whose `key` is this number. If there is none, a new one goes in order."""
        items = self.items(collection)
        numbers = [int(item.get(key)) for item in items]
        is_listed = number in numbers
        index = numbers.index(number) if is_listed else sum(each < number for each in numbers)
        item = change(items[index] if is_listed else self.new(collection, **{key: number}))
        return self.spliced(collection, index, is_listed, *filter(None, [item]))

    def changed(self, place: Place, change: Callable[["Node"], "Node | None"]) -> "Node":
        """A change that gives None removes the node."""
        if not place:
            return change(self) or self
        (collection, index), rest = place[0], place[1:]
        old = self.items(collection)[index]
        new = old.changed(rest, change) if rest else change(old)
        return self if new is old else self.spliced(collection, index, 1, *filter(None, [new]))


def plain(value: Any) -> Any:
    """A whole number loses its point, and any other keeps six places."""
    if isinstance(value, float):
        return int(value) if (value := round(value, 6)).is_integer() else value
    return value
