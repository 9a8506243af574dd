"""The mouse, turned into the machine's pointer."""

import math
from collections import deque

from console.board.pointer import Pointer
from console.session.feel import MAX_WAITING_CLICKS
from console.ui.host.theme import HEIGHT, WIDTH


class Mouse:
    """A drag that begins on the picture stays with it, at its edge, until the buttons are up."""

    def __init__(self) -> None:
        self.is_on_picture = False
        self._place = (0, 0)
        self._held: set[str] = set()
        # Each press and release has a frame to itself, at the place where it happened.
        self._changes: deque[Pointer] = deque(maxlen=MAX_WAITING_CLICKS)

    def move(self, x: float, y: float) -> None:
        """In the game's pixels, which may be off the picture."""
        self.is_on_picture = 0 <= x < WIDTH and 0 <= y < HEIGHT
        self._place = math.floor(min(max(x, 0), WIDTH - 1)), math.floor(min(max(y, 0), HEIGHT - 1))

    def button(self, name: str, down: bool) -> None:
        if down != (name in self._held) and (self.is_on_picture or self._held):
            self._held ^= {name}
            self._changes.append(self._pointer())

    def leave(self) -> None:
        self.is_on_picture = False

    def release_all(self) -> None:
        self._held.clear()
        self.forget_clicks()

    def forget_clicks(self) -> None:
        self._changes.clear()

    def latch(self) -> Pointer | None:
        """The pointer for one frame."""
        if self._changes:
            return self._changes.popleft()
        return self._pointer() if self.is_on_picture or self._held else None

    def _pointer(self) -> Pointer:
        return Pointer(*self._place, **dict.fromkeys(self._held, True))
