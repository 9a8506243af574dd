"""Runs Dear ImGui inside a pyglet window: its events in, its drawing out, its layout remembered."""

import time
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import imgui
from pyglet.window import BaseWindow, key, mouse

from asm.diagnostics import Failure
from cart.files import read_limited, write_atomically
from console.ui.debugger import style
from console.ui.debugger.input_queue import Button, Event, InputQueue, KeyEvent, Move, Wheel

_KEYS = {
    **{getattr(key, f"F{n}"): getattr(imgui.Key, f"f{n}") for n in range(1, 13)},
    **{getattr(key, c.upper()): getattr(imgui.Key, c) for c in "abcdefghijklmnopqrstuvwxyz"},
    **{getattr(key, f"_{n}"): getattr(imgui.Key, f"_{n}") for n in range(10)},
    **{
        getattr(key, name.upper()): getattr(imgui.Key, name)
        for name in ("space", "comma", "period", "minus", "equal", "slash", "semicolon")
    },
    key.APOSTROPHE: imgui.Key.apostrophe,
    key.BRACKETLEFT: imgui.Key.left_bracket,
    key.BRACKETRIGHT: imgui.Key.right_bracket,
    key.TAB: imgui.Key.tab,
    key.LEFT: imgui.Key.left_arrow,
    key.RIGHT: imgui.Key.right_arrow,
    key.UP: imgui.Key.up_arrow,
    key.DOWN: imgui.Key.down_arrow,
    key.PAGEUP: imgui.Key.page_up,
    key.PAGEDOWN: imgui.Key.page_down,
    key.HOME: imgui.Key.home,
    key.END: imgui.Key.end,
    key.DELETE: imgui.Key.delete,
    key.BACKSPACE: imgui.Key.backspace,
    key.ENTER: imgui.Key.enter,
    key.NUM_ENTER: imgui.Key.keypad_enter,
    key.ESCAPE: imgui.Key.escape,
}
_MODIFIERS = {  # the keys, and their bits among an event's modifiers
    imgui.Key.mod_ctrl: (
        (key.LCTRL, key.RCTRL, key.LCOMMAND, key.RCOMMAND),
        key.MOD_CTRL | key.MOD_COMMAND,
    ),
    imgui.Key.mod_shift: ((key.LSHIFT, key.RSHIFT), key.MOD_SHIFT),
    imgui.Key.mod_alt: ((key.LALT, key.RALT), key.MOD_ALT | key.MOD_OPTION),
}
_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_CURSORS: dict[int, str] = {
    imgui.MouseCursor_.text_input: BaseWindow.CURSOR_TEXT,
    imgui.MouseCursor_.hand: BaseWindow.CURSOR_HAND,
    imgui.MouseCursor_.resize_ew: BaseWindow.CURSOR_SIZE_LEFT_RIGHT,
    imgui.MouseCursor_.resize_ns: BaseWindow.CURSOR_SIZE_UP_DOWN,
}
_SETTLE_SECONDS = 0.6  # redraws go on this long after an event, for tooltips and queued input
_LAYOUT_HEADER = "; koma-80 layout 1\n"


