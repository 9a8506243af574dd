"""Each stage's far picture, and the silhouettes that pass in front of it. All of them wrap."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    ScalarField,
    blank,
    blur,
    cobbles,
    hex_ramp,
    light,
    noise,
    paste,
    shade,
)

WIDTH, HEIGHT, HORIZON = 512, 224, 144

DUSK = hex_ramp("100c2c 1c1440 301c54 4c245c 702c5c 983c58 bc5450 dc7c48 f0ac58 fcdc90", 28)
CRAG = hex_ramp("181434 201840 2c1c48 3c2450 582c54 884058")
WATER = hex_ramp("040818 08142c 0c223c 10344c 184858 246068 40807c", 22)
DROWNED = hex_ramp("040818 061024 0a1a30 0e283c 163848 245058")
GLOOM = hex_ramp("08040f 12081c 1e0c28 2c1234 3e183e 542248", 11)
VEIN = hex_ramp("1c0c30 201840 20284c 20405c 286470")
SINEW = hex_ramp("0c0414 1e0c24 321836 482848 603c58 7c586c")

grain = Grid(WIDTH, HEIGHT).grain


def centred(x: float) -> Grid:
    """A grid whose x is measured from this column, the short way round."""
    grid = Grid(WIDTH, HEIGHT)
    grid.x = (grid.x - x + WIDTH / 2) % WIDTH - WIDTH / 2
    return grid


def cloud_bank(base: float, height: float, seed: int) -> ScalarField:
    """Heaps of small puffs on a ragged, level base."""
    random = np.random.default_rng(seed)
    swell = noise(WIDTH, 2, (85, 2), seed, 2)[0] * 1.5 - 0.45
    puffs = []
    for x in range(0, WIDTH, 5):
        if swell[x] > 0:
            tall = height * min(swell[x], 1) * random.uniform(0.55, 1)
            puffs.append(centred(x).ellipse(0, base - tall * 0.4, 10 + tall * 0.7, 1 + tall * 0.55))
    return np.asarray(np.max(puffs, axis=0) + 3.5 * grain((16, 3), seed, 3))


def seascape(shades: Ramp, sun_x: float, sun_y: float) -> Picture:
    """Nothing crosses lines 24, 52 or 80, where the game cuts the sky to scroll it."""
    grid = centred(sun_x)
    y = grid.y
    glow = np.exp(-np.hypot(grid.x / 120, (y - sun_y) / 34)) * np.clip((y - 80) / 24, 0, 1)
    sky = 0.04 + 0.56 * (y / HORIZON) ** 1.35 + 0.36 * glow
    picture = shade(sky, shades, dither=0.9)
    stars = np.random.default_rng(1).random(y.shape)
    paste(picture, shade(0.45 + 0 * y, shades, stars < 0.004 - y / 15000))
    sun = grid.circle(0, sun_y, 33) + np.sin(y * 1.9) * np.clip((y - 126) / 12, 0, 2)
    paste(picture, shade(1.02 - (y - sun_y + 33) / 230, shades, sun > 0, 0.9))
    banks = ((19, 14, 3), (47, 19, 8), (66, 9, 12), (75, 19, 5), (92, 7, 21), (123, 5, 9))
    for base, height, seed in (*banks, (142, 11, 14)):
        cloud = cloud_bank(base, height, seed)
        body = (cloud > 0) * 1.0
        billows = cobbles(WIDTH, HEIGHT, (18, 7), seed)[0]
        under = 1.12 - np.roll(blur(body, 7), -4, axis=0) + 0.45 * grain((14, 3), seed + 1, 3)
        under -= 0.3 * np.gradient(blur(billows, 2), axis=0)
        crest = body > np.roll(body, 1, axis=0)
        lit = np.digitize(under, (0.3, 0.55, 0.82)) * (0.105 - abs(base - 60) / 1500)
        level = 0.56 * (base / HORIZON) ** 1.35 * 0.62 + 0.06 + 0.22 * glow + lit + 0.05 * crest
        paste(picture, shade(level, shades, cloud > 0))

    near = np.clip((y - HORIZON) / (HEIGHT - HORIZON), 0, 1)
    swell = np.where(near < 0.3, grain((10, 1), 2, 2), grain((22, 1.6), 3, 2))
    swell = np.where(near < 0.62, swell, grain((36, 2.6), 4, 3))
    ripples = np.array([-0.05, 0, 0.06, 0.16])[np.digitize(swell, (-0.14, 0.08, 0.22))]
    paste(picture, shade(0.42 - 0.36 * near**0.5 + ripples, shades, y > HORIZON))
    return picture


def sea_stacks() -> Picture:
    """Crags, and the ribbed spires that the reef has grown on them."""
    picture = blank(WIDTH, HEIGHT)
    rough = 7 * grain((9, 7), 6, 3) + 2.5 * grain((40, 2), 7, 1)
    crags = ((30, 9, 34, 160), (262, 8, 24, 160), (448, 12, 46, 163), (66, 19, 62, 170))
    for x, half, tall, foot in (*crags, (96, 9, 26, 173), (300, 42, 50, 176), (474, 7, 16, 170)):
        grid = centred(x)
        up = (foot - grid.y) / tall
        rock = np.minimum(
            half * (1 - 0.4 * up + 0.5 * np.exp(-9 * up.clip(0))) - abs(grid.x),
            tall * (1 - up) - grid.x / 5,
        )
        if half > 30:
            rock = np.minimum(rock, -grid.ellipse(3, foot, 19, 30))
        rock = rock + rough
        if tall > 40:
            for aside, high in ((-half * 0.3, 34), (half * 0.2, 20)):
                top = foot - tall - high
                spire = grid.curve(
                    (aside, foot - tall + 8), (aside - 5, top + 12), (aside + 4, top), 4, 0.4
                )
                rock = np.maximum(rock, spire + 0.9 * np.sin(grid.y * 1.5))
        above = (rock > 0) & (up > 0)
        level = light(np.minimum(rock, 6) + 7 * grain((7, 12), x, 3), (-0.9, -0.3, 0.25))
        paste(picture, shade(level * 1.05 + (176 - foot) / 90, CRAG, above))
        mirrored = np.roll(above[::-1], 2 * foot - HEIGHT, axis=0) & (up < 0)
        broken = grain((12, 1), x, 1) + 0.3 > (grid.y - foot) / 26
        paste(picture, shade(0 * up, CRAG, mirrored & broken))
        surf = (abs(grid.y - foot) < 1) & (rock > -4) & (grain((5, 1), x, 1) > -0.05)
        paste(picture, shade(0 * up + 1, CRAG, surf))
    return picture


def skyline(seed: int, lowest: float, tallest: float) -> ScalarField:
    """Drowned works: halls, domes and chimneys."""
    random, shapes = np.random.default_rng(seed), []
    for x in range(0, WIDTH, 19):
        grid, half, top = (
            centred(x),
            int(random.integers(5, 13)),
            HEIGHT - random.uniform(lowest, tallest),
        )
        grid.turn(0, HEIGHT, random.choice([0, 0, -5, 4]))
        shapes += [
            grid.box(-half, top, 2 * half, HEIGHT),
            grid.box(-half - 2, top + 6, 2 * half + 4, 2),
        ]
        crowns = (
            grid.circle(0, top, half - 1),
            grid.box(-3, top - 24, 4, 30),
            grid.line((0, top), (0, top - 20), half - 2, 0),
        )
        shapes.append(crowns[random.integers(3)])
    return np.asarray(np.max(shapes, axis=0))


def deep_water() -> Picture:
    grid = Grid(WIDTH, HEIGHT)
    y = grid.y
    beams = noise(WIDTH, 2, (30, 2), 4, 3)[0][(grid.x - y * 0.45).astype(int) % WIDTH]
    shafts = np.clip(beams * 2.4 - 1.15, 0, 1) * np.exp(-y / 110)
    joints, _ = cobbles(WIDTH, 64, (32, 9), 2)
    caustics = np.zeros_like(y)
    caustics[:64] = (joints + grain((12, 4), 1, 3)[:64] * 2 < 0.7) * np.clip(1 - y[:64] / 56, 0, 1)
    level = 0.66 - 0.48 * y / HEIGHT + 0.34 * shafts + 0.2 * caustics
    for seed, lowest, tallest, dark in ((3, 70, 135, 0.07), (9, 25, 85, 0.08)):
        works = skyline(seed, lowest, tallest)
        windows = (works > 2) & (grid.x % 4 < 2) & (y % 7 < 3) & (grain(9, seed, 3) > 0.1)
        level -= (works > 0) * dark - windows * 0.09
    random = np.random.default_rng(2)
    for x, row in ((90, 70), (330, 52), (440, 92)):
        for dx, dy in random.normal(0, (17, 6), (22, 2)):
            level -= 0.1 * (grid.line((x + dx, row + dy), (x + dx + 4, row + dy), 1.1, 0.4) > 0)
    return shade(level, WATER, dither=0.7)


def gear(grid: Grid, x: float, y: float, radius: float) -> ScalarField:
    reach, bearing = grid.polar(x, y)
    teeth = np.clip(4 * np.cos(bearing * 2 * np.pi * round(radius / 2.2)), -2, 2)
    spokes = (1 / 12 - abs(bearing % (1 / 6) - 1 / 12)) * 2 * np.pi * reach - radius / 12
    gaps = np.minimum(radius * 0.22 - abs(reach - radius * 0.52), spokes)
    return np.asarray(np.minimum(radius + teeth - reach, -gaps))


def drowned_works() -> Picture:
    m = Model(WIDTH, HEIGHT)
    wear = grain(9, 3, 3) * 0.25 - m.y / 1100
    for x, y, radius in ((112, 176, 50), (178, 205, 28), (368, 22, 44), (425, 50, 22)):
        m.add(gear(m, x, y, radius), DROWNED, bevel=2, tone=wear)
        m.add(m.circle(x, y, radius / 5), DROWNED, base=3, tone=wear)
    for x, top in ((232, 0), (470, 120)):
        lattice = 1.4 - abs(abs((m.y % 24) - 12) - abs(m.x - x))
        legs = np.maximum(2.4 - abs(abs(m.x - x) - 12), lattice)
        m.add(np.minimum(legs, m.box(x - 15, top - 4, 30, 240)), DROWNED, bevel=1.5, tone=wear)
    for start, end in (((50, 138), (200, 138)), ((200, 138), (200, 240)), ((310, 172), (490, 172))):
        m.add(m.line(start, end, 5), DROWNED, base=4, tone=wear)
        for x, y in np.linspace(start, end, 5)[1:-1]:
            flange = (x - 2, y - 7, 4, 14) if start[1] == end[1] else (x - 7, y - 2, 14, 4)
            m.add(m.box(*flange), DROWNED, base=10, bevel=1.5, tone=wear)
    lamps = np.zeros_like(m.x, bool)
    for x, half, top in ((42, 20, 78), (312, 25, 112)):
        m.add(m.box(x - 3, top - 50, 6, 50, 2), DROWNED, base=10, tone=wear)
        m.add(
            m.box(x - half, top - half, 2 * half, 260, half), DROWNED, base=12, tone=wear, seam=0.3
        )
        for y in range(top, HEIGHT, 30):
            m.add(
                m.box(x - half - 2, y, 2 * half + 4, 5, 2),
                DROWNED,
                base=40,
                tone=wear - (m.x - x) / 90,
                seam=0.3,
            )
            for aside in (-0.55, 0, 0.55):
                window = m.box(x + aside * half - 2, y + 12, 4, 10, 2)
                m.paint(window + 1, tone=-0.5)
                lamps |= (window > 0) & (grain(14, 5, 1) > 0)
    picture = m.render(0.4)
    paste(picture, shade(grain(5, 1, 3) + 0.5, hex_ramp("283430 485038 686840"), lamps))
    return picture


def membrane() -> Picture:
    y = Grid(WIDTH, HEIGHT).y
    middle = np.sin(y / HEIGHT * np.pi)
    rows, columns = np.indices(y.shape)
    warp = (
        (rows + 22 * grain(45, 1, 2)).astype(int) % HEIGHT,
        (columns + 26 * grain(40, 2, 2)).astype(int) % WIDTH,
    )
    joints, stones = (field[warp] for field in cobbles(WIDTH, HEIGHT, (32, 22), 3))
    sacs = light(blur(np.sqrt(joints) * 4.2, 2)) * (0.75 - 0.4 * middle)
    level = sacs + 0.14 * stones + 0.3 * grain(110, 8, 3) - 0.2 * (joints < 0.9) + 0.08
    picture = shade(level, GLOOM, dither=0.6)
    trunks = cobbles(WIDTH, HEIGHT, (128, 75), 7)[0][warp]
    charge = np.exp(-trunks / 1.7) * (0.75 + 0.9 * grain(40, 4, 3))
    twigs = (joints < 0.6) * (0.5 - trunks / 20)
    glow = np.maximum(charge, twigs)
    paste(picture, shade(glow, VEIN, glow > 0.12, 0.4))
    return picture


def ribs() -> Picture:
    m = Model(WIDTH, HEIGHT)
    tone = grain((4, 9), 2, 3) * 0.2 - 0.3 * np.sin(m.y / HEIGHT * np.pi) + 0.08
    y = m.y
    for x, thick in ((90, 3), (200, 2), (345, 4), (460, 2)):
        m.x = centred(x).x
        cord = thick + ((y - 112) / 38) ** 2 - abs(m.x + 9 * np.sin(y / 31 + x))
        m.add(
            np.maximum(cord, m.ellipse(-9 * np.sin(3.6 + x), 112, 3 * thick, 5 * thick)),
            SINEW,
            bevel=4,
            tone=tone - 0.08,
        )
    for x in range(20, WIDTH, 128):
        m.x = centred(x).x
        for m.y in (y, HEIGHT - y):
            m.add(
                m.curve((30, -6), (-22, 30), (-12, 98), 15, 2),
                SINEW,
                base=20,
                tone=tone + 0.12,
                bumps=0.9 * np.sin(m.y / 2.2 - m.x / 4),
                seam=0.3,
            )
            for aside in range(-64, 64, 32):
                m.add(m.ellipse(aside + 14, 4, 19, 20), SINEW, base=30, tone=tone, seam=0.3)
    return m.render(0.5)


def pictures() -> dict[str, Picture]:
    return {
        "far1": seascape(DUSK, 224, 126),
        "mid1": sea_stacks(),
        "far2": deep_water(),
        "mid2": drowned_works(),
        "far3": membrane(),
        "mid3": ribs(),
    }
