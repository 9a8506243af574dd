"""Draws the tour's backgrounds. Run it with `python -m roms.spin.art.scenery`."""

from itertools import pairwise

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    ScalarField,
    bayer,
    blank,
    hue_ramp,
    noise,
    paste,
    ramp,
    save_beside,
    shade,
)

WIDTH = 512
CLOUD = ramp("#4a2c6e", "#8a3f80", "#d4607e", "#ff9c7c", "#ffd8a0", steps=7)
ROCK = ramp("#35295e", "#4c3572", "#74467f", "#ad5f85", steps=6)
SNOW = ramp("#64559a", "#9a72ac", "#e59ab0", "#ffd9c4", steps=6)
HILL = ramp("#1b1c40", "#272a54", "#3c3c68", "#6a4c74", steps=5)
LEAF = ramp("#090c1e", "#0f1c30", "#173440", "#2c5a50", "#6c8858", steps=6)
BARK = ramp("#090c1e", "#24162c", "#50283a", "#94503e", steps=5)
LACQUER = ramp("#24162c", "#6a1c3c", "#c03440", "#ff7c50", steps=5)
LAMP = ramp("#ffb050", "#ffe8a0")


def sun() -> Picture:
    grid = Grid(64, 64)
    glow = ramp("#ff7860", "#ffb870", "#fff4c8", steps=7)
    return shade(1.1 - grid.y / 56, glow, grid.circle(32, 32, 30) > 0, dither=0.8)


def clouds() -> Picture:
    grid = Grid(WIDTH, 72)
    banks = np.sin(np.pi * (grid.y % 24) / 24) ** 0.6  # three, each free to scroll by itself
    body = noise(WIDTH, 72, (70, 14), seed=5, octaves=4) * banks - 0.52
    underside = body - np.roll(body, (-2, 2), axis=(0, 1))
    return shade(0.22 + grid.y / 190 + underside * 2.6 - body * 0.6, CLOUD, body > 0, dither=0.7)


def mountains() -> Picture:
    grid = Grid(WIDTH, 96)
    rough = grid.grain(14, seed=2, octaves=3)
    picture = blank(WIDTH, 96)
    for x, top, slope in [(330, 40, 1.1), (60, 44, 1.0), (430, 30, 1.2), (190, 2, 1.5)]:
        across = (grid.x - x + WIDTH / 2) % WIDTH - WIDTH / 2
        below = grid.y - top
        body = below - slope * (np.maximum(abs(across), 7) - 7) ** 0.84 + rough[0] * 4 > 0
        bearing = across / (below.clip(0) + 12) + rough * 0.22  # gullies fan out from the peak
        gullies = np.sin(bearing * 11 + x) + np.sin(bearing * 23) / 2
        level = 0.45 - np.tanh(bearing * 2) * 0.3 + gullies * 0.11
        haze = ((grid.y - 58) / 34).clip(0, 1)
        paste(picture, shade(level * (1 - haze) + 0.72 * haze, ROCK, body, dither=0.6))
        snow = grid.y < 33 + np.cos(bearing * 11 + x) * 6 + rough * 14
        paste(picture, shade(level + 0.12, SNOW, body & snow, dither=0.4))
    return picture


def pagoda() -> Picture:
    model = Model(44, 62)
    model.add(model.line((22, 1), (22, 14), 0.7, 1.3), LACQUER)
    for storey in range(4):
        y, half = 12 + storey * 12, 11 + storey * 3
        model.add(model.box(22 - half / 2, y + 4, half, 11), LACQUER, bevel=2, tone=-0.1)
        model.paint(model.box(20, y + 7, 4, 4), LAMP)
        eaves = [(-half - 1, 2), (-half / 2, 2), (0, -2), (half / 2, 2), (half + 1, 2)]
        roof = [(22 + dx, y + dy) for dx, dy in [*eaves, (half - 2, 6), (2 - half, 6)]]
        model.add(model.polygon(roof), HILL, base=5, bevel=2, tone=-0.1)
    return model.render()


def hills() -> Picture:
    random = np.random.default_rng(4)
    crest = 58 + 24 * (noise(WIDTH, 1, 100, seed=8)[0] - 0.5)
    picture = blank(WIDTH, 88)
    picture[np.arange(88)[:, None] > crest + 10] = HILL[0]
    for x in (96, 372):
        paste(picture, pagoda(), x, max(0, int(crest[x + 22]) - 58))
    grid = Grid(12, 18)
    for down in range(-8, 40, 5):
        for x in random.permutation(WIDTH)[:90]:
            tree = grid.y * 0.3 + grid.y % 3 * 0.4 - abs(grid.x - 6) > 0
            level = 0.62 - (grid.x - 6) * 0.1 - grid.y / 30 - down / 110
            for left in (x, x - WIDTH):
                paste(picture, shade(level, HILL, tree), left, int(crest[x]) + down)
    return picture


