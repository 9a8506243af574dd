"""A sprite playing, and turning about its pivot."""

import math
from bisect import bisect_right
from itertools import accumulate

from imgui_bundle import ImVec2, imgui

from console.documents.pictures.sheet import PictureSheet
from console.documents.pictures.turntable import Turntable
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.tools import Tool
from console.ui.host.theme import HEIGHT, Picture

_HEIGHT = 132  # points
_HOLD = 8  # for a sprite's frames, which have no timing
_PLAY = Tool(icons.PLAY, "Play the frames", "Enter")
_SPIN = Tool(icons.TURN, "Turn it about its pivot", "", "As the console's own renderer does.")


class Preview:
    def __init__(self) -> None:
        self.plays = self.spins = False
        self.ticks = 0
        self._turntable, self._texture = Turntable(), widgets.LazyTexture()
        self._drawn: tuple[object, Picture] | None = None

    def draw(
        self, context: EditorContext, sheet: PictureSheet, frame: int, is_placing_pivot: bool
    ) -> None:
        layout = sheet.layout
        if self.plays:
            ends = list(accumulate(sheet.holds or [_HOLD] * layout.used))
            frame = bisect_right(ends, self.ticks % ends[-1])
        spins = self.spins or is_placing_pivot
        context.working |= self.plays or spins
        xs, ys = zip(*{*sheet.pivots}, strict=True)
        across, down = max(*xs, layout.width - min(xs)), max(*ys, layout.height - min(ys))
        reach = math.hypot(across, down) if spins else max(across, down)
        side = min(2 * math.ceil(reach) + 2, HEIGHT)
        wanted = sheet.raster, frame, sheet.pivots[frame], self.ticks % 256 * spins, side
        if not self._drawn or self._drawn[0] != wanted:
            self._drawn = wanted, self._turntable.render(sheet.shown(frame), *wanted[2:])

        corner = imgui.get_cursor_screen_pos()
        room = ImVec2(imgui.get_content_region_avail().x, _HEIGHT)
        pen, middle = imgui.get_window_draw_list(), corner + room / 2
        pen.add_rect_filled(corner, corner + room, style.RAISED, 4)
        size = side * (min(_HEIGHT // side, 4) or _HEIGHT / side)
        start = round(middle.x - size / 2), round(middle.y - size / 2)
        self._texture.draw(self._drawn[1], start, (size, size))
        if spins:
            pen.add_circle_filled(middle, 2.5, style.GOLD)
        imgui.set_cursor_screen_pos(corner + ImVec2(2, 2))
        self.plays = tools.toggle(_PLAY, self.plays)
        imgui.set_cursor_screen_pos(corner + ImVec2(2, 26))
        self.spins = tools.toggle(_SPIN, self.spins)
        imgui.set_cursor_screen_pos(corner)
        imgui.dummy(room)
