"""A map's layers and their cells, and the commands that add, order and resize them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from asm.diagnostics import failure
from cart.assets.images.pictures import Array
from cart.assets.imported import Rgb
from cart.assets.maps.model import WHITE
from cart.assets.maps.tiled.documents import Document, flag, parse
from cart.assets.maps.tiled.reader import MAX_LAYERS
from cart.assets.maps.tiled.tile_sets import tile_size
from cart.assets.project import Decoded
from cart.cart import MAX_ROM_BYTES
from console.documents.maps.cell_text import CellText, Coding
from console.documents.maps.document import TiledDocument
from console.documents.maps.nodes import Node, Place
from console.documents.pictures.shapes import Box, Point

TILES, OBJECTS, IMAGE, GROUP = "tilelayer", "objectgroup", "imagelayer", "group"
CHUNK_SIDE = 16  # of those that an infinite map gains
MAX_SIDE_PIXELS = 32768


@dataclass(frozen=True, eq=False)
class Layer:
    """With the groups that hold it taken into account."""

    place: Place
    node: Node
    is_visible: bool = True
    is_locked: bool = False
    offset: tuple[float, float] = (0, 0)
    opacity: float = 1
    tint: Rgb = WHITE
    parallax: tuple[float, float] = (1, 1)

    @property
    def name(self) -> str:
        return str(self.node.get("name", ""))

    @property
    def kind(self) -> str:
        return str(self.node.get("type"))


class TiledMap:
    """One state of a map. Cells are counted from the top left of `bounds`."""

    def __init__(self, root: Node) -> None:
        self.root = root
        if root.get("orientation") != "orthogonal":
            raise ValueError("the hardware shows orthogonal maps")
        self.grid = tile_size({key: root.get(key, 0) for key in ("tilewidth", "tileheight")})
        self.is_infinite = flag(root.get("infinite"))
        self.layers = list(_within(Layer((), root)))  # from the back; a group follows its own
        self.size = self.bounds.width, self.bounds.height
        self.size_pixels = self.size[0] * self.grid[0], self.size[1] * self.grid[1]
        _check_size(self, self.size)
        self._assembled: dict[Node, Array] = {}

    @cached_property
    def bounds(self) -> Box:
        """In Tiled's cells. An infinite map has room to grow, rightwards and downwards."""
        boxes = [Box(0, 0, int(self.root.get("width", 0)), int(self.root.get("height", 0)))]
        if not self.is_infinite:
            return boxes[0]
        boxes += [_box(chunk) for layer in self.layers for chunk in layer.node.items("chunks")]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights) + CHUNK_SIDE, max(bottoms) + CHUNK_SIDE)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    def layer(self, place: Place) -> Layer | None:
        return next((layer for layer in self.layers if layer.place == place), None)

    def of_kind(self, kind: str) -> list[Layer]:
        return [layer for layer in self.layers if layer.kind == kind]

    def origin(self, layer: Layer) -> tuple[float, float]:
        """Where Tiled's (0, 0) lies for a layer's objects or image, in pixels."""
        x, y = (layer.offset[n] - self.bounds[n] * self.grid[n] for n in (0, 1))
        return x, y

    def cells(self, layer: Layer) -> Array:
        node = layer.node
        if not self.is_infinite:
            return node.cell_text.read(coding_of(node), *self.size)
        if node not in self._assembled:
            cells = self._assembled[node] = np.zeros(self.size[::-1], np.uint32)
            for chunk in node.items("chunks"):
                box = self._own(_box(chunk))
                cells[box.slices] = chunk.cell_text.read(coding_of(node), box.width, box.height)
        return self._assembled[node]

    def document(self) -> Document:
        """As the build reads the file, without parsing its cells again."""
        bare, layers = self.root, [] if self.is_infinite else self.of_kind(TILES)
        for layer in layers:
            bare = bare.changed(layer.place, lambda node: node.with_cell_text(node.cell_text.blank))
        document = parse(str(bare))
        for layer in layers:
            own: Any = document
            for collection, index in layer.place:
                own = own[collection][index]
            own["data"] = self.cells(layer)
        return document

    def with_cells(self, layer: Layer, cells: Array) -> Node:
        """The layer's node."""
        node, old = layer.node, self.cells(layer)
        if np.array_equal(cells, old):
            return node
        if not self.is_infinite:
            return written(node, coding_of(node), cells)
        chunks, outside = [], cells != 0
        for chunk in node.items("chunks"):
            at = self._own(_box(chunk)).slices
            is_same, outside[at] = np.array_equal(cells[at], old[at]), False
            chunks.append(chunk if is_same else written(chunk, coding_of(node), cells[at]))
        corners = (np.argwhere(outside)[:, ::-1] + self.bounds[:2]) // CHUNK_SIDE * CHUNK_SIDE
        padded = np.pad(cells, CHUNK_SIDE)
        for x, y in np.unique(corners, axis=0).tolist():
            box = self._own(Box.at((x, y), CHUNK_SIDE, CHUNK_SIDE)).moved(CHUNK_SIDE, CHUNK_SIDE)
            chunk = node.new("chunks", x=x, y=y, width=CHUNK_SIDE, height=CHUNK_SIDE)
            chunks.append(written(chunk, coding_of(node), padded[box.slices]))
        return node.with_items("chunks", chunks)

    def _own(self, box: Box) -> Box:
        return box.moved(-self.bounds.left, -self.bounds.top)


