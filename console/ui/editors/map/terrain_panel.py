"""A tile set's terrains: choosing one to paint with, and marking which tiles make it up."""

from functools import partial

import numpy as np
from imgui_bundle import ImVec2, imgui

from console.documents.maps import terrains
from console.documents.maps.nodes import Node
from console.documents.maps.terrains import Terrains
from console.documents.maps.tile_sets import OpenTileSet
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import fields
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.palette import TilePalette
from console.ui.editors.map.textures import Textures
from console.ui.editors.tools import Tool
from console.ui.host import theme

_NEW_SET = Tool(icons.LAYERS, "New terrain set")
_NEW_TERRAIN = Tool(icons.ADD, "Add a terrain to this set")
_MARK = Tool(
    icons.PENCIL,
    "Mark tiles",
    "",
    "Paint the terrain on the corners or edges of the tiles that show it. The right button clears.",
)
_REMOVE = Tool(icons.REMOVE, "Remove this terrain set")
_KINDS = {
    "corner": "Corners, as for ground",
    "edge": "Edges, as for roads and fences",
    "mixed": "Both",
}
_DIMMED = style.packed(theme.PANEL, 170)  # over tiles that are not in the set
_SIDE = 20  # of an example tile


class TerrainPanel:
    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._chosen = 0, 2  # the set's index, and the colour's number
        self._marks = False
        self._sets: tuple[object, list[Terrains]] = None, []

    def current(self, tile_set: OpenTileSet) -> tuple[Terrains, int] | None:
        if self._sets[0] is not tile_set:
            self._sets = tile_set, terrains.terrains_of(tile_set)
        if not (sets := self._sets[1]):
            return None
        chosen = sets[min(self._chosen[0], len(sets) - 1)]
        return chosen, min(self._chosen[1], len(chosen.colours))

    def draw(self, context: EditorContext, opened: OpenMap, tile_set: OpenTileSet) -> None:
        current = self.current(tile_set)
        for index, each in enumerate(self._sets[1]):
            imgui.push_id(index)
            fields.label(str(each.node.get("name", "")))
            for number in range(1, len(each.colours) + 1):
                if self._draw_colour(opened, each, number, current == (each, number)):
                    self._chosen = index, number
            imgui.new_line()
            imgui.pop_id()
        if not current:
            widgets.hint(
                "A terrain brush chooses edge and corner tiles. Make a set, and mark its tiles."
            )
        self._draw_buttons(context, tile_set, current)
        for title, number in (
            (("set", 0), ("terrain", current[1])) if current and self._marks else ()
        ):
            assert current
            node = current[0].colours[number - 1] if number else current[0].node
            if (name := fields.words(title, str(node.get("name", "")))) is not None:
                context.attempt(partial(current[0].rename, number, name))

    def draw_marks(
        self, context: EditorContext, palette: TilePalette, tile_set: OpenTileSet
    ) -> None:
        """Within `palette.show`. Unless tiles are being marked, a click takes up a terrain."""
        if not (current := self.current(tile_set)):
            return
        (chosen, colour), pen = current, imgui.get_window_draw_list()
        tints = [0, *(_tint(each) for each in chosen.colours)]
        is_in_set = np.isin(tile_set.gids, [*chosen.marks])
        for row, column in np.argwhere(is_in_set == self._marks).tolist():
            if not self._marks:
                start, end = palette.on_screen(column, row), palette.on_screen(column + 1, row + 1)
                pen.add_rect_filled(start, end, _DIMMED)
                continue
            marks = chosen.marks[int(tile_set.gids[row, column])]
            for y, x in np.argwhere(marks).tolist():
                start = palette.on_screen(column + x / 3, row + y / 3)
                end = palette.on_screen(column + (x + 1) / 3, row + (y + 1) / 3)
                pen.add_rect_filled(start, end, tints[marks[y, x] % len(tints)], 2)
        if palette.held is None or not palette.gid:
            return
        node = chosen.nearest_node(*palette.mouse)
        spot = node[0] - 2 * palette.tile[0], node[1] - 2 * palette.tile[1]
        if self._marks:
            context.attempt(partial(chosen.mark, palette.gid, spot, 0 if palette.held else colour))
        for index, each in enumerate(() if self._marks else self._sets[1]):
            if palette.gid in each.marks and (number := int(each.marks[palette.gid][spot[::-1]])):
                self._chosen = index, number

    def _draw_colour(self, opened: OpenMap, owner: Terrains, number: int, is_chosen: bool) -> bool:
        name = widgets.clean(str(owner.colours[number - 1].get("name") or number))
        width = _SIDE + 8 + imgui.calc_text_size(name).x
        if number > 1 and imgui.get_content_region_avail().x < width:
            imgui.new_line()
            fields.label("")
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        clicked = imgui.invisible_button(f"{name}##{number}", (width, _SIDE))
        if is_chosen or imgui.is_item_hovered():
            pen.add_rect_filled(
                corner,
                corner + ImVec2(width, _SIDE),
                style.CURRENT if is_chosen else style.RAISED,
                4,
            )
        start, end = corner + ImVec2(2, 2), corner + ImVec2(_SIDE - 2, _SIDE - 2)
        pen.add_rect_filled(start, end, _tint(owner.colours[number - 1]))
        if (gid := owner.example(number)) and not self._marks:
            self._textures.draw(opened.tile_sets.pixels(gid), start, end)
        pen.add_text(corner + ImVec2(_SIDE + 2, 3), style.GOLD if is_chosen else style.TEXT, name)
        imgui.same_line(0, 2)
        return clicked

    def _draw_buttons(
        self, context: EditorContext, tile_set: OpenTileSet, current: tuple[Terrains, int] | None
    ) -> None:
        if tools.button(_NEW_SET):
            imgui.open_popup("new terrain set")
        if imgui.begin_popup("new terrain set"):
            for kind, title in _KINDS.items():
                if imgui.menu_item_simple(title) and context.attempt(
                    partial(terrains.add_terrains, tile_set, kind)
                ):
                    self._chosen, self._marks = (len(self._sets[1]), 1), True
            imgui.end_popup()
        imgui.same_line(0, 2)
        if (
            tools.button(_NEW_TERRAIN, enabled=bool(current))
            and current
            and context.attempt(current[0].add_colour)
        ):
            self._chosen, self._marks = (self._chosen[0], len(current[0].colours) + 1), True
        imgui.same_line(0, 2)
        self._marks ^= tools.button(_MARK, self._marks and bool(current), enabled=bool(current))
        imgui.same_line(0, 2)
        if tools.button(_REMOVE, enabled=bool(current)) and current:
            context.attempt(current[0].remove)


def _tint(colour: Node) -> int:
    red, green, blue = bytes.fromhex(str(colour.get("color", "#ffffff"))[-6:])
    return style.packed((red, green, blue), 200)
