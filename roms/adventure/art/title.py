"""The island from the sea, by night and at dawn, and the game's name."""

import numpy as np

from roms.adventure.art import creatures, people, things
from roms.adventure.art.palette import (
    FIRE,
    GOLD,
    GRASS,
    INK,
    LEAF,
    PLASTER,
    RED,
    STEEL,
    STONE,
    VAULT,
)
from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    blank,
    cobbles,
    hex_ramp,
    light,
    noise,
    outline,
    paste,
    shade,
    strokes,
    zoom,
)

HORIZON = 158
NIGHT = hex_ramp("08081c 141438 242458 3c3878 645494", steps=10)
DAWN = hex_ramp("28306c 604888 b86080 f09468 ffd890", steps=12)
# Paths on a grid of 7 by 9.
LETTERS = {
    "E": "60101868 1444",
    "M": "0800356068",
    "B": "1018 104051534414 445667684818",
    "R": "1018 105061635414 3468",
    "W": "0018345860",
    "I": "3038 2040 2848",
    "C": "61502002062858 5867",
    "K": "1018 6015 3468",
}


def _view(sky: Ramp, lit: bool) -> Picture:
    grid = Grid(320, 240)
    x, y = grid.x, grid.y
    disc = grid.circle(62, HORIZON - 6, 24) if lit else grid.circle(48, 104, 15)
    glow = np.exp(np.minimum(disc, 0) / 38)
    clouds = noise(320, 240, (110, 13), seed=4, octaves=3)
    level = 0.75 * (y / HORIZON) ** 1.5 + 0.3 * glow + 0.5 * (clouds - 0.62).clip(0) * (y > 60)
    away = abs(x - 266)
    beam = (1.6 - abs(y - 90) / (3 + away * 0.08)).clip(0, 1) * np.exp(-away / 120)
    picture = shade(level + 0.7 * beam * lit, sky, dither=1)
    if not lit:
        stars = np.random.default_rng(1).integers(0, (125, 320), (90, 2)).T
        picture[stars[0], stars[1]] = STEEL[np.arange(90) % 4 + 1]
    face = 0.75 + 0.03 * disc if lit else 0.52 + 0.4 * noise(320, 240, 6, seed=7, octaves=2)
    paste(picture, shade(face, FIRE if lit else STEEL, disc > 0, dither=0.6 * lit))
    ripples = noise(320, 240, (16, 1.6), seed=5)
    gleam = np.exp(-(((x - (62 if lit else 48)) / (10 + (y - HORIZON) * 0.45)) ** 2))
    level = 0.42 - (y - HORIZON) / 190 + 0.2 * (ripples > 0.68) + 0.9 * gleam * (ripples > 0.55)
    paste(picture, shade(level, sky, y > HORIZON, dither=0.7))

    m, dim = Model(320, 240, sun=(-0.8, -0.3, 0.45)), 0 if lit else -0.17
    crag = m.polygon([(186, 186), (214, 168), (228, 146), (330, 134), (330, 200), (240, 196)])
    crag = crag + 5 * noise(320, 240, 9, seed=6) - 2
    joints = cobbles(320, 240, (12, 18), seed=2)[0].clip(0, 3)
    m.add(crag, STONE if lit else VAULT, bevel=5, bumps=joints, tone=-0.05 - (y - 150) / 260)
    m.paint(np.minimum(crag, 156 - y - (x - 228) / 14 + 7 * noise(320, 240, 5)), GRASS, dim + 0.1)
    for n, (left, top) in enumerate(((292, 132), (306, 126), (318, 133), (299, 141), (236, 143))):
        leaves = 2 * noise(320, 240, 3, seed=n)
        m.add(m.circle(left, top, 8) + leaves, LEAF, base=12 + n, bumps=leaves, tone=dim + 0.1)
    tower = m.polygon([(258, 98), (274, 98), (279, 149), (253, 149)])
    m.add(tower, PLASTER, base=20, rise=0, bumps=-((x - 266) ** 2) / 14, tone=dim + 0.12)
    m.paint(np.minimum(tower, np.sin((y - 98) / 3.4)), RED, -0.08)
    m.paint(m.box(263, 139, 6, 12, 3), VAULT, -0.3)
    m.add(m.box(259, 83, 14, 14), FIRE if lit else VAULT, base=22, bevel=1, tone=0.6 * lit - 0.1)
    m.paint(np.minimum(m.box(259, 83, 14, 14), 0.6 - abs(abs(x - 266) - 3.5)), VAULT, -0.7 * lit)
    m.add(m.box(254, 95, 24, 4), STONE, base=26, bevel=1, tone=dim + 0.1)
    m.add(m.polygon([(266, 72), (277, 84), (255, 84)]), RED, base=26, tone=dim)
    paste(picture, outline(m.render(dither=0.3), INK))
    return picture


def night() -> Picture:
    picture = _view(NIGHT, lit=False)
    paste(picture, _logo(), 30, 10)
    return picture


def dawn() -> Picture:
    return _view(DAWN, lit=True)


def _logo() -> Picture:
    grid, shapes, left = Grid(256, 64), [], 12.0
    for letter in "EMBERWICK":
        tall = 4.3 if left == 12 else 3.4
        left -= 5 * (letter == "I")
        for stroke in strokes(LETTERS[letter]):
            points = [(left + 3.1 * x, 52 - (8 - y) * tall) for x, y in stroke]
            shapes.append(grid.path(points, 2.7))
            for x, y in (points[0], points[-1]):
                if abs(y - 52) < 1 or abs(y - 52 + 8 * tall) < 1:
                    shapes.append(grid.line((x - 3, y), (x + 3, y), 1.9))
        if letter == "I":
            wick = round(left + 9.3)
        left += 26.5 + 2 * (letter in "MW") - 3 * (letter == "I")
    shape = np.max(shapes, axis=0)
    picture = blank(256, 64)
    for depth in (3, 2, 1):
        paste(picture, shade(0 * shape + 0.5 - depth / 6, RED, shape > -1), depth // 2, depth)
    level = light(np.minimum(shape, 1.6)) + 0.55 - grid.y / 105
    paste(picture, shade(level, GOLD, shape > 0, dither=0.4))
    paste(picture, things.flame(14, 20, 0), wick - 7, 2)
    return outline(picture, INK, corners=True)


def label() -> Picture:
    """It has no words, as a new project starts with it."""
    picture = _view(NIGHT, lit=False)
    paste(picture, zoom(creatures.gloam()[:, :72], 2), 84, 14)
    paste(picture, zoom(people.hero()[:24, 16:32], 4), 36, 166)
    paste(picture, zoom(np.rot90(things.sword()), 3), 88, 172)
    return picture
