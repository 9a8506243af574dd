"""Cutting a Tiled map's tiles into the hardware's, and its layers into cells."""

import numpy as np

from cart.assets.entry import Entry, as_word
from cart.assets.images.pictures import Array
from cart.assets.images.sheets import grid
from cart.assets.images.tiles import MAX_TILES
from cart.assets.maps.tiled import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    TILE_MASK,
    Tile,
    TiledMap,
    TileLayer,
)

FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL
FLIP_SHIFT = 16  # a cell has Tiled's three flips in its own top bits, in the same order
MAX_STAMPED_CELLS = 1 << 22


class Cutter:
    """Collects one hardware tile set for all of a map's layers. Equal tiles are stored once."""

    def __init__(self, entry: Entry, tiled: TiledMap) -> None:
        self.entry, self.tiled = entry, tiled
        self.masks = entry.tile_attributes()
        named = self._named_gids()
        used = {
            gid & TILE_MASK for layer in tiled.tile_layers for gid in np.unique(layer.gids).tolist()
        }
        self._sources = {gid: tiled.tile(gid) for gid in sorted({*used, *named.values()} - {0})}
        self.size = self._hardware_size()
        self._across, self._down = (side // self.size for side in tiled.tile_size)
        self.width, self.height = tiled.width * self._across, tiled.height * self._down
        entry.check_size(2 * self.width * self.height * len(tiled.tile_layers))

        empty = np.zeros((self.size, self.size), np.uint8 if entry.flag("keep_order") else "<u4")
        self.tiles, self.attributes = [empty], bytearray(1)
        self._numbers = {(empty.tobytes(), 0): 0}
        self._parts = {0: np.zeros((self._down, self._across), np.uint16)}
        for gid, tile in self._sources.items():
            self._parts[gid] = self._cut(tile, apart=gid in named.values())
        self.names = {name: int(self._parts[gid][0, 0]) for name, gid in named.items()}

    def cells(self, layer: TileLayer) -> Array:
        gids, places = np.unique(layer.gids, return_inverse=True)
        stamps = [
            _flipped(self._parts[gid & TILE_MASK], gid) | (gid & FLIPS) >> FLIP_SHIFT
            for gid in gids.tolist()
        ]
        stamps = [np.where(stamp & (MAX_TILES - 1), stamp, 0) for stamp in stamps]
        if any(tile.offset != (0, 0) for tile in self._sources.values()) or any(
            stamp.shape != (self._down, self._across) for stamp in stamps
        ):
            return self._overlapped(layer, dict(zip(gids.tolist(), stamps, strict=True)))
        blocks: Array = np.stack(stamps)[places.reshape(layer.gids.shape)]
        return blocks.transpose(0, 2, 1, 3).reshape(self.height, self.width)

    def _overlapped(self, layer: TileLayer, stamps: dict[int, Array]) -> Array:
        """For tiles of another size than the grid, which Tiled stands on their cell's corner."""
        rows, columns = np.nonzero(layer.gids & TILE_MASK)
        order = self.tiled.render_order
        turns = np.lexsort(
            (-columns if "left" in order else columns, -rows if "up" in order else rows)
        )
        cells = np.zeros((self.height, self.width), np.uint16)
        merged: dict[tuple[int, int], int] = {}
        work = 0
        for row, column in zip(rows[turns].tolist(), columns[turns].tolist(), strict=True):
            gid = int(layer.gids[row, column])
            stamp, offset = stamps[gid], self._sources[gid & TILE_MASK].offset
            if (work := work + stamp.size) > MAX_STAMPED_CELLS:
                raise self.entry.error(f"too many tiles overlap in layer {layer.name}")
            left = column * self._across + offset[0] // self.size
            top = (row + 1) * self._down - len(stamp) + offset[1] // self.size
            for y, line in enumerate(stamp.tolist(), top):
                for x, over in enumerate(line, left):
                    if over and 0 <= x < self.width and 0 <= y < self.height:
                        pair = int(cells[y, x]), over
                        if pair not in merged:
                            merged[pair] = self._merge(*pair) if pair[0] else over
                        cells[y, x] = merged[pair]
        return cells

    def _merge(self, *cells: int) -> int:
        """A tile that looks like one cell with another over it."""
        under, over = (_flipped(self.tiles[c % MAX_TILES], c << FLIP_SHIFT) for c in cells)
        first, second = (self.attributes[cell % MAX_TILES] for cell in cells)
        return self._number(np.where(over, over, under), first | second)

    def _named_gids(self) -> dict[str, int]:
        named: dict[str, int] = {}
        for first, tile_set in self.tiled.tile_sets.items():
            for number in tile_set.tiles:
                if name := as_word(str(tile_set.describe(number)[1].get("name", ""))):
                    if name in named:
                        raise self.entry.error(f"{self.entry.shown()} has two tiles named {name}")
                    named[name] = first + number
        return named

    def _hardware_size(self) -> int:
        entry = self.entry
        shapes = {self.tiled.tile_size, *(t.pixels.shape[::-1] for t in self._sources.values())}
        offsets = {tile.offset for tile in self._sources.values()}
        fits = all(length % 16 == 0 for pair in shapes | offsets for length in pair)
        size = entry.integer("tile_size", 8, 16, 16 if fits else 8)
        if size not in (8, 16):
            raise entry.error("tile_size is 8 or 16", "tile_size")
        for what, pairs in (("tiles of", shapes), ("a tile offset of", offsets)):
            for x, y in sorted(pairs):
                if x % size or y % size:
                    message = f"{entry.shown()} has {what} {x} x {y}, not a multiple of {size}"
                    raise entry.error(message, "tile_size")
        return size

    def _cut(self, tile: Tile, apart: bool) -> Array:
        """The numbers of a tile's parts. Those of a named tile are its own, and consecutive."""
        attribute = sum(
            mask
            for name, mask in self.masks.items()
            if _is_set(tile.properties.get(as_word(name), as_word(tile.kind) == as_word(name)))
        )
        parts = grid(tile.pixels, (self.size, self.size))
        numbers = [(self._add if apart else self._number)(part, attribute) for part in parts]
        return np.array(numbers, np.uint16).reshape(len(tile.pixels) // self.size, -1)

    def _number(self, pixels: Array, attribute: int) -> int:
        key = pixels.tobytes(), attribute
        if key not in self._numbers:
            self._numbers[key] = self._add(pixels, attribute)
        return self._numbers[key]

    def _add(self, pixels: Array, attribute: int) -> int:
        if len(self.tiles) == MAX_TILES:
            raise self.entry.error(
                f"{self.entry.shown()} needs more than {MAX_TILES - 1:,} different tiles "
                f"of {self.size} x {self.size}"
            )
        self.tiles.append(pixels)
        self.attributes.append(attribute)
        return len(self.tiles) - 1


def _is_set(value: int | float | str) -> bool:
    """A new property in Tiled is text, so people type the answer."""
    return bool(value) and str(value).strip().lower() not in ("", "0", "false", "no", "off")


def _flipped(square: Array, gid: int) -> Array:
    if gid & FLIP_DIAGONAL:
        square = square.T
    return square[:: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1]
