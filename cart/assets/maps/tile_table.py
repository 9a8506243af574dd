"""A hardware tile set in ROM: its pixels, attributes, collision shapes and animations."""

import struct
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.layers import layer_record
from cart.assets.images.pictures import Array, as_part
from cart.assets.images.tiles import MAX_TILES
from cart.assets.imported import Part, RomBlock
from cart.assets.maps.cells import Cutter
from cart.assets.maps.model import FLIP_DIAGONAL, FLIPS, TILE_MASK, flipped
from cart.assets.maps.patches import TooManyTiles

FLIP_SHIFT = 16  # a cell has a gid's three flips in its own top bits, in the same order
# These are the library's too, in shapes.asm, terrain.asm and tile_animation.asm of world/.
LAYER_HAS_SHAPES, LAYER_OFF_GRID = 0x8000, 0x4000
MAX_TILE_ANIMATIONS = 128
SPARE_TILES = 64  # that an editor may add without moving anything


class TileTable:
    """Named tiles come first, so they have the same numbers in every table of a map."""

    def __init__(self, entry: Entry, cutter: Cutter, prefix: str, grids: Iterable[Array]) -> None:
        self._entry, self._size, self._prefix = entry, cutter.size, prefix
        drawings = cutter.patches.drawings
        order = [0, *(n for grid in cutter.named.values() for n in grid.ravel().tolist())]
        self._off_grid = b""  # the library's `OffGrid`, and the named tiles' masks
        if cutter.is_off_grid:
            head = struct.pack("<3H", *cutter.source.grid, min(len(order), MAX_TILES))
            self._off_grid = head + b"".join(drawings[n].mask.tobytes() for n in order)
        used = {n for grid in grids for n in cutter.patches.numbers_in(grid)}
        order += sorted(used - {*order}, key=lambda n: (drawings[n].holds, n))
        if len(order) > MAX_TILES:
            raise TooManyTiles
        self.tiles = [drawings[n] for n in order]
        self._numbers = np.zeros(len(drawings), np.uint16)
        self._numbers[order] = np.arange(len(order))
        masks = np.array([tile.mask for tile in self.tiles]).reshape(len(order), -1)
        self._attributes: Array = np.bitwise_or.reduce(masks, 1)
        self._shaped = np.flatnonzero(masks.min(1) != self._attributes).tolist()
        self.animations_label = f"{prefix}_tiles_animation"

    def cells(self, grid: Array) -> Array:
        has_flips = grid.max(initial=0) > TILE_MASK
        cells: Array = self._numbers.take(grid & TILE_MASK if has_flips else grid)
        if has_flips:
            cells |= (grid >> FLIP_SHIFT).astype(np.uint16) & FLIPS >> FLIP_SHIFT
        return cells.astype("<u2", copy=False)

    def record(self, label: str, grid: Array) -> RomBlock:
        """The start of a `Layer`. The hardware ignores its stride, which is for the library."""
        sources = (label, f"{self._prefix}_tiles", f"{self._prefix}_attributes")
        stride = LAYER_HAS_SHAPES | len(self.tiles) if self._shaped or self._off_grid else 0
        stride |= LAYER_OFF_GRID * bool(self._off_grid)
        shape = (grid.shape[1], grid.shape[0], stride)
        return layer_record(self._entry, f"tiles_{self._size}", sources, shape)

    def blocks(self, optional: bool) -> list[RomBlock]:
        pixels = as_part(np.concatenate([tile.frames[:1] for tile in self.tiles]))
        attributes = self._attributes.tobytes()
        block = partial(RomBlock, optional=optional, spare_bytes=SPARE_TILES * self._size**2)
        return [
            block(f"{self._prefix}_tiles", [pixels]),
            block(f"{self._prefix}_attributes", [attributes + self._shapes()]),
            block(self.animations_label, list(self._animations()), optional=True),
        ]

    def _shapes(self) -> bytes:
        """For each tile and each of its flips, three bytes: 0 if its attributes are the same all
        over, or else how far from the attribute table's start they lie, a byte a pixel."""
        if not (self._shaped or self._off_grid):
            return b""
        offsets = np.zeros((len(self.tiles), 8), "<u4")
        first = len(self.tiles) + 3 * offsets.size + len(self._off_grid)
        shapes: dict[bytes, int] = {}
        for number in self._shaped:
            for flips in range(8):
                shape = flipped(self.tiles[number].mask, flips * FLIP_DIAGONAL).tobytes()
                offsets[number, flips] = shapes.setdefault(shape, first + len(shapes) * len(shape))
        table = offsets.reshape(-1, 1).view(np.uint8)[:, :3].tobytes()
        return table + self._off_grid + b"".join(shapes)

    def _animations(self) -> Iterator[Part]:
        """The library's `TileAnimations`, then a ring of `TileStep` for each run of tiles that
        change together, and then the steps' pixels."""
        area = self._size**2
        groups = groupby(enumerate(self.tiles), lambda each: each[1].holds)
        runs = [list(run) for holds, run in groups if holds]
        if len(runs) > MAX_TILE_ANIMATIONS:
            raise self._entry.error(
                f"{self._entry.shown()} has {len(runs):,} differently timed animations; "
                f"the limit is {MAX_TILE_ANIMATIONS}"
            )
        yield f"d24 {self._prefix}_tiles, {len(self.tiles) * area} : db {len(runs)}"
        yield from (f"d24 bus(.step_{n}_0)" for n in range(len(runs)))
        for n, ((first, tile), *rest) in enumerate(runs):
            size = (1 + len(rest)) * area
            for step, hold in enumerate(tile.holds):
                yield f".step_{n}_{step}:"
                yield f"d24 bus(.pixels_{n}) + {step * size}, {first * area}, {size}"
                yield struct.pack("<H", hold)
                yield f"d24 bus(.step_{n}_{(step + 1) % len(tile.holds)})"
        for n, run in enumerate(runs):
            yield f".pixels_{n}:"
            yield as_part(np.stack([tile.frames for _, tile in run], axis=1))
