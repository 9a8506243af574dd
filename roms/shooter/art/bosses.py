"""The brittle star, the nautilus, and the brain behind its shutter."""

import numpy as np

from roms.art_kit import Picture, Ramp, blur, sheet, sun_when_turned
from roms.shooter.art.hunters import around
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

SIDES = (-1, 1)


def bone(step: int) -> Picture:
    """Broad, plain shapes, as fine lines break up when the hardware turns them."""
    m = Creature(24, 16, sun_when_turned(step / 16))
    m.plate(m.line((5, 8), (17, 8), 3.6), STEEL, tone=-0.15)
    for side in SIDES:
        m.plate(m.line((11, 8 + 3.5 * side), (20, 8 + 6.2 * side), 3.4, 0.8), CORAL)
    m.plate(m.ellipse(10, 8, 6.4, 6.9), BONE, tone=0.04)
    m.paint(m.ellipse(10.5, 8, 2.4, 2.4), BRASS)
    return m.picture()


def claw(step: int) -> Picture:
    m = Creature(28, 18, sun_when_turned(step / 16))
    for side in SIDES:
        m.plate(
            m.curve((10, 9 + 2 * side), (17, 9 + 9 * side), (26, 9 + 2 * side), 3.4, 0.6), CORAL
        )
    m.plate(m.ellipse(8, 9, 7, 6.4), BONE, tone=0.06)
    m.lamp(12, 9, 3, ORANGE)
    return m.picture()


def star_body() -> Picture:
    m = Creature(64, 64)
    reach, bearing = m.polar(32, 32)
    m.plate(28 - reach, STEEL, 4, tone=0.14 * np.cos(bearing * 64 * np.pi) - 0.1)
    dome = np.sqrt(np.maximum(44**2 - reach**2, 0)) * 0.5
    for n in range(4):
        m.plate(m.line(around(32, 32, 16, n / 4), around(32, 32, 25, n / 4), 3.5, 6), BRASS)
        m.lamp(*around(32, 32, 26, n / 4), 3)
    for n in range(4):
        for aside, length in ((-0.06, 32), (0.06, 32), (0, 42)):
            root, tip = (around(32, 32, r, n / 4 + 1 / 8 + aside) for r in (19, length))
            m.plate(m.line(root, tip, 5.5, 0.6), CORAL)
        for radius, size in ((23, 6.5), (17, 7.5)):
            scale = m.circle(*around(32, 32, radius, n / 4 + 1 / 8), size)
            m.plate(scale, BONE, bumps=dome, tone=0.04)
    m.plate(2.6 - abs(reach - 13.4), BRASS)
    m.plate(11.5 - reach, CORAL, 0, tone=-0.5)
    for n in range(8):
        m.paint(m.circle(*around(32, 32, 13.5, (n + 0.5) / 8), 0.9), tone=-0.45)
    return m.picture()


def eye(size: int, step: int, iris: Ramp, lids: Ramp) -> Picture:
    m, middle = Creature(size, size), size / 2
    ball = m.circle(middle, middle, middle - 1)
    m.plate(ball, BONE, tone=0.3)
    m.lamp(middle - 1, middle, size * 0.33, iris)
    m.paint(m.ellipse(middle - 1, middle, size * 0.075, size * 0.24), STEEL, -2)
    opening = step / 3 * middle * 0.8 * (1 - ((m.x - middle) / middle) ** 2) + 0.6
    dome = np.sqrt(np.maximum(ball * (size - ball), 0))
    m.plate(np.minimum(ball, abs(m.y - middle) - opening), lids, 1, bumps=dome)
    m.paint(np.minimum(ball, 1 - abs(m.y - middle)) * (step == 0), CORAL, -0.1)
    return m.picture()


