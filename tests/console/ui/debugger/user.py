"""Works the debugger's panels with no window: finds things by their words, and clicks them."""

from imgui_bundle import imgui

from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.panels.docking import Panels

WORDED = (
    *("text_unformatted", "text_wrapped", "text_link", "button", "small_button", "selectable"),
    *("checkbox", "radio_button", "menu_item_simple", "tree_node_ex", "invisible_button"),
    "input_text_with_hint",
)


class User:
    PICTURE = "picture"  # the name of the widget that shows the game

    def __init__(self, game, monkeypatch):
        self.game = game
        game.debugging = True
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        style.apply()
        self._io = imgui.get_io()
        self._io.display_size = imgui.ImVec2(1280, 720)
        self._io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        self._io.config_mac_osx_behaviors = False
        self.panels = self.make_panels()
        self.context = self.panels.context
        self._seen, self.pictures, self.tooltip = [], {}, ""
        for name in WORDED:
            monkeypatch.setattr(imgui, name, self._noting(getattr(imgui, name)))
        monkeypatch.setattr(imgui, "set_tooltip", lambda words: setattr(self, "tooltip", words))
        monkeypatch.setattr(
            widgets.LazyTexture,
            "draw",
            lambda _, picture, *place: self.pictures.update({_panel(): picture}),
        )
        self.wait()

    def make_panels(self):
        return Panels(PanelContext(self.game, self.game.session))

    def close(self):
        imgui.destroy_context(self._context)

    def wait(self, redraws=4):
        """Until the panels have settled."""
        while redraws > 0 or self.context.working:
            redraws -= 1
            self.redraw()

    def redraw(self):
        self._seen.clear()
        self.game.tick(0)
        imgui.new_frame()
        self.panels.draw()
        imgui.render()

    def open(self, panel):
        self.context.send(panel)
        self.wait()

    def words(self, panel):
        return " ".join(" ".join(words for title, words, _ in self._seen if title == panel).split())

    def find(self, words, panel=None):
        """Left, top, right and bottom."""
        boxes = [box for title, seen, box in self._seen if seen == words and panel in (None, title)]
        assert boxes, f"{words} is not in {self.words(panel) if panel else self._seen}"
        return boxes[0]

    def point(self, x, y):
        self._io.add_mouse_pos_event(x, y)
        self.wait(2)

    def turn_wheel(self, steps):
        self._io.add_mouse_wheel_event(0, steps)
        self.wait()

    def click_at(self, x, y, button=0, times=1):
        self._io.delta_time = 1  # so that this is no part of a double click
        self.point(x, y)
        self._io.delta_time = 1 / 60
        for down in (True, False) * times:
            self._io.add_mouse_button_event(button, down)
            self.wait(1)
        self.wait()

    def click(self, words, panel=None, button=0):
        left, top, right, bottom = self.find(words, panel)
        self.click_at(min((left + right) / 2, left + 30), (top + bottom) / 2, button)

    def click_pixel(self, x, y):
        left, top, right, _ = self.find(self.PICTURE)
        zoom = (right - left) / 320
        self.click_at(left + (x + 0.7) * zoom, top + (y + 0.7) * zoom)

    def keys(self, *chords):
        """Such as "ctrl+f10"."""
        for chord in chords:
            *modifiers, name = chord.split("+")
            for down in (True, False):
                for key in (*(f"mod_{modifier}" for modifier in modifiers), name):
                    self._io.add_key_event(getattr(imgui.Key, key), down)
                self.wait(1)
            self.wait()

    def enter(self, words):
        self._io.add_input_characters_utf8(words)
        self.wait(2)
        self.keys("enter")

    def _noting(self, widget):
        def note(label, *rest, **named):
            result = widget(label, *rest, **named)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            words = label.partition("##")[0].strip() or label
            self._seen.append((_panel(), words, (low.x, low.y, high.x, high.y)))
            return result

        return note


def _panel():
    return imgui.internal.get_current_window().name.partition("/")[0]
