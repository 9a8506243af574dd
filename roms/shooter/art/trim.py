"""Things that grow on the terrain or hang from it. Each stands on the bottom of one cell."""

import numpy as np

from roms.art_kit import Picture, Ramp
from roms.shooter.art.palette import Creature


def weed(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(16, 20), np.random.default_rng(seed)
    for x in (4, 12, 8):
        sway, top = random.uniform(-5, 5), random.uniform(5, 12)
        m.plate(m.curve((x, 20), (x + sway, 13), (x - sway / 3, top), 1.7, 0.6), shades)
    return m.picture()


def coral(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(16, 20), np.random.default_rng(seed)
    for x in (2.5, 13.5, 6, 10):
        tip = (x, 6 + abs(x - 8) * 0.7 + random.uniform(0, 3))
        m.plate(m.curve((8, 19), (x, 16), tip, 1.4, 1.2), shades)
        m.paint(m.circle(*tip, 1.6), tone=0.3)
    return m.picture()


def sponge(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(16, 20), np.random.default_rng(seed)
    for x, top in ((8, 8), (4, 12), (12, 13)):
        mouth = (x, top + random.uniform(0, 2))
        m.plate(m.line((4 + x / 2, 20), mouth, 1.8, 2.8), shades)
        m.paint(m.ellipse(x, mouth[1] - 0.6, 1.7, 1), tone=-0.8)
    return m.picture()


def thorns(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(16, 20), np.random.default_rng(seed)
    for x, top in ((4.5, 11), (10.5, 7)):
        m.plate(m.curve((x, 20), (x + 1, 14), (x - 2, top + random.uniform(0, 4)), 3.8, 0.5), shades)
    return m.picture()


def railing(shades: Ramp, seed: int) -> Picture:
    m = Creature(16, 20)
    m.plate(m.box(1, 10, 14, 2), shades, 1)
    for x in (2, 12)[: 1 + seed % 2]:
        m.plate(m.box(x, 8, 2, 14), shades, 1)
    return m.picture()


def valve(shades: Ramp, seed: int) -> Picture:
    m, top = Creature(16, 20), 9 + seed % 3
    m.plate(m.box(6, top, 4, 20, 1), shades)
    m.plate(m.box(2, top - 2, 12, 3, 1), shades, 1)
    m.plate(m.box(4, 14, 8, 8, 1), shades, 1)
    return m.picture()
