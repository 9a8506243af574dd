"""Draws letters, the logo and the panel. Run it with `python -m roms.territory.art.lettering`."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    ScalarField,
    blank,
    from_strings,
    outline,
    paste,
    ramp,
    save_beside,
    shade,
    sheet,
    strokes,
)
from roms.territory.art.creatures import firefly
from roms.territory.art.palette import GOLD, INK, LIME, RED, SLATE

# On a grid 4 wide and 6 tall.
OVAL = "103041453616050110"
STROKES = {
    **{"0": OVAL, "1": "112026 1636", "2": "0110304142050646", "3": "01103041423323 334445361605"},
    **{"4": "000444 3136", "5": "4000023243453606", "6": "30100105163645443303", "7": "0040412426"},
    **{"8": "130201103041423313 1304051636454433", "9": "16364541301001021343"},
    **{"A": "060110304146 0444", "B": "033342413000063645443303", "C": "4130100105163645"},
    **{
        "D": "00304145360600",
        "E": "40000646 0333",
        "F": "400006 0333",
        "G": "41301001051636454323",
    },
    **{"H": "0006 4046 0343", "I": "0020 1016 0626", "J": "404536160504", "K": "0006 401346 0313"},
    **{"L": "000646", "M": "0600234046", "N": "06004640", "O": OVAL, "P": "06003041423303"},
    **{"Q": OVAL + " 2446", "R": "06003041423303 2346", "S": "413010010213334445361605"},
    **{"T": "0040 2026", "U": "000516364540", "V": "0003264340", "W": "0006234640"},
    **{"X": "0046 4006", "Y": "00022342 4240 2326", "Z": "004041050646"},
}
NUMERALS = """
    .###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###. ##..#
    #...# .##.. ....# ....# #..#. #.... #.... ....# #...# #...# ##..#
    #...# ..#.. ....# ....# #..#. ####. ####. ...#. #...# #...# ...#.
    #...# ..#.. .###. .###. #..#. ....# #...# ..#.. .###. .#### ..#..
    #...# ..#.. #.... ....# ##### ....# #...# ..#.. #...# ....# .#...
    #...# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# #..##
    .###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###. #..##
"""


def written(
    grid: Grid, letter: str, x: float, y: float, unit: complex, radius: float
) -> ScalarField:
    """A letter's shape. `unit` is the width and height of a step of its strokes."""
    lines = [
        grid.path([(x + across * unit.real, y + down * unit.imag) for across, down in path], radius)
        for path in strokes(STROKES[letter])
    ]
    return np.asarray(np.max(lines, axis=0))


def letters() -> Picture:
    grid = Grid(16, 16)
    level = np.where(grid.y < 8, 1.1 - grid.y / 22, 0.85 - grid.y / 36)
    shapes = [written(grid, letter, 2.5, 2.5, 2 + 11j / 6, 1.45) for letter in STROKES]
    glyphs = [outline(shade(level, GOLD, shape > 0), INK, corners=True) for shape in shapes]
    return sheet([blank(16, 16), *glyphs])


def numeral(number: int) -> Picture:
    picture = blank(7, 9)
    paste(picture, from_strings(" ".join(NUMERALS.split()[number::11]), {"#": GOLD[6]}), 1, 1)
    return outline(picture, INK, corners=True)


def numerals() -> Picture:
    return sheet([numeral(number) for number in range(10)])


def logo() -> Picture:
    """Lit tubes, and the line that the firefly has drawn under them."""
    model = Model(256, 76)
    model.x = model.x + (model.y - 32) / 7
    lefts = (18, 50, 77, 110, 145, 172, 192, 224)
    tubes = [
        written(model, letter, left, 12, (5.6 if letter == "W" else 5) + 6j, 3.9)
        for letter, left in zip("GLOWLINE", lefts, strict=True)
    ]
    word = np.max(tubes, axis=0)
    trail = model.line((20, 60), (222, 60), 0.6, 1.6)
    model.add(word, GOLD, bevel=2, tone=0.5 - model.y / 85 + 0.16 * (word > 2.6), shine=0.4)
    picture = shade(word, ramp("#401838"), word > -3.2)
    paste(picture, outline(model.render(dither=0.4), INK, corners=True))
    paste(picture, outline(shade(model.x / 300 + 0.2, LIME, trail > 0), INK))
    paste(picture, firefly()[:, :20], 216, 50)
    return picture


def panel() -> Picture:
    model = Model(320, 19)
    model.add(model.box(-4, -3, 328, 21.5), SLATE, bevel=1.5, tone=-0.02 - model.y / 110)
    for left, width in ((-4, 72), (86, 58), (262, 62)):
        model.paint(model.box(left, -4, width, 21.5, 3), tone=-0.22)
    model.paint(model.box(152, 4, 104, 10, 2), GOLD, tone=-0.1)
    model.paint(model.box(153, 5, 102, 8, 1), SLATE, tone=-0.6)
    for y, point in ((0, 4), (18, 14)):
        model.paint(
            model.polygon([(225.5, y), (232.5, y), (229, point + (point - y) / 4)]), LIME, 1
        )
    model.paint(model.circle(271, 9, 6), GOLD, 0.6)
    model.paint(model.circle(271, 9, 4.6), SLATE, -0.7)
    for hand in ((270.5, 6), (273, 9.5)):
        model.paint(model.line((270.5, 9.5), hand, 0.6), GOLD, 1)
    picture = model.render(dither=0.6, shadow=0)
    picture[14:16, 123:125] = GOLD[6]
    paste(picture, numeral(10), 134, 8)
    return picture


def swatches() -> Picture:
    """They are stretched over shadows and flashes, and along the gauge."""
    shine = 0.95 - abs(Grid(8, 8).y - 2.5) / 8
    return sheet([blank(8, 8, INK), blank(8, 8, "#b09868"), shade(shine, GOLD), shade(shine, LIME)])


def life() -> Picture:
    rows = "......... ..rr.rr.. .rwrrrrd. .rrrrrrd. ..rrrrd.. ...rrd... ....d.... ........."
    colours = {"w": RED[6], "r": RED[3], "d": RED[2]}
    return outline(from_strings(rows, colours), INK)


if __name__ == "__main__":
    save_beside(__file__, letters, numerals, logo, panel, swatches, life)
