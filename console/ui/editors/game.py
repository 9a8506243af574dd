"""The game in `koma edit`, which is built from the editors' unsaved files."""

from collections.abc import Callable
from pathlib import Path

from cart.cart import Cart
from cart.progress import Progress
from console.documents.project import Project
from console.session import events
from console.session.mode import Mode
from console.session.options import RunOptions
from console.ui.host.theme import Placed, Size
from console.ui.player.game import Game


class EditedGame(Game):
    def __init__(self, folder: Path, options: RunOptions, progress: Progress | None = None) -> None:
        self.project = Project(folder, options.include_dirs)
        super().__init__(folder, options, progress)
        self._fed = 0  # the project's count of changes, at the last build that was asked for
        self.reload_news = ""  # of the last rebuild, if the game could not simply play on
        self.is_heard = True  # false while a workspace has the speaker
        self.on_tick: Callable[[int], None] = lambda frames: None

    def feed(self) -> None:
        """Starts to build what has been edited."""
        if self.project.changes != self._fed:
            self._fed = self.project.changes
            self.builds.request(self.project.unsaved_contents())
            self.builds.start()

    def tick(self, frames: int) -> None:
        self.feed()
        super().tick(frames)
        self.on_tick(frames)

    def pictures(self, window: Size) -> list[Placed]:
        """The editors tell of builds under the picture, so that no card covers the work."""
        asks = self.session and self.session.mode is Mode.SAVE_HELD
        return super().pictures(window) if asks or not self.debugging else []

    def badge(self) -> str:
        return "THE BUILD FAILED" if self.builds.error else super().badge()

    def _open_session(self, cart: Cart) -> None:
        super()._open_session(cart)
        if self.session:
            self.session.resume()

    def _hear(self, event: events.Event) -> None:
        if isinstance(event, events.Moved) and self.debugging and not self.is_heard:
            self._picture = None
        elif isinstance(event, events.Reloaded) and self.debugging:
            self.reload_news = "" if event.is_seamless else event.text
        else:
            super()._hear(event)
