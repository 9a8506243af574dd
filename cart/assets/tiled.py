"""Reading a Tiled map with its tile sets and templates, all through the build's sandbox."""

import base64
import json
import math
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from asm.diagnostics import Diagnostic
from cart.assets.entry import Entry
from cart.assets.imported import Rgb
from cart.assets.pictures import Array, Picture, grid, read_picture
from cart.assets.tmx import parse_tmx

Document: TypeAlias = Mapping[str, Any]
Properties: TypeAlias = dict[str, int | float | str]

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_MASK = (1 << 28) - 1
MAX_TILE_SIDE = 1024
MAX_TILE_PIXELS = 1 << 26  # of the pictures read and the tiles cut from them, for one map
# What Tiled shows of a layer and a cart does not store, with the value that changes nothing.
LAYER_EFFECTS = {"offsetx": 0, "offsety": 0, "opacity": 1}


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
    pictures: dict[Path, Picture] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.tiles = {int(tile["id"]): tile for tile in self.document.get("tiles", ())}
        self._sheet: Array | None = None

    def describe(self, number: int) -> tuple[str, Properties]:
        tile = self.tiles.get(number, {})
        return _class(tile), _properties(tile)

    def tile(self, number: int) -> Tile | None:
        frames = self.tiles.get(number, {}).get("animation")
        pixels = self._pixels(int(frames[0]["tileid"]) if frames else number)
        if pixels is None:
            return None
        offset = self.document.get("tileoffset", {"x": 0, "y": 0})
        return Tile(pixels, (int(offset["x"]), int(offset["y"])), *self.describe(number))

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
        if _flag(document.get("infinite", False)):
            raise entry.error(
                f"{entry.shown()} is infinite", help="untick Infinite in Map Properties"
            )
        self.width, self.height = int(document["width"]), int(document["height"])
        if min(self.width, self.height) < 1:
            raise ValueError("it has no cells")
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
        self.tile_layers: list[TileLayer] = []
        self.object_layers: list[ObjectLayer] = []
        for layer, visible in self._flattened(document, True):
            name = str(layer.get("name", ""))
            if layer["type"] == "tilelayer":
                entry.check_size(2 * self.width * self.height * (len(self.tile_layers) + 1))
                self.tile_layers.append(TileLayer(name, visible, self._gids(layer)))
            elif layer["type"] == "objectgroup":
                objects = [self._object(each, layer) for each in layer.get("objects", ())]
                self.object_layers.append(ObjectLayer(name, objects))

    def tile(self, gid: int) -> Tile:
        tile_set, number = self._find(gid)
        known = len(tile_set.pictures)
        if tile := tile_set.tile(number):
            read = next(reversed(tile_set.pictures.values())).pixels.size
            self._pixels_used += tile.pixels.size + read * (len(tile_set.pictures) - known)
            if self._pixels_used > MAX_TILE_PIXELS:
                raise ValueError(f"its tiles have more than {MAX_TILE_PIXELS:,} pixels")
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

    def _flattened(self, group: Document, visible: bool) -> Iterator[tuple[Document, bool]]:
        for layer in group.get("layers", ()):
            shown = visible and _flag(layer.get("visible", True))
            about = f"layer {layer.get('name')} of {self.entry.shown()}"
            lost = [key for key, no in LAYER_EFFECTS.items() if float(layer.get(key, no)) != no]
            lost += ["tint"] * ("tintcolor" in layer)
            if layer["type"] == "imagelayer":
                message = f"{about} is a picture, and is left out"
                self.notes.append(self.entry.note(message, help="list it under [bitmaps]"))
            elif lost and layer["type"] != "objectgroup":
                self.notes.append(self.entry.note(f"{about} is stored without {', '.join(lost)}"))
            yield layer, shown
            yield from self._flattened(layer, shown)

    def _gids(self, layer: Document) -> Array:
        count, data = self.width * self.height, layer["data"]
        if isinstance(data, str):
            packed = base64.b64decode(data)
            gids = np.frombuffer(_unpack(packed, layer.get("compression"), 4 * count + 4), "<u4")
        else:
            gids = np.array(list(map(int, data)), np.uint32)
        if len(gids) != count:
            raise ValueError(f"layer {layer.get('name')} is not {self.width} x {self.height} cells")
        return gids.reshape(self.height, self.width)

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
        anchor = _anchor(tile_set) if tile_set else (0, 0)
        across, down = width * (0.5 - anchor[0]), height * (0.5 - anchor[1])
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        x = float(item.get("x", 0)) + float(layer.get("offsetx", 0)) + across * cosine - down * sine
        y = float(item.get("y", 0)) + float(layer.get("offsety", 0)) + across * sine + down * cosine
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


def _unpack(data: bytes, compression: str | None, limit_bytes: int) -> bytes:
    if not compression:
        return data
    if compression == "zstd":
        from zstandard import ZstdDecompressor, ZstdError

        try:
            return ZstdDecompressor().stream_reader(data).read(limit_bytes)
        except ZstdError as error:
            raise ValueError(error) from None
    try:
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, limit_bytes)  # or gzip
    except zlib.error as error:
        raise ValueError(error) from None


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


def _properties(item: Document) -> Properties:
    convert: dict[str, Any] = {"bool": _flag, "int": int, "object": int, "float": float}
    return {
        each["name"].lower(): convert.get(each.get("type"), str)(each.get("value", ""))
        for each in item.get("properties", ())
    }
