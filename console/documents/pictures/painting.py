"""What the tools do to a picture as the mouse is pressed, dragged and let go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product

import numpy as np

from cart.assets.images.sheets import SheetLayout
from console.documents.pictures import shapes
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Ink, Raster
from console.documents.pictures.shapes import Box, Mask, Point

_REACH = 1024  # pixels beyond the region


class PaintMode(Enum):
    PENCIL = "Pencil"
    ERASER = "Eraser"
    FILL = "Fill"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    ELLIPSE = "Ellipse"
    PICK = "Pick"
    REPLACE = "Replace"
    SELECT = "Select"
    MOVE = "Move"


class Turn(Enum):
    ACROSS = "Flip across"
    DOWN = "Flip down"
    CLOCKWISE = "Rotate"


@dataclass(frozen=True)
class Surface:
    """What is being painted on. Points are in the picture's pixels."""

    document: PictureDocument
    region: Box  # nothing outside it changes
    layout: SheetLayout | None = None  # strokes are mirrored within the frame that they begin in
    key: int = 0  # a colour that stands for transparency
    wraps: bool = False  # the region repeats on all sides

    def near(self, point: Point) -> Point:
        """A view that is zoomed far out would make shapes of any size."""
        left, top, right, bottom = self.region
        x, y = point
        return min(max(x, left - _REACH), right + _REACH), min(
            max(y, top - _REACH), bottom + _REACH
        )

    def inside(self, point: Point) -> Point | None:
        left, top = self.region[:2]
        if self.wraps:
            x, y = point
            return left + (x - left) % self.region.width, top + (y - top) % self.region.height
        return point if self.region.holds(point) else None


@dataclass(frozen=True)
class _Floating:
    """Pixels that have been lifted or pasted, and can still move without harming what is under."""

    under: Raster
    piece: Raster
    result: Raster  # it has landed once the document holds anything else


