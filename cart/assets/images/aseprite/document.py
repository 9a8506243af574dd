"""The chunks of an .aseprite file, as layers, cels, palettes, tags and slices."""

import struct
from dataclasses import dataclass, field, replace
from typing import Any

from cart.assets.images.aseprite.tags import DIRECTIONS, PivotKey, Tag

MAX_CHUNKS = 200_000
MAX_NESTING = 64  # of groups

RGBA, GREY, INDEXED = 32, 16, 8  # bits a pixel
_LAYERS_HAVE_OPACITY, _GROUPS_BLEND = 1, 2  # the header's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # a layer's flags
_GROUP, _TILEMAP = 1, 2  # a layer's type
_RAW, _LINKED, _COMPRESSED, _TILES = range(4)  # a cel's type


class Unsupported(Exception):
    """A sound file that cannot be used. The message follows the file's name."""


@dataclass(frozen=True)
class PackedRaster:
    """Rows of pixels or tiles, not yet unpacked."""

    width: int
    height: int
    data: bytes
    is_compressed: bool = True


@dataclass(frozen=True)
class TileFormat:
    bits: int
    number_mask: int
    flip_masks: tuple[int, ...]  # x, y, diagonal


@dataclass(frozen=True)
class Tileset:
    count: int
    tiles: PackedRaster | None  # one above another; None if they are in another file


@dataclass(frozen=True)
class Cel:
    x: int
    y: int
    opacity: int
    z_index: int
    raster: PackedRaster
    tile_format: TileFormat | None = None


@dataclass(frozen=True)
class AsepriteLayer:
    """Layers are listed from the bottom up, each group before what it holds."""

    is_shown: bool  # and so is every group round it
    is_background: bool
    is_group: bool
    parent: int | None  # the nearest group that is composed apart from what lies under it
    blend_mode: int
    opacity: int
    tileset: int


@dataclass
class AsepriteFrame:
    milliseconds: int
    palette: bytes  # 256 colours of RGBA
    cels: dict[int, Cel] = field(default_factory=dict)  # by layer


@dataclass
class AsepriteFile:
    size: tuple[int, int]
    depth: int
    transparent_index: int
    colour_count: int = 0
    layers: list[AsepriteLayer] = field(default_factory=list)
    frames: list[AsepriteFrame] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    pivots: list[PivotKey] = field(default_factory=list)  # of the first slice that has any


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == b"\xe0\xa5"


def read_document(data: bytes) -> AsepriteFile:
    """Raises ValueError, LookupError or struct.error if the file is damaged."""
    return _Reader(_Fields(data)).document


