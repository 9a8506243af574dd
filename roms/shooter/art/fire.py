"""Enemy fire, explosions and other things that glow."""

import numpy as np

from roms.art_kit import Grid, Picture, Ramp, blank, light, paste, shade, sheet
from roms.shooter.art.palette import FIRE, PINK, TEAL, inked, pixels

BULLET = """
    .OPPO.
    OQwwQO
    PwwwwP
    PwwwwP
    OQwwQO
    .OPPO.
"""
NEEDLE = """
    ....NOOPPPO.
    NOPPQQwwwwwQ
    NOPPQQwwwwwQ
    ....NOOPPPO.
"""
DEBRIS = (
    "FE.. EDD. .DCB ..B.",
    "..LK .KJI KJH. .H..",
    ".lk. lkji .jh. .h..",
    "r... qp.. ppo. onnn",
)
GLINTS = (
    "................ ..HHIIJJJJIIHH.. ................",
    "......HIIH...... HHIIJJKKKKJJIIHH ........HIIH....",
    "................ ...HIJJI..IJIH.. ................",
)
BUBBLES = (
    "........ ........ ........ ...43... ...32... ........ ........ ........",
    "........ ........ ...43... ..5..2.. ..3..2.. ...22... ........ ........",
    "...43... .45..32. .5w...2. 4......2 3......2 .3...32. .22..21. ...22...",
)


def boom(step: int) -> Picture:
    """A white flash that billows into balls of fire, which cool to smoke and come apart."""
    grid, picture = Grid(32, 32), blank(32, 32)
    if step == 0:
        star = 3.7 - np.sqrt(abs(grid.x - 16)) - np.sqrt(abs(grid.y - 16)) + 0.9
        return shade(0.65 + star / 2, FIRE, star > 0)
    random = np.random.default_rng(5)
    rough = grid.grain(4, step)
    spread = (0, 4.5, 7, 8.5, 9.5, 10.5, 11.3, 12)[step]
    size = (0, 5, 6.2, 6.4, 5.8, 4.8, 3.6, 2.2)[step]
    heat = (0, 0.8, 0.6, 0.42, 0.25, 0.1, -0.02, -0.1)[step]
    for puff in range(11 if step < 5 else 8):
        away = spread * (random.uniform(0.8, 1.05) if puff < 8 else 0.35)
        angle = puff * 2.36 + random.uniform(-0.2, 0.2)
        radius = size * random.uniform(0.75, 1.1)
        ball = grid.circle(16 + away * np.cos(angle), 16 + away * np.sin(angle), radius) + rough
        dome = np.sqrt(np.maximum(ball * (2 * radius - ball), 0))
        level = heat + 0.42 * light(dome) + 0.12 * rough + (0.16 if puff >= 8 else 0)
        paste(picture, shade(level, FIRE, ball > 0))
    return picture


def spark(step: int) -> Picture:
    grid = Grid(12, 12)
    reach, bearing = grid.polar(6, 6)
    rays = np.cos(bearing * 12 * np.pi + 1)
    burst = (2.6 + 1.4 * rays - reach, 3.6 + 2.4 * rays - reach)
    flying = np.minimum(rays - 0.2 * step + 0.2, 4 - step - abs(reach - 2 - step))
    shape = burst[step] if step < 2 else flying
    return shade(1.25 - reach / 12 - step / 14, FIRE, shape > 0)


def orb(step: int) -> Picture:
    reach, _ = Grid(10, 10).polar(5, 5)
    level = (1.45 - reach / 4.6, 0.75 + 0.35 * np.cos((reach - 3) * 1.3))[step]
    return inked(shade(level, PINK, reach < 5))


def ring(shades: Ramp) -> Picture:
    reach, _ = Grid(64, 64).polar(32, 32)
    level = np.exp((reach - 31) / 3)
    return shade(level, shades, (reach < 32) & (level > 0.08), dither=0.7)


def pictures() -> dict[str, Picture]:
    return {
        "bullet": sheet([inked(pixels(BULLET, swap)) for swap in (("", ""), ("OPQ", "POP"))]),
        "needle": inked(pixels(NEEDLE)),
        "orb": sheet([orb(step) for step in range(2)]),
        "boom": sheet([boom(step) for step in range(8)]),
        "spark": sheet([spark(step) for step in range(4)]),
        "debris": sheet([inked(pixels(rows)) for rows in DEBRIS]),
        "ring": ring(TEAL),
        "blast": ring(FIRE),
        "glint": sheet([pixels(rows) for rows in GLINTS]),
        "bubble": sheet([pixels(rows) for rows in BUBBLES]),
    }
