"""Things that grow on the terrain, hang from it or are buried in it.

The lowest four rows of what grows are its root, which the terrain hides.
"""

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
        m.plate(
            m.curve((x, 20), (x + 1, 14), (x - 2, top + random.uniform(0, 4)), 3.8, 0.5), shades
        )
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


def sea_fan(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(32, 36), np.random.default_rng(seed)

    def branch(root: complex, heading: float, length: float, radius: float) -> None:
        tip = root + length * np.exp(1j * heading)
        m.plate(
            m.line((root.real, root.imag), (tip.real, tip.imag), radius),
            shades,
            tone=0.3 - radius / 5,
        )
        for side in (-1, 1) if length > 4.5 else ():
            branch(tip, heading + side * random.uniform(0.35, 0.7), length * 0.76, radius * 0.8)

    branch(16 + 35j, -np.pi / 2, 9.5, 1.9)
    return m.picture()


def kelp(shades: Ramp, seed: int) -> Picture:
    m, random = Creature(32, 36), np.random.default_rng(seed)
    for x, top in ((9, 14), (22, 10), (16, 3)):
        sway = random.uniform(0, 6)
        blade = np.minimum((m.y - top) / 5, 2) - abs(m.x - x - 2 * np.sin(m.y / 3.6 + sway))
        m.plate(blade, shades, tone=0.15 - m.y / 110)
    return m.picture()


def ammonite(shades: Ramp) -> Picture:
    m = Creature(32, 32)
    for turns in np.linspace(0, 2.1, 27):
        reach = 9.5 * 0.42**turns
        centre = 15 + 15j + reach * np.exp(2j * np.pi * (0.15 - turns))
        m.plate(m.circle(centre.real, centre.imag, reach * 0.45 + 0.8), shades, tone=0.04)
    return m.picture()


def watcher(lids: Ramp, iris: Ramp) -> Picture:
    """One of the reef's own eyes, too dull to be taken for an enemy."""
    m = Creature(32, 32)
    _, bearing = m.polar(16, 16)
    m.plate(m.ellipse(16, 16, 14, 11), lids, tone=0.1 * np.cos(bearing * 28 * np.pi) - 0.1)
    m.plate(m.ellipse(16, 16, 10, 6), lids, 0, tone=-1)
    m.lamp(16, 16, 5.4, iris)
    m.paint(m.ellipse(16, 16, 1.2, 4), lids, -2)
    return m.picture()