class Painting:
    def __init__(self) -> None:
        self.mode, self.ink = PaintMode.PENCIL, Ink(0xFFFFFFFF)
        self.size, self.is_filled = 1, False
        self.mirrors_across = self.mirrors_down = False
        self.selection: Box | None = None
        self._clipboard: tuple[Raster, Point] | None = None  # and where in its region it was
        self._floating: _Floating | None = None
        self._before: Raster | None = None  # the drag that is under way
        self._doing, self._ink = self.mode, self.ink
        self._moves_all = False  # so that the drag leaves nothing selected
        self._start = self._last = (0, 0)
        self._axes = Box(0, 0, 0, 0)

    # ---- The mouse ----

    def press(
        self, surface: Surface, point: Point, *, erases: bool = False, joins: bool = False
    ) -> None:
        """`joins` starts a pencil's stroke with a line from the end of the last."""
        point = surface.near(point)
        self._before, self._doing = surface.document.value, self.mode
        erases |= self.mode is PaintMode.ERASER
        self._ink = Ink(surface.key) if erases else self.ink
        self._start, self._axes = point, self.axes(surface, point)
        self._moves_all = self.mode is PaintMode.MOVE and not self.selection
        is_freehand = self.mode in (PaintMode.PENCIL, PaintMode.ERASER)
        self._last = self._last if joins and is_freehand else point
        if self.mode is PaintMode.SELECT and self.selection and self.selection.holds(point):
            self._doing = PaintMode.MOVE
        elif self.mode is PaintMode.SELECT:
            self.select(None)
        elif self.mode in (PaintMode.FILL, PaintMode.REPLACE):
            self._fill(surface, point)
        elif self.mode is not PaintMode.MOVE:
            self._draw(surface, point)

    def drag(self, surface: Surface, point: Point, *, is_even: bool = False) -> None:
        """`is_even` makes squares, circles, and lines at multiples of 45 degrees."""
        point = surface.near(point)
        if is_even and self._doing in (
            PaintMode.LINE,
            PaintMode.RECTANGLE,
            PaintMode.ELLIPSE,
            PaintMode.SELECT,
        ):
            point = _evened(self._start, point, may_be_flat=self._doing is PaintMode.LINE)
        if self._before is None or point == self._last:
            return
        if self._doing is PaintMode.MOVE:
            self.move(surface, point[0] - self._last[0], point[1] - self._last[1])
        elif self._doing is PaintMode.SELECT:
            self.select(Box.between(self._start, point).within(surface.region))
        elif self._doing not in (PaintMode.FILL, PaintMode.REPLACE):
            self._draw(surface, point)
        self._last = point

    def release(self) -> None:
        if self._before and self._moves_all:
            self.select(None)
        self._before = None

    def pick(self, surface: Surface, point: Point) -> None:
        if place := surface.inside(point):
            self.ink = surface.document.value.ink_at(*place)

    def axes(self, surface: Surface, point: Point) -> Box:
        """What a stroke from this point is mirrored within."""
        layout = None if surface.wraps else surface.layout
        if self.selection or not layout or (number := layout.frame_at(*point)) is None:
            return self.selection or surface.region
        frame = Box.at(layout.corner(number), layout.width, layout.height)
        return frame.within(surface.region) or surface.region

    def copies(self, surface: Surface, mask: Mask, axes: Box) -> Iterator[Mask]:
        """A shape with its reflections, cut to where it may paint."""
        masks, region = [mask], surface.region
        for across, is_on in ((True, self.mirrors_across), (False, self.mirrors_down)):
            masks += [each.mirrored(axes, across) for each in masks if is_on]
        limit, repeats = self._limit(surface), range(-2, 3) if surface.wraps else [0]
        for (box, covers), x, y in product(masks, repeats, repeats):
            moved = Mask(box.moved(x * region.width, y * region.height), covers)
            if part := moved.within(limit):
                yield part

    # ---- The selection. With none, these act on the whole region. ----

    def select(self, box: Box | None) -> None:
        self.selection, self._floating = box, None

    def copy(self, surface: Surface) -> None:
        box, floating = self._limit(surface), self._afloat(surface)
        piece = floating.piece if floating else surface.document.value.part(box)
        if surface.key:  # which may be a colour like any other where it is pasted
            piece = Raster(piece.shown(surface.key))
        self._clipboard = piece, (box.left - surface.region.left, box.top - surface.region.top)

    def clear(self, surface: Surface) -> None:
        floating = self._afloat(surface)
        cleared = floating.under if floating else self._without(surface, self._limit(surface))
        surface.document.edit(cleared, "Clear")
        self.select(None)

    def paste(self, surface: Surface, in_view: Box | None = None) -> None:
        """Where it was copied from, or else in the corner of the part that is in view."""
        if not self._clipboard:
            return
        (piece, corner), region = self._clipboard, surface.region
        box = piece.box.moved(region.left + corner[0], region.top + corner[1])
        seen = (in_view and in_view.within(region)) or region
        if not box.within(seen):
            box = piece.box.moved(seen.left, seen.top)
        self._float(surface, surface.document.value, piece, box, "Paste")
        self.mode = PaintMode.SELECT

    def move(self, surface: Surface, across: int, down: int) -> None:
        under, piece, box = self._lift(surface)
        self._float(surface, under, piece, box.moved(across, down), "Move")

    def turn(self, surface: Surface, turn: Turn) -> None:
        had_selection, (under, piece, box) = self.selection, self._lift(surface)
        if turn is Turn.CLOCKWISE:
            shift = int((box.width - box.height) / 2)
            pixels = np.rot90(piece.pixels, -1)
            box = Box.at((box.left + shift, box.top - shift), box.height, box.width)
        else:
            pixels = np.flip(piece.pixels, int(turn is Turn.ACROSS))
        self._float(surface, under, replace(piece, pixels=pixels), box, turn.value)
        if not had_selection and box == surface.region:
            self.select(None)

    def outline(self, surface: Surface) -> None:
        """Inks the empty pixels that touch a drawn one by a side."""
        raster, box = surface.document.value, self._limit(surface)
        drawn = np.pad(raster.part(box).shown(surface.key) != 0, 1)
        beside = drawn[:-2, 1:-1] | drawn[2:, 1:-1] | drawn[1:-1, :-2] | drawn[1:-1, 2:]
        edge = Mask(box, beside & ~drawn[1:-1, 1:-1])
        surface.document.edit(raster.painted([edge], self.ink), "Outline")

    def _limit(self, surface: Surface) -> Box:
        if not self.selection:
            return surface.region
        return self.selection.within(surface.region) or Box.at(surface.region[:2], 0, 0)

    def _afloat(self, surface: Surface) -> _Floating | None:
        floating = self._floating
        return floating if floating and floating.result is surface.document.value else None

    def _lift(self, surface: Surface) -> tuple[Raster, Raster, Box]:
        if (floating := self._afloat(surface)) and self.selection:
            return floating.under, floating.piece, self.selection
        box = self._limit(surface)
        return self._without(surface, box), surface.document.value.part(box), box

    def _without(self, surface: Surface, box: Box) -> Raster:
        raster = surface.document.value
        return raster.painted(
            [Mask(box, raster.part(box).shown(surface.key) != 0)], Ink(surface.key)
        )

    def _float(self, surface: Surface, under: Raster, piece: Raster, box: Box, label: str) -> None:
        mask = Mask(box, piece.shown(surface.key) != 0).within(surface.region)
        surface.document.edit(under.pasted(piece, mask, box[:2]) if mask else under, label)
        self.selection, self._floating = box, _Floating(under, piece, surface.document.value)

    # ---- Drawing ----

    def _draw(self, surface: Surface, point: Point) -> None:
        """A freehand stroke adds to the picture, and a shape is drawn afresh."""
        doing, raster = self._doing, self._before
        assert raster
        if doing is PaintMode.PICK:
            self.pick(surface, point)
            return
        if doing in (PaintMode.PENCIL, PaintMode.ERASER):
            raster, mask = surface.document.value, shapes.line(self._last, point, self.size)
        elif doing is PaintMode.LINE:
            mask = shapes.line(self._start, point, self.size)
        else:
            shape = shapes.rectangle if doing is PaintMode.RECTANGLE else shapes.ellipse
            mask = shape(Box.between(self._start, point), self.is_filled, self.size)
        self._last = point
        self._paint(surface, raster, list(self.copies(surface, mask, self._axes)))

    def _fill(self, surface: Surface, point: Point) -> None:
        raster, limit, masks = surface.document.value, self._limit(surface), []
        part = raster.part(limit)
        shown = part.shown(surface.key)
        for box, _ in self.copies(surface, shapes.line(point, point), self._axes):
            x, y = box.left - limit.left, box.top - limit.top
            alike = part.pixels == part.pixels[y, x] if shown[y, x] else shown == 0
            masks.append(
                Mask(limit, shapes.flood(alike, (x, y)) if self.mode is PaintMode.FILL else alike)
            )
        self._paint(surface, raster, masks)

    def _paint(self, surface: Surface, raster: Raster, masks: list[Mask]) -> None:
        surface.document.edit(
            raster.painted(masks, self._ink) if masks else raster, self._doing.value
        )


def _evened(start: Point, end: Point, may_be_flat: bool) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    side = max(abs(across), abs(down))
    x, y = (
        0 if may_be_flat and 2 * abs(reach) < side else side if reach >= 0 else -side
        for reach in (across, down)
    )
    return start[0] + x, start[1] + y
