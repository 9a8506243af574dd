"""Works the editors with no window, as tests/console/ui/debugger/user.py works the debugger."""

from imgui_bundle import imgui

from console.session.options import RunOptions
from console.ui.editors.game import EditedGame
from console.ui.editors.shell import Shell
from tests.console.ui.debugger.user import User


class Author(User):
    """`context` is the EditorContext. A tool's button is found by its name."""

    PICTURE = "game"

    def __init__(self, folder, stage, monkeypatch):
        game = stage.view = EditedGame(folder, RunOptions(watch=True, is_edited=True))
        game.start(stage)
        self.project = game.project
        super().__init__(game, monkeypatch)

    def make_panels(self):
        self.shell = Shell(self.game)
        return self.shell

    def wait(self, redraws=4):
        for _ in range(redraws):
            self.redraw()
            self.shell.poll()

    def at(self, canvas, x, y):
        """The middle of one of a canvas's pixels, on the screen."""
        return tuple(canvas.on_screen(x + 0.5, y + 0.5))

    def drag(self, *points, button=0):
        self._io.delta_time = 1  # so that this is no part of a double click
        self.point(*points[0])
        self._io.delta_time = 1 / 60
        self.press(button)
        for point in points[1:]:
            self.point(*point)
        self.press(button, down=False)
        self.wait()

    def press(self, button=0, down=True):
        self._io.add_mouse_button_event(button, down)
        self.wait(1)

    def move(self, x, y):
        """It is seen at the next redraw."""
        self._io.add_mouse_pos_event(x, y)

    def hold(self, key, down=True):
        self._io.add_key_event(getattr(imgui.Key, key), down)
        self.wait(1)