def nautilus() -> Picture:
    """Lit from nearer the front than the rest, as the whole of it turns."""
    m = Creature(192, 192, (-0.4, -0.5, 0.65))
    reach, bearing = m.polar(96, 96)
    off_channel = (1 / 6 - abs(bearing % (1 / 3) - 1 / 6)) * 2 * np.pi
    bank = reach * np.sin(off_channel) - 16
    within = np.minimum(bank, reach - 27)
    m.plate(np.minimum(within, 92 - reach - 9 * (bearing * 36 % 1)), BRASS, 2.5, tone=-0.05)
    m.plate(
        np.minimum(within, 85 - reach), STEEL, 2, tone=0.14 * np.cos(bearing * 120 * np.pi) - 0.3
    )

    for radius, half, count, shades in ((71, 13, 30, ORANGE), (54, 11, 21, CORAL)):
        across = (bearing * count + 4.2 * np.log(reach)) % 1
        arch = np.sin(across * np.pi)
        whorl = np.minimum(bank - 3, half - 2 - abs(reach - radius) + 3 * arch)
        swell = np.sqrt(np.maximum((half + 3) ** 2 - (reach - radius) ** 2, 0)) + 2.2 * arch
        m.plate(whorl + 1, BONE, 0, tone=-1)
        m.plate(np.minimum(whorl, arch - 0.2), BONE, 0, bumps=swell * 0.8, tone=0.08 - 0.3 * across)
        stripe = (reach - radius + half) / half / 6 - abs(
            across - 0.55 + 0.06 * np.sin(reach / 1.6)
        )
        m.paint(np.minimum(whorl, stripe), shades, -0.08)

    m.plate(np.minimum(within, 2.4 - abs(reach - 42)), BRASS, tone=-0.08)
    m.plate(np.minimum(within, 2.4 - abs(reach - 29)), BRASS, tone=-0.08)
    rail = np.minimum(np.minimum(within, 7 - bank), 91 - reach)
    m.plate(np.minimum(rail, reach - 31), STEEL, 2, tone=-0.2)
    m.paint(
        np.minimum(1.1 - abs(bank - 3.5), np.minimum(rail, np.sin(reach * 0.8) - 0.2)), LIME, 0.3
    )
    for third in range(3):
        turns = third / 3 + 1 / 6
        for aside in (-0.035, 0, 0.035):
            m.lamp(*around(96, 96, 35.5, turns + aside), 2.8, LIME)
        x, y = around(96, 96, 64, turns)
        for n in range(6):
            m.plate(m.line((x, y), around(x, y, 16, turns + n / 6), 8, 1), STEEL, tone=-0.15)
        m.plate(m.circle(x, y, 9.5), BRASS, tone=-0.1)
        m.lamp(x, y, 7, LIME)
    return m.picture()


def rotor() -> Picture:
    """The dark wheel behind the shell, which shows down its channels and holds it together."""
    m = Creature(168, 168)
    reach, bearing = m.polar(84, 84)
    vanes = (bearing * 24 - 3 * np.log(reach)) % 1
    m.plate(76 - reach, STEEL[:3], 0, tone=0.45 * vanes - 0.75 + reach / 260)
    for radius, half in ((78, 4.5), (50, 2.5), (25, 3.5)):
        teeth = 0.14 * np.cos(bearing * 2 * np.pi * radius)
        m.plate(half - abs(reach - radius), STEEL[:4], tone=teeth - 0.12)
    m.plate(21 - reach, CORAL[:3], 0, tone=-0.2)
    for third in range(3):
        m.lamp(*around(84, 84, 78, third / 3), 3, CORAL[:4])
    return m.picture()


def core(step: int) -> Picture:
    m = Creature(36, 36)
    for n in range(9):
        turns = (n + step / 4) / 9
        pull, tip = around(18, 18, 17, turns), around(18, 18, 16, turns + 0.1)
        m.plate(m.curve(around(18, 18, 9, turns), pull, tip, 3, 0.8), VIOLET, tone=0.1)
    m.plate(m.circle(18, 18, 12.4), BRASS)
    m.lamp(18, 18, 10)
    m.paint(m.ellipse(18, 18, (1.6, 2.2, 3, 2.2)[step], 7), STEEL, -2)
    return m.picture()


