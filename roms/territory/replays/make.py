"""Plays the game to make its replays and its demonstration again, after any change to its rules.

Run it with `python -m roms.territory.replays.make`. Before each cut it tries many from a saved
state, and keeps the quickest that claims a handsome share and costs no life.
"""

import random
from itertools import groupby
from pathlib import Path

from console import Pad
from roms.play_kit import write_replay
from roms.territory.replays.driver import Game, State

HERE = Path(__file__).parent
DIRECTIONS = Pad.RIGHT, Pad.DOWN, Pad.LEFT, Pad.UP
TRIES = 40
MAX_CUTS, MAX_STARTS = 14, 12  # for one stage
LONGEST_LEG = 160  # frames


class Player(Game):
    """Keeps the buttons of every frame, and can go back."""

    def __init__(self, boldness: int) -> None:
        super().__init__()
        self.presses: list[int] = []
        self.chance = random.Random(boldness)
        self.boldness = boldness  # the most frames for which a line runs one way

    def run(self, frames: int, buttons: int = 0) -> None:
        super().run(frames, buttons)
        self.presses += [buttons] * frames

    def draw(self, heading: int, frames: int) -> bool:
        """Take a line on, and say whether it is still unfinished."""
        for _ in range(frames):
            before = self.at
            self.run(1, DIRECTIONS[heading % 4] | Pad.A)
            if self.state != State.DRAWING:
                return False
            if self.at == before:
                break
        return True

    def try_cut(self) -> None:
        """Walk along the edge; then go out, across and back."""
        pick = self.chance.randrange
        self.run(pick(12))
        for _ in range(pick(6)):
            self.run(pick(1, 50), DIRECTIONS[pick(4)])
        first, hand = pick(4), self.chance.choice((-1, 1))
        heading = next((first + n for n in range(4) if self.draw(first + n, 1)), first)
        for leg in range(4):
            if self.state == State.DRAWING:
                self.draw(heading + leg * hand, pick(10, self.boldness) if leg < 2 else LONGEST_LEG)
        while self.state == State.CLOSED and self.share < self.names["GOAL"]:
            self.run(1)

    def cut(self) -> bool:
        """Make the best of many cuts, or say that none was safe."""
        state, frame, share = self.machine.save_state(), len(self.presses), self.share
        best: tuple[float, bytes, list[int]] | None = None
        for tried in range(4 * TRIES):
            self.machine.load_state(state)
            del self.presses[frame:]
            if best and best[0] > 0 and tried >= TRIES:
                self.machine.load_state(best[1])
                self.presses += best[2]
                return True
            lives = self.read("lives")
            self.try_cut()
            cleared = self.share >= self.names["GOAL"]
            if not cleared:
                self.run(10)
            if cleared or (self.state == State.ON_EDGE and self.read("lives") >= lives):
                gain, ideal = self.share - share, 4 * self.boldness
                worth = min(gain, ideal * ideal / (gain + 1)) / (len(self.presses) - frame + 200)
                if not best or worth > best[0]:
                    best = worth, self.machine.save_state(), self.presses[frame:]
        return False

    def clear_stage(self) -> None:
        state, frame = self.machine.save_state(), len(self.presses)
        for _ in range(MAX_STARTS):
            for _ in range(MAX_CUTS):
                if not self.cut():
                    break
                if self.share >= self.names["GOAL"]:
                    return
            self.machine.load_state(state)  # cornered, or getting nowhere
            del self.presses[frame:]
        raise RuntimeError(f"stage {self.read('stage_number')} could not be cleared")


def make_replay(name: str, outward: bool) -> None:
    player = Player(boldness=60)
    player.choose_mode(outward)
    expectations = []
    for stage in range(player.names["STAGE_COUNT"]):
        player.wait_for_stage()
        player.clear_stage()
        condition = f"stage_number == {stage} && outward == {outward:d} && claimed_share >= GOAL"
        expectations.append((len(player.presses), condition))
    while player.read("high_scores", 4) != player.read("score", 4):
        if player.read("demo_running"):
            raise RuntimeError("the score did not top the table")
        player.run(10)
    for _ in "ABC":  # initials
        player.run(30)
        player.run(1, Pad.A)
    player.run(60)
    expectations.append((len(player.presses), "{high_scores} == {score} && [uncovered + 5]"))
    write_replay(HERE / name, "Made by make.py.", player.presses, expectations)


def make_demonstration() -> None:
    """Turn the demonstration into a real game as it begins, and note how that is played."""
    player = Player(boldness=40)
    while not player.read("demo_running"):
        player.run(1)
    player.write("demo_running", 0)
    while player.read("frame_count", 2) != 1:
        player.run(1)
    player.presses = [0]
    player.wait_for_stage()
    player.clear_stage()
    player.run(200)
    data = bytearray()
    for buttons, frames in groupby(player.presses):
        for left in range(len(list(frames)), 0, -255):
            data += bytes([min(left, 255), buttons])
    (HERE / "demo.bin").write_bytes(data + b"\0")


if __name__ == "__main__":
    make_demonstration()
    make_replay("clear.replay", outward=False)
    make_replay("clear-outward.replay", outward=True)
