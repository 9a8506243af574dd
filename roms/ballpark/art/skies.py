"""Each park's panorama. It ends at the horizon, and its middle is beyond centre field."""

import numpy as np

from roms.art_kit import Grid, Model, Picture, bayer, noise, paste, ramp, rgba, shade

WIDTH, HEIGHT = 1280, 320


def gradient(*colours: str) -> Picture:
    """From the top down, with most of the change near the horizon."""
    return shade((Grid(WIDTH, HEIGHT).y / HEIGHT) ** 2.6, ramp(*colours, steps=40), dither=1)


def buildings(sky: Picture, seed: int, tallest: int, wall: str, edge: str, lit: float) -> None:
    random, x = np.random.default_rng(seed), 0
    lamps = ramp("#ffd880", "#f0a860", "#a0d0f0")
    while x < WIDTH:
        wide, tall = random.integers(9, 22), random.integers(tallest // 2, tallest)
        block = sky[-tall:, x : x + wide]
        block[:], block[:, :2], block[0] = rgba(wall), rgba(edge), rgba(edge)
        windows = block[3::3, 3:-1:2]
        windows[random.random(windows.shape[:2]) < lit] = random.choice(lamps)
        if random.random() < 0.3:
            sky[-tall - 5 : -tall, x : x + wide][:, 4:5] = rgba(edge)
        x += int(wide + random.integers(0, 9))


def night() -> Picture:
    grid, random = Grid(WIDTH, HEIGHT), np.random.default_rng(2)
    sky = gradient("#080828", "#181858", "#40287c", "#a04888", "#f88868", "#ffc070")
    twinkle = random.random((HEIGHT, WIDTH)) / (1.001 - (grid.y / (HEIGHT - 50)).clip(0, 1))
    sky[twinkle < 0.006], sky[twinkle < 0.0015] = rgba("#7878c0"), rgba("#ffffff")
    moon = grid.circle(728, 246, 30)
    halo = (moon > -16) & ((1 + moon / 16) ** 2 * 0.6 > bayer(WIDTH, HEIGHT))
    sky[halo] = rgba("#6858a8")
    seas = (noise(WIDTH, HEIGHT, 16, 5, 3) > 0.52) * 0.3
    rim = (grid.circle(724, 242, 31) < 0) * 0.35
    paste(sky, shade(1 - seas - rim, ramp("#b098b8", "#fff8d8", steps=5), moon > 0, 0.6))
    wisps = noise(WIDTH, HEIGHT, (130, 11), 3, 3) - abs(grid.y - 255) / 330
    under = (wisps - np.roll(wisps, -2, axis=0)) * 5 + (grid.y - 190) / 130
    paste(sky, shade(under, ramp("#302468", "#884890", "#f89080", steps=6), wisps > 0.62, 0.8))
    buildings(sky, 1, 62, "#483070", "#604080", 0.08)
    buildings(sky, 7, 50, "#201c48", "#383060", 0.3)
    return sky


def cumulus(seed: int, width: int, height: int) -> Picture:
    random, model = np.random.default_rng(seed), Model(width, height)
    vapour = ramp("#98b0e0", "#d0dcf4", "#fffaf0", "#ffffff", steps=7)
    for _ in range(34):
        along = random.uniform(0.16, 0.84)
        heap = (1 - abs(along - 0.5) * 2.4) * height * 0.62
        y, radius = height - 4 - random.uniform(0, heap), random.uniform(0.13, 0.24) * height
        puff = np.minimum(model.circle(along * width, y, radius), height - 2 - model.y)
        model.add(puff, vapour, base=y * 0.15, tone=0.42 - 0.45 * model.y / height)
    return model.render(dither=0.7, shadow=0.08)


def day() -> Picture:
    grid, random = Grid(WIDTH, HEIGHT), np.random.default_rng(3)
    sky = gradient("#2860d0", "#4890e8", "#88c8f8", "#d0ecf8", "#fff0d0")
    for n in range(19):
        high = n * n * 37 % 190
        tall = int(random.integers(24, 44) + high // 9)
        paste(sky, cumulus(n, tall * 5 // 2, tall), n * 337, 278 - tall - high, wrap=True)
    for seed, tall, colours in ((4, 62, ("#7898d0", "#b0c8e8")), (9, 42, ("#508898", "#80b4a8"))):
        ridge = HEIGHT - 10 - tall * noise(WIDTH, 1, 150, seed, 5)
        relief = noise(WIDTH, HEIGHT, (22, 30), seed, 3)
        facing = 0.45 + (np.roll(relief, -1, axis=1) - relief) * 14 + (grid.y - ridge) / 150
        paste(sky, shade(facing, ramp(*colours, steps=4), grid.y > ridge, 0.5))
    for x in range(0, WIDTH - 20, 13):
        wide, tall = int(random.integers(10, 19)), int(random.integers(8, 22))
        house = sky[-tall - 4 :, x : x + wide]
        house[4:] = rgba(random.choice(["#e8e0d0", "#d0c8c8", "#f0e8e0"]))
        house[4:, -3:], house[6::4, 2:-3:3] = rgba("#a8a8c0"), rgba("#7080a0")
        roof = rgba(random.choice(["#b86858", "#6078a8", "#788090"]))
        house[1, 2:-2] = house[2, 1:-1] = house[3] = roof
    return sky
