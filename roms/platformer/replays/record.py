"""`python -m roms.platformer.replays.record` finds a way through the game, and writes clear.replay.

It searches the buttons for one that reaches each point of a route in turn, without being hurt.
"""

import heapq
from itertools import count
from pathlib import Path

from console import Machine, Pad
from roms.art_kit import Point, points
from roms.play_kit import Variables, write_replay

TILE, MOVE_FRAMES = 16, 8
MOVES = [way | jump for way in (Pad.RIGHT, Pad(0), Pad.LEFT) for jump in (Pad(0), Pad.A)]
MOVES += [Pad.UP, Pad.DOWN]
# The tiles that the hero stands in, by column and row. The last of each level is its lantern.
ROUTES = {
    "meadow": "21,13 30,13 35,10 46,15 51,15 53,10 65,15 70,15 76,15 84,15 95,15 100,8 107,9"
    " 120,9 127,10 133,9",
    "cavern": "12,8 24,7 24,16 33,15 40,15 46,16 55,7 66,7 77,14 91,14 102,14 114,14 120,14"
    " 127,14 127,7 134,6",
}
PATIENCE = 3000  # places tried in one level


class Player(Variables):
    def __init__(self, project: Path) -> None:
        super().__init__(Machine(project))
        self.pads: list[int] = []

    def press(self, buttons: int, frames: int) -> None:
        self.machine.run_frames(frames, buttons)
        self.pads += [buttons] * frames

    def start(self) -> None:
        self.press(0, 90)
        self.press(Pad.START, 2)
        self.press(0, 70)

    def hero(self, field: str, size: int = 1) -> int:
        return self.read(self.read("room.player", 2) + self.names[f"Actor.{field}"], size, True)

    def is_playing(self) -> bool:
        """Rather than reading a sign, or loading."""
        before = self.read("pool.phase")
        self.press(self.pads[-1], 1)
        return self.read("pool.phase") != before

    def move(self, buttons: int) -> None:
        self.press(buttons, MOVE_FRAMES - 1)
        while not self.is_playing():
            self.press(0, 50)
            self.press(Pad.B, 2)

    def follow(self, route: list[Point]) -> None:
        """A best-first search. Places further along the route always come first."""
        order, seen = count(), set()
        queue = [(0, 0.0, next(order), self.machine.save_state(), self.pads)]
        for _ in range(PATIENCE):
            ahead, _, _, state, pads = heapq.heappop(queue)
            column, row = route[-ahead]
            for buttons in MOVES:
                self.machine.load_state(state)
                self.pads = pads.copy()
                self.move(buttons)
                if self.hero("health") < self.names["HEARTS"]:
                    continue
                if not self.hero("each_frame", 2):  # it has the lantern
                    return
                x, y = self.hero("x", 2), self.hero("y", 2)
                way = abs(x - (column + 0.5) * TILE) + abs(y + 3 - (row + 0.5) * TILE)
                arrived = way < 14 and self.hero("walls") & self.names["WALL_BELOW"] != 0
                key = (ahead, x // 6, y // 6, self.hero("velocity_y", 2) >> 9, len(self.pads) // 32)
                if key not in seen:
                    seen.add(key)
                    cost = way + 0.6 * len(self.pads) + 3 * (buttons != pads[-1])
                    place = (ahead - arrived, cost, next(order))
                    heapq.heappush(queue, (*place, self.machine.save_state(), self.pads))
        raise RuntimeError(f"found no way to {column}, {row}")


def main() -> None:
    player, expected = Player(Path(__file__).parents[1]), []
    player.start()
    for level, route in ROUTES.items():
        expected.append((len(player.pads), f"level == {level}"))
        player.follow(points(route))
        player.press(0, 230)
    end = f"room.player == 0 && falls == 0 && coins == {player.read('coins', 2)}"
    expected.append((len(player.pads), end))
    about = "Both levels, without being hurt."
    write_replay(Path(__file__).with_name("clear.replay"), about, player.pads, expected)


if __name__ == "__main__":
    main()
