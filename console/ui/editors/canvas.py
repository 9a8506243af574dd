"""A view of something made of pixels, which the wheel zooms and the middle button pans."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from imgui_bundle import ImVec2, imgui

from console.documents.pictures.shapes import Rectangle
from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.host.theme import Picture

ZOOMS = (
    *(1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4),
    *(1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 48, 64),
)
GRID = style.packed((255, 255, 255), 26)
_CHECKS = np.array([(50, 53, 71, 255), (58, 62, 81, 255)], np.uint8)
_CHECK_POINTS = 8
_CLOSEST_LINES = 5  # points; a finer grid is left out
_KEPT_IN_VIEW = 24  # points of the content, however far it is panned


class Canvas:
    """Places are in the content's pixels, from its top left. Draw within `with canvas.show(...)`.

    The mouse is told by `mouse`, `is_hovered`, `pressed`, `held` and `released`. The last three
    are a button (0 is left, 1 is right) or None, and a drag that pans sets none of them.
    """

    def __init__(self) -> None:
        self.zoom = 1.0  # points a pixel
        self.mouse = (0.0, 0.0)
        self.is_hovered = False
        self.pressed: int | None = None
        self.held: int | None = None
        self.released: int | None = None
        self._centre = ImVec2(0, 0)  # the place in the middle of the view
        self._wanted: Rectangle | None = None
        self._fits = True
        self._corner, self._room = ImVec2(0, 0), ImVec2(1, 1)
        self._wheel = 0.0
        self._checks, self._checks_texture = _CHECKS[None], widgets.LazyTexture()

    def fit(self, box: Rectangle | None = None) -> None:
        """At the next redraw, shows this part, or else the whole, as large as it can be."""
        self._wanted, self._fits = box, True

    def look_at(self, x: float, y: float, zoom: float = 0) -> None:
        self._centre, self.zoom, self._fits = ImVec2(x, y), zoom or self.zoom, False

    @property
    def pixel(self) -> tuple[int, int]:
        """The one under the mouse, which may be outside the content."""
        return math.floor(self.mouse[0]), math.floor(self.mouse[1])

    @property
    def is_dragged(self) -> bool:
        """Also as the button is let go, since the mouse may have moved since the last redraw."""
        return self.held is not None or self.released is not None

    @property
    def in_view(self) -> Rectangle:
        start, end = self._place(self._corner), self._place(self._corner + self._room)
        return start.x, start.y, end.x, end.y

    @contextmanager
    def show(self, name: str, width: int, height: int) -> Iterator[None]:
        """Fills the rest of its pane. `width` and `height` are the content's."""
        room = imgui.get_content_region_avail()
        self._corner, self._room = (
            imgui.get_cursor_screen_pos(),
            ImVec2(max(room.x, 1), max(room.y, 1)),
        )
        buttons = imgui.ButtonFlags_
        any_button = buttons.mouse_button_left | buttons.mouse_button_right
        imgui.invisible_button(name, self._room, any_button | buttons.mouse_button_middle)
        self._navigate(width, height)
        pen, end = imgui.get_window_draw_list(), self._corner + self._room
        pen.add_rect_filled(self._corner, end, style.NIGHT, 4)
        pen.push_clip_rect(self._corner, end, True)
        try:
            yield
        finally:
            pen.pop_clip_rect()

    def on_screen(self, x: float, y: float) -> ImVec2:
        origin = self._origin
        return ImVec2(origin.x + x * self.zoom, origin.y + y * self.zoom)

    def picture(
        self, texture: widgets.LazyTexture, picture: Picture, x: float = 0, y: float = 0
    ) -> None:
        corner, (height, width) = self.on_screen(x, y), picture.shape[:2]
        texture.draw(picture, (corner.x, corner.y), (width * self.zoom, height * self.zoom))

    def checks(self, box: Rectangle) -> None:
        """The pattern that stands for transparency."""
        pen = imgui.get_window_draw_list()
        side = self.zoom / 2 if self.zoom >= 12 else self.zoom * max(_CHECK_POINTS // self.zoom, 1)
        shape = [int(length // side) + 3 for length in (self._room.y, self._room.x)]
        if [*self._checks.shape[:2]] != shape:
            self._checks = _CHECKS[np.indices(shape).sum(0) % 2]
        pen.push_clip_rect(self.on_screen(*box[:2]), self.on_screen(*box[2:]), True)
        x, y = (self._corner[n] - (self._corner - self._origin)[n] % (2 * side) for n in (0, 1))
        self._checks_texture.draw(self._checks, (x, y), (shape[1] * side, shape[0] * side))
        pen.pop_clip_rect()

    def grid(self, box: Rectangle, across: int = 1, down: int = 1, colour: int = GRID) -> None:
        """Lines this many pixels apart, from the box's corner. Only those in view cost anything."""
        if min(across, down) * self.zoom < _CLOSEST_LINES:
            return
        pen, view = imgui.get_window_draw_list(), self.in_view
        start, end = self.on_screen(*box[:2]), self.on_screen(*box[2:])
        for axis, step in enumerate((across, down)):
            first = max(math.ceil((view[axis] - box[axis]) / step), 1)
            last = math.ceil((min(view[axis + 2], box[axis + 2]) - box[axis]) / step)
            for number in range(first, last):
                at = start[axis] + number * step * self.zoom
                if axis:
                    pen.add_rect_filled((start.x, at), (end.x, at + 1), colour)
                else:
                    pen.add_rect_filled((at, start.y), (at + 1, end.y), colour)

    def outline(self, box: Rectangle, colour: int = style.GOLD) -> None:
        """With a dark edge, so that it shows on any colour."""
        pen, one = imgui.get_window_draw_list(), ImVec2(1, 1)
        start, end = self.on_screen(*box[:2]), self.on_screen(*box[2:])
        pen.add_rect(start - one, end + one + one, style.packed((0, 0, 0), 150))
        pen.add_rect(start, end + one, colour)

    def shade(self, box: Rectangle, colour: int) -> None:
        pen = imgui.get_window_draw_list()
        pen.add_rect_filled(self.on_screen(*box[:2]), self.on_screen(*box[2:]), colour)

    @property
    def _origin(self) -> ImVec2:
        """On a whole point, which keeps pixels even."""
        exact = self._corner + self._room / 2 - self._centre * self.zoom
        return ImVec2(round(exact.x), round(exact.y))

    def _place(self, point: ImVec2) -> ImVec2:
        return (point - self._origin) / self.zoom

    def _navigate(self, width: int, height: int) -> None:
        io = imgui.get_io()
        self.is_hovered, is_active = imgui.is_item_hovered(), imgui.is_item_active()
        if tools.pressed("Ctrl+0"):
            self.fit()
        if self._fits:
            left, top, right, bottom = self._wanted or (0, 0, width, height)
            room = self._room - ImVec2(16, 16)
            most = min(room.x / max(right - left, 1), room.y / max(bottom - top, 1), 32)
            self.zoom = max((zoom for zoom in ZOOMS if zoom <= most), default=ZOOMS[0])
            self._centre = ImVec2(left + right, top + bottom) / 2
        self._wheel += io.mouse_wheel * self.is_hovered  # a touchpad gives fractions of a step
        steps, self._wheel = int(self._wheel), self._wheel - int(self._wheel)
        if steps := steps + tools.pressed("=", True) - tools.pressed("-", True):
            self._zoom_by(steps, io.mouse_pos if self.is_hovered else self._corner + self._room / 2)
        is_panning = imgui.is_key_down(imgui.Key.space) or imgui.is_mouse_down(2)
        if is_panning and self.held is None and (self.is_hovered or is_active):
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            if is_active:
                self._centre, self._fits = self._centre - io.mouse_delta / self.zoom, False
        reach = (self._room / 2 - ImVec2(_KEPT_IN_VIEW, _KEPT_IN_VIEW)) / self.zoom
        self._centre.x = min(max(self._centre.x, -reach.x), width + reach.x)
        self._centre.y = min(max(self._centre.y, -reach.y), height + reach.y)
        if imgui.is_mouse_pos_valid():
            place = self._place(io.mouse_pos)
            self.mouse = place.x, place.y
        self._follow_buttons(may_press=self.is_hovered and not is_panning)

    def _zoom_by(self, steps: int, about: ImVec2) -> None:
        now = min(range(len(ZOOMS)), key=lambda number: abs(ZOOMS[number] - self.zoom))
        place = self._place(about)
        self.zoom, self._fits = ZOOMS[min(max(now + steps, 0), len(ZOOMS) - 1)], False
        self._centre = place - (about - self._corner - self._room / 2) / self.zoom

    def _follow_buttons(self, may_press: bool) -> None:
        self.pressed = self.released = None
        if self.held is not None and not imgui.is_mouse_down(self.held):
            self.released, self.held = self.held, None
        elif self.held is None and may_press:
            self.pressed = self.held = next((n for n in (0, 1) if imgui.is_mouse_clicked(n)), None)
