"""What is carried, found and thrown."""

import numpy as np

from roms.adventure.art.palette import FIRE, GOLD, INK, RED, SPIRIT, STEEL, STONE, VAULT, WOOD
from roms.art_kit import (
    Colour,
    Grid,
    Model,
    Picture,
    Ramp,
    blank,
    from_strings,
    outline,
    paste,
    shade,
    sheet,
)


def _drawn(rows: str, digits: Ramp, letters: Ramp) -> Picture:
    """0 to 5 are the steps of one ramp, and a to f of another."""
    key: dict[str, Colour] = dict(zip("012345abcdef", [*digits, *letters], strict=True))
    return outline(np.pad(from_strings(rows, key), ((1, 1), (1, 1), (0, 0))), INK)


def flame(width: int, height: int, frame: int, ramp: Ramp = FIRE) -> Picture:
    """One of four frames."""
    grid = Grid(width, height)
    grid.x = grid.x + np.sin(grid.y * 7 / height + frame * np.pi / 2) * (1 - grid.y / height) * 1.6
    radius = width * 0.38
    tip = (width / 2, 1 + frame % 2)
    body = grid.line((width / 2, height - radius - 0.5), tip, radius, 0.4)
    return shade(0.28 + 0.85 * body / radius, ramp, body > 0)


def sword() -> Picture:
    """It points right."""
    rows = """
        ...e..............  ...e555555555554..  ecbd44444444444445
        dbac33333333333332  ...c222222222221..  ...b..............
    """
    return _drawn(rows, STEEL, GOLD)


def key() -> Picture:
    rows = """
        ..5443..  .54..32.  .4....2.  .43..22.  ..3322..  ...42...
        ...42...  ...4232.  ...42...  ...4232.  ...3221.  ...21...
    """
    return _drawn(rows, GOLD, GOLD)


def hearts() -> Picture:
    """Empty, half and full."""
    rows = """
        .343..332.  3554333322  3543333322  3433333321
        .33333221.  ..333221..  ...3221...  ....21....
    """
    empty, full = _drawn(rows, VAULT[[0, 1, 2, 3, 4, 4]], VAULT), _drawn(rows, RED, RED)
    return sheet([empty, np.hstack([full[:, :6], empty[:, 6:]]), full])


def shrine() -> Picture:
    m = Model(20, 32)
    m.add(m.box(3, 25, 14, 6, 1), STONE, bevel=1.5, tone=0.1)
    m.add(m.box(6.5, 18, 7, 9), STONE, base=2, bevel=3, tone=0.1, seam=0.2)
    m.add(m.polygon([(1, 14), (19, 14), (15, 20), (5, 20)]), STONE, base=6, bevel=1.5, tone=0.2)
    m.paint(m.box(9, 22, 2, 3), SPIRIT, 0.1)
    frames = [blank(20, 32) for _ in range(4)]
    for number, frame in enumerate(frames):
        paste(frame, outline(m.render(), INK))
        paste(frame, flame(12, 15, number, SPIRIT), 4, 1)
    return sheet(frames)


def sign() -> Picture:
    rows = """
        ......43......  55554555455554  54444444444443  54114111411143  44444444444442
        54111411141443  44444444434442  32222322222221  ......10......  ......32......
        ......32......  ......32......  ....dc21cd....
    """
    return _drawn(rows, WOOD, STONE)


def bars() -> Picture:
    m = Model(32, 32)
    for x in range(2, 32, 4):
        m.add(m.line((x, -2), (x, 30), 1.3), STEEL, tone=-0.12)
    for y in (5, 24):
        m.add(m.box(-2, y, 36, 3), STEEL, base=2, bevel=1, tone=-0.15)
    m.add(m.box(10, 11, 12, 12, 2), GOLD, base=4, bevel=1.5, tone=0.15, seam=0.5)
    picture = outline(m.render(), INK)
    paste(picture, from_strings(".kk. kkkk kkkk .kk. .kk. .kk.", {"k": INK}), 14, 14)
    return picture


def puff() -> Picture:
    frames = []
    for age in range(6):
        m = Model(32, 32)
        for n in range(7):
            angle, reach = n * 0.9 + age * 0.1, 3 + 2 * age + n % 2
            x, y = 16 + reach * np.cos(angle), 16 + reach * np.sin(angle)
            radius = (5, 5.5, 4.6, 3.4, 2.3, 1.3)[age] - n % 2 * 0.5
            m.add(m.circle(x, y, radius), FIRE if age < 2 else STEEL, tone=0.5 - 0.07 * age)
        frames.append(m.render())
    return sheet(frames)


def spark() -> Picture:
    grid = Grid(12, 12)
    reach, bearing = grid.polar(6, 6)
    body = 4.3 + 0.7 * np.cos(bearing * 8 * np.pi) - reach
    return outline(shade(0.35 + body / 4, FIRE, body > 0), FIRE[0])


def ember() -> Picture:
    return sheet([outline(flame(16, 22, frame), FIRE[0]) for frame in range(4)])
