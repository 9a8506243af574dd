"""A Tiled map's layers and objects."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from asm.diagnostics import Diagnostic
from cart.assets.entry import Entry
from cart.assets.images.pictures import Array, add_fixed_colours
from cart.assets.imported import Rgb
from cart.assets.maps.model import (
    FLIP_X,
    FLIP_Y,
    TILE_MASK,
    WHITE,
    Drawing,
    ImageLayer,
    Layer,
    Map,
    MapObject,
    ObjectLayer,
    Point,
    Properties,
    Route,
    Stamp,
    Style,
    TileLayer,
    nearest_pixel,
)
from cart.assets.maps.tiled.documents import Document, flag, naming
from cart.assets.maps.tiled.gids import read_chunks, read_gids
from cart.assets.maps.tiled.properties import class_of
from cart.assets.maps.tiled.shapes import ObjectShape, Placement, corners, sampled
from cart.assets.maps.tiled.tile_sets import Sources, TileSet, tile_size
from cart.assets.names import UniqueWords, as_word, composed

MAX_LAYERS = 256
MAX_OBJECTS = 1 << 16
ROUNDS_UP = 1 / 256  # Tiled draws a picture that lies between two pixels on the later one
ROUTE_CLASS = "route"
COLLISION_LAYERS = ("collision", "collisions")  # object layers whose shapes are solid


def read_map(sources: Sources, document: Document) -> Map:
    """Call it within `entry.reading`, which reports a malformed file."""
    entry = sources.entry
    if document.get("type", "map") != "map":
        raise ValueError(f"it is a {document['type']}")
    if (orientation := document["orientation"]) != "orthogonal":
        raise entry.error(f"{entry.shown()} is {orientation}; the hardware shows orthogonal maps")
    return _Reader(sources, document).read()


class _Reader:
    def __init__(self, sources: Sources, document: Document) -> None:
        self.sources, self.entry, self.classes = sources, sources.entry, sources.classes
        self.document = document
        self.grid = tile_size(document)
        self.notes: list[Diagnostic] = []
        self._scenery: dict[object, Stamp] = {}
        self.tile_sets = {
            int(each["firstgid"]): self._tile_set(each, self.entry.path())
            for each in document.get("tilesets", ())
        }
        self._first_gids = sorted(self.tile_sets)
        self.styled = list(self._flattened(document, Style()))
        if len(self.styled) > MAX_LAYERS:
            raise ValueError(f"it has more than {MAX_LAYERS} layers")
        if sum(len(layer.get("objects", ())) for layer, _ in self.styled) > MAX_OBJECTS:
            raise ValueError(f"it has more than {MAX_OBJECTS:,} objects")
        tiled = [layer for layer, _ in self.styled if layer["type"] == "tilelayer"]
        self.cells, first_cell = _cells(self.entry, document, tiled)
        # Tiled's position for our (0, 0), which an infinite map may have moved.
        self.origin = first_cell[0] * self.grid[0], first_cell[1] * self.grid[1]

    def read(self) -> Map:
        document, layers = self.document, list(self._layers())
        names, tiles = self._named_gids(), {}
        painted = (x.index.used & TILE_MASK for x in layers if isinstance(x, TileLayer))
        for gid in sorted({*chain(*(gids.tolist() for gids in painted), names.values())} - {0}):
            tile_set, number = self._find(gid)
            tiles[gid] = tile_set.on_grid(number, self.grid)
        x, y = (float(document.get(f"parallaxorigin{axis}", 0)) for axis in "xy")
        return Map(
            (self.cells.shape[2], self.cells.shape[1]),
            self.grid,
            layers,
            tiles,
            names,
            str(document.get("renderorder", "right-down")),
            self.entry.rgb(str(document.get("backgroundcolor", "000000"))[-6:]),
            (x - self.origin[0], y - self.origin[1]),
            self._fixed_colours(),
            [
                *self.notes,
                *(note for each in self.sources.pictures.values() for note in each.notes),
            ],
        )

    # Tiles

    def _tile_set(self, reference: Document, holder: Path) -> TileSet:
        if "source" not in reference:
            return TileSet(self.sources, holder, reference)
        with naming(self.entry, holder, reference["source"]) as path:
            if path not in (known := self.sources.tile_sets):
                known[path] = TileSet(self.sources, path, self.sources.document(path))
        return known[path]

    def _find(self, gid: int) -> tuple[TileSet, int]:
        index = bisect_right(self._first_gids, gid & TILE_MASK) - 1
        if index < 0:
            raise ValueError(f"tile {gid & TILE_MASK} is in no tile set")
        return self.tile_sets[self._first_gids[index]], (gid & TILE_MASK) - self._first_gids[index]

    def _named_gids(self) -> dict[str, int]:
        names, named = UniqueWords(["size", "count"]), dict[str, int]()
        for first, tile_set in self.tile_sets.items():
            named |= {names.take(word): first + number for number, word in tile_set.names.items()}
        return named

    def _fixed_colours(self) -> dict[int, Rgb]:
        fixed: dict[int, Rgb] = {}
        for picture in self.sources.pictures.values():
            add_fixed_colours(self.entry, fixed, picture.fixed_colours, "pictures")
        return fixed

    # Layers

    def _flattened(self, group: Document, outer: Style) -> Iterator[tuple[Document, Style]]:
        for layer in group.get("layers", ()):
            style = self._style(layer, outer)
            if layer["type"] == "group":
                yield from self._flattened(layer, style)
            else:
                yield layer, style

    def _style(self, layer: Document, outer: Style) -> Style:
        x, y = (float(layer.get(f"offset{axis}", 0)) for axis in "xy")
        across, down = (float(layer.get(f"parallax{axis}", 1)) for axis in "xy")
        colour = str(layer.get("tintcolor", "ffffff")).lstrip("#")
        tint, alpha = self.entry.rgb(colour[-6:]), int(colour[:-6] or "ff", 16)
        if tint != WHITE and self.entry.flag("keep_order"):
            message = f"layer {layer.get('name')} of {self.entry.shown()} loses its tint"
            self.notes.append(self.entry.note(message, help="remove keep_order"))
            tint = WHITE
        red, green, blue = ((a * b + 127) // 255 for a, b in zip(tint, outer.tint, strict=True))
        kind = str(layer.get("class", ""))
        properties = self.classes.defaults(kind) | self.classes.own(layer)
        return Style(
            outer.visible and flag(layer.get("visible", True)),
            (outer.offset[0] + x, outer.offset[1] + y),
            (outer.parallax[0] * across, outer.parallax[1] * down),
            outer.opacity * float(layer.get("opacity", 1)) * alpha / 255,
            (red, green, blue),
            outer.attributes | self.classes.attributes(kind, properties),
        )

    def _layers(self) -> Iterator[Layer]:
        cells = iter(self.sources.indexed(self.cells))
        for layer, style in self.styled:
            name = str(layer.get("name", ""))
            if layer["type"] == "tilelayer":
                yield TileLayer(name, style, next(cells))
                continue
            offset = style.offset[0] - self.origin[0], style.offset[1] - self.origin[1]
            style = replace(style, offset=offset)
            if layer["type"] == "objectgroup":
                yield self._object_layer(name, style, layer)
            elif layer.get("image") and style.visible:  # a hidden one is a sketch to trace
                pixels = self.sources.picture(layer, self.entry.path())
                self.sources.spend(pixels.size)
                drawing = Drawing(pixels[None], (), np.zeros(pixels.shape, np.uint8))
                repeats = flag(layer.get("repeatx")), flag(layer.get("repeaty"))
                yield ImageLayer(name, style, drawing, repeats)

    # Objects

    def _object_layer(self, name: str, style: Style, layer: Document) -> ObjectLayer:
        usual = self.classes.solid * (as_word(name) in COLLISION_LAYERS)
        usual = style.attributes or self.classes.attributes(name, {}, usual)
        items: list[Document] = []
        routes = []
        for item in layer.get("objects", ()):
            if route := self._route(item, style):
                routes.append(route)
            else:
                items.append(item)
        found = [self._object(item, replace(style, attributes=usual)) for item in items]
        order = list(range(len(items)))
        if layer.get("draworder") != "index":
            order.sort(key=lambda n: float(items[n].get("y", 0)))
        stamps = [stamp for n in order if (stamp := found[n][1])]
        return ObjectLayer(name, style, [each for each, _ in found], stamps, routes)

    def _route(self, own: Document, style: Style) -> Route | None:
        template = self._template(own)[0]
        item = {**template, **own}
        if as_word(class_of(own) or class_of(template)) != ROUTE_CLASS:
            return None
        shape, (left, top) = ObjectShape(item), style.offset
        places = [shape.place.outward(*point) for point in shape.points]
        corners = [(nearest_pixel(x + left), nearest_pixel(y + top)) for x, y in places]
        return Route(str(item.get("name", "")), corners, "polygon" in item) if corners else None

    def _object(self, own: Document, style: Style) -> tuple[MapObject, Stamp | None]:
        """Its own values win over its template's, those over its tile's, and those its class's."""
        template, tile_set, number = self._template(own)
        item = {**template, **own}
        tile_kind, properties = tile_set.describe(number) if tile_set else ("", {})
        kind = class_of(own) or class_of(template) or tile_kind
        kind = kind or composed(str(item.get("name", "")))
        properties |= self.classes.own(template) | self.classes.own(own)
        properties = self.classes.defaults(kind) | properties

        width, height, degrees = (float(item.get(k, 0)) for k in ("width", "height", "rotation"))
        place = Placement(float(item.get("x", 0)), float(item.get("y", 0)), degrees)
        left = top = 0.0
        if tile_set:
            left, top, width, height = tile_set.object_box(number, width, height)
        gid, stamp = int(item.get("gid", 0)), None
        is_scenery = not kind or bool(self.classes.attributes(kind, {}))
        bits = self.classes.attributes(kind, properties, style.attributes)
        if not tile_set:
            stamp = self._shape(ObjectShape(item), bits) if is_scenery and bits else None
            is_scenery = bool(stamp)
        elif is_scenery and flag(item.get("visible", True)):
            box = (left, top, width, height)
            stamp = self._picture(tile_set, number, gid & (FLIP_X | FLIP_Y), bits, place, box)

        x, y = place.outward(left + width / 2, top + height / 2)
        built_in: Properties = {
            "width": round(width),
            "height": round(height),
            "angle": round(degrees * 256 / 360) % 256,
            "flip_x": bool(gid & FLIP_X),
            "flip_y": bool(gid & FLIP_Y),
        }
        centre = nearest_pixel(x + style.offset[0]), nearest_pixel(y + style.offset[1])
        captions = {"name": item.get("name", ""), "text": item.get("text", {}).get("text", "")}
        identity, properties = int(item.get("id", 0)), built_in | properties
        return MapObject(identity, kind, *centre, properties, captions, is_scenery), stamp

    def _template(self, own: Document) -> tuple[Document, TileSet | None, int]:
        """An object's template, and the set and number of its tile."""
        template: Document = {}
        tile_set, number = self._find(int(own["gid"])) if "gid" in own else (None, 0)
        if "template" in own:
            with naming(self.entry, self.entry.path(), own["template"]) as path:
                document = self.sources.document(path)
            template = document["object"]
            if "gid" in template and not tile_set:
                tile_set = self._tile_set(document["tileset"], path)
                number = (int(template["gid"]) & TILE_MASK) - int(document["tileset"]["firstgid"])
        return template, tile_set, number

    def _shape(self, shape: ObjectShape, bits: int) -> Stamp | None:
        if shape.is_empty:
            return None
        corner, size = shape.bounds()
        mask = shape.covers(corner, size, self.sources.spend) * np.uint8(bits)
        blank = np.zeros((1, *mask.shape), np.uint8 if self.entry.flag("keep_order") else "<u4")
        return Stamp(Drawing(blank, (), mask), corner)

    def _picture(
        self,
        tile_set: TileSet,
        number: int,
        flips: int,
        bits: int,
        place: Placement,
        box: tuple[float, float, float, float],
    ) -> Stamp:
        """A tile object. Those that differ only by whole pixels of position share a drawing."""
        (x, across), (y, down) = (divmod(n + ROUNDS_UP, 1) for n in (place.x, place.y))
        place = Placement(across, down, place.degrees)
        key = (tile_set, number, flips, bits, place, box)
        if key not in self._scenery:
            tile = tile_set.tile(number)
            drawing = tile.drawing.flipped(flips)
            if not tile.is_shaped:
                drawing = replace(drawing, mask=drawing.mask | np.uint8(bits))
            width, height = tile_set.filled(drawing.size, box[2:])
            left, top = box[0] + (box[2] - width) / 2, box[1] + (box[3] - height) / 2
            corner, size = place.bounds(corners(left, top, width, height))
            self.sources.spend(size[0] * size[1] * len(drawing.frames))
            us, vs = place.centres(corner, size)
            drawing = sampled(drawing, (us - left) / width, (vs - top) / height)
            self._scenery[key] = Stamp(drawing, corner)
        stamp = self._scenery[key]
        return Stamp(stamp.drawing, (stamp.corner[0] + int(x), stamp.corner[1] + int(y)))


def _cells(entry: Entry, document: Document, layers: list[Document]) -> tuple[Array, Point]:
    """By layer, row and column; and Tiled's x and y for the top left cell."""
    if flag(document.get("infinite", False)):
        return read_chunks(entry, layers)
    width, height = int(document["width"]), int(document["height"])
    if min(width, height) < 1:
        raise ValueError("it has no cells")
    entry.check_size(2 * width * height * len(layers))
    cells = np.array([read_gids(layer, width, height) for layer in layers], np.uint32)
    return cells.reshape(len(layers), height, width), (0, 0)
