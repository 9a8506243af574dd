"""Drawing shapes and tiles on an object layer, and moving a polygon's corners."""

from itertools import pairwise

from imgui_bundle import imgui

from asm.diagnostics import failure
from cart.assets.maps.model import FLIP_DIAGONAL
from cart.assets.maps.tiled.reader import ROUTE_CLASS
from console.documents.maps import objects
from console.documents.maps.brushes import Brush, BrushMode
from console.documents.maps.layers import Layer
from console.documents.maps.nodes import Node
from console.documents.maps.objects import PlacedObject
from console.documents.pictures.shapes import Position
from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import snapping
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.view import MapView

SHAPE_MODES = (
    BrushMode.PLACE_RECTANGLE,
    BrushMode.PLACE_ELLIPSE,
    BrushMode.PLACE_POLYGON,
    BrushMode.PLACE_TILE,
)


class ShapeTools:
    def __init__(self, brush: Brush) -> None:
        self._brush = brush
        self._kind = "solid"
        self._corners: list[Position] = []  # of the shape that is being drawn
        self._drawn_on: object = None

    def draw_classes(self, opened: OpenMap) -> None:
        tools.heading("It is")
        names = [*opened.tile_sets.attributes]
        names += [ROUTE_CLASS] * (self._brush.mode is BrushMode.PLACE_POLYGON)
        self._kind = self._kind if self._kind in names else next(iter(names), "")
        for name in names:
            if imgui.radio_button(name, name == self._kind):
                self._kind = name
        if self._kind == ROUTE_CLASS:
            widgets.hint(f"A line to follow. Its name gives map_{opened.entry.name}_route_NAME.")

    def work(self, context: EditorContext, opened: OpenMap, layer: Layer) -> None:
        """Within `canvas.show`, before the map is drawn."""
        drawn_on = opened, layer.place, self._brush.mode
        if drawn_on != self._drawn_on or tools.pressed("Esc"):
            self._drawn_on, self._corners = drawn_on, []
        if not context.attempt(lambda: self._follow(opened, layer)):
            self._corners = []

    def draw_marks(
        self, context: EditorContext, opened: OpenMap, layer: Layer, view: MapView
    ) -> None:
        canvas, mode = opened.canvas, self._brush.mode
        at = snapping.snapped(opened, snapping.mouse(opened, layer))
        if mode is BrushMode.PLACE_POLYGON and self._corners:
            context.status = (
                "Click the first corner to close it. Enter or a right click ends a line."
            )
        if not (canvas.is_hovered or self._corners):
            return
        context.status = context.status or f"{at[0]:.0f}, {at[1]:.0f}"
        if node := self._node(opened, layer, [*self._corners, at], is_closed=False):
            view.draw_preview(
                opened, layer, objects.placed(node, opened.tile_sets, opened.entry.path())
            )
        for corner in [*self._corners[:1], at] * (mode is not BrushMode.PLACE_TILE):
            _draw_grip(opened, layer, corner, style.TEXT)

    def _follow(self, opened: OpenMap, layer: Layer) -> None:
        canvas, mode, corners = opened.canvas, self._brush.mode, self._corners
        pointed = snapping.mouse(opened, layer)
        at, closes = snapping.snapped(opened, pointed), False
        if mode is BrushMode.PLACE_POLYGON:
            is_click = canvas.pressed == 0
            closes = (
                is_click
                and len(corners) > 2
                and snapping.holds(snapping.grip(opened, corners[0]), pointed)
            )
            is_done = closes or canvas.pressed == 1 or tools.pressed("Enter")
            corners += [at] * (is_click and not closes and corners[-1:] != [at])
            del corners[len(corners) - tools.pressed("Backspace") :]
        else:
            is_done = canvas.released == 0 and bool(corners)
            corners += [at] * (canvas.pressed == 0 or is_done)
        if is_done:
            self._corners = []
            if node := self._node(opened, layer, corners, closes):
                opened.chosen = objects.add_objects(opened.document, layer, [node], mode.value)
            elif mode is BrushMode.PLACE_TILE:
                raise failure("choose a tile first")

    def _node(
        self, opened: OpenMap, layer: Layer, corners: list[Position], is_closed: bool
    ) -> Node | None:
        mode = self._brush.mode
        if mode is BrushMode.PLACE_TILE:
            if not (gid := int(self._brush.stamp.flat[0]) & ~FLIP_DIAGONAL):
                return None
            size = opened.tile_sets.stamp(gid).drawing.size
            left, top, right, bottom = snapping.box_round(
                opened, snapping.mouse(opened, layer), size
            )
            centre = (left + right) / 2, (top + bottom) / 2
            return objects.new_tile_object(layer, opened.tile_sets, gid, centre)
        if len(corners) < 2:
            return None
        if mode is BrushMode.PLACE_POLYGON:
            return objects.new_path(layer, self._kind, corners, is_closed)
        box = snapping.between(corners[0], corners[-1])
        if box[0] == box[2] or box[1] == box[3]:  # a click makes one of a cell's size
            box = snapping.box_round(opened, corners[0], opened.map.grid)
        node = objects.new_object(layer, self._kind, box)
        return node.with_shape("ellipse") if mode is BrushMode.PLACE_ELLIPSE else node


class CornerTool:
    """For the one chosen object. Each side has a handle in its middle, which adds a corner."""

    def __init__(self) -> None:
        self._held: int | None = None
        self._from: Position = (0, 0)

    def follow(self, opened: OpenMap, layer: Layer) -> bool:
        """True while it has the mouse."""
        canvas, at = opened.canvas, snapping.mouse(opened, layer)
        held, self._held = self._held, None
        if not (path := _chosen_path(opened, layer)):
            return False
        corners = path.corners.copy()
        if canvas.pressed is not None:
            held, self._from = _handle_at(opened, corners, at), at
            if held is None and not canvas.pressed:
                middles = _middles(path)
                if (side := _handle_at(opened, middles, at)) is not None:
                    corners.insert(held := side + 1, middles[side])
            elif held is not None and canvas.pressed and len(corners) > 3 - path.is_open:
                del corners[held]
        elif held is not None and 0 in (canvas.held, canvas.released) and at != self._from:
            corners[held] = snapping.snapped(opened, at)
        if corners != path.corners:
            node = path.with_corners(corners)
            objects.change_objects(opened.document, layer, opened.chosen, lambda _: node, "Corners")
        self._held = None if canvas.held is None else held
        return self._held is not None

    def draw_marks(self, opened: OpenMap, layer: Layer) -> None:
        if path := _chosen_path(opened, layer):
            for middle in _middles(path):
                _draw_grip(opened, layer, middle, style.FAINT)
            for corner in path.corners:
                _draw_grip(opened, layer, corner, style.GOLD)


def _chosen_path(opened: OpenMap, layer: Layer) -> PlacedObject | None:
    chosen = [opened.objects(layer)[index] for index in opened.chosen]
    return chosen[0] if len(chosen) == 1 and chosen[0].corners else None


def _middles(path: PlacedObject) -> list[Position]:
    ring = path.corners + path.corners[:1] * (not path.is_open)
    return [((x + to_x) / 2, (y + to_y) / 2) for (x, y), (to_x, to_y) in pairwise(ring)]


def _handle_at(opened: OpenMap, handles: list[Position], at: Position) -> int | None:
    near = (n for n, each in enumerate(handles) if snapping.holds(snapping.grip(opened, each), at))
    return next(near, None)


def _draw_grip(opened: OpenMap, layer: Layer, at: Position, colour: int) -> None:
    opened.canvas.shade(snapping.on_canvas(opened, layer, snapping.grip(opened, at)), colour)