class MapDocument(TiledDocument):
    _map: TiledMap | None = None

    @property
    def map(self) -> TiledMap:
        """Call it within `entry.reading`, which reports a malformed file."""
        if not self._map or self._map.root is not self.value:
            self._map = TiledMap(self.value)
        return self._map

    def encode(self, value: Node) -> bytes:
        return Decoded(super().encode(value), lambda: TiledMap(value).document())

    def set_cells(self, layer: Layer, cells: Array, label: str) -> None:
        check_unlocked(layer)
        self.change(layer.place, lambda _: self.map.with_cells(layer, cells), label)

    def add_layer(self, kind: str, name: str, above: Place = ()) -> Place:
        """A tile layer is encoded as the others are."""
        state, (holder, index) = self.map, self._slot_above(above)
        values: dict[str, object] = {}
        if kind == TILES:
            like = next((coding_of(x.node) for x in state.of_kind(TILES)), Coding("csv", None))
            values = {key: int(state.root.get(key)) for key in ("width", "height")} | like._asdict()
        node = state.root.at(holder).new("layers", type=kind, id=0, name=name, **values)
        if kind == TILES and state.is_infinite:
            node = node.with_items("chunks", [])
        elif kind == TILES:
            node = written(node, like, np.zeros(state.size[::-1], np.uint32))
        return self._insert(holder, index, node, "New layer")

    def duplicate_layer(self, layer: Layer) -> Place:
        return self._insert(*self._slot_above(layer.place), layer.node, "Duplicate layer")

    def remove_layer(self, layer: Layer) -> None:
        self.change(layer.place, lambda _: None, "Remove layer")

    def move_layer(self, layer: Layer, step: int) -> Place:
        """Among those of its own group. A step of 1 is towards the front."""
        holder, index = layer.place[:-1], layer.place[-1][1]
        items = list(self.value.at(holder).items("layers"))
        if not 0 <= index + step < len(items):
            return layer.place
        items.insert(index + step, items.pop(index))
        self.change(holder, lambda node: node.with_items("layers", items), "Move layer")
        return (*holder, ("layers", index + step))

    def resize(self, size: Point, shift: Point = (0, 0)) -> None:
        """The old cells and objects move by `shift` cells. Objects that fall outside are kept."""
        state = self.map
        if state.is_infinite:
            raise failure("an infinite map grows as it is painted")
        _check_size(state, size)
        root = state.root.with_values(width=size[0], height=size[1])
        for layer in state.layers:
            node = _resized(state, layer, size, shift)
            root = root.changed(layer.place, lambda old: node or old)  # noqa: B023
        self.edit(root, "Resize map")

    def new_object_ids(self) -> Iterator[int]:
        ids = (x.get("id", 0) for layer in self.map.layers for x in layer.node.items("objects"))
        return count(max([int(self.value.get("nextobjectid", 1)), *(int(n) + 1 for n in ids)]))

    def _slot_above(self, place: Place) -> tuple[Place, int]:
        return (place[:-1], place[-1][1] + 1) if place else ((), len(self.value.items("layers")))

    def _insert(self, holder: Place, index: int, node: Node, label: str) -> Place:
        """It and all within it get new ids, and it gets a name of its own."""
        state, names = self.map, {layer.name for layer in self.map.layers}
        ids = [int(layer.node.get("id", 0)) + 1 for layer in state.layers]
        layer_ids = count(max([int(state.root.get("nextlayerid", 1)), *ids]))
        object_ids = self.new_object_ids()

        def renumbered(old: Node) -> Node:
            new = old.with_values(id=next(layer_ids))
            if objects := [each.with_values(id=next(object_ids)) for each in old.items("objects")]:
                new = new.with_items("objects", objects)
            layers = [renumbered(each) for each in old.items("layers")]
            return new.with_items("layers", layers) if layers else new

        name = node.get("name", "")
        name = next(x for n in count(1) if (x := f"{name} {n}" if n > 1 else name) not in names)
        node = renumbered(node).with_values(name=name)
        root = state.root.changed(holder, lambda group: group.spliced("layers", index, 0, node))
        root = root.with_values(nextlayerid=next(layer_ids), nextobjectid=next(object_ids))
        self.edit(TiledMap(root).root, label)
        return (*holder, ("layers", index))


