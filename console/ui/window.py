"""The pyglet window: it feeds events and time to the view in front, and shows its pictures."""

import gc
import sys
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet
from pyglet.window import BaseWindow, key, mouse

from asm.diagnostics import Failure, printable
from console.session.build_thread import BuildThread
from console.session.options import RunOptions
from console.ui.host import cocoa, win32, x11
from console.ui.host.audio import Speaker
from console.ui.host.bindings import config_folder, read_bindings
from console.ui.host.compositor import Compositor
from console.ui.host.controls import Controls
from console.ui.host.gamepads import Gamepads
from console.ui.host.pacing import Pacer
from console.ui.host.theme import HEIGHT, WIDTH, Placed, Size
from console.ui.host.view import View
from console.ui.player.game import Game
from console.ui.player.layout import LEGEND_WIDTH
from console.ui.player.overlays import Overlays

if TYPE_CHECKING:
    from console.ui.debugger.view import DebuggerView
    from console.ui.shelf.shelf import Shelf

DEBUGGER_POINTS = range(1280, 2200), range(720, 1300)  # its width and height, if the display allows
DEBUGGER_SHARE = 0.88  # of a display's width and height, which leaves room for a title and a dock
# While a build or its check runs, the window waits this long for Python's lock after each C call.
SWITCH_SECONDS = 0.0002
NO_WIDGETS = (
    "The debugger's panels need imgui-bundle, which has no wheel for some systems. "
    'With a C++ compiler, pip install "koma80[debugger]" builds it.'
)

_KEY_NAMES = {
    symbol: "enter" if symbol == key.ENTER else name.lower().lstrip("_")
    for name, symbol in vars(key).items()
    if isinstance(symbol, int) and key.symbol_string(symbol) == name
} | x11.LETTERS_BY_PLACE
_MOUSE_BUTTONS = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}
_SYSTEM_CHORD = key.MOD_ALT | key.MOD_COMMAND  # Alt+Tab and Alt+F4 are not meant for us