class _Fields:
    """Little-endian fields, one after another."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.data) - self.at:
            raise ValueError("it is cut short")
        self.at += size
        return self.data[self.at - size : self.at]

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return self.take(*self.read("H")).decode(errors="replace")

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)


class _Reader:
    def __init__(self, file: _Fields) -> None:
        count, width, height, depth, self.flags, self.speed, clear = file.read("6x4HIH8xB99x")
        if depth not in (RGBA, GREY, INDEXED) or not (count and width and height):
            raise ValueError("its header makes no picture")
        self.document = AsepriteFile((width, height), depth, clear)
        self.palette = bytearray(4 * 256)
        self.has_new_palette = False
        self.groups: list[int] = []  # round the latest layer, from the outermost
        self.work = 0
        for _ in range(count):
            size, magic, few, milliseconds, many = file.read("I3H2xI")
            if magic != 0xF1FA:
                raise ValueError("a frame is not where it should be")
            self.frame(_Fields(file.take(size - 16)), many or few, milliseconds)

    def count(self, items: int) -> range:
        self.work += items
        if self.work > MAX_CHUNKS:
            raise Unsupported(f"has more than {MAX_CHUNKS:,} cels, layers, tags and colours")
        return range(items)

    def frame(self, body: _Fields, chunks: int, milliseconds: int) -> None:
        frame = AsepriteFrame(milliseconds or self.speed, b"")
        self.document.frames.append(frame)
        for _ in self.count(chunks):
            size, kind = body.read("IH")
            chunk = _Fields(body.take(size - 6))
            match kind:
                case 0x0004 | 0x0011 if not self.has_new_palette:
                    self.old_palette(chunk, 255 if kind == 0x0004 else 63)
                case 0x2004:
                    self.layer(chunk)
                case 0x2005:
                    self.cel(chunk, frame)
                case 0x2018:
                    self.tags(chunk)
                case 0x2019:
                    self.new_palette(chunk)
                case 0x2022 if not self.document.pivots:
                    self.slice(chunk)
                case 0x2023:
                    self.tileset(chunk)
        frame.palette = bytes(self.palette)

    def set_colour(self, index: int, rgba: bytes) -> None:
        if index < 256:  # only an RGBA picture, which needs none, can have more
            self.palette[4 * index : 4 * index + 4] = rgba
            self.document.colour_count = max(self.document.colour_count, index + 1)

    def old_palette(self, chunk: _Fields, brightest: int) -> None:
        index = 0
        for _ in range(*chunk.read("H")):
            skipped, count = chunk.read("2B")
            index += skipped
            for _ in self.count(count or 256):
                rgb = (round(255 * min(part / brightest, 1)) for part in chunk.take(3))
                self.set_colour(index, bytes([*rgb, 255]))
                index += 1

    def new_palette(self, chunk: _Fields) -> None:
        self.has_new_palette = True
        first, last = chunk.read("4x2I8x")
        for n in self.count(max(last + 1 - first, 0)):
            has_name, rgba = chunk.read("H4s")
            self.set_colour(first + n, rgba)
            if has_name & 1:
                chunk.text()

    def layer(self, chunk: _Fields) -> None:
        flags, kind, level, blend_mode, opacity = chunk.read("3H4xHB3x")
        chunk.text()
        if level > MAX_NESTING:
            raise Unsupported(f"has groups nested more than {MAX_NESTING} deep")
        layers = self.document.layers
        del self.groups[level:]
        outer = self.groups[-1] if self.groups else None
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE
        is_background = bool(flags & _BACKGROUND)
        if kind == _GROUP:
            self.groups.append(len(layers))
        layer = AsepriteLayer(
            is_shown and (outer is None or layers[outer].is_shown),
            is_background,
            kind == _GROUP,
            outer if self.flags & _GROUPS_BLEND else None,
            0 if is_background else blend_mode,
            opacity if self.flags & _LAYERS_HAVE_OPACITY and not is_background else 255,
            chunk.read("I")[0] if kind == _TILEMAP else 0,
        )
        layers.append(layer)

    def cel(self, chunk: _Fields, frame: AsepriteFrame) -> None:
        layer, x, y, opacity, kind, z_index = chunk.read("H2hBHh5x")
        if layer >= len(self.document.layers):
            raise ValueError("a cel is on no layer")
        if kind == _LINKED:
            if linked := self.document.frames[chunk.read("H")[0]].cels.get(layer):
                frame.cels[layer] = replace(linked, x=x, y=y, opacity=opacity, z_index=z_index)
            return
        if kind not in (_RAW, _COMPRESSED, _TILES):
            raise Unsupported(f"has a cel of type {kind}, which is newer than this reader")
        width, height = chunk.read("2H")
        tile_format = None
        if kind == _TILES:
            bits, number_mask, *flip_masks = chunk.read("H4I10x")
            tile_format = TileFormat(bits, number_mask, tuple(flip_masks))
        raster = PackedRaster(width, height, chunk.rest(), kind != _RAW)
        if width and height:
            frame.cels[layer] = Cel(x, y, opacity, z_index, raster, tile_format)

    def tags(self, chunk: _Fields) -> None:
        for _ in self.count(*chunk.read("H8x")):
            first, last, direction, repeat = chunk.read("2HBH10x")
            way = DIRECTIONS[direction if direction < len(DIRECTIONS) else 0]
            self.document.tags.append(Tag(chunk.text(), range(first, last + 1), way, repeat))

    def slice(self, chunk: _Fields) -> None:
        count, flags = chunk.read("2I4x")
        chunk.text()
        for _ in self.count(count) if flags & 2 else ():
            frame, left, top, width, x, y = chunk.read(f"I2iI4x{16 * (flags & 1)}x2i")
            if width:  # or else the slice is hidden from this frame on
                self.document.pivots.append(PivotKey(frame, left + x, top + y))
        self.document.pivots.sort()

    def tileset(self, chunk: _Fields) -> None:
        number, flags, count, width, height = chunk.read("3I2H16x")
        chunk.text()
        chunk.take(8 * (flags & 1))  # the other file that it came from
        tiles = (
            PackedRaster(width, height * count, chunk.take(*chunk.read("I"))) if flags & 2 else None
        )
        self.document.tilesets[number] = Tileset(count, tiles)