def pine(seed: int) -> Picture:
    random = np.random.default_rng(seed)
    model = Model(128, 136)
    grain = noise(128, 136, (2, 6), seed) * 1.6
    needles = noise(128, 136, (3, 2), seed)
    trunk = [(64 + 11 * np.sin(y / 19 + seed), float(y)) for y in range(136, 15, -12)]
    for start, end in pairwise(trunk):
        model.add(model.line(start, end, 1.5 + start[1] / 28), BARK, bumps=grain)
    for number, (x, y) in enumerate(trunk[4:]):
        reach = (-1) ** number * (36 - number * 5) * (number < 6)
        model.add(model.line((x, y + 6), (x + reach, y), 2, 1), BARK)
        for dx, dy in random.uniform((-13, -7), (13, 0), (5, 2)):
            pad = model.ellipse(x + reach + dx, y + dy, 13, 5) + needles * 2.5 - 1.5
            model.add(pad, LEAF, base=9 + dy / 2, bumps=needles * 2, tone=-0.06)
    return model.render()


def gate() -> Picture:
    model = Model(88, 76)
    for x, lean in ((22, 2), (66, -2)):
        model.add(model.line((x, 80), (x + lean, 12), 4, 3), LACQUER, tone=0.1)
    model.add(model.box(10, 24, 68, 5), LACQUER, bevel=1.5)
    model.add(model.box(41, 12, 6, 13), LACQUER, bevel=1.5)
    model.y = model.y + (model.x - 44) ** 2 / 400
    model.add(model.box(7, 10, 74, 6), LACQUER, base=4, bevel=1.5)
    model.add(model.box(2, 6, 84, 5), HILL, base=7, bevel=1.5)
    return model.render()


def shore() -> Picture:
    picture = blank(WIDTH, 152)
    paste(picture, gate(), 212, 62)
    for x, y, seed in ((0, 0, 1), (370, 14, 3)):
        paste(picture, pine(seed), x, y)
    grid = Grid(WIDTH, 152)
    blades = noise(WIDTH, 152, (1.5, 9), seed=3)
    for row, top in enumerate((126, 134, 143)):
        below = grid.y - top - 8 * noise(WIDTH, 1, 60, seed=row) + blades * 9 - 2
        paste(picture, shade(0.85 - row * 0.17 - below / 13, LEAF, below > 0, dither=0.5))
    return picture


def floor() -> Picture:
    """Glazed tiles round a gold inlay. It repeats."""
    model = Model(128, 128)
    wear = noise(128, 128, 16, seed=1, octaves=3) * 0.16 - 0.08
    glazes = hue_ramp("#3c4490", 8), hue_ramp("#8870a8", 8)
    model.add(model.box(-4, -4, 136, 136), HILL, bevel=1, base=-2, tone=-0.5)
    for row, column in np.ndindex(4, 4):
        tile = model.box(column * 32 + 0.6, row * 32 + 0.6, 30.8, 30.8, 2)
        model.add(tile, glazes[(row + column) % 2], bevel=2, tone=wear - 0.05)
    gold = hue_ramp("#d89838")
    model.add(model.circle(64, 64, 28), LACQUER, base=2, bevel=1, tone=wear)
    model.add(2.5 - abs(model.circle(64, 64, 28)), gold, base=3)
    for _ in range(8):
        model.add(model.line((64, 58), (64, 46), 1.5, 4.5), gold, base=3)
        model.turn(64, 64, 45)
    return model.render(dither=0.6)


def haze() -> Picture:
    """Hides the far edge of the floor."""
    grid = Grid(64, 40)
    thickness = np.minimum(grid.y / 6, ((40 - grid.y) / 27).clip(0) ** 1.8)
    return shade(1 - grid.y / 80, ROCK, thickness > bayer(64, 40), dither=1)


def waves() -> Picture:
    """Overlapping fans, the pattern called seigaiha. It repeats."""
    grid = Grid(64, 32)
    level: ScalarField = np.zeros((32, 64))
    for row, column in np.ndindex(5, 3):
        fan = grid.circle(column * 64 - row % 2 * 32, row * 16, 32)
        level = np.where(fan > 0, 0.25 + 0.45 * (fan % 7 < 2) + 0.3 * (fan < 2) - fan / 90, level)
    return shade(level + bayer(64, 32) * 0.1, ramp("#0c0c26", "#1a1c48", "#2c3470", steps=6))


if __name__ == "__main__":
    save_beside(__file__, sun, clouds, mountains, hills, shore, floor, haze, waves)
