"""The larger machines of the reef, modelled as plates and lit."""

import numpy as np

from roms.art_kit import Picture, sheet
from roms.shooter.art.palette import (
    BONE,
    BRASS,
    CORAL,
    FLESH,
    LIME,
    ORANGE,
    STEEL,
    VIOLET,
    Creature,
)


def wave(step: float) -> float:
    """A sine that repeats in four steps."""
    return float(np.sin(step * np.pi / 2))


def around(x: float, y: float, radius: float, turns: float) -> tuple[float, float]:
    return x + radius * np.cos(turns * 2 * np.pi), y + radius * np.sin(turns * 2 * np.pi)


def jelly(step: int) -> Picture:
    m, squeeze = Creature(22, 26), wave(step)
    for n, x in enumerate((5, 9, 13, 17)):
        sway = 3 * wave(step + n * 0.7 + 1)
        arm = m.curve((x, 12), (x + sway, 18), (x - sway / 2, 24 - 2 * (n in (0, 3))), 1.3, 0.6)
        m.plate(arm, VIOLET, 0, tone=0.1 + 0.2 * np.sin(m.y * 1.3 - step * 1.6))
    m.plate(np.minimum(m.ellipse(11, 11, 9 + squeeze, 9.2 - squeeze), 2 * (13 - m.y)), VIOLET)
    for side in (-1, 1):
        rib = m.curve((11 + side, 2), (11 + 6 * side, 4), (11 + 6 * side, 12), 0.5)
        m.paint(rib, tone=-0.2)
    m.plate(m.line((3 - squeeze, 12.5), (19 + squeeze, 12.5), 1.7), BRASS)
    m.lamp(11, 8, 3)
    return m.picture()


def ray(step: int) -> Picture:
    m, span = Creature(40, 28), (13, 11.5, 9, 11.5)[step]
    m.plate(m.curve((24, 14), (32, 14 + 5 * wave(step + 1)), (38, 14), 2, 0.7), BRASS)
    for side in (-1, 1):
        edge = [(6, 0.1), (10, 0.45), (16, 0.78), (28, 1.04), (23, 0.6), (24, 0.3), (29, 0)]
        wing = m.polygon([(x, 14 + side * span * y) for x, y in edge])
        m.plate(wing, BONE, 1.4, tone=0.14 - side * 0.07)
        for x in (15, 19):
            m.paint(m.line((x, 14), (x + 3, 14 + side * span * 0.7), 0.5), tone=-0.25)
        m.paint(np.minimum(wing, side * (m.y - 14) + m.x / 3 - span * 0.72 - 6), CORAL)
        m.plate(
            m.curve((8, 14 + side * 3), (4, 14 + side * 5), (1.5, 14 + side * 3), 2, 0.6), BRASS
        )
    for x, size in ((23, 2.2), (18, 3), (11, 4.4)):
        m.plate(m.ellipse(x, 14, size + 1.6, size), BRASS)
    m.lamp(10, 14, 3)
    return m.picture()


def urchin() -> Picture:
    m = Creature(22, 22)
    for n in range(8):
        m.plate(m.line((11, 11), around(11, 11, 10, (n + 0.5) / 8), 3, 0.55), BONE, 0, tone=0.25)
    m.plate(m.circle(11, 11, 6.2), VIOLET)
    m.lamp(11, 11, 3.2)
    return m.picture()


