"""The objects of a map's layer: where each lies, and the commands that change them."""

import math
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from asm.diagnostics import failure
from cart.assets.images.pictures import Array
from cart.assets.maps.model import FLIP_X, FLIP_Y, TILE_MASK
from cart.assets.maps.tiled.documents import Document, beside
from cart.assets.maps.tiled.properties import class_of
from cart.assets.maps.tiled.shapes import ObjectShape, Placement, corners, sampled
from cart.assets.maps.tiled.tile_sets import TileSet
from console.documents.maps.drawing import faded
from console.documents.maps.layers import Layer, MapDocument, check_unlocked, moved
from console.documents.maps.nodes import Node
from console.documents.maps.tile_sets import TileSets
from console.documents.pictures.shapes import Point, Position, Rectangle

_MOST_PIXELS = 1 << 22  # of a tile object that is drawn; a larger one is only outlined
_ELLIPSE = [(math.cos(n * math.pi / 16), math.sin(n * math.pi / 16)) for n in range(32)]


@dataclass(frozen=True, eq=False)
class PlacedObject:
    """An object with its template and its tile taken into account, in its layer's pixels."""

    node: Node
    item: Document
    tile: tuple[TileSet, int] | None

    @cached_property
    def kind(self) -> str:
        of_tile = self.tile[0].describe(self.tile[1])[0] if self.tile else ""
        return class_of(self.item) or of_tile or str(self.item.get("name", ""))

    @cached_property
    def _shape(self) -> ObjectShape:
        return ObjectShape(self.item)

    @cached_property
    def _box(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, on its own axes."""
        width, height = (float(self.item.get(key, 0)) for key in ("width", "height"))
        return (
            self.tile[0].object_box(self.tile[1], width, height)
            if self.tile
            else (0, 0, width, height)
        )

    @cached_property
    def outline(self) -> list[tuple[float, float]]:
        first, below, beside_it, far = corners(*self._box)
        points = self._shape.points or [first, beside_it, far, below]
        if self.item.get("ellipse"):
            points = [((1 + x) * far[0] / 2, (1 + y) * far[1] / 2) for x, y in _ELLIPSE]
        return [self._shape.place.outward(*point) for point in points]

    @cached_property
    def bounds(self) -> Rectangle:
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def position(self) -> tuple[float, float]:
        return self._shape.place.x, self._shape.place.y

    @cached_property
    def centre(self) -> tuple[float, float]:
        """Where its actor starts."""
        left, top, width, height = self._box
        return self._shape.place.outward(left + width / 2, top + height / 2)

    @property
    def is_resizable(self) -> bool:
        return not (
            self.tile or self._shape.points or self._shape.place.degrees or self.item.get("point")
        )

    @property
    def corners(self) -> list[Position]:
        """Of a polygon or a polyline."""
        return self.outline if self._shape.points else []

    @property
    def is_open(self) -> bool:
        return bool(self.item.get("polyline"))

    def with_corners(self, corners: Sequence[Position]) -> Node:
        """Those that stay keep their numbers, even if the object is turned."""
        (x, y), back = self.position, Placement(0, 0, -self._shape.place.degrees)
        own = dict(zip(self.corners, self._shape.points, strict=True))
        points = [own.get(at) or back.outward(at[0] - x, at[1] - y) for at in corners]
        return self.node.with_shape("polyline" if self.is_open else "polygon", points)

    @cached_property
    def look(self) -> Hashable:
        """Equal for tile objects that have the same picture."""
        return self.tile, self.item.get("gid"), self._box, self._shape.place.degrees

    def picture(self, opacity: float) -> tuple[Array, Point] | None:
        """A tile object's pixels, and their corner from its position."""
        place, (left, top, width, height) = Placement(0, 0, self._shape.place.degrees), self._box
        corner, size = place.bounds(corners(*self._box))
        if not (self.tile and 0 < size[0] * size[1] <= _MOST_PIXELS):
            return None
        flips = int(self.item["gid"]) & (FLIP_X | FLIP_Y)
        drawing = self.tile[0].tile(self.tile[1]).drawing.flipped(flips)
        across, down = place.centres(corner, size)
        pixels = sampled(drawing, (across - left) / width, (down - top) / height).frames[0]
        return faded(pixels, opacity), corner


def placed(node: Node, tile_sets: TileSets, map_path: Path) -> PlacedObject:
    own, sources = node.document, tile_sets.sources
    item, tile = own, None
    if "template" in own:
        path = beside(map_path, own["template"])
        template = sources.document(path)
        item = {**template["object"], **own}
        if "gid" in item and "gid" not in own:
            file = beside(path, template["tileset"]["source"])
            number = (int(item["gid"]) & TILE_MASK) - int(template["tileset"]["firstgid"])
            tile = TileSet(sources, file, sources.document(file)), number
    if "gid" in own:
        tile_set, number = tile_sets.find(int(own["gid"]))
        tile = tile_set.reader, number
    return PlacedObject(node, item, tile)


def new_object(layer: Layer, kind: str, box: Rectangle) -> Node:
    left, top, right, bottom = box
    size = {"width": right - left, "height": bottom - top}
    return layer.node.new("objects", id=0, type=kind or None, x=left, y=top, **size)


def new_path(layer: Layer, kind: str, corners: Sequence[Position], is_closed: bool) -> Node:
    (x, y), shape = corners[0], "polygon" if is_closed else "polyline"
    node = layer.node.new("objects", id=0, type=kind or None, x=x, y=y)
    return node.with_shape(shape, [(across - x, down - y) for across, down in corners])


def new_tile_object(layer: Layer, tile_sets: TileSets, gid: int, centre: Position) -> Node:
    """With no class it is scenery. It takes no diagonal flip."""
    tile_set, number = tile_sets.find(gid)
    left, top, width, height = tile_set.reader.object_box(number, 0, 0)
    x, y = centre[0] - left - width / 2, centre[1] - top - height / 2
    gid &= TILE_MASK | FLIP_X | FLIP_Y
    return layer.node.new("objects", id=0, gid=gid, x=x, y=y, width=width, height=height)


def add_objects(
    document: MapDocument, layer: Layer, nodes: Sequence[Node], label: str
) -> list[int]:
    """Each gets a new id. Returns their places in the layer."""
    check_unlocked(layer)
    if any(type(node) is not type(layer.node) for node in nodes):
        raise failure("objects cannot be copied between XML and JSON maps")
    ids, old = document.new_object_ids(), layer.node.items("objects")
    items = [*old, *(node.with_values(id=next(ids)) for node in nodes)]
    root = document.value.changed(layer.place, lambda node: node.with_items("objects", items))
    document.edit(root.with_values(nextobjectid=next(ids)), label)
    return list(range(len(old), len(items)))


def change_objects(
    document: MapDocument,
    layer: Layer,
    chosen: Collection[int],
    change: Callable[[Node], Node | None],
    label: str,
) -> None:
    """A change that gives None removes one."""
    check_unlocked(layer)
    indices = set(chosen)

    def changed(holder: Node) -> Node:
        old = holder.items("objects")
        new = [change(node) if index in indices else node for index, node in enumerate(old)]
        return holder if new == [*old] else holder.with_items("objects", [*filter(None, new)])

    document.change(layer.place, changed, label)


def move_objects(
    document: MapDocument, layer: Layer, chosen: Collection[int], across: float, down: float
) -> None:
    change_objects(document, layer, chosen, lambda node: moved(node, across, down), "Move objects")


def with_kind(node: Node, kind: str) -> Node:
    """Tiled 1.9 alone calls it `class`."""
    return node.with_values(**{"class" if node.get("class") else "type": kind})


def with_text(node: Node, words: str) -> Node:
    """Of a text object. Any other stays as it is."""
    texts = [text.with_values(text=words) for text in node.items("text")]
    return node.with_items("text", texts) if texts else node
