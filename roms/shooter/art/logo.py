"""The game's name in slanted chrome, with the kingfisher's blue above and its orange below."""

import numpy as np

from roms.art_kit import (
    Grid,
    Picture,
    ScalarField,
    blank,
    hex_ramp,
    light,
    outline,
    paste,
    points,
    shade,
)
from roms.shooter.art.palette import BRASS, INK, ORANGE, TEAL, VIOLET, Creature

WIDTH, HEIGHT, SLANT = 256, 80, 0.26
CHROME = np.vstack(
    [TEAL[[1, 2, 2, 3, 3, 4, 5]], hex_ramp("ffffff"), ORANGE[[0, 1, 2, 2, 3, 3, 4, 5]]]
)
GOLD = BRASS[[5, 5, 4, 4, 4, 3, 2, 3, 3, 4]]

# Each letter is its outline and then any hole, as x,y points in a box of 28 by 36.
LETTERS = {
    "H": ["-3,0 9,0 9,14 19,14 19,0 28,0 28,36 19,36 19,21 9,21 9,36 0,44 0,4"],
    "A": ["8,0 28,0 28,36 19,36 19,25 9,25 9,36 0,36 0,8", "12,7 19,7 19,18 9,18 9,10"],
    "L": ["0,0 9,0 9,29 28,29 24,36 0,36"],
    "C": ["7,0 28,0 24,7 11,7 9,9 9,27 11,29 28,29 24,36 7,36 0,29 0,7"],
    "Y": ["-1,0 8,0 8,12 11,15 17,15 20,12 20,0 29,0 29,15 22,22 19,22 19,36 9,36 9,22 6,22 -1,15"],
    "O": ["7,0 21,0 28,7 28,29 21,36 7,36 0,29 0,7", "11,7 17,7 19,9 19,27 17,29 11,29 9,27 9,9"],
    "N": ["-1,0 8,0 19,19 19,0 28,-7 28,36 19,36 9,17 9,36 0,36 0,4"],
    "D": ["-1,0 21,0 28,8 28,28 21,36 0,36", "9,9 17,9 19,12 19,24 17,27 9,27"],
    "I": ["2,0 26,0 26,8 19,8 19,28 26,28 26,36 2,36 2,28 9,28 9,8 2,8"],
    "V": ["-1,0 9,0 14,23 19,0 29,0 19,36 9,36"],
    "E": ["0,0 29,0 26,8 9,8 9,14 23,14 21,22 9,22 9,28 29,28 26,36 0,36"],
}


def lettering(text: str, left: float, top: float, scale_x: float, scale_y: float) -> ScalarField:
    grid, shapes = Grid(WIDTH, HEIGHT), []
    grid.x = grid.x + SLANT * (grid.y - top) - left
    for place, letter in enumerate(text):
        paths = map(points, LETTERS[letter])
        edge, *holes = (
            grid.polygon([((x + 33 * place) * scale_x, top + y * scale_y) for x, y in path])
            for path in paths
        )
        shapes.append(np.min([edge, *(-hole for hole in holes)], axis=0))
    return np.asarray(np.max(shapes, axis=0))


def wings() -> Picture:
    m = Creature(WIDTH, HEIGHT)
    for side in (-1, 1):
        for n in (3, 2, 1, 0):
            root, tip = (124 + 44 * side, 55 + 5 * n), (126 + side * (120 - 14 * n), 51 + 7 * n)
            m.plate(m.line(root, tip, 4.6, 0.8), ORANGE if n == 3 else TEAL, tone=0.05)
    return m.picture()


def logo() -> Picture:
    picture, y = wings(), Grid(WIDTH, HEIGHT).y
    for shape, face, top, height in (
        (lettering("DIVE", 78, 53, 0.82, 0.58), GOLD, 53, 21),
        (lettering("HALCYON", 18, 9, 1, 1), CHROME, 9, 36),
    ):
        word = blank(WIDTH, HEIGHT)
        for depth in (3, 2, 1):
            paste(word, shade(0 * y + 0.5 - depth / 6, VIOLET, shape > -1.2), depth // 2, depth)
        paste(
            word,
            shade(
                light(np.minimum(shape, 1) * 1.5) * 1.35 + 0.15,
                TEAL if face is CHROME else ORANGE,
                shape > -1.2,
            ),
        )
        paste(word, shade((y - top) / height, face, shape > 0.6, 0.5))
        paste(picture, outline(word, INK, corners=True))
    grid = Grid(WIDTH, HEIGHT)
    for x, row in ((15.5, 8.5), (206.5, 10.5)):
        glint = 2.9 - np.sqrt(abs(grid.x - x)) - np.sqrt(abs(grid.y - row))
        paste(picture, shade(0.75 + glint / 2, TEAL, glint > 0))
    return picture
