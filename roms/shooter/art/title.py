"""The key art, the ending, the picture behind the scores, and the cart's label."""

import numpy as np

from cart.hardware import NAMES
from roms.art_kit import Grid, Model, Picture, Ramp, blank, hex_ramp, noise, paste, shade
from roms.shooter.art.backdrops import CRAG, DUSK, deep_water, drowned_works, seascape
from roms.shooter.art.logo import logo
from roms.shooter.art.palette import BONE, BRASS, CORAL, ORANGE, STEEL, TEAL, Creature

WIDTH, HEIGHT = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
HORIZON = 160
DAWN = hex_ramp("101c48 1c3470 34549c 6074b8 a08cc0 e0a0b0 fcbc9c ffdca0 fff4c8 fffff0", 28)


def evening_or_morning(shades: Ramp, sun_x: int) -> Picture:
    """Stage 1's sky and sea, with the sun's path on the water."""
    grid = Grid(WIDTH, HEIGHT)
    stars = np.random.default_rng(3).random(grid.y.shape) < 0.004
    picture = shade(0.04 + 0.4 * stars, shades, dither=0.9)
    paste(picture, seascape(shades, sun_x, 126), 0, HEIGHT - 224)
    near = (grid.y - HORIZON) / 80
    path = 1 - abs(grid.x - sun_x) / (34 + 30 * abs(near)) - 2 * near
    glitter = path + 1.7 * (noise(WIDTH, HEIGHT, (9, 1), 3, 2) - 0.62)
    paste(
        picture,
        shade(0.5 + 0.55 * glitter.clip(0, 0.8) - 0.3 * near, shades, (near > 0) & (glitter > 0.1)),
    )
    return picture


def kingfisher(x: float, y: float, degrees: float, scale: float) -> Picture:
    """The ship close to, with its jets. It is drawn about the origin, pointing right."""
    m = Creature(WIDTH, HEIGHT)
    m.turn(x, y, degrees)
    m.x, m.y = (m.x - x) / scale, (m.y - y) / scale
    picture = blank(WIDTH, HEIGHT)
    streaks = noise(WIDTH, 64, (50, 1.6), 2, 2)[m.y.astype(int) % 64, m.x.astype(int) % WIDTH]
    jet = np.maximum(m.line((-48, -2), (-170, -2), 7, 0), m.line((-42, 8), (-130, 8), 5, 0))
    glow = jet / 7 + 0.7 * streaks - 0.1
    paste(picture, shade(glow, TEAL[1:], (jet > -1) & (glow > 0.2), 0.6))

    def wing(side: float, drop: float) -> None:
        def at(along: float, out: float) -> tuple[float, float]:
            return along, drop + side * out

        for n in range(5):
            root, tip = at(-20 + 5 * n, 4 + 5.5 * n), at(-52 - 3 * n + n**3 / 9, 12 + 10.5 * n)
            feather = m.line(root, tip, 8.5, 1.2)
            m.plate(feather, TEAL, 1.2, tone=-0.3 - drop / 90 + n / 40 + (m.x + 50) / 260)
            m.paint(np.minimum(feather, m.circle(*tip, 11)), ORANGE, 0.28)
        for n in range(4):
            covert = m.line(at(-4 + n, 5 + 6 * n), at(-25 + n, 10 + 8.4 * n), 6.5, 1.6)
            m.plate(covert, TEAL, 1.2, tone=0.04 - drop / 90 + (m.x + 14) / 110)
        m.plate(m.curve(at(9, 3), at(9, 30), at(-34, 48), 5, 0.8), BONE, tone=0.18)
        m.plate(m.line(at(2, 24), at(28, 24), 2.2, 1.2), STEEL, tone=0.1)
        m.plate(m.line(at(-5, 24), at(10, 24), 3.6, 3), BRASS)
        m.lamp(*at(9, 3), 3.4, TEAL)

    wing(-1, 0)
    for left, row, radius in ((-47, 8, 5), (-53, -2, 7)):
        m.plate(m.box(left, row - radius, 40, 2 * radius, 3), STEEL, tone=0.1 * np.sin(m.x * 1.3))
        m.plate(m.box(left + 5, row - radius - 1, 4, 2 * radius + 2, 1.5), BRASS)
    for n in range(3):
        m.plate(m.line((-28, -5), (-66 + 5 * n, -20 + 5 * n), 5, 1), TEAL, 2, tone=n / 20)
    m.plate(m.line((36, 4), (76, 3), 4.6, 0.5), STEEL, tone=-0.1)
    m.plate(m.line((36, -1), (84, 2), 6, 0.5), STEEL, tone=0.1)
    hull = np.maximum(m.ellipse(-3, 3, 40, 16), m.ellipse(27, -1, 20, 13))
    m.plate(hull, ORANGE, tone=0.1)
    m.paint(m.ellipse(36, 11, 20, 7.5), BONE, 0.42)
    for left in (-28, -16, -4, 8):
        m.paint(
            np.minimum(hull, m.curve((left, 0), (left + 4, 10), (left - 1, 20), 0.5)), tone=-0.25
        )
    for left, across, down in ((-27, 13, 7), (-13, 16, 9), (3, 18, 10)):
        m.plate(m.ellipse(left, -5, across, down), TEAL, tone=-0.06)
    m.plate(np.minimum(m.ellipse(28, -3, 21, 12), 1 - m.y + (m.x - 28) / 14), TEAL, tone=-0.05)
    m.plate(m.line((12, 0), (19, 0), 1.5, 3), BONE, tone=0.25)
    m.plate(m.line((24, -5), (41, -2), 6, 2.6), STEEL, tone=-0.4)
    m.plate(m.line((25, -5), (40, -2.4), 4.4, 1.4), BRASS, tone=0.1)
    wing(0.8, 11)
    paste(picture, m.picture(0.25))
    return picture


