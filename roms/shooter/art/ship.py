"""The kingfisher and what it carries and fires."""

import numpy as np

from roms.art_kit import Grid, Picture, blank, outline, paste, shade, sheet
from roms.shooter.art.palette import INK, ORANGE, TEAL, Creature, inked, pixels

BODY = """
    ...............345543.........
    .............234543#fe#.......
    .jkj.....233444332#ewdc#2.....
    jlkih2344554433221#dccb#34klk.
    hjih#1223333222dddd####222jkllw
    gihg#011111111cdeFwwFE1111hhi..
    .gh...abcddeeddcdEFFEDC.......
    ........abccddccbCDDC.........
    ..........aabbbba.............
"""
WINGS = (
    """
    45554......
    .1234554...
    ...12234543
    """,
    """
    455.........
    .23554......
    ..1234554...
    .3443234554.
    ...112223344
    """,
    """
    45...........
    2455.........
    .123554......
    .34323454....
    ..123323454..
    ...3432233454
    ....112222334
    """,
)
UNDERSIDE = ("12345", "bcdef")
SHADED = ("12345", "01234")
TAIL = """
    454..
    .2343
"""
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
    ....kllllk....
    ..kl#1111#kj..
    .lk#122221#ji.
    klj12344321ih
    lkj23455432ih
    wkj24566542ih
    kji24566542hh
    kji23455432hg
    jih12344321hg
    .ih#122221#hg.
    ..ih#1111#gg..
    ....ihhhhg....
"""


def ship(bank: int) -> Picture:
    """Climbing (`bank` below 0) shows the orange under the wings, and diving their blue backs."""
    picture = blank(32, 20)
    far, near = ((2, 2), (1, 1), (1, 0), (2, 1), (2, 2))[bank + 2]
    upper = pixels(WINGS[far], UNDERSIDE if bank == -2 else ("", ""))
    lower = pixels(WINGS[near], UNDERSIDE if bank < 0 else SHADED)[::-1]
    paste(picture, upper, 16 - upper.shape[1], max(1, 7 - len(upper)))
    paste(picture, pixels(TAIL), 1, 5)
    paste(picture, outline(pixels(BODY), INK) if bank == 2 else pixels(BODY), 1, 5)
    paste(picture, inked(lower)[1:], 15 - lower.shape[1], 12 if near < 2 else 11)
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
    level = 0.75 - inside / (8 + 3 * sweep) + 0.15 * sweep
    return shade(level, TEAL, (inside > 0) & (level > 0), dither=0.6)


def laser(step: int) -> Picture:
    grid = Grid(48, 6)
    core = grid.line((45, 3), (1, 3), 2.4, 0.8)
    twist = 0.8 - abs(abs(grid.y - 3) - 2.6 * abs(np.sin(grid.x / 4 + step * 1.6)))
    level = np.maximum(core / 1.6 + 0.2, np.where(twist > 0, 0.35 + grid.x / 110, 0))
    return shade(level, TEAL, level > 0.2)


def capsule(step: int) -> Picture:
    glow = ("abcdef", "bcdefw", "cdefww", "bcdefw")[step]
    return inked(pixels(CAPSULE, ("123456", glow)))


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
