"""A simple player, to show that stage 1 is gentle.

It holds fire, never buys anything and never moves sideways. It sees the enemies and bullets as they
were a quarter of a second ago, and climbs or dives away from whichever it then sees coming.
"""

from collections import deque

from console import Pad
from roms.shooter.tools.watch import Thing, Watch

LATE_FRAMES = 15
FORESIGHT_FRAMES = 45
CLEARANCE = 14  # pixels between its centre and anything's edge that it is happy with
MIDDLE = 104  # a height that the terrain of stage 1 leaves open


class Novice:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.seen: deque[list[Thing]] = deque([[]] * LATE_FRAMES, LATE_FRAMES + 1)

    def buttons(self) -> Pad:
        """Call it once a frame."""
        self.seen.append([*self.watch.actors("GROUP_ENEMY"), *self.watch.bullets()])
        x, y = self.watch.ship()
        misses = (miss for thing in self.seen[0] if (miss := _miss(thing, x, y)) is not None)
        if (miss := next(misses, None)) is not None:
            return Pad.A | (Pad.UP if miss > 0 else Pad.DOWN)
        return Pad.A | (Pad.DOWN if y < MIDDLE - 4 else Pad.UP if y > MIDDLE + 4 else Pad(0))


def _miss(thing: Thing, x: int, y: int) -> float | None:
    """How far below the ship this will pass, if that is too close."""
    for frames in range(LATE_FRAMES, LATE_FRAMES + FORESIGHT_FRAMES, 3):
        across = thing.x + frames * thing.velocity_x - x
        down = thing.y + frames * thing.velocity_y - y
        if abs(across) < thing.half_width + CLEARANCE and abs(down) < thing.half_height + CLEARANCE:
            return down
    return None
