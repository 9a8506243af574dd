"""A player who reads the pitch from memory, and answers on the pad alone."""

from collections.abc import Callable
from dataclasses import dataclass

from console import Machine, Pad
from roms.play_kit import Variables

AIM_FRAMES = 36  # before the ball reaches the plate, when the sights start to move


@dataclass(frozen=True)
class Plan:
    """What to do with one pitch."""

    button: int = Pad.A
    early: int = 0  # frames
    left: int = 0  # centimetres from the ball
    under: int = 0


class Player(Variables):
    def __init__(self, machine: Machine, watch: Callable[[], object] = lambda: None) -> None:
        super().__init__(machine)
        self.watch = watch  # called after each frame
        self.pads: list[int] = []

    def __getitem__(self, name: str) -> int:
        """A byte variable, or a signed word if it is a coordinate."""
        is_coordinate = name.endswith((".x", ".y", ".z"))
        return self.read(name, 2, signed=True) if is_coordinate else self.read(name)

    def hold(self, pad: int = 0, frames: int = 1) -> None:
        for _ in range(frames):
            self.machine.run_frames(1, pad)
            self.pads.append(pad)
            self.watch()

    def start(self, team: int, wait: int = 30) -> None:
        """From the title to the first pitch. The wait seeds the pitcher's choices."""
        self.hold(0, wait)
        for button in (Pad.START, *[Pad.RIGHT] * team, Pad.START):
            self.hold(button)
            self.hold(0, 45)
        self.await_pitch()

    @property
    def playing(self) -> bool:
        return self["hud_shown"] != 0

    @property
    def power(self) -> int:
        """The batter's."""
        return self.read(self.read("batter", 2) + self.names["Person.power"])

    def await_pitch(self) -> None:
        while self.playing and not self["pitch_due"]:
            self.hold()

    def bat(self, plan: Plan) -> None:
        """Answer the pitch that has begun, and wait for the next."""
        moment = self.machine.symbols["SWING_FRAMES"] + plan.early
        while due := self["pitch_due"]:
            left = self["pitch_target.x"] + plan.left - self["sights.x"]
            up = self["pitch_target.y"] - plan.under - self["sights.y"]
            pad = Pad.LEFT * (left > 1) | Pad.RIGHT * (left < -1)
            pad |= Pad.UP * (up > 1) | Pad.DOWN * (up < -1)
            self.hold(pad * (moment < due < AIM_FRAMES) | plan.button * (due == moment))
        self.await_pitch()
