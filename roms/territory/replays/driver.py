"""A game of Glowline as a program sees it, for the replay maker and the tests."""

from enum import IntEnum
from functools import cache
from pathlib import Path

from cart.cart import Cart
from cart.load import load_cart
from console import Machine, Pad
from roms.play_kit import Variables

FOLDER = Path(__file__).parents[1]
Point = tuple[int, int]


class State(IntEnum):
    ON_EDGE, DRAWING, CLOSED, DOWNED = range(4)


@cache
def built() -> Cart:
    return load_cart(FOLDER)


class Game(Variables):
    def __init__(self, cart: Cart | None = None, save_ram: bytes | None = None) -> None:
        super().__init__(Machine(cart or built(), save_ram))

    def points(self, name: str) -> list[Point]:
        """The corners of "ring" or of "line"."""
        data = bytes(self.memory[self.names[name] : self.read(f"{name}_end", 2)])
        return list(zip(data[::2], data[1::2], strict=True))

    @property
    def state(self) -> int:
        return self.read("player_state")

    @property
    def at(self) -> Point:
        y, x = divmod(self.read("player_at", 2), 256)
        return x, y

    @property
    def share(self) -> int:
        return self.read("claimed_share", 2)

    def run(self, frames: int, buttons: int = 0) -> None:
        self.machine.run_frames(frames, buttons)

    def choose_mode(self, outward: bool) -> None:
        """Go from power-on to the frame in which the title starts to fade."""
        self.run(90)
        self.run(1, Pad.DOWN if outward else 0)
        self.run(20)
        self.run(1, Pad.START)

    def wait_for_stage(self) -> None:
        """Run until a new stage's clock has started."""
        for _ in range(2000):
            self.run(1)
            fresh = self.read("seconds") == self.names["STAGE_SECONDS"]
            if fresh and self.read("clock_frames") == 1:
                return
        raise TimeoutError("no stage began")