class Backend:
    """pyglet calls the on_* methods while the debugger is in view."""

    def __init__(
        self, window: BaseWindow, layout_path: Path, withholds_key: Callable[[int, int], bool]
    ) -> None:
        self._window = window
        self._withholds_key = withholds_key
        self._layout_path = layout_path
        self._context = imgui.create_context()
        self._io = imgui.get_io()
        self._io.config_mac_osx_behaviors = False  # which swaps Ctrl and Cmd; here either will do
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)
        imgui.backends.opengl3_init("#version 330 core")
        style.apply()
        self._read_layout()
        self._drawn_at = self._event_at = time.perf_counter()
        self._draws_since_event = 0
        self._cursor: str | None = None
        self._mouse_place = Move(-1, -1)
        self._events = InputQueue()

    @property
    def typing(self) -> bool:
        return self._io.want_text_input or self._events.may_open_a_box

    @property
    def settled(self) -> bool:
        """Nothing has happened for a while, so drawing again would give the same picture."""
        quiet = time.perf_counter() - self._event_at > _SETTLE_SECONDS
        return (
            quiet
            and self._draws_since_event > 8
            and self._events.is_empty
            and not imgui.is_any_mouse_down()
        )

    def restart(self) -> None:
        """Keys let go while the debugger was out of view are not still down."""
        self._cursor = None
        self._events = InputQueue()
        self._io.clear_events_queue()
        self._io.clear_input_keys()
        self._io.clear_input_mouse()
        self.wake()

    def wake(self) -> None:
        self._event_at, self._draws_since_event = time.perf_counter(), 0

    def draw(self, panels: Callable[[], None]) -> None:
        """ImGui works in points, and is told how many pixels make one."""
        width, height = self._window.get_framebuffer_size()
        scale, now = self._window.scale, time.perf_counter()
        self._io.display_size = imgui.ImVec2(width / scale, height / scale)
        self._io.display_framebuffer_scale = imgui.ImVec2(scale, scale)
        self._io.delta_time = min(max(now - self._drawn_at, 1e-4), 0.1)
        self._drawn_at = now
        if not self._events.is_empty:  # they count from when ImGui has them
            self.wake()
        self._draws_since_event += 1
        self._events.feed(self._io)
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()
        panels()
        imgui.render()
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
        if (cursor := _CURSORS.get(imgui.get_mouse_cursor())) != self._cursor:
            self._cursor = cursor
            self._window.set_mouse_cursor(
                self._window.get_system_mouse_cursor(cursor) if cursor else None
            )
        if self._io.want_save_ini_settings:
            self.write_layout()

    def write_layout(self) -> None:
        self._io.want_save_ini_settings = False
        text = _LAYOUT_HEADER + imgui.save_ini_settings_to_memory()
        try:
            self._layout_path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._layout_path, text.encode())
        except (OSError, Failure):
            pass  # a layout that cannot be kept is no reason to stop debugging

    def _read_layout(self) -> None:
        try:
            text = read_limited(self._layout_path, 1 << 20, "layout").decode(errors="replace")
        except Failure:
            return
        if text.startswith(_LAYOUT_HEADER):
            imgui.load_ini_settings_from_memory(text)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._release_modifiers(modifiers)
        if not (symbol in _KEYS and self._withholds_key(symbol, modifiers)):
            self._key(symbol, True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, False)

    def on_text(self, text: str) -> None:
        if text.isprintable():  # Enter's would wait, and hold up the release of its key
            self._queue(text)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self.wake()
        width, height = self._window.get_size()
        points = self._window.get_framebuffer_size()[0] / max(width, 1) / self._window.scale
        place = Move(x * points, (height - 1 - y) * points)
        if place != self._mouse_place:
            self._mouse_place = place
            self._queue(place)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._release_modifiers(modifiers)
        self._button(x, y, button, True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._button(x, y, button, False)

    def on_mouse_scroll(self, x: float, y: float, across: float, down: float) -> None:
        self._queue(Wheel(across, down))

    def on_activate(self) -> None:
        self._io.add_focus_event(True)

    def on_deactivate(self) -> None:
        self._io.add_focus_event(False)
        self._events = InputQueue()  # ImGui lets go of every key

    def _queue(self, event: Event) -> None:
        self.wake()
        self._events.add(event)

    def _button(self, x: float, y: float, button: int, down: bool) -> None:
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._queue(Button(_BUTTONS[button], down))

    def _release_modifiers(self, held: int) -> None:
        """In case the system has lost a release."""
        for modifier, (_, bits) in _MODIFIERS.items():
            if not held & bits:
                self._queue(KeyEvent(modifier, False))

    def _key(self, symbol: int, down: bool) -> None:
        self.wake()
        for modifier, (symbols, _) in _MODIFIERS.items():
            if symbol in symbols:
                self._queue(KeyEvent(modifier, down))
        if symbol in _KEYS:
            self._queue(KeyEvent(_KEYS[symbol], down))
