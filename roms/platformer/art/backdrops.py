"""Each level's two distant pictures, which repeat sideways."""

import numpy as np

from roms.art_kit import Grid, Model, Picture, Ramp, bayer, blank, noise, paste, shade
from roms.platformer.art.palette import CLOUD, COLUMN, FOREST, GLOOM, MOSS, PEAK, SKY

WIDTH, HEIGHT = 384, 256


def ridge(level: float, height: float, cell: float, seed: int, colours: Ramp) -> Picture:
    """Mountains, with a spur that runs down from each peak between its light and its shade."""
    g = Grid(WIDTH, HEIGHT)
    random, picture = np.random.default_rng(seed), blank(WIDTH, HEIGHT)
    rough = g.grain((16, 10), seed, 3)
    for x in random.permutation(np.arange(0, WIDTH, cell)) + random.uniform(0, cell / 2):
        top = level - height * random.uniform(0.5, 1)
        across = (g.x - x + WIDTH / 2) % WIDTH - WIDTH / 2
        inside = g.y - top > abs(across) * 0.85 + rough[0] * 7
        lit = across < (g.y - top) * 0.2 + rough * (g.y - top) * 0.7
        haze = (g.y - level + 30).clip(0) / 70
        paste(picture, shade(0.1 + 0.5 * lit + rough * 0.4 + haze, colours, inside, 0.6))
        snow = inside & (g.y + rough * 26 < level - height * 0.66)
        paste(picture, shade(0.1 + 0.6 * lit, CLOUD, snow))
    return picture


def billow(width: int, height: int, size: float, seed: int, colours: Ramp, tone: float) -> Picture:
    """A heap of round lumps with a flat foot: a cloud, or the crown of a tree."""
    m, random = Model(width, height), np.random.default_rng(seed)
    for across in np.linspace(-1, 1, int(width * height / size**2 / 1.5)):
        radius = size * random.uniform(0.6, 1) * (1 - 0.45 * abs(across))
        rise = random.uniform(0, height - 2 * size) * (1 - across**2)
        lump = m.circle(
            width / 2 + across * (width / 2 - size), height - radius * 0.8 - rise, radius
        )
        m.add(lump, colours, base=-rise / 3, tone=tone + 0.25 * rise / height)
    return m.render(dither=0.5, shadow=0.1)


def sky() -> Picture:
    picture = shade(Grid(WIDTH, HEIGHT).y / 190, SKY, dither=1)
    for seed, (x, y, width, height) in enumerate(
        ((20, 34, 104, 36), (170, 66, 64, 24), (268, 22, 84, 30), (340, 84, 56, 20))
    ):
        paste(picture, billow(width, height, height / 2.8, seed, CLOUD, 0.3), x, y, wrap=True)
    paste(picture, ridge(190, 100, 77, 4, PEAK))
    return picture


def woods() -> Picture:
    g, picture, random = Grid(WIDTH, HEIGHT), blank(WIDTH, HEIGHT), np.random.default_rng(2)
    for row, (level, tone) in enumerate(((112, 0.3), (142, 0.08), (176, -0.12))):
        line = level + 14 * np.sin(g.x / WIDTH * 2 * np.pi * (2 + row % 2) + 2 * row)
        for x in range(0, WIDTH, 19 + 3 * row):
            size = int(random.uniform(22, 34)) + 5 * row
            crown = billow(size + 6, size, size / 4.2, x + row, FOREST, tone)
            paste(picture, crown, x - size // 2, int(line[0, x]) - size + 8, wrap=True)
        leaves = noise(WIDTH, HEIGHT, (6, 4), row) * 0.3
        paste(picture, shade(0.2 + tone + leaves - (g.y - line) / 110, FOREST, g.y > line + 4, 0.7))
    return picture


def gloom() -> Picture:
    g = Grid(WIDTH, HEIGHT)
    glow = 0.95 - abs(g.y - 140) / 130 + 0.25 * g.grain((64, 128), 1)
    picture = shade(glow, GLOOM, dither=1)
    for seed, (reach, darker) in enumerate(((105, 0.16), (80, 0.34))):
        teeth = noise(WIDTH, 2, (11 + 6 * seed, 1), seed, 2) ** 2.2 * reach + 30
        rock = (g.y < teeth[0]) | (HEIGHT - g.y < teeth[1])
        paste(picture, shade(glow - darker, GLOOM, rock, 0.6))
    specks = (np.random.default_rng(0).random(g.x.shape) < 0.0012) & (bayer(WIDTH, HEIGHT) < glow)
    paste(picture, shade(glow * 0.6, MOSS, specks))
    return picture


def columns() -> Picture:
    height = HEIGHT + 32
    m = Model(WIDTH, height)
    bumps = noise(WIDTH, height, (10, 22), 3, 3)
    waist = ((m.y - 140) / 140) ** 2
    for x, width in ((50, 9), (172, 5), (290, 13)):
        shape = width + 30 * waist**1.5 + 9 * bumps - 4 - abs(m.x - x)
        m.add(shape, COLUMN, bevel=14, rise=0.8, bumps=bumps * 7, tone=-0.02)
    floor = m.y - 222 - 34 * noise(WIDTH, 1, 28, 5, 2)
    m.add(floor, COLUMN, base=20, bevel=6, bumps=bumps * 6, tone=-0.15)
    return m.render(dither=0.6)
