"""Reading a Tiled map with its tile sets and templates, all through the build's sandbox."""

import json
import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from asm.diagnostics import Diagnostic
from cart.assets.entry import Entry, as_word
from cart.assets.images.pictures import Array, Artwork, read_picture
from cart.assets.images.sheets import grid
from cart.assets.imported import Rgb
from cart.assets.maps.gids import read_chunks, read_gids
from cart.assets.maps.tmx import parse_tmx

Document: TypeAlias = Mapping[str, Any]
Properties: TypeAlias = dict[str, int | float | str]

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_MASK = (1 << 28) - 1
MAX_TILE_SIDE = 1024
MAX_TILE_PIXELS = 1 << 26  # of the pictures read and the tiles cut from them, for one map
# What Tiled shows of a tile layer and a cart does not store.
OFFSETS = ("offsetx", "offsety")
LAYER_FACTORS = ("opacity", "parallaxx", "parallaxy")


@dataclass(frozen=True)
class Tile:
    pixels: Array
    offset: tuple[int, int]  # from its usual place, at the bottom left of its cell
    kind: str  # its class
    properties: Properties


@dataclass(frozen=True)
class TileLayer:
    name: str
    visible: bool
    gids: Array  # (height, width): tile numbers across all tile sets, with flip bits


@dataclass(frozen=True)
class MapObject:
    id: int
    kind: str
    x: int  # of its centre
    y: int
    properties: Properties  # with its size, angle and flips


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    objects: list[MapObject]


@dataclass
class TileSet:
    """Its pictures are read when a tile is first drawn."""

    entry: Entry
    path: Path  # of the file that describes it
    document: Document
    pictures: dict[Path, Artwork] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.tiles = {int(tile["id"]): tile for tile in self.document.get("tiles", ())}
        offset = self.document.get("tileoffset", {"x": 0, "y": 0})
        self.offset = int(offset["x"]), int(offset["y"])
        self._sheet: Array | None = None

    def describe(self, number: int) -> tuple[str, Properties]:
        tile = self.tiles.get(number, {})
        return _class(tile), _properties(tile)

    def size(self, number: int) -> tuple[int, int]:
        """A tile's, without reading its picture."""
        tile = self.tiles.get(number, {})
        width, height = (
            int(tile.get(side) or tile.get(f"image{side}") or self.document[f"tile{side}"])
            for side in ("width", "height")
        )
        return width, height

    def tile(self, number: int) -> Tile | None:
        frames = self.tiles.get(number, {}).get("animation")
        pixels = self._pixels(int(frames[0]["tileid"]) if frames else number)
        if pixels is None:
            return None
        return Tile(pixels, self.offset, *self.describe(number))

    def _pixels(self, number: int) -> Array | None:
        document = self.document
        if "image" not in document:  # a collection of pictures
            if not (tile := self.tiles.get(number)):
                return None
            x, y = int(tile.get("x", 0)), int(tile.get("y", 0))
            whole = self._picture(tile)[y:, x:]
            return whole[: int(tile.get("height", 0)) or None, : int(tile.get("width", 0)) or None]
        if self._sheet is None:
            margin, spacing = int(document.get("margin", 0)), int(document.get("spacing", 0))
            if min(margin, spacing) < 0:
                raise ValueError("a margin or spacing is negative")
            self._sheet = grid(self._picture(document)[margin:, margin:], _size(document), spacing)
        return self._sheet[number] if 0 <= number < len(self._sheet) else None

    def _picture(self, holder: Document) -> Array:
        entry, path = self.entry, _beside(self.path, holder["image"])
        if path not in self.pictures:
            text = holder.get("transparentcolor")
            key: Rgb | None = entry.rgb(text[-6:]) if text else None
            self.pictures[path] = read_picture(entry, path, key)
        pixels = self.pictures[path].pixels
        width = int(holder.get("imagewidth", pixels.shape[1]))
        if holder is self.document and width != pixels.shape[1]:  # every tile would be renumbered
            raise entry.error(
                f"{entry.shown(self.path)} expects {entry.shown(path)} to be {width} pixels wide, "
                f"but it is {pixels.shape[1]}",
                help="open the map in Tiled, and save it and its tile sets again",
            )
        return pixels