class Window:
    """The Stage of view.py. pyglet calls the on_* methods."""

    def __init__(self, options: RunOptions, game: Game | None, is_fixed: bool = False) -> None:
        """With no game, it shows the shelf. A game that `is_fixed` gives way to no other."""
        self._options, self._is_fixed = options, is_fixed
        self._keys_path = config_folder() / "keys.toml"
        bindings = read_bindings(self._keys_path, set(_KEY_NAMES.values()))
        self.controls = Controls(bindings, self._press)
        self.game: Game | None = None
        self._shelf: Shelf | None = None
        self._debugger: DebuggerView | None = None  # made when first opened
        self._size_for_play: Size | None = None
        self._overlays = Overlays()
        self._helping = False
        self._hides_cursor: bool | None = False  # None if the system's window is a new one
        self._error = ""  # why a cart would not open
        self._notice, self._notice_ends = "", 0.0
        self._shown: object = None
        self._opening: tuple[str, BuildThread[Game]] | None = None  # a cart's name, and its build
        self._ended = False

        self._window = _open_window()
        self._window.push_handlers(self)
        self._compositor = Compositor()
        self.speaker = Speaker(lambda text: print(f"koma: note: {text}", file=sys.stderr))
        self._gamepads = Gamepads(self.controls, self.announce)
        self._pacer = Pacer(time.perf_counter())
        if game:
            self._show(game)

    def run(self, debug: bool) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            if debug and self.game:
                self.open_debugger()
                if self.game.session:
                    self.game.session.hurry()
            self._window.set_visible()
            self._gamepads.listen()
            self._pacer = Pacer(time.perf_counter())
            pyglet.clock.schedule_once(self._tick, 0)
            cocoa.catch_quit(self.quit)
            pyglet.app.run(cocoa.poll_seconds())
        finally:
            if self._debugger:
                self._debugger.hide()
            self.speaker.close()
            self._window.close()

    def announce(self, text: str) -> None:
        self._notice, self._notice_ends = text, time.perf_counter() + 1.5 + len(text) / 20

    def open_cart(self, path: Path, title: str = "") -> None:
        self._opening = title or path.name, BuildThread(partial(Game, path, self._options))
        self._helping, self._error = False, ""

    def open_debugger(self) -> None:
        if not self.game or self.game.debugging:
            return
        if not find_spec("imgui_bundle"):
            self._error = NO_WIDGETS
            return
        from console.ui.debugger.view import DebuggerView

        self._debugger = self._debugger or DebuggerView(self._window)
        self._debugger.show(self.game)
        self._notice_ends = 0
        size, screen = cocoa.settable_size(self._window), self._window.screen
        roomy = debugger_size(size, (screen.width, screen.height), cocoa.units_a_point(screen))
        if roomy != size and not self._window.fullscreen:
            self._size_for_play = size
            self._window.set_size(*roomy)

    def close_debugger(self) -> None:
        if self._debugger and self.game and self.game.debugging:
            self._debugger.hide()
            if self._size_for_play and not self._window.fullscreen:
                self._window.set_size(*self._size_for_play)
            self._size_for_play = self._shown = None

    def leave(self) -> None:
        if self.game and self._shelf:
            self._close_game()
        else:
            self.quit()

    def quit(self, *_: object) -> None:
        self._ended = True

    def on_close(self) -> bool:
        self.quit()
        return True

    def on_expose(self) -> None:
        self._shown = None

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        closes_card = symbol == key.ESCAPE and self._is_covered
        taken = self._debugger and self._debugger.takes_key(symbol, modifiers) and not closes_card
        if symbol in _KEY_NAMES and not (taken or modifiers & _SYSTEM_CHORD):
            if self.game and _KEY_NAMES[symbol] not in self.controls.bindings.keys:
                self.game.press("", "")
            self.controls.key(_KEY_NAMES[symbol], True)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.controls.key(_KEY_NAMES.get(symbol, ""), False)

    def on_deactivate(self) -> None:
        self.controls.release_all()
        x11.forget_held_keys(self._window)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._point(x, y, click=False)

    on_mouse_drag = on_mouse_motion

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.controls.mouse.leave()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._helping or self._error:
            self._helping, self._error = False, ""
        elif not self._opening:
            self._point(x, y, click=button == mouse.LEFT)
            self._click(button, True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._point(x, y, click=False)
        self._click(button, False)

    def on_mouse_scroll(self, x: float, y: float, across: float, down: float) -> None:
        self._view.scroll(down or -across)

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if paths and not self._is_fixed:
            self.open_cart(Path(paths[0]))

    @property
    def _view(self) -> View:
        if self.game:
            return self.game
        if not self._shelf:
            from console.ui.shelf import shelf

            self._shelf = shelf.Shelf(self, shelf.find_carts(Path.cwd()))
        return self._shelf

    @property
    def _is_covered(self) -> bool:
        """By a card of the window's own, under which the game waits."""
        return bool(self._helping or self._error or self._opening)

    @property
    def _size(self) -> Size:
        width, height = self._window.get_framebuffer_size()
        return max(width, WIDTH), max(height, HEIGHT)

    def _point(self, x: float, y: float, click: bool) -> None:
        if self._opening:
            return
        width, height = self._window.get_size()
        scale = self._size[0] / max(width, 1)
        self._view.point(x * scale, (height - 1 - y) * scale, self._size, click)

    def _click(self, button: int, down: bool) -> None:
        """The debugger's Screen panel passes on those that are the game's."""
        if button in _MOUSE_BUTTONS and self.game and not self.game.debugging:
            self.controls.mouse.button(_MOUSE_BUTTONS[button], down)

    def _show_or_hide_cursor(self) -> None:
        hides = bool(self.game and self.game.hides_cursor(self._window.fullscreen))
        if hides != self._hides_cursor:
            self._hides_cursor = hides
            self._window.set_mouse_visible(not hides)

    def _press(self, table: str, action: str) -> None:
        if action == "full_screen" or (action == "leave" and self._window.fullscreen):
            self._toggle_full_screen()
        elif self._opening:
            self._opening = None if action == "leave" else self._opening
        elif self._helping or self._error:
            self._helping, self._error = False, ""
        elif action == "help":
            self._helping = True
        elif action == "debugger" and self.game and self.game.debugging:
            self.close_debugger()
        else:
            self._view.press(table, action)

    def _toggle_full_screen(self) -> None:
        self._window.set_fullscreen(not self._window.fullscreen)
        win32.sync_flips(self._window)
        self._hides_cursor = None
        self.on_deactivate()  # the key's release goes to the old window
        self._shown = None

    def _tick(self, _: float) -> None:
        if self._opening and self._opening[1].finishes_soon():
            self._open(self._opening[1])
        began = time.perf_counter()
        frames = self._pacer.frames_due(began)
        self._view.tick(0 if self._is_covered else frames)
        if self._ended:
            pyglet.app.exit()
            return
        caption = (
            f"{printable(self.game.title) or 'Untitled'} - Koma-80" if self.game else "Koma-80"
        )
        if caption != self._window.caption:
            self._window.set_caption(caption)
        self._show_or_hide_cursor()
        self._window.switch_to()
        self._draw()
        # pyglet counts the delay from when this call began.
        pyglet.clock.schedule_once(self._tick, self._pacer.seconds_to_next(began))

    def _draw(self) -> None:
        size = self._size
        debugger = self._debugger if self.game and self.game.debugging else None
        pictures = self._view.pictures(size) + self._shown_overlays(size)
        # The compositor keeps the pictures that it has shown, so their ids are not used again.
        shown = (size, [(id(each.picture), each.x, each.y) for each in pictures])
        if shown != self._shown or (debugger and debugger.is_stale):
            self._shown = shown
            self._window.clear()
            if debugger:
                debugger.draw()
            self._compositor.draw(pictures, size)
            self._window.flip()

    def _shown_overlays(self, size: Size) -> list[Placed]:
        overlays, shown = self._overlays, []
        if self._error:
            shown.append(overlays.error_card("Cannot open it", self._error, "", size))
        if self._opening and (job := self._opening[1]).is_noticeable:
            heading, advice = f"Building {self._opening[0]}", "Next time it will start at once."
            shown.append(overlays.progress_card(heading, advice, job, size))
        if self._helping:
            shown.append(overlays.key_list(self.controls.bindings, str(self._keys_path), size))
        if time.perf_counter() < self._notice_ends:
            shown.append(overlays.notice(self._notice, size))
        return shown

    def _open(self, job: BuildThread[Game]) -> None:
        """A cart that will not build, or whose save is damaged, leaves the old game as it was."""
        self._opening = None
        try:
            game = job.result()
            if self.game:
                game.check_playable()
            self._close_game()
            self._show(game)
        except Failure as error:
            print(error, file=sys.stderr)
            self._error = str(error)

    def _show(self, game: Game) -> None:
        game.start(self)
        self.game = game
        gc.freeze()  # a full collection would otherwise walk the first build, for many frames
        # The files that were asked for belong to the first game.
        self._options = RunOptions(
            watch=self._options.watch,
            include_dirs=self._options.include_dirs,
            defines=self._options.defines,
        )
        self._helping, self._error = False, ""
        self.controls.release_all()
        keys = self.controls.bindings.keys_for("player", "help")
        if keys and not game.layout(self._size).legend:
            self.announce(f"{keys} lists the keys")
        self._pacer = Pacer(time.perf_counter())

    def _close_game(self) -> None:
        self.close_debugger()
        game, self.game = self.game, None
        gc.unfreeze()
        try:
            if game:
                game.close()
        except Failure as error:
            print(error, file=sys.stderr)
            self.announce(str(error))


def debugger_size(window: Size, display: Size, units_a_point: float) -> Size:
    """Most of the display, and never less than the window has."""
    wide, high = (
        max(
            now,
            min(
                max(room * DEBUGGER_SHARE, points[0] * units_a_point),
                points[-1] * units_a_point,
                room,
            ),
        )
        for now, room, points in zip(window, display, DEBUGGER_POINTS, strict=True)
    )
    return round(wide), round(high)


def _open_window() -> BaseWindow:
    """Three times life size, or less on a small screen, with room for the legend."""
    screen = pyglet.display.get_display().get_default_screen()
    width = WIDTH + LEGEND_WIDTH
    fits = min(screen.width // width, int(screen.height * 0.94) // HEIGHT)
    zoom = max(min(round(3 * cocoa.units_a_point(screen)), fits), 1)
    colours = pyglet.gl.Config(  # type: ignore[abstract]
        double_buffer=True, red_size=8, green_size=8, blue_size=8
    )
    window: BaseWindow = pyglet.window.Window(
        width * zoom,
        HEIGHT * zoom,
        "Koma-80",
        resizable=True,
        visible=False,
        file_drops=True,
        config=colours,
    )
    window.set_minimum_size(WIDTH, HEIGHT)
    x11.mend_drops(window)
    win32.stop_redraws(window)
    win32.sync_flips(window)
    return window