def puffer(step: int) -> Picture:
    m, size = Creature(30, 30), 7 + step * 1.3
    m.plate(m.polygon([(18, 15), (20 + size * 0.8, 10), (20 + size * 0.8, 20)]), CORAL, 1)
    for n in range(10):
        tip = around(15, 15, size + 0.5 + step, (n + 0.5) / 10)
        m.plate(m.line((15, 15), tip, 4.5, 0.5), BONE, 0, tone=0.2)
    body = m.ellipse(15, 15, size + 0.7, size)
    m.plate(body, BRASS if step < 3 else ORANGE)
    m.paint(np.minimum(body, m.y - 17 + (m.x - 15) ** 2 / 40), BONE, 0.36)
    for x, y in ((0.1, -0.65), (0.5, -0.4), (0.25, -0.25), (0.7, -0.05)):
        m.paint(m.circle(15 + x * size, 15 + y * size, 1), tone=-0.35)
    m.plate(m.polygon([(16, 17), (21, 14.5), (20.5, 20)]), CORAL, 1)
    m.plate(m.ellipse(15 - size, 17, 2, 2.6), CORAL)
    m.plate(m.circle(15 - size * 0.42, 13, 3.4), STEEL, 0, tone=-1)
    m.lamp(15 - size * 0.42, 13, 2.5)
    return m.picture()


def hatch(step: int) -> Picture:
    """A clam whose halves part on a glowing pearl."""
    m = Creature(32, 20)
    m.plate(m.ellipse(16, 15, 10, 8), CORAL, tone=-0.35)
    m.lamp(16, 11, 4, ORANGE)
    x, y = m.x, m.y
    for side in (-1, 1):
        m.x, m.y = x, y
        m.turn(16 + side * 9, 17, side * step * 9)
        _, bearing = m.polar(16, 21)
        flutes = np.cos(bearing * 2 * np.pi * 22)
        shell = np.minimum(m.ellipse(16, 16, 12, 12) + flutes * 0.4, 3 * side * (m.x - 16) - 1)
        m.plate(np.minimum(shell, 3 * (17 - m.y)), BONE, 3, tone=0.17 * flutes)
    m.x, m.y = x, y
    m.plate(m.box(1, 15, 30, 6, 2), BRASS, 1.5)
    for stud in range(4):
        m.paint(m.box(5 + 7 * stud, 17, 2, 2), tone=-0.45)
    return m.picture()


def angler(step: int) -> Picture:
    m, gape = Creature(64, 48), 4 * step
    for n in range(5):
        m.plate(m.line((50, 26), (61 - abs(n - 2) * 0.7, 14 + 6 * n + step), 3, 1.3), CORAL)
        m.plate(m.line((28 + 4 * n, 18), (33 + 5 * n, 4 + 2.6 * n), 3, 0.6), BRASS)
    m.plate(m.ellipse(22, 29, 15, 11), CORAL, tone=-0.5)
    for x, across, down in ((49, 5, 6), (44, 7, 10), (38, 9, 14)):
        m.plate(m.ellipse(x, 26, across, down), STEEL, tone=0.08)
    for n in range(5):
        x = 9 + 4 * n
        m.plate(m.line((x + 1, 21), (x, 28 + n % 2), 1.7, 0.4), BONE, 0, tone=0.4)
        root = 37 + gape - n * gape / 6
        m.plate(m.line((x - 1, root), (x - 3, root - 9 + n), 1.7, 0.4), BONE, 0, tone=0.3)
    skull = np.minimum(m.ellipse(26, 25, 19, 15), -m.ellipse(12, 35, 21, 13))
    m.plate(skull, BONE)
    for x in (33, 36, 39):
        m.paint(m.curve((x, 18), (x + 3, 23), (x + 1, 28), 0.6), tone=-0.4)
    m.plate(m.curve((33, 33), (22, 44 + gape / 2), (6, 37 + gape), 5, 2), BRASS)
    m.plate(m.circle(33, 33, 3.4), STEEL, tone=0.15)
    for n in range(3):
        m.plate(m.line((39, 34), (48 - 2 * n, 36 + 3.5 * n - step), 2, 1), CORAL)
    m.plate(m.circle(23, 18, 5.4), BRASS)
    m.lamp(23, 18, 3.8)
    m.plate(m.curve((24, 10), (16, -3), (6, 7), 1.4, 0.8), BRASS)
    m.lamp(5, 9, 3.4 + 0.6 * step, LIME[1:])
    return m.picture()


