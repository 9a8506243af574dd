"""The picture on the Art workspace's canvas: one frame, the whole sheet, or a tile repeated."""

from dataclasses import replace
from itertools import product

import numpy as np
from imgui_bundle import ImVec2, imgui

from console.documents.pictures.painting import Surface
from console.documents.pictures.shapes import Box, Point
from console.documents.pictures.sheet import PictureSheet
from console.ui.debugger import style, widgets
from console.ui.editors.canvas import Canvas
from console.ui.editors.thumbnails import as_picture
from console.ui.host.theme import Picture

_FRAME_LINES = style.packed((112, 178, 255), 110)
_SKINS = {-1: style.packed((255, 90, 90), 80), 1: style.packed((90, 150, 255), 80)}
_CROP_STEP = 64  # what is in view is rounded out to this, so that panning seldom makes a new one


class ArtView:
    def __init__(self) -> None:
        self.canvas = Canvas()
        self._texture, self._skin_texture = widgets.LazyTexture(), widgets.LazyTexture()
        self._drawn: tuple[object, Picture] | None = None

    def draw_onion_skin(self, sheet: PictureSheet, frame: int) -> None:
        skin = np.zeros((sheet.layout.height, sheet.layout.width), "<u4")
        for step, colour in reversed(_SKINS.items()):
            skin[sheet.shown((frame + step) % sheet.layout.used) != 0] = colour
        self.canvas.picture(self._skin_texture, as_picture(skin))

    def draw_picture(self, sheet: PictureSheet, surface: Surface) -> None:
        """Only what is in view is worked out, and no finer than the screen can show."""
        canvas, region, (x, y) = self.canvas, surface.region, origin(surface)
        left, top, right, bottom = (int(side // _CROP_STEP) * _CROP_STEP for side in canvas.in_view)
        seen = Box(left, top, right + _CROP_STEP, bottom + _CROP_STEP).moved(-x, -y)
        if not (part := region if surface.wraps else seen.within(region)):
            return
        stride = max(int(1 / (canvas.zoom * imgui.get_io().display_framebuffer_scale.x)), 1)
        wanted = sheet.raster, part, stride, sheet.key
        if not self._drawn or self._drawn[0] != wanted:
            piece = sheet.raster.part(part)
            piece = replace(piece, pixels=piece.pixels[::stride, ::stride])
            self._drawn = wanted, as_picture(piece.shown(sheet.key))
        repeats = (-1, 0, 1) if surface.wraps else (0,)
        size = part.width * canvas.zoom, part.height * canvas.zoom
        for across, down in product(repeats, repeats):
            box = part.moved(x + across * region.width, y + down * region.height)
            corner = canvas.on_screen(box.left, box.top)
            self._texture.draw(self._drawn[1], (corner.x, corner.y), size)

    def draw_grids(self, sheet: PictureSheet, surface: Surface, frame: int) -> None:
        canvas, layout = self.canvas, sheet.layout
        canvas.grid(content(surface))
        if surface.wraps:
            canvas.outline(surface.region.moved(*origin(surface)), _FRAME_LINES)
        elif surface.region != sheet.box(frame):
            across, down = layout.width + layout.spacing, layout.height + layout.spacing
            cut = Box.at(layout[:2], layout.columns * across, layout.rows * down)
            canvas.grid(cut.within(surface.region) or cut, across, down, _FRAME_LINES)

    def draw_pivot(self, corner: Point, pivot: Point, is_held: bool) -> None:
        pen = imgui.get_window_draw_list()
        middle = self.canvas.on_screen(corner[0] + pivot[0], corner[1] + pivot[1])
        radius = 7 if is_held else 3
        pen.add_circle(middle, radius, style.NIGHT, thickness=3.5)
        pen.add_circle(middle, radius, style.GOLD, thickness=1.5)
        for arm in (ImVec2(13, 0), ImVec2(0, 13)) * is_held:
            pen.add_line(middle - arm, middle + arm, style.GOLD)


def origin(surface: Surface) -> Point:
    """Where the picture's top left lies on the canvas."""
    region = surface.region
    return region.width * surface.wraps - region.left, region.height * surface.wraps - region.top


def content(surface: Surface) -> Box:
    repeats = 3 if surface.wraps else 1
    return Box(0, 0, surface.region.width * repeats, surface.region.height * repeats)
