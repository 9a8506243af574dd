"""Measures what each swing is worth: `python -m roms.ballpark.replays.balance [GAMES]`.

Bots play whole games, with each team in turn. Each misjudges every pitch's place and moment by
normally distributed errors, and lets it go if it seems to be outside the zone.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import mean, stdev

from cart.load import load_cart
from console import Machine, Pad
from roms.ballpark.replays.player import Plan, Player

GAME = Path(__file__).parents[1]
DEFAULT_GAMES = 80
RET = 0xC9
BIG = 3  # the power of the broad-shouldered batter


@dataclass(frozen=True)
class Skill:
    """The standard deviations of a bot's errors."""

    frames: float
    centimetres: float  # across, and again up


SKILLS = {"sharp": Skill(1, 3), "fair": Skill(2, 5), "green": Skill(3, 7)}

Policy = Callable[[Player], Pad]
POLICIES: dict[str, Policy] = {
    "A": lambda player: Pad.A,
    "B": lambda player: Pad.B,
    "B if he is big": lambda player: Pad.B if player.power >= BIG else Pad.A,
}


def judge(player: Player, skill: Skill, policy: Policy, chance: Random) -> Plan:
    left, under = (round(chance.gauss(0, skill.centimetres)) for _ in range(2))
    across = abs(player["pitch_target.x"] + left)
    up = abs(player["pitch_target.y"] - under - player.names["ZONE_MIDDLE"])
    if across > player.names["ZONE_HALF_WIDTH"] or up > player.names["ZONE_HALF_TALL"]:
        return Plan(button=0)
    return Plan(policy(player), round(chance.gauss(0, skill.frames)), left, under)


def runs_scored(machine: Machine, skill: Skill, policy: Policy, seed: int) -> int:
    machine.reset()
    player, chance = Player(machine), Random(seed)
    player.start(team=seed % player.names["TEAM_COUNT"], wait=30 + seed)
    while player.playing:
        player.bat(judge(player, skill, policy, chance))
    return player["runs"]


def unseen_game() -> Machine:
    """The game without its park and people drawn, which is most of the host's work."""
    cart = load_cart(GAME)
    rom, machine = bytearray(cart.rom), Machine(cart)
    for routine in "scenery_draw", "figures_draw":
        rom[machine.bus_address(routine)] = RET
    return Machine(replace(cart, rom=bytes(rom)))


def main(games: int) -> None:
    machine = unseen_game()
    for name, skill in SKILLS.items():
        for swing, policy in POLICIES.items():
            runs = [runs_scored(machine, skill, policy, seed) for seed in range(games)]
            error = stdev(runs) / games**0.5
            print(f"{name:6}{swing:16}{mean(runs):5.1f} runs a game, ± {error:.1f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else DEFAULT_GAMES)