def eel_head(step: int) -> Picture:
    m, gape = Creature(26, 18), 3 * step
    for tip in (2, 16):
        m.plate(m.line((10, 9), (2, tip), 3, 0.6), CORAL)
    m.plate(m.line((10, 10), (18, 10 + gape / 2), 2.5), CORAL, tone=-0.4)
    for x in (16, 19, 22):
        m.plate(m.line((x, 8), (x, 11), 1, 0.5), BONE, 0, tone=0.5)
    m.plate(m.line((9, 12), (22, 12.5 + gape), 3, 1), BRASS)
    m.plate(m.curve((8, 8), (15, 5), (24, 7.5), 5.4, 1), LIME)
    m.lamp(14, 6.5, 2.4)
    return m.picture()


def eel_body() -> Picture:
    m = Creature(16, 16)
    for tip in (1.4, 14.6):
        m.plate(m.line((8, 8), (4, tip), 3.4, 0.6), CORAL)
    m.plate(m.ellipse(8, 8, 6.8, 5.4), LIME)
    m.plate(m.ellipse(9, 8, 1.8, 5.4), BRASS)
    return m.picture()


def piston() -> Picture:
    m = Creature(32, 128)
    m.plate(m.box(7, -20, 18, 130), STEEL, tone=0.12)
    for x in (2, 26):
        m.plate(m.box(x, -9, 4, 112), BRASS, tone=0.16 * np.sin(m.y * 1.57))
    for y in range(8, 90, 26):
        m.plate(m.box(1, y, 30, 7, 2), STEEL, 1.5)
        m.lamp(16, y + 3.5, 2)
    for tooth in (5, 12.3, 19.6, 27):
        m.plate(m.line((tooth, 119), (tooth, 126), 3.8, 1), BONE)
    m.plate(m.box(1, 96, 30, 25, 3), STEEL, 2.5, tone=0.05)
    band = m.box(3, 108, 26, 9)
    m.paint(band, BRASS, 0.15)
    m.paint(np.minimum(band, np.sin((m.x + m.y) * np.pi / 5)), STEEL, -0.7)
    for x in (7, 16, 25):
        m.plate(m.circle(x, 102, 2), BRASS)
    return m.picture()


def polyp(step: int) -> Picture:
    m = Creature(24, 24)
    for n in (-2, 2, -1, 1, 0):
        tip = (12 + n * (3.2 + step * 0.5) + wave(step + n), 3.4 + n * n * 1.1)
        m.plate(m.curve((12, 15), (12 + n * 3, 12), tip, 2, 1), VIOLET, tone=0.15)
        m.lamp(*tip, 1.8, LIME[2:])
    m.plate(m.ellipse(12, 18, 7 + wave(step) * 0.7, 7), BONE)
    m.plate(m.ellipse(12, 24, 11, 3.4), BRASS)
    m.lamp(12, 16, 3.4)
    return m.picture()


def spore(step: int) -> Picture:
    m = Creature(14, 14)
    for n in range(6):
        m.plate(m.line((7, 7), around(7, 7, 5.6, (n + step / 4) / 6), 2, 0.7), BONE, 0, tone=0.2)
    m.lamp(7, 7, 3.9, LIME)
    return m.picture()


def nerve() -> Picture:
    m = Creature(16, 12)
    m.plate(m.line((3, 6), (13, 6), 3.4), FLESH, tone=-0.2)
    m.plate(m.ellipse(7, 6, 5.4, 5), FLESH, tone=-0.04)
    return m.picture()


def pictures() -> dict[str, Picture]:
    drawn = {still.__name__: still() for still in (urchin, eel_body, piston, nerve)}
    for frames, creatures in (
        (2, (angler, eel_head)),
        (4, (jelly, ray, puffer, hatch, polyp, spore)),
    ):
        for creature in creatures:
            drawn[creature.__name__] = sheet([creature(step) for step in range(frames)])
    return drawn
