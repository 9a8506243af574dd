"""A map's tile sets: each tile's pictures, animation and collision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array, Artwork, read_picture
from cart.assets.imported import Rgb
from cart.assets.maps.gid_index import GidIndex
from cart.assets.maps.model import Drawing, Point, Properties, Tile, nearest_pixel
from cart.assets.maps.tiled.documents import Document, beside, load, naming
from cart.assets.maps.tiled.properties import Classes, class_of
from cart.assets.maps.tiled.shapes import ObjectShape, Placement, sampled
from cart.assets.names import word_for
from cart.assets.project import Decoded
from cart.assets.timing import holds_for

MAX_TILE_SIDE = 1024
MAX_PIXELS = 1 << 26  # of the pictures read, and the tiles, scenery and shapes made, for one map
MAX_TILE_FRAMES = 256
MAX_HOLD = 0xFFFF


class Sources:
    """What the parts of one map share: its files, each read once, and a limit on their pixels."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.classes = Classes(entry)
        self.pictures: dict[tuple[Path, Rgb | None], Artwork] = {}
        self._documents: dict[Path, Document] = {}
        self.tile_sets: dict[Path, TileSet] = {}  # those that have files of their own
        self._pixels_used = 0
        self._indexes: list[GidIndex] = []

    @staticmethod
    @contextmanager
    def kept_for(entry: Entry) -> Iterator["Sources"]:
        """Those of the last import, if an editor has changed only the map's own file since."""
        kept, own = entry.sandbox.kept, str(entry.find()[0])
        sources: Sources
        sources, seen = kept.pop((entry.kind, entry.name), (None, {}))
        if sources and entry.sandbox.still_sees(seen):
            sources.entry, sources._pixels_used = entry, 0
        else:
            sources = Sources(entry)
        yield sources
        sources._documents.pop(entry.path(), None)
        # A picture that says more than its pixels must be forgotten once no tile is drawn from it.
        says_more = any(each.notes or each.fixed_colours for each in sources.pictures.values())
        if isinstance(entry.read(), Decoded) and not says_more:
            seen = {name: digest for name, digest in entry.sandbox.seen.items() if name != own}
            kept[entry.kind, entry.name] = sources, seen

    def indexed(self, layers: Array) -> list[GidIndex]:
        """Of the map's layers of tiles, from those of the last import."""
        if len(layers) == len(self._indexes):
            self._indexes = [*map(GidIndex.edited, self._indexes, layers)]
        else:
            self._indexes = [*map(GidIndex, layers)]
        return self._indexes

    def document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = load(self.entry, path)
        return self._documents[path]

    def picture(self, holder: Document, holder_path: Path) -> Array:
        path, text = beside(holder_path, holder["image"]), holder.get("transparentcolor")
        key = self.entry.rgb(text[-6:]) if text else None
        if (path, key) not in self.pictures:
            with naming(self.entry, holder_path, holder["image"]):
                self.pictures[path, key] = read_picture(self.entry, path, key)
            self.spend(self.pictures[path, key].pixels.size)
        return self.pictures[path, key].pixels

    def spend(self, pixels: int) -> None:
        self._pixels_used += max(pixels, 64)
        if self._pixels_used > MAX_PIXELS:
            raise ValueError(f"its tiles, scenery and shapes have more than {MAX_PIXELS:,} pixels")


