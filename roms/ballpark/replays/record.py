"""Makes the replays again: `python -m roms.ballpark.replays.record`.

Any change to the rules, or to what draws random numbers, spoils them.
"""

from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path

from console import Machine, Pad
from roms.ballpark.replays.player import Plan, Player
from roms.play_kit import write_replay

HERE = Path(__file__).parent
WILLOW_BANK, LANTERN_STADIUM = 0, 1  # the teams whose homes they are
TAKE = Plan(button=0)


def begin(team: int) -> Player:
    player = Player(Machine(HERE.parent))
    player.start(team)
    return player


def save(name: str, about: str, player: Player, *expected: str) -> None:
    checks = [(len(player.pads), condition) for condition in expected]
    write_replay(HERE / f"{name}.replay", about, player.pads, checks)


def winning_plans(player: Player) -> Iterator[Plan]:
    """A bit of everything, then long balls until the game is safe, and then quick outs."""
    yield from (TAKE, Plan(early=12), Plan(early=2), Plan(early=-2), Plan(early=3, under=-9))
    long_balls = cycle([Plan(early=-3), Plan(early=2, under=-2), Plan(Pad.B, early=1, under=2)])
    while player["runs"] <= player["team.to_beat"]:
        yield next(long_balls)
    yield from cycle([Plan(early=1, under=-12), Plan(under=14)])


def clear() -> None:
    player = begin(LANTERN_STADIUM)
    plans = winning_plans(player)
    while player.playing:
        player.bat(next(plans))
    player.hold(0, 120)
    won = "runs > team.to_beat", "inning > LAST_INNING", "best.runs == runs"
    save("clear", "The Owls win at Lantern Stadium.", player, *won)


def car() -> None:
    """Try swings at each pitch, from a saved state, until one finds a car."""
    player = begin(WILLOW_BANK)
    while player.playing:
        state, frames = player.machine.save_state(), len(player.pads)
        for under, early in product((3, 0, 5), (0, 1, -1, 2, -2)):
            player.bat(Plan(Pad.B, early, under=under))
            if player["ball_car"]:
                smoking = "[{ball_car} + CAR_WRECKED] == 1"
                save("car", "A home run wrecks a car on Willow Bank.", player, smoking, "runs >= 2")
                return
            player.machine.load_state(state)
            del player.pads[frames:]
        player.bat(Plan(early=2))
    raise SystemExit("no swing hit a car")


if __name__ == "__main__":
    clear()
    car()