def risen_star(x: float) -> Picture:
    """The first boss, vast and far off, with the sun behind it."""
    m = Model(WIDTH, HEIGHT, (-0.9, -0.2, 0.1))
    lamps = np.full_like(m.x, -9)
    for start, heading, curl in (
        (-20, -2.9, 0.15),
        (-10, -2.2, 0.11),
        (10, -1.1, -0.11),
        (22, -0.4, -0.15),
    ):
        joint = complex(x + start, HORIZON - 8)
        for n in range(13):
            step = np.exp(1j * (heading + curl * n * n / 9)) * (8.5 - n / 4)
            here, radius = (joint.real, joint.imag), 6.4 - n * 0.42
            for spine in (joint + step * (0.9 + 1.2j), joint + step * (0.9 - 1.2j)):
                m.add(m.line(here, (spine.real, spine.imag), radius / 2, 0.4), CRAG)
            m.add(m.circle(*here, radius), CRAG, base=5, seam=0.3)
            lamps = np.maximum(lamps, m.circle(*here, 0.9))
            joint += step
    m.add(m.circle(x, HORIZON, 26) + 1.5 * np.cos(m.polar(x, HORIZON)[1] * 150), CRAG, base=12)
    picture = m.render(0.3)
    paste(picture, shade(0.5 + 0 * lamps, CORAL, lamps > 0))
    eye = m.ellipse(x, HORIZON - 11, 11, 6)
    paste(
        picture, shade(0.3 + eye / 7, CORAL, (eye > 0) & (m.ellipse(x, HORIZON - 11, 1.5, 5) < 0))
    )
    waterline = HORIZON + 3
    ripples = noise(WIDTH, HEIGHT, (8, 1), 5)
    for depth in range(HEIGHT - waterline):
        mirrored = np.roll(picture[waterline - 1 - 2 * depth], round(3 * np.sin(depth * 1.9)), 0)
        picture[waterline + depth] = mirrored * (ripples[depth] > 0.2 + depth / 32)[:, None]
    surf = m.ellipse(x, waterline, 40, 3) + 5 * ripples - 4
    paste(picture, shade(0.7 + surf / 8, DUSK, (surf > 0) & (abs(m.y - waterline) < 2)))
    return picture


def pictures() -> dict[str, Picture]:
    title = evening_or_morning(DUSK, 236)
    paste(title, risen_star(258))
    paste(title, kingfisher(104, 138, 12, 0.9))
    label = title.copy()
    paste(label, logo(), 32, 8)

    ending, grid = evening_or_morning(DAWN, 84), Grid(WIDTH, HEIGHT)
    for x, y, span in ((40, 92, 5), (58, 84, 4), (70, 98, 3), (128, 112, 3), (24, 104, 3)):
        for side in (-span, span):
            gull = grid.curve((x, y), (x + side / 2, y - span / 1.5), (x + side, y - span / 4), 0.6)
            paste(ending, shade(0 * gull + 0.15, DAWN, gull > 0))
    paste(ending, kingfisher(236, 84, -24, 0.8))

    depths = deep_water()
    paste(depths, drowned_works())
    scores = np.pad(depths[:, 16 : 16 + WIDTH], ((0, 16), (0, 0), (0, 0)), "reflect")
    return {"logo": logo(), "title": title, "ending": ending, "scores": scores, "label": label}
