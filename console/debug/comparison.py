"""Finds the first frame that a new build draws differently."""

from asm.diagnostics import failure
from cart.cart import Cart
from console.debug.debugger import Debugger
from console.debug.history.cursor import Cursor
from console.debug.history.history import DEFAULT_LIMIT_BYTES, History
from console.debug.history.position import Position
from console.debug.history.tracer import Deadline
from console.machine import Machine


class Comparison:
    """Plays a debugger's history on a new build, beside the old one, and compares pictures.

    That debugger should be left alone meanwhile. Its edits apply to the old build only.
    """

    def __init__(self, old: Debugger, new_cart: Cart) -> None:
        history = old.history
        if history.start != Position(0):
            raise failure("builds can be compared only from power-on, not from a loaded state")
        self._old = Cursor(Machine(old.machine.cart), history, is_lost=True)
        self._old.seek(history.start)
        machine = Machine(new_cart, self._old.machine.save_ram)
        self._new = Cursor(machine, History(history.start, machine, DEFAULT_LIMIT_BYTES))
        self._new.history.plan = old.buttons()
        self._pictures = self._old.machine.render(), machine.render()
        self.frames_compared, self._frames = 0, history.end.frame
        self.first_difference: Position | None = None  # where the pictures first differ

    @property
    def is_done(self) -> bool:
        return self.first_difference is not None or self.frames_compared >= self._frames

    def run(self, seconds: float | None = None) -> Position | None:
        """Go on until done, or for about this long. Returns `first_difference`."""
        deadline = Deadline(seconds)
        while not self.is_done:
            position = Position(self.frames_compared + 1)
            try:
                for cursor, picture in zip((self._old, self._new), self._pictures, strict=True):
                    cursor.seek(position)
                    cursor.machine.render(picture)
            except BaseException:
                self._old.is_lost = self._new.is_lost = True
                raise
            old, new = (picture.reshape(-1).view("u8") for picture in self._pictures)
            if (old != new).any():
                self.first_difference = position
            self.frames_compared = position.frame
            if deadline.has_passed:
                break
        return self.first_difference
