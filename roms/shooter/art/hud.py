"""The power meter and the panel that it sits in."""

import numpy as np

from roms.art_kit import Grid, Picture, Ramp, blank, paste, shade, sheet
from roms.shooter.art.palette import BRASS, ORANGE, STEEL, TEAL, Creature, pixels

POWERS = ("SPEED", "MISSILE", "LASER", "DRONE", "SHIELD")
METER_LEFT, METER_PITCH = 20, 57

LETTERS = "ADEHILMNOPRS"
GLYPHS = pixels("""
    .www...wwww...wwwww..ww.ww..ww.....ww.....w...w..ww..w...www...wwww...wwww....wwww..
    ww.ww..ww.ww..ww.....ww.ww..ww.....ww.....ww.ww..www.w..ww.ww..ww.ww..ww.ww..ww.....
    ww.ww..ww.ww..wwww...wwwww..ww.....ww.....wwwww..wwwww..ww.ww..ww.ww..ww.ww..wwww...
    wwwww..ww.ww..ww.....ww.ww..ww.....ww.....w.w.w..wwwww..ww.ww..wwww...wwww....wwww..
    ww.ww..ww.ww..ww.....ww.ww..ww.....ww.....w...w..ww.ww..ww.ww..ww.....ww.ww.....ww..
    ww.ww..wwww...wwwww..ww.ww..ww.....wwwww..w...w..ww.ww...www...ww.....ww.ww..wwww...
""")


def word(text: str) -> Picture:
    starts = [7 * LETTERS.index(letter) for letter in text]
    widths = [3 if letter == "I" else 6 for letter in text]
    return np.hstack([GLYPHS[:, x : x + width] for x, width in zip(starts, widths, strict=True)])


def meter(text: str, glass: Ramp, lettering: Ramp) -> Picture:
    grid = Grid(52, 12)
    key = grid.box(0, 0, 52, 12, 2.5)
    edge = np.where(grid.y < 6, 1, 0)
    picture = shade(np.where(key < 1, edge, 0.75 - grid.y / 22), glass, key > 0)
    if text:
        shape = word(text)[..., 3] > 0
        left = (53 - shape.shape[1]) // 2
        paste(picture, shade(1 - Grid(*shape.shape[::-1]).y / 6, lettering, shape), left, 3)
    return picture


def panel() -> Picture:
    model = Creature(320, 16)
    model.plate(model.box(-4, 0, 328, 20), STEEL, 1.5, tone=-0.22 - model.y / 90)
    model.plate(model.box(-4, -0.4, 328, 2), BRASS, 0, tone=0.1 - model.y / 5)
    for slot in range(len(POWERS)):
        model.paint(model.box(METER_LEFT - 1 + METER_PITCH * slot, 2, 54, 14, 3), tone=-1)
    for x in (9, 311):
        model.plate(model.circle(x, 9, 5.4), BRASS)
        model.lamp(x, 9, 3.3, TEAL)
    picture = blank(320, 16, STEEL[0])
    paste(picture, model.render(shadow=0))
    return picture


def pictures() -> dict[str, Picture]:
    dim = [meter(power, np.array([STEEL[0], *TEAL[[0, 0, 1]]]), TEAL[2:5]) for power in POWERS]
    lit = [meter(power, ORANGE[2:], ORANGE[:1]) for power in POWERS]
    spent = [meter(power, STEEL[[0, 0, 0, 1]], STEEL[1:3]) for power in POWERS]
    return {"meter": sheet(dim + lit + spent, 5), "panel": panel()}