class TiledMap:
    """Make and use it within `entry.reading`, which reports a malformed file."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        document = _load(entry, entry.path())
        if document.get("type", "map") != "map":
            raise ValueError(f"it is a {document['type']}")
        if (orientation := document["orientation"]) != "orthogonal":
            message = f"{entry.shown()} is {orientation}; the hardware shows orthogonal maps"
            raise entry.error(message)
        self.tile_size = _size(document)
        self.render_order = str(document.get("renderorder", "right-down"))
        self.background = entry.rgb(str(document.get("backgroundcolor", "000000"))[-6:])
        self.notes: list[Diagnostic] = []
        self._documents: dict[Path, Document] = {}
        self._pixels_used = 0
        self._external: dict[Path, TileSet] = {}
        self.tile_sets = {
            int(each["firstgid"]): self._tile_set(each, entry.path())
            for each in document.get("tilesets", ())
        }
        self._first_gids = sorted(self.tile_sets)
        layers = list(self._flattened(document))
        tiled = [layer for layer in layers if layer["type"] == "tilelayer"]
        cells, self._corner = self._cells(document, tiled)
        self.height, self.width = cells.shape[1:]
        self.tile_layers = [
            TileLayer(layer["name"], layer["visible"], gids)
            for layer, gids in zip(tiled, cells, strict=True)
        ]
        self.object_layers = [
            ObjectLayer(layer["name"], [self._object(x, layer) for x in layer.get("objects", ())])
            for layer in layers
            if layer["type"] == "objectgroup"
        ]

    def tile(self, gid: int) -> Tile:
        tile_set, number = self._find(gid)
        known = len(tile_set.pictures)
        if tile := tile_set.tile(number):
            read = next(reversed(tile_set.pictures.values())).pixels.size
            self._pixels_used += tile.pixels.size + read * (len(tile_set.pictures) - known)
            if self._pixels_used > MAX_TILE_PIXELS:
                raise ValueError(f"its tiles have more than {MAX_TILE_PIXELS:,} pixels")
            stretched = tile_set.document.get("tilerendersize") == "grid"
            if stretched and tile.pixels.shape[::-1] != self.tile_size:
                message = f"{self.entry.shown(tile_set.path)} scales its tiles to the map's grid"
                raise self.entry.error(message, help="set its Tile Render Size to Tile Size")
            return tile
        source = tile_set.document.get("image") or self.entry.shown(tile_set.path)
        raise self.entry.error(f"{self.entry.shown()} uses tile {number}, which {source} lacks")

    def _find(self, gid: int) -> tuple[TileSet, int]:
        index = bisect_right(self._first_gids, gid & TILE_MASK) - 1
        if index < 0:
            raise ValueError(f"tile {gid & TILE_MASK} is in no tile set")
        return self.tile_sets[self._first_gids[index]], (gid & TILE_MASK) - self._first_gids[index]

    def _document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = _load(self.entry, path)
        return self._documents[path]

    def _tile_set(self, reference: Document, holder: Path) -> TileSet:
        if "source" not in reference:
            return TileSet(self.entry, holder, reference)
        path = _beside(holder, reference["source"])
        if path not in self._external:
            self._external[path] = TileSet(self.entry, path, self._document(path))
        return self._external[path]

    def _flattened(self, group: Document) -> Iterator[Document]:
        """Each layer, moved and hidden along with the groups that hold it."""
        for own in group.get("layers", ()):
            layer = {**own, "name": str(own.get("name", ""))}
            layer["visible"] = group.get("visible", True) and _flag(own.get("visible", True))
            layer |= {key: group.get(key, 0) + float(own.get(key, 0)) for key in OFFSETS}
            about = f"layer {layer['name']} of {self.entry.shown()}"
            lost = [key for key in OFFSETS if layer[key] and layer["type"] == "tilelayer"]
            lost += [key for key in LAYER_FACTORS if float(layer.get(key, 1)) != 1]
            lost += ["tint"] * ("tintcolor" in layer)
            if layer["type"] == "imagelayer":
                message = f"{about} is a picture, and is left out"
                self.notes.append(self.entry.note(message, help="list it under [bitmaps]"))
            elif lost and layer["type"] != "objectgroup":
                self.notes.append(self.entry.note(f"{about} is stored without {', '.join(lost)}"))
            yield layer
            yield from self._flattened(layer)

    def _cells(self, document: Document, layers: list[Document]) -> tuple[Array, tuple[int, int]]:
        """By layer, row and column; and Tiled's x and y for the top left cell."""
        if _flag(document.get("infinite", False)):
            return read_chunks(self.entry, layers)
        width, height = int(document["width"]), int(document["height"])
        if min(width, height) < 1:
            raise ValueError("it has no cells")
        self.entry.check_size(2 * width * height * len(layers))
        cells = np.array([read_gids(layer, width, height) for layer in layers], np.uint32)
        return cells.reshape(len(layers), height, width), (0, 0)

    def _object(self, own: Document, layer: Document) -> MapObject:
        """An object's own values win over its template's, and those over its tile's."""
        template: Document = {}
        tile_set, number = self._find(int(own["gid"])) if "gid" in own else (None, 0)
        if "template" in own:
            path = _beside(self.entry.path(), own["template"])
            document = self._document(path)
            template = document["object"]
            if "gid" in template and not tile_set:
                tile_set = self._tile_set(document["tileset"], path)
                number = (int(template["gid"]) & TILE_MASK) - int(document["tileset"]["firstgid"])
        item = {**template, **own}
        tile_kind, tile_properties = tile_set.describe(number) if tile_set else ("", {})
        width, height, degrees = (float(item.get(k, 0)) for k in ("width", "height", "rotation"))
        across, down = width / 2, height / 2  # from its position to its centre
        if tile_set:
            wide, high = tile_set.size(number)
            width, height, anchor = width or wide, height or high, _anchor(tile_set)
            across = width * (0.5 - anchor[0] + tile_set.offset[0] / wide)
            down = height * (0.5 - anchor[1] + tile_set.offset[1] / high)
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        x, y = (
            float(item.get(axis, 0)) + layer[f"offset{axis}"] - corner * side
            for axis, corner, side in zip("xy", self._corner, self.tile_size, strict=True)
        )
        x, y = x + across * cosine - down * sine, y + across * sine + down * cosine
        gid = int(item.get("gid", 0))
        properties: Properties = {
            "width": round(width),
            "height": round(height),
            "angle": round(degrees * 256 / 360) % 256,
            "flip_x": bool(gid & FLIP_X),
            "flip_y": bool(gid & FLIP_Y),
        }
        properties |= tile_properties | _properties(template) | _properties(own)
        kind = _class(own) or _class(template) or tile_kind or str(item.get("name", ""))
        return MapObject(int(item.get("id", 0)), kind, _pixel(x), _pixel(y), properties)


