"""The game's name, and the label that shows it."""

import numpy as np

from roms.art_kit import (
    Grid,
    Picture,
    blank,
    light,
    outline,
    paste,
    ramp,
    shade,
    sheet,
    strokes,
    zoom,
)
from roms.platformer.art import backdrops, fox, levels, things, tiles
from roms.platformer.art.layouts import MEADOW
from roms.platformer.art.palette import CREAM, FUR, GOLD, INK, PLUM

WIDTH, HEIGHT = 256, 60
RING = "103041453616050110"
LETTERS = {
    "F": "400006 0333",
    "O": RING,
    "X": "0046 4006",
    "G": "413010010516364543 4323",
    "L": "000646",
    "V": "002640",
    "E": "40000646 0333",
}
DIGITS = (
    RING,
    "112026 1636",
    "01103041420646",
    "00304142 423323 3344453606",
    "36300444",
    "4000023243453606",
    "30100105163645443303",
    "004026",
    "100102133342413010 1304051636454433",
    "16364541301001021343",
)


def logo() -> Picture:
    g, shapes, heights = Grid(WIDTH, HEIGHT), [], []
    for place, letter in enumerate("FOXGLOVE"):
        left, top = 11 + 31 * place, 13 - 5 * np.sin(np.pi * place / 7) + 2 * (place % 2)
        paths = (
            [(left + 4.4 * x, top + 5.2 * y) for x, y in path] for path in strokes(LETTERS[letter])
        )
        shapes.append(np.max([g.path(path, 4.4) for path in paths], axis=0))
        heights.append((g.y - top) / 34)
    shape, down = np.max(shapes, axis=0), np.choose(np.argmax(shapes, axis=0), heights)
    level = 0.32 + 0.9 * light(np.minimum(shape, 2.2)) - 0.5 * down
    letters = shade(level, ramp(*FUR[:4], GOLD[3], CREAM[3]), shape > 0, 0.6)
    picture = blank(WIDTH, HEIGHT)
    for depth in (4, 3, 2, 1):
        paste(picture, shade(0 * level + 0.25, PLUM, shape > -1), depth // 2, depth)
    paste(picture, outline(letters, INK))
    return outline(picture, INK)


def digits() -> Picture:
    g, glyphs = Grid(10, 14), []
    for digit in DIGITS:
        paths = ([(2 + 1.5 * x, 2 + 1.6 * y) for x, y in path] for path in strokes(digit))
        shape = np.max([g.path(path, 1.1) for path in paths], axis=0)
        glyphs.append(outline(shade(1.2 - g.y / 22, GOLD, shape > 0), INK, corners=True))
    return sheet(glyphs)


def label() -> Picture:
    scene = backdrops.sky()[40:160, 130:290].copy()
    paste(scene, backdrops.woods(), 0, -14)
    rows = ["." * 10] * 5 + [".......ab#", "####...###", "####...###"]
    paste(scene, tiles.ground(levels.solid_pixels(levels.cells_of(" ".join(rows))), MEADOW.theme))
    paste(scene, fox.hero()[64:, :32], 52, 48)
    paste(scene, things.beetle()[:, 23::-1], 128, 64)
    for x, y in ((86, 46), (102, 50)):
        paste(scene, things.coin()[:, :16], x, y)
    for x, plant in zip((4, 20, 40), tiles.plants(MEADOW.theme), strict=False):
        paste(scene, plant, x, 80)
    picture = zoom(scene, 2)
    paste(picture, logo(), 32, 20)
    return picture
