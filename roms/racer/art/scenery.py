"""The sky, what stands beside the track, and what the karts throw up."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    blank,
    noise,
    outline,
    paste,
    points,
    save_beside,
    shade,
    sheet,
)
from roms.racer.art.lettering import word
from roms.racer.art.palette import (
    BARK,
    BLUE,
    CLOUD,
    GOLD,
    GRASS,
    HILL,
    INK,
    PINK,
    RED,
    SAND,
    SEA,
    SKY,
    TYRE,
    WHITE,
)

TURN, HORIZON = 1024, 84  # the sky's pixels in a whole turn, and its last row above the sea
SUN_X = 250


def sky() -> Picture:
    size = TURN, HORIZON + 4
    grid = Grid(*size)
    high = HORIZON + 1 - grid.y
    from_sun = abs((grid.x - SUN_X + TURN / 2) % TURN - TURN / 2)
    glow = np.exp(-((from_sun / 190) ** 2))
    picture = shade((high.clip(0) / 84) ** 0.75 * 0.85 + 0.16 * (1 - glow), SKY, dither=1)
    bands = (high < 13) & (high % 4 < 1)
    paste(picture, shade(0.62 + high / 55, GOLD, (grid.circle(SUN_X, 75, 19) > 0) & ~bands, 1))

    for seed, middle, depth, cell in ((3, 62, 15, (80, 11)), (8, 30, 7, (70, 4.5))):
        cloud = noise(*size, cell, seed, 4) - 0.53 - 0.22 * ((high - middle) / depth) ** 2
        underside = (cloud - np.roll(cloud, -2, axis=0)) * 2.6
        paste(picture, shade(0.3 + 0.3 * glow + underside - cloud, CLOUD, cloud > 0, 0.7))

    for seed, peaks, tone in (
        (1, ((60, 17, 110), (470, 20, 130), (860, 22, 150)), 0.62),
        (2, ((620, 44, 95), (690, 24, 70), (400, 13, 50), (980, 15, 60), (130, 9, 35)), 0.25),
    ):
        rough = noise(*size, (14, 22), seed, 3)
        for x, top, reach in peaks:
            along = ((grid.x - x + TURN / 2) % TURN - TURN / 2) / reach
            ridge = np.minimum((1 - abs(along)).clip(0) ** 1.5 * 1.2, 1) * top
            ridge *= 0.8 + 0.3 * rough[0]
            lit = along * np.sign(SUN_X - x) + (rough - 0.5) * 0.5 > 0.02
            level = tone + 0.2 * lit + 0.25 * np.exp(-high.clip(0) / 5) + (rough - 0.5) * 0.2
            paste(picture, shade(level, HILL, (high < ridge) & (high > 0), 0.8))
    glitter = np.exp(-((from_sun / 26) ** 2)) * noise(*size, (5, 1), 4)
    paste(picture, shade(0.36 - high / 28 - 0.12 * glow - 0.5 * glitter, SKY, high < 0, 1))
    return picture


def haze() -> Picture:
    """Light that is added to the lines below the horizon."""
    picture = blank(1, 28, "#000000")
    picture[:, 0, :3] = np.outer(np.linspace(1, 0.1, 28) ** 2.4, (170, 64, 36)).round()
    return picture


def palm() -> Picture:
    model = Model(112, 144)
    rings = 0.5 * np.sin(model.y * 1.1 + model.x * 0.3)
    model.add(model.curve((56, 140), (44, 90), (58, 40), 6.5, 3.5), BARK, bumps=rings, tone=0.1)
    tips = points("8,70 104,74 4,38 108,40 30,6 88,5 30,80 84,82")
    pulls = points("22,28 92,30 28,10 86,10 48,8 66,8 34,42 80,44")
    for number, (tip, pull) in enumerate(zip(tips, pulls, strict=True)):
        spine = model.curve((58, 38), pull, tip, 0)
        reach, bearing = model.polar(58, 38)
        along = (reach / np.hypot(tip[0] - 58, tip[1] - 38)).clip(0, 1)
        leaflets = abs((reach + spine * 1.3) / 5 % 1 - 0.5) * 2
        frond = spine + 1 + 7.5 * np.sin(np.pi * along**0.8) * (0.45 + 0.55 * leaflets)
        tone = 0.16 + 0.14 * np.cos((bearing - 0.65) * 2 * np.pi)
        model.add(frond, GRASS, base=6 + number, bevel=4, rise=0.6, tone=tone, seam=0.3)
    for x, y in points("53,45 62,46 57,50"):
        model.add(model.circle(x, y, 4), BARK, base=18, seam=0.3)
    return outline(model.render(0.3), INK)


def bush() -> Picture:
    model, random = Model(72, 48), np.random.default_rng(2)
    leaves = noise(72, 48, 3.5, 5) * 2.6
    for x, y in points("36,20 22,28 50,27 13,37 59,37 29,35 44,36"):
        model.add(model.circle(x, y, 10) + leaves - 1, GRASS, base=y / 4, bumps=leaves, seam=0.2)
    for x, y in random.uniform((12, 16), (60, 40), (11, 2)):
        if model.surface[int(y), int(x)] > 0:
            model.add(model.circle(x, y, 2.6), PINK, base=24, tone=0.2)
    return outline(model.render(), INK)


def rock() -> Picture:
    model = Model(80, 64)
    crags = noise(80, 64, 11, 7, 3) * 7
    for base, corners in ((0, "14,62 20,22 36,3 52,10 64,38 66,62"), (8, "2,62 8,42 26,36 38,62")):
        model.add(model.polygon(points(corners)), HILL, base=base, bevel=9, bumps=crags, seam=0.3)
    model.add(model.polygon(points("46,62 54,46 70,44 78,62")), HILL, base=12, bevel=5, bumps=crags)
    return outline(model.render(0.4), INK)


def _sign(way: int) -> Picture:
    model = Model(64, 56)
    for x in (14, 50):
        model.add(model.line((x, 30), (x, 53), 2.4), WHITE)
    model.add(model.box(2, 2, 60, 32, 3), GOLD, base=4, bevel=2, tone=0.15)
    stripes = (way * (model.x - 32) + abs(model.y - 18) * 0.8 + 1) % 18 < 9
    model.paint(np.minimum(model.box(6, 6, 52, 24), stripes), RED, -0.2)
    return outline(model.render(), INK)


def turn_left() -> Picture:
    return _sign(-1)


def turn_right() -> Picture:
    return _sign(1)


def lighthouse() -> Picture:
    model = Model(96, 256)
    radius = 15 + (model.y - 70) * 0.085
    tower = np.minimum(radius - abs(model.x - 48), model.box(0, 70, 96, 175))
    curve = np.sqrt((radius**2 - (model.x - 48) ** 2).clip(0))
    model.add(tower, WHITE, rise=0, bumps=curve, tone=0.2)
    model.paint(np.minimum(tower, (model.y + curve / 4) % 64 > 32), RED, -0.2)
    for y in (94, 158, 218):
        model.paint(model.box(44, y, 8, 14 + 14 * (y > 200), 4), TYRE, -0.3)
    model.add(model.box(35, 36, 26, 30), GOLD, tone=0.45, bevel=6)
    model.paint(np.minimum(model.box(33, 36, 30, 30), model.x % 8 < 1.5), TYRE, -0.5)
    model.add(np.minimum(model.ellipse(48, 38, 19, 20), 38 - model.y), RED, base=9, shine=0.4)
    model.add(model.line((48, 8), (48, 18), 1, 2.5), GOLD)
    model.add(model.box(24, 64, 48, 8, 3), TYRE, base=30, bevel=2, tone=0.2)
    crags = noise(96, 256, 9, 3, 2) * 6
    base = model.polygon(points("2,254 12,240 30,236 44,246 68,234 86,241 94,254"))
    model.add(base, HILL, base=34, bevel=5, bumps=crags)
    return outline(model.render(0.6), INK)


def gantry() -> Picture:
    model = Model(224, 144)
    for x in (11, 213):
        model.add(model.line((x, 12), (x, 138), 5), WHITE, tone=0.15)
        model.paint(np.minimum(8 - abs(model.x - x), (model.y + model.x) % 28 < 14), RED, -0.15)
        model.add(model.circle(x, 9, 7), GOLD, base=3, shine=0.5)
        model.add(model.box(x - 9, 130, 18, 13, 2), TYRE, base=6, bevel=3, tone=0.2)
    model.add(model.box(14, 16, 196, 40, 2), WHITE, base=6, bevel=2, tone=0.4)
    squares = (model.x // 8 + model.y // 8) % 2 > 0
    model.paint(np.minimum(model.box(16, 16, 192, 40), squares), TYRE, -0.6)
    model.add(model.box(50, 12, 124, 46, 8), BLUE, base=9, bevel=3, tone=-0.2)
    picture, letters = outline(model.render(), INK), word("START", 3.6, GOLD)
    paste(picture, letters, 112 - letters.shape[1] // 2, 36 - letters.shape[0] // 2)
    return picture


def _puffs(colours: Ramp, tone: float, seed: int) -> Picture:
    frames = []
    for age in np.linspace(0, 1, 4):
        model = Model(24, 24)
        for x, y in np.random.default_rng(seed).uniform(-1, 1, (5, 2)) * (3 + 5 * age):
            ball = model.circle(12 + x, 12 + y, 5 - 3.4 * age**2)
            model.add(ball, colours, tone=tone - 0.3 * age)
        frames.append(model.render())
    return sheet(frames)


def dust() -> Picture:
    return _puffs(SAND, 0.35, 1)


def smoke() -> Picture:
    return _puffs(WHITE, 0.4, 4)


def flame() -> Picture:
    return _puffs(np.concatenate([RED[2:4], GOLD[2:]]), 0.35, 6)


def spark() -> Picture:
    reach, bearing = Grid(40, 40).polar(20, 20)
    spikes = abs(bearing * 7 % 1 - 0.5) * 2
    return sheet(
        [
            shade(
                1.25 - reach / 26, GOLD, (reach < size * (0.4 + 0.6 * spikes**2)) & (reach > hole)
            )
            for size, hole in ((12, -1), (19, -1), (20, 9), (20, 14))
        ]
    )


def splash() -> Picture:
    frames = []
    for age in np.linspace(0.15, 0.9, 6):
        model = Model(72, 72)
        for across, up in np.random.default_rng(3).uniform((-32, 50), (32, 230), (22, 2)):
            drop = model.circle(36 + across * age, 66 - up * age * (1 - age), 6.5 - 5 * age)
            model.add(drop, SEA, tone=0.5)
        frames.append(model.render())
    return sheet(frames)


if __name__ == "__main__":
    save_beside(__file__, sky, haze, palm, bush, rock, turn_left, turn_right, lighthouse, gantry)
    save_beside(__file__, dust, smoke, flame, spark, splash)
