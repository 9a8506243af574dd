"""A grid of tiles as a picture, at a cost that depends on the view and not on the map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from asm.diagnostics import failure
from cart.assets.images.pictures import Array, distinct
from cart.assets.imported import Rgb
from cart.assets.maps.model import TILE_MASK, WHITE
from console.documents.maps.layers import TILES, TiledMap
from console.documents.maps.nodes import Place
from console.documents.maps.tile_sets import OpenTileSet, TileSets
from console.documents.pictures.shapes import Box, Point

Look = Callable[[int], tuple[Array, Point]]  # a gid's pixels, and their corner from its cell's

MAX_PALETTE_TILES = 1 << 16
_THUMBNAIL_SIDE, _PALETTE_TILE_SIDE = 96, 96  # the most, in pixels


@dataclass(frozen=True)
class Drawn:
    box: Box  # in cells
    pixels: Array


class TilePainter:
    """Tiles that overhang are cut into pieces of one cell, so each offset is one pass of NumPy."""

    def __init__(
        self, look: Look, grid: Point, scale: float = 1, order: str = "right-down"
    ) -> None:
        self._look, self._grid = look, grid
        self._size = [max(round(side * min(scale, 1)), 1) for side in grid]  # of a cell, as drawn
        self._forwards = (-1 if "left" in order else 1), (-1 if "up" in order else 1)
        self._pieces: dict[int, dict[Point, Array]] = {}
        self._reach = 0  # cells that any tile seen so far overhangs
        self._cells: Array | None = None
        self._drawn: Drawn | None = None

    def view(self, cells: Array, wanted: Box) -> Drawn | None:
        """At least this part. It is the same object until it has to change."""
        whole, drawn, old = Box(0, 0, *cells.shape[::-1]), self._drawn, self._cells
        if not (box := wanted.within(whole)):
            return None
        if not (
            drawn and old is not None and old.shape == cells.shape and box.within(drawn.box) == box
        ):
            box = _grown(box, max(box.width, box.height) // 8 + 1).within(whole) or box
            drawn = Drawn(box, self.draw(cells, box))
        elif old is not cells:
            drawn = self._updated(drawn, old, cells)
        self._drawn, self._cells = drawn, cells
        return drawn

    def draw(self, cells: Array, box: Box) -> Array:
        reach, whole = -1, Box(0, 0, *cells.shape[::-1])
        while reach != self._reach:
            reach = self._reach
            near = _grown(box, reach).within(whole) or Box(0, 0, 0, 0)
            gids = distinct(np.append(cells[near.slices], np.uint32(0)))  # 0 is beyond the edges
            pieces = [self._cut(gid) for gid in gids.tolist()]
        numbers, (width, height) = np.searchsorted(gids, cells[near.slices]), self._size
        blank, (across, down) = np.zeros((height, width), np.uint32), self._forwards
        offsets = {(0, 0), *(offset for own in pieces for offset in own)}
        result: Array | None = None
        for x, y in sorted(offsets, key=lambda at: (-at[1] * down, -at[0] * across)):
            atlas = np.array([own.get((x, y), blank) for own in pieces])
            layer = atlas.take(_part(numbers, box.moved(-near.left - x, -near.top - y)), 0)
            result = layer if result is None else np.where(layer, layer, result)
        assert result is not None
        return result.swapaxes(1, 2).reshape(box.height * height, box.width * width)

    def _updated(self, drawn: Drawn, old: Array, cells: Array) -> Drawn:
        differs = old != cells
        rows, columns = (np.flatnonzero(differs.any(axis)).tolist() for axis in (1, 0))
        if not rows:
            return drawn
        changed = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
        for gid in distinct(cells[changed.slices]).tolist():
            self._cut(gid)
        if not (box := _grown(changed, self._reach).within(drawn.box)):
            return drawn
        pixels, (width, height) = drawn.pixels.copy(), self._size
        left, top, right, bottom = box.moved(-drawn.box.left, -drawn.box.top)
        pixels[top * height : bottom * height, left * width : right * width] = self.draw(cells, box)
        return Drawn(drawn.box, pixels)

    def _cut(self, gid: int) -> dict[Point, Array]:
        if gid not in self._pieces:
            self._pieces[gid] = self._pieces_of(*self._look(gid)) if gid & TILE_MASK else {}
            self._reach = max([self._reach, *(abs(n) for at in self._pieces[gid] for n in at)])
        return self._pieces[gid]

    def _pieces_of(self, pixels: Array, corner: Point) -> dict[Point, Array]:
        (width, height), (first_x, x), (first_y, y) = self._grid, *map(divmod, corner, self._grid)
        if (x, y) != (0, 0) or pixels.shape != (height, width):
            bottom, right = -(y + pixels.shape[0]) % height, -(x + pixels.shape[1]) % width
            pixels = np.pad(pixels, ((y, bottom), (x, right)))
        xs, ys = (
            (2 * np.arange(n) + 1) * side // (2 * n)
            for n, side in zip(self._size, self._grid, strict=True)
        )
        return {
            (first_x + column, first_y + row): pixels[
                row * height + ys[:, None], column * width + xs
            ]
            for row, column in product(
                range(len(pixels) // height), range(pixels.shape[1] // width)
            )
        }


def faded(pixels: Array, opacity: float, tint: Rgb = WHITE) -> Array:
    if opacity == 1 and tint == WHITE:
        return pixels
    factors = np.array([*tint, round(255 * min(max(opacity, 0), 1))], np.uint16)
    channels = np.ascontiguousarray(pixels)[..., None].view(np.uint8)
    return ((channels * factors + 127) // 255).astype(np.uint8).view("<u4")[..., 0]


def picture_look(tile_sets: TileSets, opacity: float = 1, tint: Rgb = WHITE) -> Look:
    return lambda gid: (faded(tile_sets.pixels(gid), opacity, tint), tile_sets.stamp(gid).corner)


def attribute_look(tile_sets: TileSets, name: str, colour: int, is_everywhere: bool) -> Look:
    """A colour wherever a tile has the attribute."""

    def look(gid: int) -> tuple[Array, Point]:
        stamp = tile_sets.stamp(gid)
        has_it = (stamp.drawing.mask & tile_sets.attributes[name] != 0) | is_everywhere
        return has_it * np.uint32(colour), stamp.corner

    return look


def palette_pictures(
    tile_sets: TileSets, tile_set: OpenTileSet, attribute: str, colour: int
) -> list[Array]:
    """All of a set's tiles; and over them, if an attribute is named, where it is."""
    looks = [picture_look(tile_sets)]
    looks += [attribute_look(tile_sets, attribute, colour, False)] if attribute else []
    gids, (width, height) = tile_set.gids, tile_set.size
    if gids.size > MAX_PALETTE_TILES:
        message = f"this tile set has {gids.size:,} tiles of {width} x {height}"
        raise failure(message, help=f"the editor shows a set of up to {MAX_PALETTE_TILES:,}")

    def standing(look: Look, gid: int) -> tuple[Array, Point]:
        pixels = look(gid)[0][-height:, :width]
        return pixels, (0, height - len(pixels))

    whole, scale = Box(0, 0, *gids.shape[::-1]), _PALETTE_TILE_SIDE / max(width, height)
    return [
        TilePainter(partial(standing, x), (width, height), scale).draw(gids, whole) for x in looks
    ]


