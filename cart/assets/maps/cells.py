"""Laying a map's layers, whatever their own grid, on the hardware's grid of cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import gcd

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from cart.assets.maps.model import (
    FLIPS,
    TILE_MASK,
    WHITE,
    Drawing,
    ImageLayer,
    Layer,
    Map,
    Point,
    Stamp,
    Style,
    TileLayer,
    flipped,
)
from cart.assets.maps.patches import Patches

MAX_STAMPED_CELLS = 1 << 24  # for one map
MAX_CUT_CELLS = 1 << 19
MAX_OVERLAP = 4096  # pictures in one cell
SMALLEST_TILE = 8


@dataclass(frozen=True)
class _Copies:
    """Everywhere that one grid of patches goes."""

    grid: Array
    columns: Array
    rows: Array
    turns: Array  # later ones are drawn over earlier ones


def tile_sizes(entry: Entry, source: Map) -> list[int]:
    """The hardware's sizes to try, in order."""
    if "tile_size" in entry:
        if entry.integer("tile_size", 8, 16) not in (8, 16):
            raise entry.error("tile_size is 8 or 16", "tile_size")
        return [entry.integer("tile_size", 8, 16)]
    lengths = {*source.grid}
    lengths.update(n for tile in source.tiles.values() for n in (*tile.drawing.size, *tile.offset))
    return [16] if all(length % 16 == 0 for length in lengths) else [8, 16]


