"""The window of `koma edit`: the debugger's, with the editors round it."""

from pyglet.window import BaseWindow, key

from console.session.options import RunOptions
from console.ui.debugger.view import DebuggerView
from console.ui.editors.game import EditedGame
from console.ui.editors.shell import Shell
from console.ui.window import Window


class EditorView(DebuggerView):
    def __init__(self, window: BaseWindow, game: EditedGame) -> None:
        super().__init__(window)
        self.shell = Shell(game)

    def takes_key(self, symbol: int, modifiers: int) -> bool:
        shell = self.shell
        is_editing = shell.context.game.debugging and shell.front and not shell.game_has_keys
        is_ours = bool(is_editing) and symbol not in (key.F1, key.F12)
        return is_ours or super().takes_key(symbol, modifiers)

    def withholds_key(self, symbol: int, modifiers: int) -> bool:
        """Whether a key is the game's alone, so that it must not also choose a tool."""
        return self.shell.front is not None and not self.takes_key(symbol, modifiers)

    def draw(self) -> None:
        self._redraw(self.shell.draw)
        self._panels = self.shell.panels
        self._leave_if_asked()

    def _state(self) -> object:
        context = self.shell.context
        project = context.project
        is_working = context.working and object()
        return super()._state(), project.changes, len(project.conflicts), context.news, is_working


class EditorWindow(Window):
    def __init__(self, options: RunOptions, game: EditedGame) -> None:
        super().__init__(options, game, is_fixed=True)
        self._debugger = self._editors = EditorView(self._window, game)

    def run(self, debug: bool) -> None:
        try:
            self._open_editors()
            super().run(debug=False)
        finally:
            self._editors.shell.context.project.keep_unsaved()

    def open_debugger(self) -> None:
        """For F12, and when the game stops at a breakpoint."""
        session = self.game and self.game.session
        if session and session.stop and session.paused:
            self._editors.shell.bring(None)
            super().open_debugger()
        else:
            self._open_editors()

    def leave(self) -> None:
        """Escape comes back from playing in the whole window."""
        self._open_editors()

    def on_close(self) -> bool:
        shell = self._editors.shell
        if not shell.context.project.unsaved:
            return super().on_close()
        self._open_editors()
        shell.is_closing, self._shown = True, None
        return True

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._open_editors()
        self._editors.shell.drop(paths)

    def _open_editors(self) -> None:
        if self.game and not self.game.debugging:
            super().open_debugger()
            if self.game.session:
                self.game.session.resume(past_failure=False)

    def _tick(self, seconds: float) -> None:
        self._editors.shell.poll()
        if self._editors.shell.may_close:
            self.quit()
        super()._tick(seconds)