class MapThumbnail:
    """The tile layers of the square at a map's top left, with no more cells than pixels."""

    def __init__(self, tile_sets: TileSets) -> None:
        self.tile_sets = tile_sets
        self._painters: dict[tuple[Place, int], TilePainter] = {}

    def draw(self, state: TiledMap) -> Array:
        side = min(*state.size, _THUMBNAIL_SIDE)
        box, scale = Box(0, 0, side, side), _THUMBNAIL_SIDE / (side * max(state.grid))
        painters, result = {}, np.zeros((1, 1), np.uint32)
        for layer in state.of_kind(TILES):
            painter = painters[layer.place, side] = self._painters.get(
                (layer.place, side)
            ) or TilePainter(picture_look(self.tile_sets), state.grid, scale)
            if layer.is_visible and (drawn := painter.view(state.cells(layer)[box.slices], box)):
                result = np.where(drawn.pixels, drawn.pixels, result)
        self._painters = painters
        return result


def _grown(box: Box, by: int) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _part(cells: Array, box: Box) -> Array:
    """Empty beyond the edges."""
    part = np.zeros((box.height, box.width), np.uint32)
    if inside := box.within(Box(0, 0, *cells.shape[::-1])):
        part[inside.moved(-box.left, -box.top).slices] = cells[inside.slices]
    return part
