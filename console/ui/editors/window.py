"""The window of `koma edit`: the debugger's, with the editors round it."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pyglet.window import BaseWindow, key

from console.session.build_thread import BuildThread
from console.session.options import RunOptions
from console.ui.debugger.view import DebuggerView
from console.ui.editors.game import EditedGame
from console.ui.editors.shell import Shell
from console.ui.player.game import Game
from console.ui.shelf.shelf import Item, Shelf
from console.ui.window import Window

Templates = Mapping[Path, Callable[[], Path]]  # by folder, what makes a project from each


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
        return (
            super()._state(),
            project.changes,
            len(project.conflicts),
            context.news,
            is_working,
            self.shell.is_closing,
        )


class TemplateShelf(Shelf):
    verb, footnote = "Start from this", "There is no project here yet."


class EditorWindow(Window):
    """With no game, it offers the templates."""

    def __init__(self, options: RunOptions, game: EditedGame | None, templates: Templates) -> None:
        self._shell: Shell | None = None
        self._templates = templates
        super().__init__(options, game, is_fixed=True)
        if not game:
            items = [
                Item(path, bundled=True, place=f"The {path.name} template") for path in templates
            ]
            self._shelf = TemplateShelf(self, items)

    def run(self, debug: bool) -> None:
        try:
            self._open_editors()
            super().run(debug=False)
        finally:
            if self._shell:
                self._shell.context.project.keep_unsaved()

    def open_cart(self, path: Path, title: str = "") -> None:
        make, options = self._templates[path], self._options
        self._opening = title, BuildThread(lambda progress: EditedGame(make(), options, progress))

    def open_debugger(self) -> None:
        """For F12, and when the game stops at a breakpoint."""
        session = self.game and self.game.session
        if self._shell and session and session.stop and session.paused:
            self._shell.bring(None)
            super().open_debugger()
        else:
            self._open_editors()

    def leave(self) -> None:
        """Escape comes back from playing in the whole window."""
        if self.game:
            self._open_editors()
        else:
            self.quit()

    def on_close(self) -> bool:
        if not (self._shell and self._shell.context.project.unsaved):
            return super().on_close()
        self._open_editors()
        self._shell.is_closing = True
        return True

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        if self._shell:
            self._open_editors()
            self._shell.drop(paths)

    def _show(self, game: Game) -> None:
        assert isinstance(game, EditedGame)
        super()._show(game)
        self._debugger = view = EditorView(self._window, game)
        self._shell = view.shell
        if self._shelf:
            self._open_editors()
            view.shell.context.say(f"Made {game.project.folder}")

    def _open_editors(self) -> None:
        if self.game and not self.game.debugging:
            super().open_debugger()
            if self.game.session:
                self.game.session.resume(past_failure=False)

    def _tick(self, seconds: float) -> None:
        if self._shell:
            self._shell.poll()
            if self._shell.may_close:
                self.quit()
        super()._tick(seconds)
        if self._shell:
            self._shell.context.game.feed()  # in the time that is left before the next frame
