"""What the window and the things that it shows know of each other. Neither needs a display."""

from pathlib import Path
from typing import Protocol

from console.ui.host.audio import Speaker
from console.ui.host.controls import Controls
from console.ui.host.theme import Placed, Size


class Stage(Protocol):
    """The window, as a view sees it."""

    controls: Controls
    speaker: Speaker

    def announce(self, text: str) -> None:
        """Shows a few words for a few seconds."""

    def open_cart(self, path: Path, title: str = "") -> None: ...

    def open_debugger(self) -> None: ...

    def close_debugger(self) -> None: ...

    def leave(self) -> None:
        """Goes back to the shelf if there was one, and otherwise ends."""


class View:
    """The shelf or a game. Places are in real pixels from the window's top left."""

    def press(self, table: str, action: str) -> None:
        """A bound key or gamepad button went down."""

    def point(self, x: float, y: float, window: Size, click: bool) -> None:
        """The mouse moved or was clicked."""

    def scroll(self, steps: float) -> None:
        """The wheel turned; positive is away from the user."""

    def tick(self, frames: int) -> None:
        """This many sixtieths of a second have passed."""

    def pictures(self, window: Size) -> list[Placed]:
        """What to show, back to front. The window is redrawn only when these change."""
        return []
