"""Draws a map's layers and objects on its canvas."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from itertools import islice, product
from typing import Any, TypeVar

import numpy as np
from imgui_bundle import ImVec2, imgui

from cart.assets.images.pictures import Array
from cart.assets.maps.tiled.documents import flag
from cart.assets.maps.tiled.reader import ROUTE_CLASS
from cart.hardware.video import HEIGHT, WIDTH
from console.documents.maps import drawing
from console.documents.maps.brushes import Patch
from console.documents.maps.drawing import Look, TilePainter
from console.documents.maps.layers import IMAGE, OBJECTS, TILES, Layer
from console.documents.maps.objects import PlacedObject
from console.documents.pictures.shapes import Box, Rectangle
from console.ui.debugger import style, widgets
from console.ui.editors.map.kinds import Kinds
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.textures import Textures
from console.ui.host import theme

T = TypeVar("T")
ATTRIBUTE_TINT = style.packed(theme.RED, 130)
_DIMMED, _PREVIEW = 0.3, 0.75  # opacities
_SCREENS, _OBJECT = style.packed(theme.CYAN, 110), style.packed(theme.CYAN, 200)
_OBJECT_FILL, _LABEL = style.packed(theme.CYAN, 44), style.packed(theme.NIGHT, 200)
_MOST_DRAWN = 1500  # objects of a layer in view, or copies of an image


class MapView:
    def __init__(self, textures: Textures, kinds: Kinds) -> None:
        self.has_grid, self.highlights = True, False
        self._textures, self._kinds = textures, kinds
        self._kept: dict[Hashable, Any] = {}
        self._earlier = self._kept.copy()

    def draw(self, opened: OpenMap, attribute: str = "", is_plain: bool = False) -> None:
        """`attribute` is tinted wherever it is. A plain view has no objects, and no lines."""
        self._earlier, self._kept = self._kept, {}
        state, canvas, current = opened.map, opened.canvas, opened.layer
        whole = (0, 0, state.size[0] * state.grid[0], state.size[1] * state.grid[1])
        canvas.checks(whole)
        if colour := state.root.get("backgroundcolor"):
            canvas.shade(whole, style.packed(opened.entry.rgb(colour[-6:])))
        shown = [layer for layer in state.layers if layer.is_visible]
        for layer in shown:
            is_dim = (
                self.highlights and current and layer.place[: len(current.place)] != current.place
            )
            opacity = layer.opacity * (_DIMMED if is_dim else 1)
            if layer.kind == TILES:
                look = drawing.picture_look(opened.tile_sets, opacity, layer.tint)
                self._draw_cells(opened, layer, (opacity, layer.tint), look)
            elif layer.kind == IMAGE and layer.node.get("image"):
                self._draw_image(opened, layer, opacity, whole)
            elif layer.kind == OBJECTS and not is_plain:
                self._draw_pictures(opened, layer, opacity)
        for layer in state.of_kind(TILES) if attribute else ():
            is_all = opened.tile_sets.has_attribute(layer.node, attribute)
            look = drawing.attribute_look(opened.tile_sets, attribute, ATTRIBUTE_TINT, is_all)
            self._draw_cells(opened, layer, (attribute, is_all), look)
        if is_plain:
            return
        if self.has_grid:
            canvas.grid(opened.in_pixels(current, state.box) if current else whole, *state.grid)
            canvas.grid(whole, WIDTH, HEIGHT, _SCREENS)
        for layer in shown:
            if layer.kind == OBJECTS:
                self._draw_outlines(opened, layer, layer is current)

    def draw_patch(self, opened: OpenMap, layer: Layer, patch: Patch) -> None:
        """What a tool would paint."""
        (box, covers), look = patch.mask, drawing.picture_look(opened.tile_sets, _PREVIEW)
        self._draw_cells(opened, layer, "preview", look, patch.gids * covers, box[:2])

    def draw_preview(self, opened: OpenMap, layer: Layer, each: PlacedObject) -> None:
        """An object that a tool would add."""
        if each.tile:
            self._draw_tile_object(opened, layer, each, _PREVIEW)
        self._draw_outline(opened, layer, each, is_chosen=True)

    def draw_sprite(
        self, opened: OpenMap, kind: str, x: float, y: float, opacity: float = 1
    ) -> None:
        if sprite := self._kinds.sprite(kind):
            pixels = self._keep((sprite, opacity), lambda: drawing.faded(sprite.pixels, opacity))
            self._draw_pixels(opened, pixels, x - sprite.pivot[0], y - sprite.pivot[1])

    def _keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """For as long as each redraw asks for it."""
        if key not in self._kept:
            self._kept[key] = self._earlier[key] if key in self._earlier else make()
        kept: T = self._kept[key]
        return kept

    def _draw_cells(
        self,
        opened: OpenMap,
        layer: Layer,
        name: Hashable,
        look: Look,
        cells: Array | None = None,
        corner: tuple[int, int] = (0, 0),
    ) -> None:
        """The layer's own, unless others are given. `name` stands for the look."""
        state, canvas = opened.map, opened.canvas
        scale, order = min(canvas.zoom, 1), state.root.get("renderorder", "right-down")
        key = layer.place, opened.tile_sets, name, scale, order
        painter = self._keep(key, lambda: TilePainter(look, state.grid, scale, order))
        left, top, right, bottom = (
            math.floor((edge - layer.offset[n % 2]) / state.grid[n % 2]) - corner[n % 2]
            for n, edge in enumerate(canvas.in_view)
        )
        cells = state.cells(layer) if cells is None else cells
        if drawn := painter.view(cells, Box(left, top, right + 1, bottom + 1)):
            box = opened.in_pixels(layer, drawn.box.moved(*corner))
            self._textures.draw(
                drawn.pixels, canvas.on_screen(*box[:2]), canvas.on_screen(*box[2:]), painter
            )

    def _draw_pixels(self, opened: OpenMap, pixels: Array, x: float, y: float) -> None:
        canvas, (height, width) = opened.canvas, pixels.shape
        self._textures.draw(pixels, canvas.on_screen(x, y), canvas.on_screen(x + width, y + height))

    def _draw_image(self, opened: OpenMap, layer: Layer, opacity: float, whole: Rectangle) -> None:
        canvas, sources, item = opened.canvas, opened.tile_sets.sources, layer.node.document
        own = sources.picture(item, opened.entry.path())
        pixels = self._keep(
            (layer.node, sources, opacity), lambda: drawing.faded(own, opacity, layer.tint)
        )
        view, starts = canvas.in_view, []
        for n, (at, length) in enumerate(
            zip(opened.map.origin(layer), own.shape[::-1], strict=True)
        ):
            first, end = max(view[n], 0), min(view[n + 2], whole[n + 2])
            repeats = flag(item.get(f"repeat{'xy'[n]}"))
            starts.append(
                np.arange(first - (first - at) % length, end, length) if repeats else [at]
            )
        pen = imgui.get_window_draw_list()
        pen.push_clip_rect(canvas.on_screen(0, 0), canvas.on_screen(*whole[2:]), True)
        for x, y in islice(product(*starts), _MOST_DRAWN):
            self._draw_pixels(opened, pixels, x, y)
        pen.pop_clip_rect()

    def _in_view(self, opened: OpenMap, layer: Layer) -> list[tuple[int, PlacedObject]]:
        (x, y), (left, top, right, bottom) = opened.map.origin(layer), opened.canvas.in_view
        left, top, right, bottom = left - x - 64, top - y - 64, right - x + 64, bottom - y + 64
        return [
            (index, each)
            for index, each in enumerate(opened.objects(layer))
            if (box := each.bounds)[0] < right
            and box[2] > left
            and box[1] < bottom
            and box[3] > top
        ][:_MOST_DRAWN]

    def _draw_pictures(self, opened: OpenMap, layer: Layer, opacity: float) -> None:
        (x, y), found = opened.map.origin(layer), [each for _, each in self._in_view(opened, layer)]
        if layer.node.get("draworder") != "index":
            found.sort(key=lambda each: each.position[1])
        for each in found:
            if not each.tile:
                self.draw_sprite(opened, each.kind, x + each.centre[0], y + each.centre[1], opacity)
            else:
                self._draw_tile_object(opened, layer, each, opacity)

    def _draw_tile_object(
        self, opened: OpenMap, layer: Layer, each: PlacedObject, opacity: float
    ) -> None:
        if picture := self._keep((each.look, opacity), partial(each.picture, opacity)):
            (pixels, corner), origin = picture, opened.map.origin(layer)
            x, y = (origin[n] + each.position[n] + corner[n] for n in (0, 1))
            self._draw_pixels(opened, pixels, x, y)

    def _draw_outlines(self, opened: OpenMap, layer: Layer, is_current: bool) -> None:
        chosen = {*opened.chosen} if is_current else ()
        for index, each in self._in_view(opened, layer):
            if is_current or not self._has_picture(each):
                self._draw_outline(opened, layer, each, index in chosen)

    def _has_picture(self, each: PlacedObject) -> bool:
        return bool(each.tile or self._kinds.sprite(each.kind))

    def _draw_outline(
        self, opened: OpenMap, layer: Layer, each: PlacedObject, is_chosen: bool
    ) -> None:
        canvas, pen = opened.canvas, imgui.get_window_draw_list()
        origin, has_picture = canvas.on_screen(*opened.map.origin(layer)), self._has_picture(each)
        colour = style.GOLD if is_chosen else _OBJECT
        points: list[Any] = [origin + ImVec2(*point) * canvas.zoom for point in each.outline]
        if each.bounds[:2] == each.bounds[2:]:
            pen.add_circle_filled(points[0], 4, colour)
        if not (has_picture or each.is_open or each.kind == ROUTE_CLASS):
            pen.add_concave_poly_filled(points, _OBJECT_FILL)
        flags = 0 if each.is_open else imgui.ImDrawFlags_.closed
        pen.add_polyline(points, colour, thickness=1 + is_chosen, flags=flags)
        if each.kind and (is_chosen or (not has_picture and canvas.zoom >= 1)):
            middle, top = (each.bounds[0] + each.bounds[2]) / 2, each.bounds[1]
            _label(origin + ImVec2(middle, top) * canvas.zoom, each.kind, colour)


def _label(foot: ImVec2, words: str, colour: int) -> None:
    pen, words = imgui.get_window_draw_list(), widgets.clean(words)
    size = imgui.calc_text_size(words)
    start = ImVec2(round(foot.x - size.x / 2), round(foot.y - size.y - 4))
    pen.add_rect_filled(start - ImVec2(3, 0), start + size + ImVec2(3, 1), _LABEL, 3)
    pen.add_text(start, colour, words)