class TileSet:
    """Its pictures are read when a tile is first drawn."""

    def __init__(self, sources: Sources, path: Path, document: Document) -> None:
        self._sources, self._path, self._document = sources, path, document
        self.described = {int(tile["id"]): tile for tile in document.get("tiles", ())}
        offset = document.get("tileoffset", {})
        self.offset = int(offset.get("x", 0)), int(offset.get("y", 0))
        self._tiles: dict[int, Tile] = {}
        self._plain_masks: dict[object, Array] = {}  # which most tiles share

    def describe(self, number: int) -> tuple[str, Properties]:
        """A tile's class, and the properties that it sets itself."""
        tile = self.described.get(number, {})
        return class_of(tile), self._sources.classes.own(tile) if tile else {}

    @cached_property
    def names(self) -> dict[int, str]:
        """The word of each tile that has a `name`."""
        words = {n: word_for(str(self.describe(n)[1].get("name", ""))) for n in self.described}
        return {number: word for number, word in words.items() if word}

    def size(self, number: int) -> Point:
        """A tile's, without reading its picture."""
        tile = self.described.get(number, {})
        width, height = (
            int(tile.get(side) or tile.get(f"image{side}") or self._document[f"tile{side}"])
            for side in ("width", "height")
        )
        return width, height

    def object_box(
        self, number: int, width: float, height: float
    ) -> tuple[float, float, float, float]:
        """A tile object's left, top, width and height, from its position. 0 is the tile's size."""
        name = self._document.get("objectalignment", "unspecified")
        name = name.replace("unspecified", "bottomleft")
        across = 0 if "left" in name else 1 if "right" in name else 0.5
        down = 0 if "top" in name else 1 if "bottom" in name else 0.5
        wide, high = self.size(number)
        width, height = width or wide, height or high
        left, top = self.offset[0] / wide - across, self.offset[1] / high - down
        return width * left, height * top, width, height

    def tile(self, number: int) -> Tile:
        if number not in self._tiles:
            frames, holds = self._frames(number)
            mask, is_shaped = self._mask(number, (frames.shape[2], frames.shape[1]))
            self._tiles[number] = Tile(Drawing(frames, holds, mask), self.offset, is_shaped)
        return self._tiles[number]

    def on_grid(self, number: int, grid: Point) -> Tile:
        """As a tile layer shows it, which may be scaled to the map's cells."""
        tile = self.tile(number)
        if self._document.get("tilerendersize") != "grid" or tile.drawing.size == grid:
            return tile
        self._sources.spend(grid[0] * grid[1] * len(tile.drawing.frames))
        own, shown = tile.drawing.size, self.filled(tile.drawing.size, grid)
        x, y = Placement((grid[0] - shown[0]) / 2, (grid[1] - shown[1]) / 2, 0).centres(
            (0, 0), grid
        )
        across, down = (nearest_pixel(self.offset[n] * shown[n] / own[n]) for n in (0, 1))
        drawing = sampled(tile.drawing, x / shown[0], y / shown[1])
        return replace(tile, drawing=drawing, offset=(across, down))

    def filled(self, own: Point, box: tuple[float, float]) -> tuple[float, float]:
        """The size of a tile that is scaled to a box."""
        if self._document.get("fillmode") != "preserve-aspect-fit":
            return box
        scale = min(box[0] / own[0], box[1] / own[1])
        return own[0] * scale, own[1] * scale

    def _frames(self, number: int) -> tuple[Array, tuple[int, ...]]:
        if not (steps := self.described.get(number, {}).get("animation")):
            pixels = self._pixels(number)
            self._sources.spend(pixels.size)
            return pixels[None], ()
        if len(steps) > MAX_TILE_FRAMES:
            raise ValueError(f"tile {number} has more than {MAX_TILE_FRAMES} frames")
        holds = _holds([int(step.get("duration", 0)) for step in steps])
        first, *rest = (self._pixels(int(step["tileid"])) for step in steps[: len(holds) or 1])
        self._sources.spend(first.size * (1 + len(rest)))
        return np.stack([first, *(_stretched(frame, first.shape) for frame in rest)]), holds

    @cached_property
    def _sheet(self) -> Array:
        return self._sources.picture(self._document, self._path)

    def _pixels(self, number: int) -> Array:
        """As in Tiled, the picture decides how many columns there are, whatever the file says."""
        document, sources = self._document, self._sources
        if "image" in document:
            margin, spacing = int(document.get("margin", 0)), int(document.get("spacing", 0))
            if min(margin, spacing) < 0:
                raise ValueError("a margin or spacing is negative")
            sheet = self._sheet[margin:, margin:]
            width, height = tile_size(document)
            row, column = divmod(number, max((sheet.shape[1] + spacing) // (width + spacing), 1))
            pixels = sheet[row * (height + spacing) :, column * (width + spacing) :][
                :height, :width
            ]
            if number >= 0 and pixels.shape == (height, width):
                return pixels
        elif tile := self.described.get(number):  # a collection of pictures
            x, y, width, height = (int(tile.get(key, 0)) for key in ("x", "y", "width", "height"))
            pixels = sources.picture(tile, self._path)[y:, x:][: height or None, : width or None]
            if pixels.size:
                return pixels
        source = document.get("image") or sources.entry.shown(self._path)
        raise sources.entry.error(
            f"{sources.entry.shown()} uses tile {number}, which {source} lacks"
        )

    def _mask(self, number: int, size: Point) -> tuple[Array, bool]:
        """A shape has the attributes that it names, or else its tile's, or else is solid."""
        classes = self._sources.classes
        kind, properties = self.describe(number)
        properties = classes.defaults(kind) | properties
        items = self.described.get(number, {}).get("objectgroup", {}).get("objects", ())
        shapes = [(item, shape) for item in items if not (shape := ObjectShape(item)).is_empty]
        if not shapes:
            key = kind, size, *properties.items()
            if key not in self._plain_masks:
                bits = classes.attributes(kind, properties)
                self._plain_masks[key] = np.full(size[::-1], bits, np.uint8)
            return self._plain_masks[key], False
        mask = np.zeros(size[::-1], np.uint8)
        usual = classes.attributes(kind, properties, classes.solid)
        for item, shape in shapes:
            own = classes.defaults(class_of(item)) | classes.own(item)
            bits = classes.attributes(class_of(item), own, usual)
            mask[shape.covers((0, 0), size, self._sources.spend)] |= bits
        return mask, True


def tile_size(document: Document) -> Point:
    width, height = int(document["tilewidth"]), int(document["tileheight"])
    if not (0 < width <= MAX_TILE_SIDE and 0 < height <= MAX_TILE_SIDE):
        raise ValueError(f"its tiles are {width} x {height}")
    return width, height


def _holds(milliseconds: list[int]) -> tuple[int, ...]:
    """Tiled stays for ever on a frame that has no length."""
    running = next((n for n, length in enumerate(milliseconds) if length <= 0), len(milliseconds))
    holds = holds_for(milliseconds[:running], MAX_HOLD)
    holds += [MAX_HOLD] * (running < len(milliseconds))
    return tuple(holds) if len(holds) > 1 else ()


def _stretched(pixels: Array, shape: tuple[int, ...]) -> Array:
    rows, columns = (
        (2 * np.arange(shape[n]) + 1) * pixels.shape[n] // (2 * shape[n]) for n in (0, 1)
    )
    return np.asarray(pixels[rows[:, None], columns])
