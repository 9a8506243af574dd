"""The mouse and the keys on a tile layer."""

import math

import numpy as np
from imgui_bundle import imgui

from asm.diagnostics import Failure
from cart.assets.maps.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK
from console.documents.maps.brushes import Brush, BrushMode
from console.documents.maps.layers import TILES, Layer
from console.documents.pictures import shapes
from console.documents.pictures.shapes import Box, Point
from console.ui.debugger import style
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.view import MapView
from console.ui.editors.tools import Tool

_ACROSS, _DOWN = Tool(icons.ACROSS, "Flip across", "X"), Tool(icons.DOWN, "Flip down", "Y")
_TURN = Tool(icons.TURN, "Rotate right", "Z", "Shift+Z rotates left.")
_RANDOM = Tool(icons.DICE, "Random", "D", "Each cell takes any one of the stamp's tiles.")
_FLIP_WORDS = {FLIP_X: "flipped across", FLIP_Y: "flipped down", FLIP_DIAGONAL: "transposed"}


class TileTools:
    def __init__(self) -> None:
        self.brush = Brush()
        self.attribute = "solid"
        self._last: Point = (0, 0)

    def draw_options(self) -> None:
        brush = self.brush
        has_stamp = brush.mode in (
            BrushMode.STAMP,
            BrushMode.FILL,
            BrushMode.RECTANGLE,
            BrushMode.PLACE_TILE,
        )
        for tool in (_ACROSS, _DOWN):
            if tools.button(tool, enabled=has_stamp):
                brush.flip(across=tool is _ACROSS)
            imgui.same_line(0, 2)
        turns_right = tools.button(_TURN, enabled=has_stamp)
        if turns_right or (has_stamp and tools.pressed("Shift+Z")):
            brush.rotate(clockwise=turns_right)
        imgui.same_line(0, 2)
        brush.is_random ^= tools.button(_RANDOM, brush.is_random, enabled=has_stamp)

    def work(self, context: EditorContext, opened: OpenMap, layer: Layer) -> None:
        """Within `canvas.show`, before the map is drawn."""
        follow = (
            self._paint_attribute if self.brush.mode is BrushMode.ATTRIBUTE else self._follow_mouse
        )
        if not context.attempt(lambda: follow(opened, layer)):
            self.brush.doing = None
        if opened.canvas.held is None:
            context.attempt(lambda: self._follow_keys(opened))

    def draw_marks(
        self, context: EditorContext, opened: OpenMap, layer: Layer, view: MapView
    ) -> None:
        brush, canvas, at = self.brush, opened.canvas, opened.mouse_in_cells(layer)
        is_over = canvas.is_hovered and opened.map.box.holds(cell_under(opened, layer))
        patch = None
        if is_over or brush.dragged:
            patch = brush.preview(opened.document, layer, at, imgui.get_io().key_ctrl)
        if patch:
            view.draw_patch(opened, layer, patch)
        if brush.selection:
            canvas.shade(opened.in_pixels(layer, brush.selection), style.CHOSEN)
            canvas.outline(opened.in_pixels(layer, brush.selection), style.BLUE)
        if box := brush.dragged:
            canvas.outline(opened.in_pixels(layer, box))
            context.status = f"{box.width} x {box.height} cells"
        elif is_over:
            box = patch.mask.box if patch else Box.at(cell_under(opened, layer), 1, 1)
            canvas.outline(opened.in_pixels(layer, box), style.TEXT)
            context.status = self._describe(opened, layer)

    def _follow_mouse(self, opened: OpenMap, layer: Layer) -> None:
        brush, canvas, io = self.brush, opened.canvas, imgui.get_io()
        document, at = opened.document, opened.mouse_in_cells(layer)
        if canvas.pressed is not None:
            brush.press(document, layer, at, canvas.pressed, joins=io.key_shift)
        if brush.doing and opened.layer:
            brush.drag(document, opened.layer, at, is_whole=io.key_ctrl)
        if brush.doing and canvas.held is None and opened.layer:
            brush.release(document, opened.layer)

    def _paint_attribute(self, opened: OpenMap, layer: Layer) -> None:
        canvas, cell = opened.canvas, cell_under(opened, layer)
        if canvas.pressed is not None:
            self._last = cell
        if not canvas.is_dragged or self.attribute not in opened.tile_sets.attributes:
            return
        state, (box, covers), self._last = opened.map, shapes.line(self._last, cell), cell
        for row, column in np.argwhere(covers).tolist():
            left, top, _, _ = opened.in_pixels(
                layer, Box.at((box.left + column, box.top + row), 1, 1)
            )
            found = layers_at(opened, left + state.grid[0] / 2, top + state.grid[1] / 2)
            gids = [int(state.cells(each)[y, x]) & TILE_MASK for each, (x, y) in found]
            is_on = 0 in (canvas.held, canvas.released)
            for gid in gids[:1] if is_on else gids:  # it sets the front one, and clears all
                opened.tile_sets.set_attribute(gid, self.attribute, is_on)

    def _follow_keys(self, opened: OpenMap) -> None:
        brush, document, layer = self.brush, opened.document, opened.layer
        if not layer:
            return
        if tools.pressed("Ctrl+A"):
            brush.selection = opened.map.box
        if tools.pressed("Ctrl+Shift+A") or tools.pressed("Esc"):
            brush.selection = None
        if tools.pressed("Ctrl+C") or tools.pressed("Ctrl+X"):
            brush.copy(document, layer)
        if any(map(tools.pressed, ("Ctrl+X", "Delete", "Backspace"))):
            brush.clear(document, layer)
        if tools.pressed("Ctrl+V"):
            brush.paste()

    def _describe(self, opened: OpenMap, layer: Layer) -> str:
        (x, y), bounds = cell_under(opened, layer), opened.map.bounds
        if self.brush.mode is BrushMode.ATTRIBUTE:
            layer, (x, y) = next(iter(layers_at(opened, *opened.canvas.mouse)), (layer, (x, y)))
        place, gid = f"{x + bounds.left}, {y + bounds.top}", int(opened.map.cells(layer)[y, x])
        return f"{place}  {layer.name}: {describe_tile(opened, gid) if gid else 'empty'}"


def cell_under(opened: OpenMap, layer: Layer) -> Point:
    x, y = opened.mouse_in_cells(layer)
    return math.floor(x), math.floor(y)


def describe_tile(opened: OpenMap, gid: int) -> str:
    try:
        tile_set, number = opened.tile_sets.find(gid)
    except Failure as error:
        return error.diagnostics[0].message
    flips = [words for bit, words in _FLIP_WORDS.items() if gid & bit]
    name = f"tile {number} of {tile_set.node.get('name', 'its set')}"
    return ", ".join([name, *flips, *opened.tile_sets.attributes_of(gid)])


def layers_at(opened: OpenMap, x: float, y: float) -> list[tuple[Layer, Point]]:
    """From the front, those that show a tile at a pixel of the canvas, with its cell."""
    state, found = opened.map, []
    for layer in reversed(state.of_kind(TILES)):
        column, row = (int((at - layer.offset[n]) // state.grid[n]) for n, at in enumerate((x, y)))
        if layer.is_visible and state.box.holds((column, row)) and state.cells(layer)[row, column]:
            found.append((layer, (column, row)))
    return found
