"""The debugger in the window: which keys it takes, and when it needs drawing."""

from collections.abc import Callable

from pyglet.window import BaseWindow, key

from console.ui.debugger.backend import Backend
from console.ui.debugger.context import PanelContext
from console.ui.debugger.panels.docking import Panels
from console.ui.host.bindings import config_folder
from console.ui.player.game import Game

_OUR_KEYS = (key.F3, key.F5, key.F9, key.F10, key.F11, key.ESCAPE)


class DebuggerView:
    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._backend = Backend(window, config_folder() / "debugger.ini", self.withholds_key)
        self._game: Game | None = None
        self._panels: Panels | None = None
        self._drawn: object = None

    def show(self, game: Game) -> None:
        if game is not self._game:
            self._game, self._panels = game, None
        game.debugging = True
        self._window.push_handlers(self._backend)
        self._backend.restart()

    def hide(self) -> None:
        if self._game and self._game.debugging:
            self._game.debugging = False
            self._window.remove_handlers(self._backend)
            self._window.set_mouse_cursor(None)
            self._backend.write_layout()

    def takes_key(self, symbol: int, modifiers: int) -> bool:
        """Whether a key is for the debugger rather than the pads and the player."""
        if not (self._game and self._game.debugging) or symbol in (key.F1, key.F12):
            return False
        return symbol in _OUR_KEYS or self._backend.typing or bool(modifiers & key.MOD_ACCEL)

    def withholds_key(self, symbol: int, modifiers: int) -> bool:
        """Whether a key is kept from the panels."""
        return False

    @property
    def is_stale(self) -> bool:
        working = self._panels is not None and self._panels.context.working
        return working or not self._backend.settled or self._state() != self._drawn

    def draw(self) -> None:
        if not (self._game and self._game.session):  # no build has succeeded yet
            self._redraw(lambda: None)
            return
        self._panels = self._panels or Panels(PanelContext(self._game, self._game.session))
        self._redraw(self._panels.draw)
        self._leave_if_asked()

    def _redraw(self, panels: Callable[[], None]) -> None:
        if (state := self._state()) != self._drawn:
            self._drawn = state
            self._backend.wake()
        self._backend.draw(panels)

    def _leave_if_asked(self) -> None:
        if self._game and self._panels and self._panels.context.leaving:
            self._panels.context.leaving = False
            self._game.stage.close_debugger()

    def _state(self) -> object:
        game = self._game
        session = game.session if game else None
        return game and game.builds.error, session and (session.changes, session.paused)
