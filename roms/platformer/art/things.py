"""Enemies, pickups and props. Creatures face right."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    blank,
    from_strings,
    outline,
    paste,
    points,
    shade,
    sheet,
)
from roms.platformer.art.palette import (
    CREAM,
    GOLD,
    GRASS,
    INK,
    PLUM,
    RED,
    STEEL,
    TEAL,
    WOOD,
)

EYE = from_strings("kkk. wwkk wwk. .ww.", {"w": CREAM[3], "k": INK})


def beetle() -> Picture:
    frames = []
    for step in range(4):
        m, bob = Model(24, 24), step % 2 * 0.6
        for leg in range(3):
            swing = 1.6 * np.cos(np.pi * (step / 2 + leg))
            m.add(m.line((6 + 4 * leg, 14), (5.5 + 4.5 * leg + swing, 17), 0.9), STEEL, tone=-0.1)
        m.add(m.curve((20, 12), (23, 10), (21.5, 5.5), 1.5, 0.6), CREAM, base=1, tone=0.2)
        m.add(m.circle(17.5, 12 + bob, 3.8), RED, base=1)
        shell = np.minimum(m.ellipse(9.5, 12 + bob, 8, 8), 15.5 - m.y)
        m.add(shell, PLUM, base=2, shine=0.7, tone=0.08, seam=0.3)
        m.paint(np.minimum(shell, m.y - 14), tone=-0.3)
        for x, y in ((6, 11), (10.5, 7.5), (12.5, 11.5)):
            m.paint(m.circle(x, y + bob, 1.4), GOLD, 0.2)
        frames.append(outline(m.render(), INK))
        paste(frames[-1], EYE, 17, 10)
    return sheet(frames)


def wasp() -> Picture:
    frames = []
    for tip in ((7, 3), (4.5, 6), (10, 2.5)):
        m = Model(24, 24)
        m.add(m.line((6, 16), (2, 19.5), 1.4, 0.4), STEEL, tone=0.3)
        body = m.line((8, 14.5), (11, 13), 4.3)
        m.add(body, GOLD, base=1, shine=0.4, tone=0.18)
        m.paint(np.minimum(body, np.sin((m.x - m.y * 0.4) * 1.5) - 0.2), PLUM, -0.35)
        m.add(m.circle(17.5, 12, 3.9), GOLD, base=3, tone=0.15, seam=0.4)
        m.add(m.curve((18, 9), (18, 5), (21, 5), 0.6), PLUM)
        m.add(m.line((13, 9), tip, 0.8, 2.5), TEAL, base=8, tone=0.5)
        frames.append(outline(m.render(), INK))
        paste(frames[-1], EYE, 17, 10)
    return sheet(frames)


def frog() -> Picture:
    """Not in the game: the guide adds it."""
    frames = []
    for breath in (0, 1):
        m = Model(24, 24)
        m.add(m.line((9, 13), (14, 10.5), 4.6), GRASS, tone=0.1, shine=0.4)
        m.add(m.ellipse(16, 13.5, 3.5 + breath, 2.2 + breath), CREAM, base=3, tone=0.2)
        m.add(m.ellipse(7, 14.5, 4, 3), GRASS, base=5, seam=0.3, tone=0.1)
        m.add(np.maximum(m.box(5, 16, 7, 2), m.box(15, 16, 4, 2)), GRASS, base=7, tone=0.1)
        m.add(m.circle(15.5, 7, 3), GRASS, base=5, tone=0.15)
        frames.append(outline(m.render(), INK))
        paste(frames[-1], EYE, 15, 5)
    return sheet(frames)


def coin() -> Picture:
    frames = []
    for width in (5.8, 5, 3.2, 1.4, 3.2, 5):
        m = Model(16, 16)
        m.add(m.ellipse(8, 8, width, 6.6), GOLD, bevel=1.2, tone=0.28, shine=0.5)
        if width > 3:
            m.paint(m.box(8 - width / 5, 5, width / 2.5, 6), tone=-0.3)
            m.paint(m.box(7 - width / 5, 5, 1, 6), tone=0.3)
        frames.append(outline(m.render(), GOLD[0]))
    return sheet(frames)


def sparkle() -> Picture:
    frames, g = [], Grid(24, 24)
    for age in range(5):
        stars = np.zeros((24, 24))
        for turn in np.arange(4) * np.pi / 2 + 0.6:
            x, y = (np.floor(12 + (1 + 2 * age) * wave(turn)) + 0.5 for wave in (np.cos, np.sin))
            star = 1 - (abs(g.x - x) ** 0.5 + abs(g.y - y) ** 0.5) / (2.2 - age * 0.28)
            stars = np.maximum(stars, star)
        frames.append(shade(stars + 0.65, GOLD, stars > 0))
    return sheet(frames)


def puff() -> Picture:
    frames = []
    for age in range(5):
        m = Model(32, 32)
        for turn in np.arange(7) * 2 * np.pi / 7:
            reach, size = 3 + 2.6 * age, 4.6 - 0.85 * age + 0.5 * np.sin(3 * turn)
            m.add(
                m.circle(16 + reach * np.cos(turn), 16 + reach * np.sin(turn), size),
                CREAM,
                tone=0.4,
            )
        frames.append(m.render())
    return sheet(frames)


def heart() -> Picture:
    frames = []
    for colours, tone in ((STEEL, -0.3), (RED, 0.1)):
        m = Model(16, 16)
        lobes = (m.line((8 + side * 3, 6), (8, 12.5), 3.6, 1) for side in (-1, 1))
        m.add(np.maximum(*lobes), colours, shine=0.7 + tone, tone=tone)
        frames.append(outline(m.render(), INK))
    return sheet(frames)


def lift() -> Picture:
    """It is the same from either side, as it is flipped while it goes left."""
    m = Model(48, 16, sun=(0, -0.8, 0.6))
    m.x = 24 - abs(m.x - 24)
    grain = 0.12 * np.sin(m.y * 2.2 + np.sin(m.x / 5))
    m.add(m.polygon([(12, 10), (36, 10), (31, 15), (17, 15)]), STEEL, bevel=1.5)
    m.add(m.box(1, 4, 46, 8, 2), WOOD, base=2, bevel=1.5, tone=0.15 + grain)
    m.add(m.box(4, 4, 5, 8, 1), GOLD, base=4, bevel=1)
    m.paint(m.circle(6.5, 8, 1), tone=-0.4)
    m.add(m.circle(24, 11, 3), TEAL, base=5, shine=0.8, tone=0.2)
    return outline(m.render(), INK)


def spring() -> Picture:
    """A toadstool at rest, and then its wobble."""
    frames = []
    for top, width in ((10, 11), (15, 14), (6, 9), (12, 12), (10, 11)):
        m = Model(32, 32)
        m.add(m.line((16, top + 6), (16, 24), 3, 4.2) * (m.y < 24), CREAM, tone=0.15)
        cap = np.minimum(m.ellipse(16, top + 7, width, 7.5), top + 8.5 - m.y)
        m.add(cap, RED, base=5, shine=0.4, tone=0.08)
        for x, y, size in ((-0.55, 4.5, 2), (0, 2.5, 2.2), (0.6, 5, 1.8)):
            m.paint(np.minimum(cap, m.circle(16 + x * width, top + y, size)), CREAM, 0.35)
        frames.append(outline(m.render(), INK))
    return sheet(frames)


def sign() -> Picture:
    m = Model(24, 32)
    m.add(m.box(10, 10, 4, 14), WOOD, bevel=1)
    m.add(m.box(2, 3, 20, 13, 1.5), WOOD, base=3, bevel=1.2, tone=0.28)
    for y, length in ((6, 13), (9, 14), (12, 8)):
        m.paint(m.box(5, y, length, 1) * (m.x % 5 > 1), tone=-0.5)
    return outline(m.render(), INK)


def arrow() -> Picture:
    m = Model(16, 16)
    m.add(m.polygon(points("8,1 14.5,8 11,8 11,14 5,14 5,8 1.5,8")), CREAM, bevel=1.2, tone=0.35)
    return outline(m.render(), INK)


def flag() -> Picture:
    """A checkpoint: furled, and then flying. Its foot is 8 pixels below its centre."""
    frames = []
    for step in range(5):
        m = Model(40, 64)
        wave = np.sin((m.x - 21) / 2.6 - step * np.pi / 2) * (m.x - 21).clip(0, 9) / 7
        if step:
            cloth = np.minimum(m.x - 21, 6 - abs(m.y - 15 - wave) - (m.x - 21) * 0.3)
            m.add(cloth, TEAL, bevel=0.5, tone=0.2 + 0.18 * wave)
        else:
            m.add(m.polygon([(21, 20), (26, 31), (25, 35), (21, 32)]), STEEL, bumps=wave)
        m.add(m.box(18.5, 7, 3, 33), STEEL, base=2, tone=0.15)
        m.add(m.circle(20, 6, 2.8), GOLD, base=4, shine=0.6, tone=0.15)
        m.add(m.box(15, 37, 10, 4, 1.5) * (m.y < 40), STEEL, base=5, bevel=1.2)
        frames.append(outline(m.render(), INK))
    return sheet(frames)


def goal() -> Picture:
    """The lantern that each level leads to, which shines."""
    frames = []
    for step in range(4):
        m = Model(48, 48)
        reach, bearing = m.polar(24, 24)
        rays = (np.cos((bearing * 8 - step / 4) * 2 * np.pi) > 0.75) & (abs(reach - 18) < 4)
        frames.append(blank(48, 48))
        paste(frames[-1], shade(1.4 - reach / 30, GOLD, rays))
        m.add(1 - abs(m.circle(24, 11.5, 3)), STEEL, tone=0.1)
        m.add(m.ellipse(24, 25, 8, 8.5), GOLD, tone=0.35 + 0.06 * (step % 2), shine=0.5)
        m.paint(m.line((24, 27), (24 + step % 2, 21), 3, 0.8), CREAM, 0.6)
        for side in (-1, 1):
            m.add(
                m.curve((24 + 4 * side, 17), (24 + 11 * side, 25), (24 + 4 * side, 33), 0.8),
                RED,
                base=9,
            )
        m.add(
            m.polygon([(16, 19), (21, 14), (27, 14), (32, 19)]), RED, base=10, bevel=1.5, tone=0.1
        )
        m.add(m.box(18, 32, 12, 3.5, 1), RED, base=10, bevel=1, tone=0.1)
        paste(frames[-1], outline(m.render(shadow=0), INK))
    return sheet(frames)
