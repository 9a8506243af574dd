"""What the tile tools do to a layer as the mouse is pressed, dragged and let go.

Positions are in cells.
"""

import math
from enum import Enum
from typing import NamedTuple

import numpy as np

from cart.assets.images.pictures import Array
from cart.assets.maps.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from console.documents.maps.layers import Layer, MapDocument
from console.documents.maps.terrains import Terrains
from console.documents.pictures import shapes
from console.documents.pictures.shapes import Box, Mask, Point, Position


class BrushMode(Enum):
    STAMP = "Stamp"
    TERRAIN = "Terrain"
    FILL = "Fill"
    RECTANGLE = "Rectangle"
    ERASER = "Eraser"
    SELECT = "Select"
    PICK = "Pick"
    ATTRIBUTE = "Attributes"
    OBJECTS = "Select objects"
    PLACE = "Place an object"
    PLACE_RECTANGLE = "Place a rectangle"
    PLACE_ELLIPSE = "Place an ellipse"
    PLACE_POLYGON = "Place a polygon"
    PLACE_TILE = "Place a tile"


class Patch(NamedTuple):
    """Cells to be written where the mask covers."""

    mask: Mask
    gids: Array


class Brush:
    def __init__(self) -> None:
        self.mode = BrushMode.STAMP
        self.stamp: Array = np.zeros((1, 1), np.uint32)  # its empty cells paint nothing
        self.is_random = False  # each cell takes any one of the stamp's tiles
        self.terrain: tuple[Terrains, int] | None = None  # the set, and the colour's number
        self.selection: Box | None = None  # nothing outside it is painted
        self.doing: BrushMode | None = None  # the drag that is under way
        self._start = self._last = (0.0, 0.0)
        self._erases, self._seed = False, 0
        self._clipboard: Array | None = None

    # ---- The stamp ----

    def take(self, stamp: Array) -> None:
        self.stamp = stamp
        if self.mode not in (BrushMode.FILL, BrushMode.RECTANGLE, BrushMode.PLACE_TILE):
            self.mode = BrushMode.STAMP

    def forget(self, gid: int) -> None:
        """For a map whose tiles are numbered in another way. The stamp becomes this one tile."""
        self.stamp, self._clipboard = np.array([[gid]], np.uint32), None

    def flip(self, across: bool) -> None:
        stamp = self.stamp[:, ::-1] if across else self.stamp[::-1]
        self.stamp = stamp ^ np.uint32(FLIP_X if across else FLIP_Y) * (stamp != 0)

    def rotate(self, clockwise: bool) -> None:
        """It is a flip about the diagonal, which swaps the other two flips, and then one more."""
        stamp = self.stamp.T
        differ = ((stamp & FLIP_X) != 0) != ((stamp & FLIP_Y) != 0)
        self.stamp = (
            stamp ^ np.uint32(FLIP_X | FLIP_Y) * differ ^ np.uint32(FLIP_DIAGONAL) * (stamp != 0)
        )
        self.flip(across=clockwise)

    def copy(self, document: MapDocument, layer: Layer) -> None:
        if self.selection and (box := self.selection.within(document.map.box)):
            self._clipboard = document.map.cells(layer)[box.slices]

    def paste(self) -> None:
        """As in Tiled, what was copied becomes the stamp."""
        if self._clipboard is not None:
            self.stamp, self.mode, self.selection = self._clipboard, BrushMode.STAMP, None
            self.is_random = False

    def clear(self, document: MapDocument, layer: Layer) -> None:
        if self.selection:
            self._write(document, layer, _erasing(_whole(self.selection)), "Delete")

    # ---- The mouse ----

    def press(
        self,
        document: MapDocument,
        layer: Layer,
        at: Position,
        button: int = 0,
        joins: bool = False,
    ) -> None:
        """The right button picks, or with the eraser or a terrain erases. `joins` draws a line."""
        self._erases = button == 1 and self.mode in (BrushMode.TERRAIN, BrushMode.ERASER)
        self.doing = BrushMode.PICK if button == 1 and not self._erases else self.mode
        if self.mode is BrushMode.ERASER and self._erases:
            self.doing = BrushMode.RECTANGLE
        if not (joins and self.doing in (BrushMode.STAMP, BrushMode.ERASER, BrushMode.TERRAIN)):
            self._start = self._last = at
        if self.doing is BrushMode.FILL:
            self._fill(document, layer, _cell(at))

    def drag(
        self, document: MapDocument, layer: Layer, at: Position, is_whole: bool = False
    ) -> None:
        """Call it after `press` too. With `is_whole`, a terrain takes whole cells."""
        if self.doing in (BrushMode.STAMP, BrushMode.ERASER, BrushMode.TERRAIN):
            patch = self._stroke(document, layer, self.doing, self._last, at, is_whole)
            self._write(document, layer, patch, self.doing.value)
        self._last = at

    def release(self, document: MapDocument, layer: Layer) -> None:
        doing, box, self.doing = self.doing, self.dragged, None
        inside = box and box.within(document.map.box)
        if doing is BrushMode.RECTANGLE and inside:
            self._write(document, layer, self._rectangle(inside), doing.value)
        elif doing is BrushMode.SELECT:
            self.selection = inside if self._start != self._last else None
        elif doing is BrushMode.PICK and inside:
            self.take(document.map.cells(layer)[inside.slices])
        self._seed += 1

    @property
    def dragged(self) -> Box | None:
        """The box that a drag is marking out."""
        if self.doing in (BrushMode.RECTANGLE, BrushMode.SELECT, BrushMode.PICK):
            return Box.between(_cell(self._start), _cell(self._last))
        return None

    def preview(
        self, document: MapDocument, layer: Layer, at: Position, is_whole: bool = False
    ) -> Patch | None:
        """What a click here would paint, or letting go now."""
        if self.doing is BrushMode.RECTANGLE and self.dragged:
            box = self.dragged.within(document.map.box)
            return self._rectangle(box) if box else None
        if self.doing or self.mode not in (
            BrushMode.STAMP,
            BrushMode.FILL,
            BrushMode.RECTANGLE,
            BrushMode.TERRAIN,
        ):
            return None
        if self.mode is BrushMode.TERRAIN:
            return self._terrain(document, layer, at, at, is_whole)
        box = (
            self._footprint(_cell(at)) if self.mode is BrushMode.STAMP else Box.at(_cell(at), 1, 1)
        )
        return self._patterned(_whole(box), box[:2])

    # ---- Painting ----

    def _stroke(
        self,
        document: MapDocument,
        layer: Layer,
        mode: BrushMode,
        start: Position,
        end: Position,
        is_whole: bool,
    ) -> Patch | None:
        if mode is BrushMode.TERRAIN:
            return self._terrain(document, layer, start, end, is_whole)
        if mode is BrushMode.ERASER:
            return _erasing(shapes.line(_cell(start), _cell(end)))
        # Copies of a stamp lie side by side from the first, so that a drag does not smear it.
        first, anchor = self._footprint(_cell(self._start)), _cell(self._start)
        size = first.width, first.height
        (x, y), (to_x, to_y) = (
            [(_cell(at)[n] - anchor[n] + size[n] // 2) // size[n] for n in (0, 1)]
            for at in (start, end)
        )
        box, covers = shapes.line((x, y), (to_x, to_y))
        covers = covers.repeat(size[1], 0).repeat(size[0], 1)
        corner = first.left + box.left * size[0], first.top + box.top * size[1]
        return self._patterned(Mask(Box.at(corner, *covers.shape[::-1]), covers), first[:2])

    def _footprint(self, cell: Point) -> Box:
        height, width = (1, 1) if self.is_random else self.stamp.shape
        return Box.at((cell[0] - width // 2, cell[1] - height // 2), width, height)

    def _rectangle(self, box: Box) -> Patch:
        return _erasing(_whole(box)) if self._erases else self._patterned(_whole(box), box[:2])

    def _fill(self, document: MapDocument, layer: Layer, cell: Point) -> None:
        cells, whole = document.map.cells(layer), document.map.box
        if (box := (self.selection or whole).within(whole)) and box.holds(cell):
            inside = cell[0] - box.left, cell[1] - box.top
            covers = shapes.flood(cells[box.slices] == cells[cell[::-1]], inside)
            self._write(
                document, layer, self._patterned(Mask(box, covers), cell), BrushMode.FILL.value
            )

    def _patterned(self, mask: Mask, origin: Point) -> Patch:
        """The stamp, repeated. One that is all empty erases."""
        stamp, box = self.stamp, mask.box
        if not stamp.any():
            return _erasing(mask)
        rows, columns = np.ogrid[box.slices]
        if self.is_random:  # by place, so that a cell keeps its choice while the mouse rests on it
            mixed = (
                rows * 0x9E3779B1 + columns * 0x85EBCA6B + self._seed * 0xC2B2AE35
            ) & 0x7FFFFFFF
            choices = stamp[stamp != 0]
            return Patch(mask, choices[((mixed ^ mixed >> 15) * 0x2C1B3C6D >> 20) % len(choices)])
        gids = stamp[(rows - origin[1]) % stamp.shape[0], (columns - origin[0]) % stamp.shape[1]]
        return Patch(Mask(box, mask.covers & (gids != 0)), gids)

    def _terrain(
        self, document: MapDocument, layer: Layer, start: Position, end: Position, is_whole: bool
    ) -> Patch | None:
        if not self.terrain:
            return None
        terrains, colour = self.terrain
        steps = math.ceil(4 * math.dist(start, end)) + 1
        nodes = dict.fromkeys(
            node
            for x, y in np.linspace(start, end, steps + 1).tolist()
            for node in (
                terrains.nodes_of(_cell((x, y))) if is_whole else [terrains.nearest_node(x, y)]
            )
        )
        colour *= not (self.doing and self._erases)
        changes = terrains.paint(document.map.cells(layer), nodes, colour, self._seed)
        if not changes:
            return None
        self._seed += self.doing is not None
        xs, ys = np.array([*changes]).T
        box = Box(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
        covers, gids = (np.zeros((box.height, box.width), kind) for kind in (bool, np.uint32))
        covers[ys - box.top, xs - box.left] = True
        gids[ys - box.top, xs - box.left] = [*changes.values()]
        return Patch(Mask(box, covers), gids)

    def _write(self, document: MapDocument, layer: Layer, patch: Patch | None, label: str) -> None:
        state = document.map
        limit = (self.selection or state.box).within(state.box)
        if patch and limit and (mask := patch.mask.within(limit)):
            cells, own = state.cells(layer).copy(), patch.mask.box
            gids = patch.gids[mask.box.moved(-own.left, -own.top).slices]
            np.copyto(cells[mask.box.slices], gids, where=mask.covers)
            document.set_cells(layer, cells, label)


def _cell(at: Position) -> Point:
    return math.floor(at[0]), math.floor(at[1])


def _whole(box: Box) -> Mask:
    return shapes.rectangle(box, is_filled=True)


def _erasing(mask: Mask) -> Patch:
    return Patch(mask, np.zeros(mask.covers.shape, np.uint32))
