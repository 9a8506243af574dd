"""Projects at both ends of the scale, and the bundled games between them."""

import random

import numpy as np

from cart.load import bundled_carts
from console.replay.format import read_replay
from tests.benchmarks.assembler_sources import VERBS, statement
from tests.cart.projects import png, write

LOOP = """
    section home
    include "lib.asm"
main:
    call frame_wait
    jr main
"""
TEST = "test_nothing:\n    ret\n"
REPLAY = "0 right\n300 a\n600 -\n"
ROUTINES_A_FILE = 100


def tiny(folder):
    files = {"tests/one.asm": TEST, "tests/ten_seconds.replay": REPLAY}
    return write(folder, {"cart.toml": "", "main.asm": LOOP, **files})


def full(folder, lines=200_000, pictures=1000):
    """At these sizes it fills the ROM. Each file of code is a section in a switched bank."""
    pick, noise = random.Random(1), np.random.default_rng(1)
    colours = noise.integers(0, 256, (200, 4), np.uint8)
    colours[:, 3], colours[0] = 255, 0
    files = {f"art/{n}.png": png(colours[_blotches(noise)]) for n in range(pictures)}
    sprites = [f'p{n} = "{name}"' for n, name in enumerate(files)]
    constants = [f"LIMIT_{n}" for n in range(200)]
    main = [LOOP, *(f"{name} equ {pick.randrange(96)}" for name in constants)]
    for part in range(lines // (13 * ROUTINES_A_FILE) + 1):
        routines = [f"{pick.choice(VERBS)}_{part}_{n}" for n in range(ROUTINES_A_FILE)]
        variables = [f"{routine}_count" for routine in routines[:8]]
        text = ["    section ram", *(f"{name}: ds 3" for name in variables), "    section banked"]
        for routine in routines:
            text.append(f"{routine}:")
            text += [
                f"    {statement(pick, routines, constants, routine, variables)}" for _ in range(12)
            ]
        files[f"code/{part}.asm"] = "\n".join(text) + "\n"
        main.append(f'    include "code/{part}.asm"')
    files |= {"cart.toml": "\n".join(["[sprites]", *sprites]), "main.asm": "\n".join(main) + "\n"}
    return write(tiny(folder), files)


def _blotches(noise):
    """60 x 60 pixels, which pack about as well as pixel art does."""
    patches = noise.integers(0, 197, (15, 15)).repeat(4, 0).repeat(4, 1)
    return patches + noise.integers(0, 4, patches.shape) * (noise.random(patches.shape) < 0.2)


def longest_replay(folder):
    return max(folder.glob("*/*.replay"), key=lambda path: read_replay(path).last_frame)


def games():
    """The bundled carts that come with a replay, and so can be timed in play."""
    return {name: path for name, path in bundled_carts().items() if any(path.glob("*/*.replay"))}