def shutter() -> Picture:
    m = Creature(32, 112)
    for x in (6, 16, 26):
        m.plate(m.line((x, 98), (x, 110), 5, 0.8), BONE, tone=0.1)
    m.plate(m.box(1, -9, 30, 108), STEEL, 3, tone=-0.2)
    for y in range(66, -20, -14):
        chevron = [(3, y), (16, y + 5), (29, y), (29, y + 11), (16, y + 16), (3, y + 11)]
        m.plate(m.polygon(chevron), STEEL, 2, tone=0.06)
        m.lamp(16, y + 10, 2.2)
    m.plate(m.box(1, 85, 30, 16, 2), BRASS, 2, tone=0.1)
    m.paint(np.minimum(m.box(3, 87, 26, 12), np.sin((m.x + m.y) * np.pi / 6)), STEEL, -0.6)
    return m.picture()


def brain() -> Picture:
    m = Creature(144, 128)
    folds = m.grain(5, 11)
    for _ in range(24):  # spots spread and crowd one another into a maze
        folds = np.tanh(6 * (blur(folds, 4) - blur(folds, 10)))
    ridges = np.sqrt(abs(blur(folds, 5)))

    for n in range(6):
        tube = m.curve((62 + 9 * n, 90), (58 + 11 * n, 126), (92 + 9 * n, 123 - n * n * 0.7), 4, 3)
        m.plate(tube, (STEEL, CORAL)[n % 2], tone=0.13 * np.sin((m.x + m.y) * 1.3) - 0.05)
    m.plate(m.ellipse(108, 88, 27, 18), FLESH, tone=0.13 * np.sin(m.y * 1.5 + m.x * 0.4) - 0.12)
    upper = [m.ellipse(74, 46, 58, 42), m.ellipse(38, 60, 35, 36), m.ellipse(110, 58, 31, 30)]
    globe = 52 * np.sqrt(np.maximum(1 - ((m.x - 72) / 78) ** 2 - ((m.y - 58) / 62) ** 2, 0))
    for lobe in (np.max(upper, axis=0), m.line((54, 87), (98, 70), 17, 14)):
        shape = lobe + 3 * ridges - 2.5
        m.plate(
            shape,
            FLESH,
            3,
            bumps=globe * 0.8 + 2.8 * ridges,
            tone=0.62 * ridges - 0.42 - m.x / 1200,
        )
    m.paint(np.minimum(0.3 - ridges, 1) * (m.y < 90) * (m.ellipse(72, 54, 60, 42) > 0), tone=-0.12)

    for end, pull in (((86, 6), (50, 20)), ((137, 52), (90, 36)), ((92, 98), (60, 104))):
        m.plate(m.curve((30, 64), pull, end, 3, 2.2), STEEL, tone=0.16 * np.sin(m.x * 1.6) - 0.14)
        m.plate(m.circle(*end, 5), BRASS)
        m.lamp(*end, 3, LIME)
    for n in range(10):
        m.plate(m.line((30, 64), around(30, 64, 29, n / 10), 11, 0.8), BONE, tone=0.05)
    reach, _ = m.polar(30, 64)
    m.plate(3 - abs(reach - 17.5), BRASS)
    m.plate(15.5 - reach, CORAL, 0, tone=-0.5)
    return m.picture(0.2)


def pictures() -> dict[str, Picture]:
    return {
        "star_body": star_body(),
        "star_eye": sheet([eye(24, step, CORAL, STEEL) for step in range(4)]),
        "bone": sheet([bone(step) for step in range(16)], 8),
        "claw": sheet([claw(step) for step in range(16)], 8),
        "nautilus": nautilus(),
        "rotor": rotor(),
        "core": sheet([core(step) for step in range(4)]),
        "shutter": shutter(),
        "brain": brain(),
        "brain_eye": sheet([eye(32, step, LIME, FLESH) for step in range(4)]),
    }
