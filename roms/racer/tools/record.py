"""Records tests/race.replay by driving: `python -m roms.racer.tools.record`."""

import cmath
from pathlib import Path

from console import Machine, Pad
from roms.play_kit import Variables, write_replay

PROJECT = Path(__file__).parents[1]
SIGHT_FRAMES = 5  # a kart goes on turning for about this long


def drive(game: Variables, player: int) -> int:
    """Full throttle, toward a place between the next two points of the route."""
    names, kart = game.names, game.read(game.names["karts"] + 2 * player, 2)

    def word(record: int, field: str) -> int:
        return game.read(record + names[field], 2, signed=not field.endswith(("next", "passed")))

    first = word(word(kart, "Kart.passed"), "RoutePoint.next")
    points = (first, word(first, "RoutePoint.next"))
    goal = sum(complex(word(at, "RoutePoint.x"), word(at, "RoutePoint.y")) for at in points) / 2
    way = goal - complex(word(kart, "Actor.x"), word(kart, "Actor.y"))
    heading = word(kart, "Actor.heading") + SIGHT_FRAMES * word(kart, "Kart.steering")
    error = cmath.phase(way / cmath.exp(2j * cmath.pi * heading / 65536))
    return Pad.A | (Pad.RIGHT if error > 0.1 else Pad.LEFT if error < -0.1 else 0)


def record() -> None:
    machine = Machine(PROJECT)
    game = Variables(machine)
    pads: list[list[int]] = [[], []]

    def hold(frames: int, first: int = 0, second: int = 0) -> None:
        machine.run_frames(frames, first, second)
        pads[0] += [first] * frames
        pads[1] += [second] * frames

    for buttons in (0, Pad.DOWN, Pad.A, 0, 0):
        hold(15, buttons)
    while game.read("cooling"):
        hold(3, drive(game, 0), drive(game, 1))
    hold(120)
    finished = (f"[{{{kart}}} + Kart.lap] == LAPS + 1" for kart in ("karts", "karts + 2"))
    expected = [(machine.frame, text) for text in (*finished, "players == 2", "lap_record > 0")]
    about = "Two players race to the flag, and see the results."
    write_replay(PROJECT / "tests/race.replay", about, pads[0], expected, pads[1])


if __name__ == "__main__":
    record()
