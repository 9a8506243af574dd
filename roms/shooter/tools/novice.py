"""A simple player, to show that stage 1 is gentle.

It holds fire, never buys anything and never moves sideways. It sees the enemies and bullets as they
were a quarter of a second ago, takes them to be flying straight, and climbs, dives or stays,
whichever then looks safest. It keeps off the terrain in front of it.
"""

from collections import deque
from functools import cache

from console import Pad
from roms.shooter.tools.watch import Thing, Watch

LATE_FRAMES = 15
FORESIGHT = range(2, 40, 3)  # frames ahead
DODGE_FRAMES = 16
SPEED = 1.75
CLEARANCE = 12  # pixels between its centre and anything's edge that it is happy with
MIDDLE = 104
CELL = 16
CLIMBS = {Pad(0): 0, Pad.UP: -SPEED, Pad.DOWN: SPEED}


class Novice:
    def __init__(self, watch: Watch) -> None:
        self.watch, self.is_solid = watch, cache(watch.is_solid)
        self.seen: deque[list[Thing]] = deque([[]] * LATE_FRAMES, LATE_FRAMES + 1)

    def buttons(self) -> Pad:
        """Call it once a frame."""
        self.seen.append([*self.watch.actors("GROUP_ENEMY"), *self.watch.bullets()])
        (x, y), scroll = self.watch.ship(), self.watch.read("terrain.x", 2)
        dangers = {button: abs(y + 2 * climb - MIDDLE) / 1000 for button, climb in CLIMBS.items()}
        for frames in FORESIGHT:
            age, column = LATE_FRAMES + frames, (scroll + x + frames + 8) // CELL
            passing = [
                (thing.y + age * thing.velocity_y, thing.half_height + CLEARANCE)
                for thing in self.seen[0]
                if abs(thing.x + age * thing.velocity_x - x) < thing.half_width + CLEARANCE
            ]
            for button, climb in CLIMBS.items():
                then = int(y + climb * min(frames, DODGE_FRAMES))
                walls = sum(self.is_solid(column, (then + edge) // CELL) for edge in (-8, 8))
                hits = sum(abs(height - then) < reach for height, reach in passing)
                dangers[button] += (5 * walls + hits) / frames
        return Pad.A | min(dangers, key=dangers.__getitem__)
