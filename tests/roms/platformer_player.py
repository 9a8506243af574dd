"""Plays the platformer template for its tests."""

from pathlib import Path

from console import Machine, Pad
from roms.play_kit import Variables

MOVE_FRAMES = 8


class Player(Variables):
    def __init__(self, project: Path) -> None:
        super().__init__(Machine(project))
        self.held = 0

    def press(self, buttons: int, frames: int) -> None:
        self.machine.run_frames(frames, buttons)
        self.held = buttons

    def start(self) -> None:
        self.press(0, 90)
        self.press(Pad.START, 2)
        self.press(0, 70)

    def hero(self, field: str, size: int = 1) -> int:
        return self.read(self.read("room.player", 2) + self.names[f"Actor.{field}"], size, True)

    def is_playing(self) -> bool:
        """Rather than reading a sign, or loading."""
        before = self.read("pool.phase")
        self.press(self.held, 1)
        return self.read("pool.phase") != before

    def move(self, buttons: int) -> None:
        self.press(buttons, MOVE_FRAMES - 1)
        while not self.is_playing():
            self.press(0, 50)
            self.press(Pad.B, 2)
