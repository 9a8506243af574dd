"""Runs ahead of someone who is stepping backwards, and leaves saved states in their path."""

import time

from cart.cart import Cart
from console.debug.history.cursor import Cursor
from console.debug.history.history import History
from console.machine import Machine

LOOK_BEHIND_FRAMES = 32
SPACING_FRAMES = 24
SLICE_SECONDS = 0.004


class Prefetcher:
    """In a long run snapshots lie far apart, and the step that passed one would pay for the gap."""

    def __init__(self, cart: Cart, history: History) -> None:
        self.cursor = Cursor(Machine(cart), history, is_lost=True)

    def look_behind(self, frame: int) -> None:
        """A slice of the work that the next steps back from this frame will need."""
        cursor, history = self.cursor, self.cursor.history
        deadline = time.perf_counter() + SLICE_SECONDS
        for goal in range(frame - 1, max(frame - LOOK_BEHIND_FRAMES, history.start.frame), -1):
            nearest = history.nearest_state(goal)
            if goal - nearest <= SPACING_FRAMES:
                continue
            if cursor.is_lost or not nearest <= cursor.position.frame < goal:
                cursor.restore(nearest)
            while cursor.position.frame < goal and not cursor.has_exited:
                cursor.advance()
                if (reached := cursor.position.frame) >= nearest + SPACING_FRAMES:
                    nearest = reached
                    history.keep_state(reached, cursor.machine.save_state(), frame)
                if time.perf_counter() > deadline:
                    return
