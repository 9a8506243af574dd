"""A tile set, laid out to choose a stamp from, or to mark its tiles on."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from imgui_bundle import ImVec2, imgui

from cart.assets.images.pictures import Array
from cart.assets.maps.model import TILE_MASK
from console.documents.maps import drawing
from console.documents.maps.tile_sets import OpenTileSet
from console.documents.pictures.shapes import Box, Point
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.textures import Textures
from console.ui.editors.map.tile_tools import describe_tile
from console.ui.editors.map.view import ATTRIBUTE_TINT
from console.ui.editors.tools import Tool

_ADD = Tool(icons.ADD, "Add a tile set", "", "One of the project's tile sets or PNG pictures.")
_LARGER = Tool(icons.ZOOM, "Larger tiles")
_LEAST_SIDE = 16  # points of a tile


class TilePalette:
    """The mouse is told by `mouse`, in tiles, and `held`. Draw marks within `show`."""

    def __init__(self, textures: Textures) -> None:
        self.number = 0  # of the tile set
        self.mouse = (0.0, 0.0)
        self.gid = 0  # under the mouse
        self.held: int | None = None
        self.is_double_clicked = False
        self._textures, self._is_larger = textures, False
        self._corner, self._cell = ImVec2(0, 0), ImVec2(1, 1)
        self._pictures: tuple[object, list[Array]] = None, []
        self._first: Point = (0, 0)
        self._files: list[Path] = []

    def draw_header(self, context: EditorContext, opened: OpenMap) -> OpenTileSet | None:
        sets, buttons = opened.tile_sets.sets, 2 * (imgui.get_frame_height() + 4)
        self.number = max(min(self.number, len(sets) - 1), 0)
        names = [widgets.clean(str(each.node.get("name") or "tiles")) for each in sets]
        imgui.set_next_item_width(-buttons)
        _, self.number = imgui.combo("##tile set", self.number, names or ["No tile set"])
        imgui.same_line(0, 2)
        self._is_larger = tools.toggle(_LARGER, self._is_larger)
        imgui.same_line(0, 2)
        if tools.button(_ADD):
            self._files = opened.tile_sets.unused_files()
            imgui.open_popup("add tile set")
        imgui.set_next_window_size_constraints((0, 0), (600, 400))
        if imgui.begin_popup("add tile set"):
            for path in self._files:
                name = widgets.clean(os.path.relpath(path, context.project.folder))
                if imgui.menu_item_simple(name) and context.attempt(
                    partial(opened.tile_sets.add, path)
                ):
                    self.number = len(sets)
            if not self._files:
                widgets.text("Put a PNG picture or a tile set in the project's folder.", style.DIM)
            imgui.end_popup()
        sets = opened.tile_sets.sets
        return sets[self.number] if self.number < len(sets) else None

    @contextmanager
    def show(
        self, context: EditorContext, opened: OpenMap, tile_set: OpenTileSet, attribute: str = ""
    ) -> Iterator[None]:
        gids, (width, height) = tile_set.gids, tile_set.size
        imgui.begin_child("palette", window_flags=imgui.WindowFlags_.horizontal_scrollbar)
        fit = (imgui.get_window_width() - imgui.get_style().scrollbar_size) / (
            width * gids.shape[1]
        )
        zoom = max(min(int(fit) or fit, 48 / width), _LEAST_SIDE / max(width, height)) * (
            1 + self._is_larger
        )
        self._corner, self._cell = imgui.get_cursor_screen_pos(), ImVec2(width, height) * zoom
        end, pen = self.on_screen(*gids.shape[::-1]), imgui.get_window_draw_list()
        buttons = imgui.ButtonFlags_.mouse_button_left | imgui.ButtonFlags_.mouse_button_right
        imgui.invisible_button("tiles", end - self._corner, buttons)
        self._follow_mouse(gids)
        pen.add_rect_filled(self._corner, end, style.RAISED)
        if self._pictures[0] != (tile_set, attribute):
            self._pictures = (
                (tile_set, attribute),
                drawing.palette_pictures(opened.tile_sets, tile_set, attribute, ATTRIBUTE_TINT),
            )
        for picture in self._pictures[1]:
            self._textures.draw(picture, self._corner, end)
        yield
        if self.gid:
            self.outline(Box.at(self.tile, 1, 1), style.TEXT)
            context.status = describe_tile(opened, self.gid).capitalize()
        imgui.end_child()

    @property
    def tile(self) -> Point:
        return math.floor(self.mouse[0]), math.floor(self.mouse[1])

    def on_screen(self, x: float, y: float) -> ImVec2:
        return self._corner + ImVec2(x * self._cell.x, y * self._cell.y)

    def outline(self, box: Box, colour: int) -> None:
        start, end = self.on_screen(*box[:2]), self.on_screen(*box[2:])
        imgui.get_window_draw_list().add_rect(start, end, colour)

    def dragged_stamp(self, tile_set: OpenTileSet) -> Array | None:
        box = Box.between(self._first, self.tile).within(Box(0, 0, *tile_set.gids.shape[::-1]))
        return tile_set.gids[box.slices] if box and self.held == 0 else None

    def draw_stamp(self, tile_set: OpenTileSet, stamp: Array) -> None:
        """Marks the tiles that it holds."""
        places = np.argwhere(np.isin(tile_set.gids, stamp & TILE_MASK) & (tile_set.gids != 0))
        if not len(places):
            return
        (top, left), (bottom, right) = places.min(0).tolist(), (places.max(0) + 1).tolist()
        whole = Box(left, top, right, bottom)
        is_block = len(places) == whole.width * whole.height
        for box in [whole] if is_block else [Box.at((x, y), 1, 1) for y, x in places.tolist()]:
            start, end = self.on_screen(*box[:2]), self.on_screen(*box[2:])
            imgui.get_window_draw_list().add_rect_filled(start, end, style.CURRENT)
            imgui.get_window_draw_list().add_rect(start, end, style.GOLD, thickness=2)

    def _follow_mouse(self, gids: Array) -> None:
        place, is_hovered = imgui.get_mouse_pos() - self._corner, imgui.is_item_hovered()
        if is_hovered or imgui.is_item_active():
            self.mouse = place.x / self._cell.x, place.y / self._cell.y
        is_inside = is_hovered and Box(0, 0, *gids.shape[::-1]).holds(self.tile)
        self.gid = int(gids[self.tile[::-1]]) if is_inside else 0
        self.held = int(not imgui.is_mouse_down(0)) if imgui.is_item_active() else None
        self.is_double_clicked = bool(self.gid) and imgui.is_mouse_double_clicked(0)
        if imgui.is_item_activated():
            self._first = self.tile
