"""Makes the replays again: `python -m roms.ballpark.replays.record`.

Any change to the rules, or to what draws random numbers, spoils them.
"""

from collections.abc import Callable, Iterable
from itertools import cycle, product
from pathlib import Path

from console import Machine, Pad
from roms.ballpark.replays.player import Plan, Player
from roms.play_kit import write_replay

HERE = Path(__file__).parent
WILLOW_BANK, LANTERN_STADIUM = 0, 1  # the teams whose homes they are
TAKE = Plan(button=0)
LINE_DRIVES = [Plan(early=early) for early in (-3, 2, -2, 3, -1, 1)]


def begin(team: int) -> Player:
    player = Player(Machine(HERE.parent))
    player.start(team)
    return player


def save(name: str, about: str, player: Player, *expected: str) -> None:
    checks = [(len(player.pads), condition) for condition in expected]
    write_replay(HERE / f"{name}.replay", about, player.pads, checks)


def bat_until(player: Player, plans: Iterable[Plan], wanted: Callable[[], object]) -> bool:
    """Try plans on one pitch, and keep the first with the wanted result. Or leave it unanswered."""
    state, frames = player.machine.save_state(), len(player.pads)
    for plan in plans:
        player.bat(plan)
        if wanted():
            return True
        player.machine.load_state(state)
        del player.pads[frames:]
    return False


def avoid_an_out(player: Player) -> None:
    before = player["inning"], player["outs"]
    plans = Plan(Pad.B, early=1), *LINE_DRIVES
    if not bat_until(player, plans, lambda: (player["inning"], player["outs"]) == before):
        player.bat(TAKE)


def clear() -> None:
    """A bit of everything, then hits until the game is safe, and then quick outs."""
    player = begin(LANTERN_STADIUM)
    for plan in TAKE, Plan(early=12), Plan(early=2), Plan(early=-2), Plan(early=3, under=-9):
        player.bat(plan)
    while player.playing and player["runs"] <= player["team.to_beat"]:
        avoid_an_out(player)
    outs = cycle([Plan(early=1, under=-12), Plan(under=14)])
    while player.playing:
        player.bat(next(outs))
    player.hold(0, 120)
    won = "runs > team.to_beat", "inning > LAST_INNING", "best.runs == runs"
    save("clear", "The Owls win at Lantern Stadium.", player, *won)


def car() -> None:
    player = begin(WILLOW_BANK)
    swings = [Plan(Pad.B, early, under=under) for under, early in product((0, 2, -2), (0, 1, -1))]
    while not bat_until(player, swings, lambda: player.read("ball_car", 2)):
        if player["inning"] > player.names["FIRST_INNING"]:
            raise SystemExit("no swing hit a car")
        player.bat(Plan(early=2))
    smoking = "[{ball_car} + CAR_WRECKED] == 1"
    save("car", "A home run wrecks a car on Willow Bank.", player, smoking, "runs >= 2")


if __name__ == "__main__":
    clear()
    car()