def check_unlocked(layer: Layer) -> None:
    if layer.is_locked or not layer.is_visible:
        raise failure(f"layer {layer.name} is {'locked' if layer.is_locked else 'hidden'}")


def _within(group: Layer) -> Iterator[Layer]:
    for index, node in enumerate(group.node.items("layers")):
        alpha, *tint = bytes.fromhex(str(node.get("tintcolor", "")).lstrip("#").rjust(8, "f"))
        red, green, blue = ((a * b + 127) // 255 for a, b in zip(tint, group.tint, strict=True))
        layer = Layer(
            (*group.place, ("layers", index)),
            node,
            group.is_visible and flag(node.get("visible", True)),
            group.is_locked or flag(node.get("locked")),
            (group.offset[0] + node.number("offsetx"), group.offset[1] + node.number("offsety")),
            group.opacity * node.number("opacity", 1) * alpha / 255,
            (red, green, blue),
            (
                group.parallax[0] * node.number("parallaxx", 1),
                group.parallax[1] * node.number("parallaxy", 1),
            ),
        )
        yield from _within(layer)
        yield layer


def _check_size(state: TiledMap, size: Point) -> None:
    if min(size) < 1 or max(size[n] * state.grid[n] for n in (0, 1)) > MAX_SIDE_PIXELS:
        raise failure(f"a map's side is from one cell to {MAX_SIDE_PIXELS:,} pixels")
    if sum(layer.kind != GROUP for layer in state.layers) > MAX_LAYERS:
        raise failure(f"a map has up to {MAX_LAYERS} layers")
    if 2 * size[0] * size[1] * max(len(state.of_kind(TILES)), 1) > MAX_ROM_BYTES:
        raise failure(f"layers of {size[0]:,} x {size[1]:,} cells would not fit in a ROM")


def _resized(state: TiledMap, layer: Layer, size: Point, shift: Point) -> Node | None:
    """The camera will move with the cells, so a layer must move by its parallax's share of that."""
    node, (across, down) = layer.node, (shift[n] * state.grid[n] for n in (0, 1))
    if layer.kind in (TILES, IMAGE):
        for key, pixels, share in zip(
            ("offsetx", "offsety"), (across, down), layer.parallax, strict=True
        ):
            if step := round(pixels * share) - pixels * (layer.kind == TILES):
                node = node.with_values(**{key: node.number(key) + step})
    if layer.kind == TILES:
        cells = np.zeros(size[::-1], np.uint32)
        if kept := state.box.moved(*shift).within(Box(0, 0, *size)):
            cells[kept.slices] = state.cells(layer)[kept.moved(-shift[0], -shift[1]).slices]
        return written(node.with_values(width=size[0], height=size[1]), coding_of(node), cells)
    if layer.kind == GROUP or shift == (0, 0):
        return None
    if layer.kind == IMAGE:
        return node
    return node.with_items("objects", [moved(x, across, down) for x in node.items("objects")])


def moved(item: Node, across: float, down: float) -> Node:
    steps = {key: step for key, step in (("x", across), ("y", down)) if step}
    return item.with_values(**{key: item.number(key) + step for key, step in steps.items()})


def coding_of(layer: Node) -> Coding:
    return Coding(layer.get("encoding"), layer.get("compression"))


def written(node: Node, coding: Coding, cells: Array) -> Node:
    text = node.cell_text
    if coding.encoding == "base64" and str(text) == "[]":
        text = CellText('""')
    return node.with_cell_text(text.written(coding, cells))


def _box(chunk: Node) -> Box:
    x, y, width, height = (int(chunk.get(key)) for key in ("x", "y", "width", "height"))
    return Box.at((x, y), width, height)
