"""Seeded games, each claim checked against a flood fill. KOMA_TERRITORY_GAMES=9000 is a soak."""

import os
import random
from collections import Counter

import numpy as np
import pytest

from console import Pad
from roms.territory.replays.driver import Game, State
from tests.roms.territory.arena import BUTTONS, FAR, FIELD, Arena

GAMES = int(os.environ.get("KOMA_TERRITORY_GAMES", 400))  # in each mode
DIRECTIONS = [int(button) for button in BUTTONS.values()]
DRAW = int(Pad.A)


def awkward_cell(arena, chance):
    """An open cell: by a corner of the line, in line with one of the ring's, or anywhere."""
    line, ring = arena.points("line"), arena.points("ring")
    for _ in range(20):
        roll = chance.random()
        x, y = chance.choice(line if roll < 0.3 else ring + line)
        x, y = x - chance.randrange(2), y - chance.randrange(2)
        if roll > 0.3:
            x = chance.randrange(160)
        if roll > 0.8:
            y = chance.randrange(120)
        if arena.open[y, x] and FIELD[y, x]:
            return x, y
    y, x = chance.choice(np.argwhere(arena.open & FIELD).tolist())
    return x, y


def play(arena, chance, seen):
    reach = chance.choice((2, 3, 5, 9, 30))
    if arena.open[0, 0] and chance.random() < 0.1:  # begin with the island stretched to the border
        arena.go("D50 R6 U43")
        arena.claim(FAR)
        arena.go("R2 D50", holding=0)
    memory, state, run = arena.memory, arena.names["player_state"], arena.machine.run_frames
    frames, heading, hand = 0, 0, chance.choice((-1, 1))
    while frames < 130:
        heading += chance.choice((hand, hand, hand, hand, -hand, 2))  # loops find their way back
        buttons = DIRECTIONS[heading % 4] | DRAW
        for _ in range(chance.randint(1, reach)):
            run(1, buttons)
            frames += 1
            if memory[state] == State.CLOSED:
                island = arena.open[0, 0]
                arena.claim(awkward_cell(arena, chance))
                seen.update(claims=1, turned_over=int(island and not arena.open[0, 0]))


@pytest.mark.parametrize("outward", [False, True])
def test_every_claim_agrees_with_a_flood_fill(outward):
    arena, seen = Arena(), Counter()
    for seed in range(GAMES):
        try:
            play(arena.begin(outward), random.Random(seed), seen)
        except AssertionError as error:
            error.add_note(f"in the game of seed {seed}")
            raise
    assert seen["claims"] > 2 * GAMES
    assert seen["turned_over"] > GAMES // 10 if outward else not seen["turned_over"]


@pytest.mark.parametrize("outward", [0, 1])
def test_50000_frames_of_random_buttons_raise_no_assertion_and_drop_no_frame(outward):
    game, chance, seen = Game(), random.Random(6), set()
    game.choose_mode(outward)
    while game.machine.frame < 50_000:
        buttons = chance.choice([*DIRECTIONS, chance.getrandbits(4)]) | chance.getrandbits(4) << 4
        game.run(chance.choice((1, 3, 8, 20, 50)), buttons)
        if chance.random() < 0.02:  # pause, and at once go on or offer to quit
            for buttons in (Pad.START, 0, chance.choice((Pad.START, Pad.SELECT))):
                game.run(1, buttons)
        seen.add((game.read("outward"), game.state))
    assert game.machine.overruns == 0
    assert seen >= {(outward, State.DRAWING), (outward, State.DOWNED)}
