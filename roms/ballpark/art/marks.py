"""What lies over the picture: the score's panel, the strike zone, the aim and the timing ring."""

import numpy as np

from roms.art_kit import Grid, Model, Picture, ScalarField, outline, paste, ramp, shade, sheet
from roms.ballpark.art.lettering import CALLS, GOLD, GREEN, ICE, INK, RED, call, logo

RINGS = 56


def flat(shape: ScalarField, colour: str) -> Picture:
    return shade(shape, ramp(colour), shape > 0)


def panel(width: int, height: int) -> Picture:
    grid = Grid(width, height)
    shape = grid.box(1, 1, width - 2, height - 2, 5)
    picture = shade(grid.y / height, ramp("#283080", INK, steps=6), shape > 0, 1)
    paste(picture, shade(0.7 - grid.y / height * 0.6, ICE, (shape > 0) & (shape < 1)))
    return outline(picture, INK)


def score_panel() -> Picture:
    picture, grid = panel(124, 34), Grid(124, 34)
    diamond = grid.polygon([(107, 7), (117, 17), (107, 27), (97, 17)])
    paste(picture, flat(diamond, "#186048"))
    paste(picture, flat(0.6 - abs(diamond), "#90c8ff"))
    paste(picture, flat(grid.box(49, 5, 1, 24), "#4858a0"))
    return picture


def lamp(colours: Picture) -> Picture:
    model = Model(8, 8)
    model.add(model.circle(4, 4, 3.2), colours, shine=0.4)
    return outline(model.render(), INK)


def zone() -> Picture:
    """Seen from the batter's camera, a centimetre is 0.86 of a pixel."""
    grid = Grid(50, 60)
    edge = grid.box(0, 0, 50, 60) < 1
    corners = (grid.box(0, 0, 50, 60) < 2) & (abs(grid.x - 25) > 17) & (abs(grid.y - 30) > 22)
    return flat((edge | corners).astype(float), "#ffffff")


def sights() -> Picture:
    """The outer oval is a plain swing's reach, and the inner a full swing's."""
    grid = Grid(56, 40)
    cross = np.maximum(grid.box(25, 19, 6, 2), grid.box(27, 17, 2, 6))
    oval = 0.7 - abs(grid.ellipse(28, 20, 23, 15.5))
    picture = outline(flat(np.maximum(oval, cross), "#ffe040"), "#581038")
    paste(picture, flat(0.45 - abs(grid.ellipse(28, 20, 14, 9.5)), "#ff3828"))
    return picture


def ring(radius: float) -> Picture:
    return outline(flat(1 - abs(Grid(84, 84).circle(42, 42, radius)), "#ffffff"), "#1040c0")


def spark() -> Picture:
    grid = Grid(64, 64)
    way = grid.x - 32 + 1j * (grid.y - 32)
    spikes = 9 + 22 * abs(np.cos(np.angle(way) * 4)) ** 9 * (
        0.75 + 0.25 * np.cos(np.angle(way) * 4)
    )
    return shade(1.3 - abs(way) / spikes, GOLD, abs(way) < spikes)


def pictures() -> dict[str, Picture]:
    dark = ramp(INK, "#283080", "#4858a0")
    return {
        "logo": logo(),
        "calls": sheet([call(words) for words in CALLS], 1),
        "score_panel": score_panel(),
        "strip": panel(248, 38),
        "bar": panel(320, 18),
        "panel": panel(160, 88),
        "lamps": sheet([lamp(colours) for colours in (dark, GREEN, GOLD, RED)]),
        "zone": zone(),
        "sights": sights(),
        "rings": sheet([ring(4.5 + n * 0.6) for n in range(RINGS)], 8),
        "spark": spark(),
    }