def _load(entry: Entry, path: Path) -> Document:
    with entry.reading("a Tiled file", path):
        text = entry.read_text(path).lstrip()
        return parse_tmx(text) if text.startswith("<") else dict(json.loads(text))


def _beside(holder: Path, name: str) -> Path:
    return holder.parent / name.replace("\\", "/")


def _size(document: Document) -> tuple[int, int]:
    width, height = int(document["tilewidth"]), int(document["tileheight"])
    if not (0 < width <= MAX_TILE_SIDE and 0 < height <= MAX_TILE_SIDE):
        raise ValueError(f"its tiles are {width} x {height}")
    return width, height


def _anchor(tile_set: TileSet) -> tuple[float, float]:
    """Where a tile object's position lies within it, as parts of its width and height."""
    name = tile_set.document.get("objectalignment", "unspecified")
    name = name.replace("unspecified", "bottomleft")
    return (
        0 if "left" in name else 1 if "right" in name else 0.5,
        0 if "top" in name else 1 if "bottom" in name else 0.5,
    )


def _pixel(position: float) -> int:
    """Rounded first to Tiled's precision, so that hosts' sines cannot disagree."""
    return math.floor(round(position, 4) + 0.5)


def _class(item: Document) -> str:
    return str(item.get("type") or item.get("class") or "")  # "class" in Tiled 1.9 alone


def _flag(value: object) -> bool:
    return value in (True, "1", "true")


def property_name(name: str) -> str:
    """As it is compared: "One Way" is one_way."""
    return as_word(name) if name.isascii() else name.lower()


def _properties(item: Document) -> Properties:
    convert: dict[str, Any] = {"bool": _flag, "int": int, "object": int, "float": float}
    return {
        property_name(each["name"]): convert.get(each.get("type"), str)(each.get("value", ""))
        for each in item.get("properties", ())
    }
