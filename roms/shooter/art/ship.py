"""The kingfisher and what it carries and fires."""

import numpy as np

from roms.art_kit import Grid, Picture, blank, outline, paste, shade, sheet
from roms.shooter.art.palette import INK, ORANGE, TEAL, Creature, inked, pixels

BODY = """
    ...............344543.........
    .lk.........233455443#........
    .jlkj.22344554443#wLK#43......
    #kjih23455443332#LKJJI#4kllk..
    qjih#122333222211####222jkkllw
    ohhg#0111111deeedwwwFE11hiih..
    .gg..bcddeeeeeddcFFFEDC.......
    .......bccddddccbDDCC.........
    .........abbbbba..............
"""
WINGS = (
    """
    edFwwF.....
    .12344FwwF.
    ...1223344F
    """,
    """
    eFw.........
    .d34wwF.....
    ..12344wwF..
    .d3443344wF.
    ...11222334F
    """,
    """
    ew...........
    .d4ww........
    ..234wwF.....
    .d43344wwF...
    ..12333344wF.
    ..d44322334wF
    ....112222334
    """,
)
UNDERSIDE = ("1234de", "bcde23")
SHADED = ("wF", "FE")
MISSILE = """
    lk........
    .jFFFFcEeq
    .hDDDDbCpo
    ih........
"""
SHOT = """
    ......112332..
    ..1122334ww53.
    1233455wwwwww4
    1233455wwwwww4
    ..1122334ww53.
    ......112332..
"""
LIFE = """
    45........
    .2443.44..
    j23333e3kl
    .bcddFE...
    .1332.....
    23........
"""
CAPSULE = """
    ....233332....
    ..2345554432..
    lk#45665443#kj
    wl#56665443#lj
    lk#56654443#ji
    kj#45544443#ih
    kj#44444452#ih
    ji#34444552#hh
    ih#23445542#hg
    hh#12344431#gg
    ..1122222211..
    ....111111....
"""


def ship(bank: int) -> Picture:
    """Climbing (`bank` below 0) shows the orange under the wings, and diving their blue backs."""
    picture = blank(32, 20)
    far, near = ((2, 2), (1, 1), (1, 0), (2, 1), (2, 2))[bank + 2]
    upper = pixels(WINGS[far], UNDERSIDE if bank == -2 else ("", ""))
    lower = pixels(WINGS[near], UNDERSIDE if bank < 0 else SHADED)[::-1]
    paste(picture, upper, 16 - upper.shape[1], max(1, 7 - len(upper)))
    paste(picture, pixels(BODY), 1, 5)
    paste(picture, inked(lower), 14 - lower.shape[1], 11 if near == 2 else 12)
    return outline(picture, INK)


def flame(length: int) -> Picture:
    grid = Grid(16, 8)
    jet = grid.line((13, 4), (16 - length, 4), 3.1, 0.5)
    return shade(jet / 3.4 + 0.25 + 0.12 * np.cos(grid.x * 1.5 + length), TEAL, jet > 0)


def drone(step: int) -> Picture:
    """A glowing egg with two white vanes going round it."""
    model = Creature(14, 14)
    model.lamp(7, 7, (4.6, 5, 5.3, 5)[step], TEAL[[1, 2, 3, 4, 5, 5]])
    reach, bearing = model.polar(7, 7)
    vanes = np.minimum(1.2 - abs(reach - 5.2), (0.26 - (bearing + step / 8) % 0.5) * 20)
    model.plate(vanes, ORANGE, 0, tone=0.1)
    return model.picture()


def shield(step: int) -> Picture:
    grid = Grid(44, 36)
    inside = grid.ellipse(22, 18, 22, 18)
    _, bearing = grid.polar(22, 18)
    sweep = np.cos((2 * bearing - step / 4) * 2 * np.pi)
    level = 0.62 - inside / (6 + 2 * sweep) + 0.2 * sweep
    return shade(level, TEAL, (inside > 0) & (level > 0), dither=0.6)


def laser(step: int) -> Picture:
    grid = Grid(48, 6)
    core = grid.line((45, 3), (1, 3), 2.4, 0.8)
    twist = 0.8 - abs(abs(grid.y - 3) - 2.6 * abs(np.sin(grid.x / 4 + step * 1.6)))
    level = np.maximum(core / 1.6 + 0.2, np.where(twist > 0, 0.35 + grid.x / 110, 0))
    return shade(level, TEAL, level > 0.2)


def capsule(step: int) -> Picture:
    glow = ("mnopqr", "nopqrw", "opqeww", "nopqrw")[step]
    return inked(pixels(CAPSULE, ("123456hijkl", glow + "nopqr")))


def pictures() -> dict[str, Picture]:
    return {
        "ship": sheet([ship(bank) for bank in range(-2, 3)]),
        "flame": sheet([flame(length) for length in (15, 11, 14, 9)]),
        "drone": sheet([drone(step) for step in range(4)]),
        "shield": sheet([shield(step) for step in range(4)]),
        "laser": sheet([laser(step) for step in range(2)]),
        "capsule": sheet([capsule(step) for step in range(4)]),
        "shot": pixels(SHOT),
        "missile": inked(pixels(MISSILE)),
        "life": inked(pixels(LIFE)),
    }
