"""Painting a tile's pixels where it lies in the map, with the Art workspace's tools."""

from dataclasses import dataclass

from imgui_bundle import imgui

from asm.diagnostics import Failure, failure
from cart.assets.maps.model import TILE_MASK
from console.documents.pictures.painting import Surface
from console.documents.pictures.shapes import Point
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.art.colours import draw_colours
from console.ui.editors.art.painter import Painter
from console.ui.editors.canvas import Canvas
from console.ui.editors.context import EditorContext
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.textures import Textures
from console.ui.editors.map.tile_tools import describe_tile
from console.ui.editors.map.view import MapView
from console.ui.editors.tools import Tool

_BACK = Tool(icons.LEFT, "Back to the map", "Esc")
_AROUND = 0.9  # tiles that show on each side


@dataclass(frozen=True)
class _Editing:
    gid: int
    corner: Point  # of the tile, on the canvas
    map_canvas: Canvas  # to go back to


class PixelEditor:
    def __init__(self, textures: Textures) -> None:
        self.painter = Painter()
        self._textures = textures
        self._editing: _Editing | None = None
        self._is_waiting = False  # for the end of the double click

    @property
    def is_open(self) -> bool:
        return self._editing is not None

    def open(self, context: EditorContext, opened: OpenMap, gid: int, cell_corner: Point) -> None:
        """A flipped tile is shown as its picture has it."""
        gid &= TILE_MASK
        self._surface(context, opened, gid)
        stamp = opened.tile_sets.stamp(gid)
        (x, y), (width, height) = (
            (a + b for a, b in zip(cell_corner, stamp.corner, strict=True)),
            stamp.drawing.size,
        )
        self._editing, self._is_waiting = _Editing(gid, (x, y), opened.canvas), True
        opened.canvas = Canvas()
        across, down = _AROUND * width, _AROUND * height
        opened.canvas.fit((x - across, y - down, x + width + across, y + height + down))
        self.painter.painting.select(None)

    def close(self, opened: OpenMap) -> None:
        if self._editing:
            opened.canvas, self._editing = self._editing.map_canvas, None

    def draw(
        self, context: EditorContext, opened: OpenMap, view: MapView, side_width: float
    ) -> None:
        assert self._editing
        editing, painting = self._editing, self.painter.painting
        try:
            surface = self._surface(context, opened, editing.gid)
        except Failure:  # undo has taken the tile away
            self.close(opened)
            return
        goes_back = tools.button(_BACK._replace(keys="") if painting.selection else _BACK)
        imgui.same_line(0, 14)
        self.painter.draw_options(context, surface)
        imgui.same_line(0, 14)
        imgui.align_text_to_frame_padding()
        widgets.line((describe_tile(opened, editing.gid), style.GOLD), surface.document.buffer.name)
        with tools.pane("tools", tools.BUTTON_SIDE, scrolls=False):
            self.painter.draw_tools()
        imgui.same_line()
        with tools.pane("canvas", -side_width, scrolls=False):
            self._draw_canvas(context, opened, view, surface, editing.corner)
        imgui.same_line()
        with tools.pane("side", scrolls=False):
            painting.ink = draw_colours(context, opened.entry, surface.document.value, painting.ink)
        if goes_back:
            self.close(opened)

    def _surface(self, context: EditorContext, opened: OpenMap, gid: int) -> Surface:
        tile_set, number = opened.tile_sets.find(gid)
        document, box, key = tile_set.pixels_of(context.project, number)
        if reason := document.read_only:
            help = "right-click the map in the browser, open it in Art, and edit a copy"
            raise failure(f"{document.buffer.name} is read-only: {reason}", help=help)
        return Surface(document, box, key=key)

    def _draw_canvas(
        self,
        context: EditorContext,
        opened: OpenMap,
        view: MapView,
        surface: Surface,
        corner: Point,
    ) -> None:
        canvas, region = opened.canvas, surface.region
        origin = corner[0] - region.left, corner[1] - region.top
        box = region.moved(*origin)
        with canvas.show("tile", *opened.map.size_pixels):
            self._is_waiting &= imgui.is_any_mouse_down()
            if not self._is_waiting:
                self.painter.work(context, canvas, surface, origin)
            view.draw(opened, is_plain=True)
            canvas.checks(box)
            pixels = surface.document.value.part(region).shown(surface.key)
            self._textures.draw(pixels, canvas.on_screen(*box[:2]), canvas.on_screen(*box[2:]))
            canvas.grid(box)
            canvas.outline(box)
            self.painter.draw_marks(canvas, surface, origin)
