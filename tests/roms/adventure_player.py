"""Plays the adventure template for its tests."""

from collections.abc import Callable
from math import hypot, inf

from console import Pad
from roms.play_kit import Variables

SWORD_REACH = 20  # from the hero's middle to an enemy's box


class Player(Variables):
    """It walks from point to point, and turns on whatever comes near."""

    def hold(self, buttons: int, frames: int = 1) -> None:
        self.machine.run_frames(frames, buttons)
        assert self.machine.frame < 60 * 600, f"stuck at {self.place()}"

    def field(self, actor: int, name: str, size: int = 1) -> int:
        return self.read(actor + self.names[f"Actor.{name}"], size)

    def place(self, actor: int | None = None) -> tuple[int, int]:
        actor = actor or self.read("room.player", 2)
        return self.field(actor, "x", 2), self.field(actor, "y", 2)

    def enemies(self) -> list[tuple[float, int, int]]:
        """How far each one's box is, and the way to it; nearest first."""
        first, size = self.names["actors"], self.names["Actor"]
        found = []
        for actor in range(first, first + size * self.read("pool.boxes.count"), size):
            if self.field(actor, "box.groups") & self.names["GROUP_ENEMY"]:
                dx, dy = (b - a for a, b in zip(self.place(), self.place(actor), strict=True))
                found.append((hypot(dx, dy) - self.field(actor, "half_width"), dx, dy))
        return sorted(found)

    def step(self, dx: int, dy: int) -> None:
        """Swing at the nearest enemy if it is in reach, and otherwise walk."""
        distance, x, y = min(self.enemies(), default=(inf, 0, 0))
        if distance < SWORD_REACH:
            self.hold(toward(x, 0) if abs(x) > abs(y) else toward(0, y))
            self.hold(Pad.A)
            self.hold(0, 9)
        else:
            self.hold(toward(dx, dy))

    def walk(self, *points: tuple[int, int]) -> None:
        for x, y in points:
            while toward(x - self.place()[0], y - self.place()[1]):
                self.step(x - self.place()[0], y - self.place()[1])

    def until(self, done: Callable[[], object], buttons: int = 0) -> None:
        while not done():
            self.hold(buttons)

    def read_pages(self, pages: int) -> None:
        for _ in range(pages):
            self.hold(0, 130)
            self.hold(Pad.A, 2)
        self.hold(0, 50)

    def talk(self, way: Pad, pages: int = 0) -> None:
        self.hold(way, 12)
        self.hold(Pad.A, 2)
        self.read_pages(pages)


def toward(dx: int, dy: int) -> int:
    return Pad.RIGHT * (dx > 1) | Pad.LEFT * (dx < -1) | Pad.DOWN * (dy > 1) | Pad.UP * (dy < -1)
