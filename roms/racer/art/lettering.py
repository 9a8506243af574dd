"""Slanted chrome letters, for the logo, the countdown and the places."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    blank,
    from_strings,
    light,
    outline,
    paste,
    save_beside,
    shade,
    sheet,
    strokes,
)
from roms.racer.art.palette import BLUE, GOLD, HILL, INK, MINT, RED, TYRE, WHITE

STROKES = {  # on a grid of 4 by 6
    "A": "060110304146 0444",
    "D": "00304145360600",
    "F": "060040 0333",
    "G": "4010010516464323",
    "H": "0006 4046 0343",
    "I": "0006",
    "K": "0006 401346 0313",
    "N": "06004640",
    "O": "103041453616050110",
    "R": "06003041423303 2346",
    "S": "40100102133344453606",
    "T": "0040 2026",
    "U": "000516364540",
    "W": "0006234640",
    "1": "112026",
    "2": "003041423313040646",
    "3": "003041423344453606 1333",
    "4": "000444 3036",
    "!": "0003 0606",
}
SLANT = 0.25


def word(text: str, unit: float, colours: Ramp) -> Picture:
    """`unit` is the pixels in a step of the letters' grid."""
    paths, left = [], 0.0
    for letter in text:
        own = strokes(STROKES[letter])
        paths += [[((left + x) * unit, y * unit) for x, y in path] for path in own]
        left += max(x for path in own for x, _ in path) + 1.9
    edge, drop = unit * 0.75 + 3, max(1, round(unit / 2))
    grid = Grid(round((left - 0.4) * unit + 2 * edge), round(6 * unit + 2 * edge) + drop)
    grid.y = grid.y - edge
    grid.x = grid.x - edge - (6 * unit - grid.y) * SLANT
    shape = np.max([grid.path(path, unit * 0.75) for path in paths], axis=0)
    down = grid.y / (6 * unit)
    chrome = np.where(down < 0.5, 0.98 - 0.75 * down, 0.3 + 0.75 * (down - 0.5))
    face = shade(chrome + light(np.minimum(shape, 1.3)) - 0.5, colours, shape > 0, 0.8)
    picture = blank(*shape.shape[::-1])
    for step in range(drop, 0, -1):
        paste(picture, shade(0 * shape, colours, shape > -0.6), step // 2, step)
    paste(picture, face)
    return outline(picture, INK, corners=True)


def _centred(pictures: list[Picture]) -> Picture:
    width, height = (max(each.shape[axis] for each in pictures) for axis in (1, 0))
    frames = [blank(width, height) for _ in pictures]
    for frame, picture in zip(frames, pictures, strict=True):
        paste(frame, picture, (width - picture.shape[1]) // 2)
    return sheet(frames)


def logo() -> Picture:
    grid = Grid(256, 88)
    ripple = grid.x / 13
    y = grid.y - 63 - 2.5 * np.sin(ripple)
    flag = abs(y) < np.minimum(12, (122 - abs(grid.x - 128)) / 3)
    is_white = (grid.x // 8 + (y + 4) // 8) % 2 > 0
    picture = shade(0.3 + 0.25 * np.cos(ripple), TYRE, flag)
    paste(picture, shade(0.75 + 0.3 * np.cos(ripple), WHITE, flag & is_white, 0.6))
    picture = outline(picture, INK)
    sunset = np.concatenate([RED[:4], GOLD[2:]])
    for letters, top in ((word("SUNDOWN", 5.6, sunset), 0), (word("KARTS", 4, BLUE), 46)):
        paste(picture, letters, 128 - letters.shape[1] // 2, top)
    return picture


def countdown() -> Picture:
    return _centred([word(text, 6, RED) for text in "321"] + [word("GO!", 6, MINT)])


def finish() -> Picture:
    return word("FINISH!", 4.5, GOLD)


def places() -> Picture:
    frames = []
    for text, colours in (("1ST", GOLD), ("2ND", WHITE), ("3RD", RED), ("4TH", BLUE)):
        frames.append(blank(56, 36))
        paste(frames[-1], word(text[1:], 1.9, colours), 24, 14)
        paste(frames[-1], word(text[0], 3.8, colours), 5 * (text[0] == "1"))
    return sheet(frames)


def dots() -> Picture:
    """Each kart's mark on the chart."""
    rows = ".ooo. o+#-o o##-o o---o .ooo."
    keys = ({"o": INK, "+": c[5], "#": c[3], "-": c[2]} for c in (RED, BLUE, GOLD, MINT))
    return sheet([from_strings(rows, key) for key in keys])


def bar() -> Picture:
    """Stretched between the halves of a split screen."""
    return from_strings("oo ++ -- oo", {"o": INK, "+": GOLD[3], "-": GOLD[1]})


def plate() -> Picture:
    """What lies behind a line of the results, or the menu."""
    model = Model(256, 40)
    model.add(model.polygon([(10, 1), (255, 1), (246, 39), (1, 39)]), HILL, bevel=2, tone=-0.3)
    picture = outline(model.render(), INK)
    picture[4:-4][model.polygon([(12, 1), (252, 1), (243, 39), (4, 39)])[4:-4] > 0] = TYRE[0]
    return picture


if __name__ == "__main__":
    save_beside(__file__, logo, countdown, finish, places, dots, bar, plate)
