"""The popup that resizes a map."""

from functools import partial
from itertools import product

from imgui_bundle import imgui

from cart.hardware.video import HEIGHT, WIDTH
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import fields
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.tools import Tool

_RESIZE = Tool(icons.RESIZE, "Resize the map")
_ANCHORS = list(product(("top", "middle", "bottom"), ("left", "centre", "right")))


class Resizer:
    def __init__(self) -> None:
        self._size, self._anchor = [1, 1], 0

    def draw(self, context: EditorContext, opened: OpenMap) -> None:
        """Its button, and the popup if that is open."""
        state = opened.map
        if tools.button(_RESIZE, enabled=not state.is_infinite):
            self._size = list(state.size)
            imgui.open_popup("resize")
        if not imgui.begin_popup("resize"):
            return
        imgui.dummy((220, 0))
        fields.label("cells")
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        _, self._size = imgui.input_int2("##cells", self._size)
        across, down = (
            self._size[n] * state.grid[n] / side for n, side in enumerate((WIDTH, HEIGHT))
        )
        fields.label("screens")
        widgets.text(f"{across:.3g} x {down:.3g}", style.DIM)
        for number, (row, column) in enumerate(_ANCHORS):
            if number % 3:
                imgui.same_line(0, 2)
            else:
                fields.label("" if number else "keep at")
            icon = icons.MAP if number == self._anchor else "·"
            if tools.button(Tool(icon, f"{row} {column}".capitalize()), number == self._anchor):
                self._anchor = number
        if imgui.button("Resize", (-1, 0)) or imgui.is_key_pressed(imgui.Key.enter):
            halves = self._anchor % 3, self._anchor // 3
            x, y = (int((self._size[n] - state.size[n]) * halves[n] / 2) for n in (0, 1))
            if context.attempt(
                partial(opened.document.resize, (self._size[0], self._size[1]), (x, y))
            ):
                opened.canvas.fit()
                imgui.close_current_popup()
        imgui.end_popup()