class Cutter:
    def __init__(self, entry: Entry, source: Map, size: int) -> None:
        self.entry, self.source, self.size = entry, source, size
        self.patches = Patches(size, entry.flag("keep_order"))
        self.map_cells = self.cells_for(source.size_pixels)
        self.is_off_grid = any(side % size for side in source.grid)
        # A named tile's patches are its own, so that a game can tell it from one that looks alike.
        self.named = {
            gid: self.patches.cut(self._named_drawing(gid), apart=True)
            for gid in source.names.values()
        }
        side = source.grid[0]
        shapes = {(source.grid, (0, 0))} | {
            (x.drawing.size, x.offset) for x in source.tiles.values()
        }
        self._tiles_abut = side % size == 0 and shapes == {((side, side), (0, 0))}
        self._cuts: dict[object, Array] = {}
        self._laid: dict[object, Array] = {}
        self._cells_stamped = self._cells_cut = 0

    def cells_for(self, pixels: Point) -> Point:
        return -(-pixels[0] // self.size), -(-pixels[1] // self.size)

    def lay(self, layer: Layer, shift: Point = (0, 0), cells: Point | None = None) -> Array:
        """A layer's grid of patches, moved by some pixels, and of the map's size unless told."""
        cells = cells or self.map_cells
        key = id(layer), shift, cells
        if key not in self._laid:
            self.entry.check_size(2 * cells[0] * cells[1])
            self._spend(layer, stamped=cells[0] * cells[1] // 4)
            in_place = shift == (0, 0) and cells == self.map_cells
            if in_place and self._tiles_abut and isinstance(layer, TileLayer):
                self._laid[key] = self._side_by_side(layer)
            else:
                copies = list(self._copies(layer, shift, cells))
                self._laid[key] = self._stacked(layer, copies, cells)
        return self._laid[key]

    def _named_drawing(self, gid: int) -> Drawing:
        """Off the grid, `terrain_set` reads its patches as one bitmap of a map cell's size."""
        if not self.is_off_grid:
            return self.source.tiles[gid].drawing
        stamp, (width, height) = self._stamp(gid, Style()), self.source.grid
        (left, top), drawing = stamp.corner, stamp.drawing

        def bitmap(pixels: Array) -> Array:
            cut = pixels[max(-top, 0) :, max(-left, 0) :]
            cut = np.pad(
                cut, ((min(max(top, 0), height), height), (min(max(left, 0), width), width))
            )
            flat = cut[:height, :width].ravel()
            return np.pad(flat, (0, -len(flat) % self.size**2)).reshape(-1, self.size)

        return Drawing(bitmap(drawing.frames[0])[None], (), bitmap(drawing.mask))

    def _side_by_side(self, layer: TileLayer) -> Array:
        """The usual case, which needs no sorting: each tile fills its own whole cells."""
        gids = layer.index.used
        empty = np.zeros(self.cells_for(self.source.grid)[::-1], np.uint32)
        grids = [self._on_cells(layer, gid) if gid & TILE_MASK else empty for gid in gids.tolist()]
        blocks: Array = (each := np.array(grids)).take(layer.index.places, 0)
        grid = blocks.transpose(0, 2, 1, 3).reshape(self.map_cells[::-1])
        self.patches.numbers_in(grid, like=each)
        return grid

    def _on_cells(self, layer: TileLayer, gid: int) -> Array:
        """The grid of a tile that lies on whole cells, so that the hardware can do its flips."""
        plain, style = gid & TILE_MASK, layer.style
        grid = self.named.get(plain)
        if grid is None or style.tint != WHITE or style.attributes:
            grid = self._cut(layer, ("tile", plain), self._stamp(plain, style).drawing)
        return flipped(grid | np.uint32(gid & FLIPS) * (grid != 0), gid) if gid & FLIPS else grid

    def _copies(self, layer: Layer, shift: Point, cells: Point) -> Iterator[_Copies]:
        if isinstance(layer, TileLayer):
            yield from self._tile_copies(layer, shift)
        elif isinstance(layer, ImageLayer):
            across, down = (
                np.arange(-(-start % length), count * self.size, length) if repeats else [start]
                for start, length, count, repeats in zip(
                    shift, layer.drawing.size, cells, layer.repeats, strict=True
                )
            )
            self._spend(layer, stamped=len(across) * len(down))
            xs, ys = (axis.ravel() for axis in np.meshgrid(across, down))
            yield from self._spread(layer, id(layer), layer.drawing, xs, ys, np.arange(len(xs)))
        else:
            for turn, stamp in enumerate(layer.stamps):
                x, y = (np.array([stamp.corner[n] + shift[n]]) for n in (0, 1))
                drawing = stamp.drawing
                yield from self._spread(layer, id(drawing), drawing, x, y, np.array([turn]))

    def _tile_copies(self, layer: TileLayer, shift: Point) -> Iterator[_Copies]:
        source, size = self.source, self.size
        rows, columns = np.nonzero(layer.gids & TILE_MASK)
        turns = (-rows if "up" in source.render_order else rows) * source.size[0]
        turns += -columns if "left" in source.render_order else columns
        for gid, at in _groups(layer.gids[rows, columns]):
            tile, stamp = source.tiles[gid & TILE_MASK], self._stamp(gid, layer.style)
            xs = columns[at] * source.grid[0] + stamp.corner[0] + shift[0]
            ys = rows[at] * source.grid[1] + stamp.corner[1] + shift[1]
            lengths = (*source.grid, *tile.drawing.size, *tile.offset, *shift)
            if any(length % size for length in lengths):
                yield from self._spread(layer, ("tile", gid), stamp.drawing, xs, ys, turns[at])
            else:
                yield _Copies(self._on_cells(layer, gid), xs // size, ys // size, turns[at])

    def _stamp(self, gid: int, style: Style) -> Stamp:
        """A tile, from the top left of its cell. Tiled stands it on the cell's bottom left."""
        tile, grid = self.source.tiles[gid & TILE_MASK], self.source.grid
        drawing = tile.drawing.flipped(gid)
        corner = tile.offset[0], tile.offset[1] + grid[1] - drawing.size[1]
        if tile.is_shaped:
            return Stamp(drawing, corner)
        if style.attributes:
            drawing = replace(drawing, mask=drawing.mask | np.uint8(style.attributes))
        stamp = Stamp(drawing, corner)
        is_regular = gcd(*grid, *drawing.size, *corner) % SMALLEST_TILE == 0
        bits = 0 if is_regular else int(drawing.mask[len(drawing.mask) // 2].max())
        return _colliding_on_grid(stamp, grid, bits) if bits else stamp

    def _spread(
        self, layer: Layer, key: object, drawing: Drawing, xs: Array, ys: Array, turns: Array
    ) -> Iterator[_Copies]:
        """A drawing is cut once for each way that it falls across the cells."""
        size = self.size
        for phase, at in _groups(xs % size * size + ys % size):
            grid = self._cut(layer, key, drawing, divmod(phase, size))
            yield _Copies(grid, xs[at] // size, ys[at] // size, turns[at])

    def _cut(self, layer: Layer, key: object, drawing: Drawing, inset: Point = (0, 0)) -> Array:
        key = key, inset, layer.style.tint, layer.style.attributes
        if key not in self._cuts:
            columns, rows = self.cells_for(drawing.size)
            self._spend(layer, cut=(columns + 1) * (rows + 1) * len(drawing.frames))
            self._cuts[key] = self.patches.cut(drawing.tinted(layer.style.tint), inset)
        return self._cuts[key]

    def _stacked(self, layer: Layer, copies: list[_Copies], cells: Point) -> Array:
        width, height = cells
        result = np.zeros(width * height, np.uint32)
        parts = []
        for each in copies:
            down, across = np.nonzero(each.grid)
            self._spend(layer, stamped=len(down) * len(each.turns))
            rows, columns = each.rows[:, None] + down, each.columns[:, None] + across
            inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
            copy, part = np.nonzero(inside)
            places = (rows * width + columns)[inside]
            parts.append((places, each.turns[copy], each.grid[down, across][part]))
        if parts:
            places, turns, patches = map(np.concatenate, zip(*parts, strict=True))
            depths = _depths(places, turns)
            if depths.max(initial=0) >= MAX_OVERLAP:
                self._spend(layer, stamped=MAX_STAMPED_CELLS)
            for _, at in _groups(depths):
                result[places[at]] = self.patches.over(result[places[at]], patches[at])
        return result.reshape(height, width)

    def _spend(self, layer: Layer, stamped: int = 0, cut: int = 0) -> None:
        self._cells_stamped += stamped
        self._cells_cut += cut
        if self._cells_stamped > MAX_STAMPED_CELLS or self._cells_cut > MAX_CUT_CELLS:
            raise self.entry.error(f"too many tiles overlap in layer {layer.name}")


def _colliding_on_grid(stamp: Stamp, grid: Point, bits: int) -> Stamp:
    """The same picture, with its attributes on the nearest whole cells of the map's own grid."""
    corner, picture, solid, size = [], [], [], []
    for start, length, cell in zip(stamp.corner, stamp.drawing.size, grid, strict=True):
        first, last = ((2 * edge + cell) // (2 * cell) * cell for edge in (start, start + length))
        first, last = (first, last) if first < last else (0, cell)
        corner.append(low := min(start, first))
        picture.append(slice(start - low, start + length - low))
        solid.append(slice(first - low, last - low))
        size.append(max(start + length, last) - low)
    own = stamp.drawing.frames
    frames, mask = np.zeros((len(own), *size[::-1]), own.dtype), np.zeros(size[::-1], np.uint8)
    frames[:, picture[1], picture[0]], mask[solid[1], solid[0]] = own, bits
    return Stamp(Drawing(frames, stamp.drawing.holds, mask), (corner[0], corner[1]))


def _groups(values: Array) -> Iterator[tuple[int, Array]]:
    """Each different value, in ascending order, and its indices."""
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    edges = [0, *(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist(), len(order)]
    return ((int(ordered[start]), order[start:end]) for start, end in pairwise(edges) if end)


def _depths(places: Array, turns: Array) -> Array:
    """For each item, how many in the same place have earlier turns."""
    depths = np.zeros(len(places), np.int32)
    if np.bincount(places).max(initial=0) > 1:
        order = np.lexsort((turns, places))
        depths[order] = np.arange(len(order)) - np.searchsorted(places[order], places[order])
    return depths
