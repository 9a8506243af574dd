"""Plays the game through, and writes clear.replay: `python -m roms.adventure.replays.record`.

Any change to the rules, the maps or the dialogue spoils the replay.
"""

from collections.abc import Callable
from math import hypot
from pathlib import Path

from console import Machine, Pad
from roms.play_kit import Variables, write_replay

HERE = Path(__file__).parent
SWORD_REACH = 20  # from the hero's middle to an enemy's box
MOMENT = 12  # frames
WAYS = [x | y for x in (0, Pad.LEFT, Pad.RIGHT) for y in (0, Pad.UP, Pad.DOWN) if x or y]


class Player(Variables):
    """It walks from point to point, and turns on whatever comes near. It dodges only the boss."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.pads: list[int] = []
        self.expected: list[tuple[int, str]] = []

    def hold(self, buttons: int, frames: int = 1) -> None:
        self.machine.run_frames(frames, buttons)
        self.pads += [buttons] * frames
        if len(self.pads) > 60 * 600:
            raise SystemExit(f"stuck at {self.place()}")

    def expect(self, condition: str) -> None:
        self.expected.append((len(self.pads), condition))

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
        for _, x, y in [enemy for enemy in self.enemies()[:1] if enemy[0] < SWORD_REACH]:
            self.hold(toward(x, 0) if abs(x) > abs(y) else toward(0, y))
            self.hold(Pad.A)
            self.hold(0, 9)
            return
        self.hold(toward(dx, dy))

    def duel(self) -> None:
        """Press the attack for a moment, unless that would soon hurt and some way out would not."""
        state, frames, hearts = self.machine.save_state(), len(self.pads), self.read("hearts")
        for way in (0, *WAYS, None):
            while len(self.pads) < frames + MOMENT and (enemies := self.enemies()):
                if way:
                    self.hold(way)
                else:
                    self.step(*enemies[0][1:])
            if way is None or self.can_escape(hearts):
                return
            self.machine.load_state(state)
            del self.pads[frames:]

    def can_escape(self, hearts: int) -> bool:
        state = self.machine.save_state()
        for way in WAYS:
            self.machine.run_frames(3 * MOMENT, way)
            unhurt = self.read("hearts") == hearts
            self.machine.load_state(state)
            if unhurt:
                return True
        return False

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


def play_through(player: Player) -> None:
    player.read_pages(1)
    player.walk((124, 344))
    player.talk(Pad.LEFT, pages=3)
    player.walk((480, 350), (480, 172), (360, 172), (360, 56), (480, 56), (480, 136))
    player.expect("game.keys == 1")
    player.walk((480, 56), (360, 56), (360, 112), (160, 112), (160, 58))
    player.talk(Pad.UP)
    player.until(lambda: player.read("room_gate") == 10, Pad.UP)
    player.hold(0, 40)
    player.expect("game.keys == 0")
    player.walk((160, 440), (272, 440))
    player.talk(Pad.UP, pages=1)
    player.expect("game.gate == 2 && hearts == MOST_HEALTH")
    player.walk((160, 440), (160, 196))
    player.hold(Pad.UP, 12)
    player.read_pages(1)
    while player.enemies():
        player.duel()
    player.expect("hearts > 0")
    player.until(lambda: player.read("LAYER0_MAP", 3) == player.names["bitmap_dawn"])
    player.hold(0, 240)
    player.expect("LAYER0_MAP == bitmap_dawn")


if __name__ == "__main__":
    player = Player(Machine(HERE.parent))
    play_through(player)
    about = "Wren finds the key, rests in the crypt, beats the Gloam and takes the ember."
    write_replay(HERE / "clear.replay", about, player.pads, player.expected)
