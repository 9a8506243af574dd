"""Draws sparks, glows and pick-ups. Run it with `python -m roms.territory.art.lights`."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    from_strings,
    noise,
    outline,
    paste,
    ramp,
    rgba,
    save_beside,
    shade,
    sheet,
)
from roms.territory.art.palette import GOLD, ICE, INK, JADE, LIME, PLUM, RED

HOT_PINK = ramp("#c01880", "#ff58c0", "#ffc0f0", "#ffffff")
ANGRY = ramp(*["#ff2060"] * 3, "#ff70a0", "#ffffff")
GLOW = ramp("#081004", "#284010", "#98c838", steps=6)
ICONS = """
    ##.....## ....#.... .#######. .##...##. ..#####..
    ###...### .#..#..#. .#ooooo#. ####.#### .#o###o#.
    #o##.##o# ..#.#.#.. ..#ooo#.. #o####### #########
    .#o#.#o#. ...###... ...#o#... #o####### .#oo#oo#.
    ..##.##.. ####o#### ....#.... ######### .#oo#oo#.
    .#o#.#o#. ...###... ...#.#... .#######. ..#o#o#..
    .##...##. ..#.#.#.. ..#.o.#.. ..#####.. ..#o#o#..
    .#.....#. .#..#..#. .#ooooo#. ...###... ...###...
    ......... ....#.... .#######. ....#.... ....#....
"""


def star(size: int, radius: float, colours: Ramp, degrees: float = 0) -> Picture:
    """Four points, and a white-hot middle."""
    grid = Grid(size, size)
    grid.turn(size / 2, size / 2, degrees)
    body = radius**0.6 - abs(grid.x - size / 2) ** 0.6 - abs(grid.y - size / 2) ** 0.6
    return shade(0.4 + body / 2, colours, body > 0)


def spark() -> Picture:
    return sheet([outline(star(14, 9, ANGRY, turn), INK) for turn in (0, 22, 45, 67)])


def fuse() -> Picture:
    return sheet([star(14, 8 + turn % 2 * 2, GOLD, turn) for turn in (0, 45, 20, 65)])


def ember() -> Picture:
    return sheet([star(9, size, GOLD, 45 * (size > 4)) for size in (4, 5, 3.5, 2.5, 1.5)])


def glint() -> Picture:
    return sheet([star(9, size, LIME) for size in (2.5, 4.5, 3.5, 1.5, 0.5)])


def mote() -> Picture:
    ball = Grid(9, 9).circle(4.5, 4.5, 3.5)
    return outline(shade(ball / 2.4, HOT_PINK, ball > 0), INK)


def alert() -> Picture:
    """Shows over a boss that has seen the line."""
    grid = Grid(10, 18)
    mark = np.maximum(grid.line((5, 4), (5, 9.5), 2.9, 1.5), grid.circle(5, 14.5, 2))
    return outline(shade(0.75 - grid.y / 50, RED, mark > 0), "#ffffff")


def pool_of_light(size: int, strength: float) -> Picture:
    level = (Grid(size, size).circle(size / 2, size / 2, size / 2) / size * 2).clip(0) ** 1.6
    return shade(level * strength, GLOW, level * strength > 0.03, dither=0.6)


def glow() -> Picture:
    return pool_of_light(44, 1.1)


def twinkle() -> Picture:
    frames = []
    for strength in (0.2, 0.5, 0.8, 1.1, 1.2, 1.1, 0.8, 0.5, 0.2, 0):
        frames.append(pool_of_light(16, strength))
        if strength:
            frames[-1][7:9, 7:9] = LIME[round(strength * 3)]
    return sheet(frames)


def halo() -> Picture:
    depth = Grid(64, 64).circle(32, 32, 31)
    warm = ramp("#201008", "#905020", "#ffe0a0", steps=6)
    return shade(1.1 - depth / 7, warm, (depth > 0) & (depth < 8), dither=0.8)


def mist() -> Picture:
    """It is added to the night, and repeats sideways."""
    haze = noise(256, 216, (90, 30), seed=3, octaves=4)
    picture = shade(haze * 2 - 0.8, ramp("#040408", "#141828", steps=5), haze > 0.42, dither=1)
    grid = Grid(256, 216)
    net = ((grid.x + grid.y) % 16 == 1) | (
        (grid.x - grid.y) % 16 == 0
    )  # tells night from a dark picture
    picture[net] = np.minimum(picture[net] + rgba("#0c0c18").astype(int), 255)
    random = np.random.default_rng(2)
    for colour in ramp("#202840", "#7880a0", steps=3):
        picture[random.integers(216, size=36), random.integers(256, size=36)] = colour
    for x, y in random.integers((250, 210), size=(6, 2)):
        paste(picture, star(5, 2.5, ramp("#202840", "#b0b8d8", steps=3)), x, y)
    return picture


def pickups() -> Picture:
    frames = []
    for number, colours in enumerate((JADE, ICE, GOLD, RED, PLUM)):
        model = Model(16, 16)
        model.add(model.box(1, 1, 13, 13, 3.5), colours, bevel=1.5, tone=-0.15)
        frames.append(outline(outline(model.render(), colours[5]), INK))
        rows = " ".join(ICONS.split()[number::5])
        paste(frames[-1], from_strings(rows, {"#": "#ffffff", "o": colours[4]}), 3, 3)
    return sheet(frames)


if __name__ == "__main__":
    save_beside(
        __file__, alert, spark, fuse, ember, glint, mote, glow, twinkle, halo, mist, pickups
    )
