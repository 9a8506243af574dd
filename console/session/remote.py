"""A front that works a session from outside its window, as a debug adapter does."""

from typing import Protocol

from console.session.events import Event
from console.session.session import Session


class Remote(Protocol):
    def poll(self, session: Session, wait_seconds: float = 0) -> bool:
        """Is called before the first tick and between the others. False ends the game."""

    def hear(self, event: Event) -> None: ...
