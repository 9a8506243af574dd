"""Paints the balloon, ship and rocket. Run it with `python -m roms.territory.art.voyages`."""

import numpy as np

from roms.art_kit import (
    Picture,
    blank,
    cobbles,
    hue_ramp,
    light,
    outline,
    paste,
    points,
    ramp,
    save_beside,
    shade,
)
from roms.territory.art.painting import (
    HEIGHT,
    SCREEN,
    WIDTH,
    X,
    Y,
    canvas,
    cumulus,
    fill,
    grain,
    ink,
    limb,
    mountains,
    plump,
    relief,
    rounded,
    stars,
    with_figure,
)
from roms.territory.art.palette import GOLD

CHERRY = ramp("#48103c", "#a81c40", "#f04040", "#ff9870", "#fff0d0", steps=11)
CREAM = ramp("#605080", "#b098a8", "#f0dcc8", "#fffcf0", steps=10)
YOLK = ramp("#783040", "#d87830", "#ffc030", "#fff8b0", steps=10)
TEAL = ramp("#182058", "#186898", "#28b8c0", "#c8fff0", steps=10)
WOOD = ramp("#180c1c", "#482028", "#904828", "#e09850", steps=8)


def airship(x: float, y: float, radius: float, scheme: int) -> Picture:
    """A hot-air balloon whose envelope is centred on a point."""
    model = canvas()
    across, down = (X - x) / radius, (Y - y) / radius
    dome = np.sqrt((1 - down**2).clip(0))
    half = np.where(down < 0.55, dome, 0.835 - (down - 0.55) * 0.76 - (down - 0.55) ** 2 * 0.06)
    body = np.minimum(np.minimum(half - abs(across), 1.33 - down), down + 1) * radius
    gore = (
        np.arcsin((across / half.clip(0.01)).clip(-1, 1)) / np.pi * (11 if radius > 30 else 5) + 0.5
    )
    quilt = abs(np.sin(gore * np.pi))
    height = (np.sqrt((half**2 - across**2).clip(0)) + quilt * half * 0.045) * radius
    band = down - 0.16 * np.sqrt((half**2 - across**2).clip(0)) + abs(gore % 1 - 0.5) * 0.24
    first, second = ((CHERRY, CREAM), (TEAL, CREAM), (YOLK, CHERRY))[scheme]
    model.add(body + quilt * 0.6 - 0.6, first, bevel=0, bumps=height, tone=0.1, shine=0.12)
    model.paint(body * (gore % 2 < 1), second)
    if radius > 30:
        for top, bottom, colours in (
            (-0.2, 0.02, YOLK),
            (0.02, 0.2, TEAL),
            (0.2, 0.34, YOLK),
            (1.1, 2, TEAL),
        ):
            model.paint(body * (band > top) * (band <= bottom), colours)
        model.paint(body * (quilt < 0.1), tone=-0.1)
        for dx in (-6, 6):
            model.add(
                model.line((x + dx, y + radius * 1.6), (x + dx, y + radius * 1.55), 2.2), TEAL
            )
            model.add(model.circle(x + dx, y + radius * 1.5, 2), YOLK, base=2, tone=0.2)
        model.add(
            model.line((x, y + radius * 1.41), (x, y + radius * 1.3), 2.6, 1),
            GOLD,
            base=40,
            tone=0.6,
        )
    rim = y + radius * 1.58
    for side in (-1, 1):
        model.add(
            model.line(
                (x + side * radius * 0.2, y + radius * 1.3), (x + side * radius * 0.14, rim), 0.55
            ),
            WOOD,
        )
    weave = 0.16 * ((X // 2 + Y // 2) % 2)
    basket = model.box(x - radius * 0.15, rim, radius * 0.3, radius * 0.22, radius * 0.04)
    model.add(basket, WOOD, base=5, bevel=2, tone=weave + 0.15)
    model.add(
        model.line((x - radius * 0.15, rim), (x + radius * 0.15, rim), radius / 40),
        WOOD,
        base=9,
        tone=0.3,
    )
    return model.render(dither=0.7, shadow=0)


def balloon() -> Picture:
    sky = ramp("#2868d0", "#50a8f0", "#a8e0f8", "#fff0d8", steps=20)
    picture = shade(Y / 175 - X / 2600, sky, dither=1)
    cloud = ramp("#8898d8", "#b8c8f0", "#f0f0ff", "#ffffff", steps=8)
    for seed, heap in enumerate(((46, 140, 170), (286, 146, 150), (266, 44, 70), (20, 36, 50))):
        cumulus(picture, *heap, cloud, seed)
    mountains(
        picture,
        "150,150 300,146 226,138 20,148 84,140",
        ramp("#7898d0", "#88a8d8", "#b8c8e8", "#ffffff", steps=9),
        176,
        4,
    )

    horizon = 170 + 3 * np.sin(X / 40) + 2 * np.sin(X / 23 + Y / 30)
    depth = (Y - horizon).clip(0) + 16
    east, north = ((X - 160) * 62 / depth + 900), 6400 / depth
    joints, crop = cobbles(WIDTH, HEIGHT, (30, 22), 3)
    place = north.astype(int) % HEIGHT, east.astype(int) % WIDTH
    joints, crop = joints[place], crop[place]
    haze = (1 - depth / 62).clip(0) * 0.55
    for number, colour in enumerate(("#58a840", "#88c040", "#e0c050", "#389058", "#b0c848")):
        furrows = ((east + north * (number - 2)) % 5 < 2) * 0.1 * (depth > 40)
        field = (Y - horizon) * (crop * 5 // 1 == number)
        fill(picture, field, 0.42 + haze + furrows, hue_ramp(colour, 9, bright=0.55))
    leaves = grain(2.5, 2)
    hedge = np.minimum(Y - horizon, 0.9 - joints + leaves * 2.4)
    fill(picture, hedge, 0.25 + haze + leaves * 0.5, ramp("#103838", "#28784c", "#a0d0b0", steps=7))
    river = depth * 0.17 - 1.5 - abs(X - 246 - np.sin(260 / depth + 1) * depth * 0.5 + depth * 0.1)
    fill(picture, np.minimum(river + 1.3, Y - horizon), 0.2 + haze, TEAL)
    fill(picture, np.minimum(river, Y - horizon), 0.3 + haze + grain((8, 1.5), 1) * 0.3, sky)
    for x, y in points("44,214 58,219 34,224 70,210 84,222 52,230"):
        fill(picture, SCREEN.box(x - 4, y, 9, 5), 0.9 - (x + 1 < X) * 0.4, CREAM, 0)
        fill(
            picture,
            SCREEN.polygon([(x - 5.5, y + 1), (x - 2, y - 3), (x + 3, y - 3), (x + 6, y + 1)]),
            0.55 - (X - x) / 30,
            CHERRY,
            0,
        )
        ink(picture, SCREEN.box(x - 2, y + 2, 1, 2), WOOD[1])

    figure = blank(WIDTH, HEIGHT)
    for x, y, radius, scheme in ((264, 96, 22, 1), (48, 72, 15, 2), (156, 90, 66, 0)):
        paste(figure, outline(airship(x, y, radius, scheme), "#482858"))
    return with_figure(picture, figure)


def clipper() -> Picture:
    model = canvas()
    model.turn(160, 190, -4)
    x, y = model.x, model.y
    sailcloth = ramp("#482450", "#985068", "#e89878", "#ffdca8", "#fffce8", steps=12)
    masts = ((108, 52, 0.8), (154, 24, 1), (202, 38, 0.92))
    ropes = [limb(model, "62,164 108,56 154,30 202,44 290,146", [0.5] * 5)]
    for number, jib in enumerate(
        (
            "212,58 212,58 256,108 284,144 284,144 254,134 254,134 238,100",
            "212,84 212,84 244,124 262,152 262,152 232,146 232,146 228,116",
        )
    ):
        model.add(
            rounded(model, jib), sailcloth, base=2 + number * 6, rise=0.6, tone=0.14, seam=0.3
        )
    spanker = rounded(model, "104,112 104,112 74,100 74,100 70,130 56,156 56,156 104,158 104,158")
    model.add(spanker, sailcloth, rise=0.4, tone=0.05 - 0.08 * (x % 7 < 1))
    for order, (mast, top, size) in enumerate(masts):
        base = 14 + order * 14
        model.add(model.line((mast, 176), (mast, top), 2, 0.9), WOOD, base=base)
        ropes += [model.line((mast + foot, 174), (mast, 110), 0.5) for foot in (-18, -12, 10)]
        pennant = np.minimum(
            2.6 - (x - mast) / 9 - abs(y - top - 1 - np.sin(x / 3) * 1.2), x - mast
        )
        model.add(pennant, CHERRY, base=base, bevel=1)
        yard = top + 10.0
        for half, drop in ((11, 16), (16, 23), (21, 31), (25, 38)):
            half_width, tall = half * size, drop * (156 - top - 22) / 108
            t = (y - yard) / tall
            across = (x - mast - 2 - np.sin(t.clip(0, 1) * 2.5) * tall * 0.2) / (
                half_width * (1 + 0.2 * t.clip(0, 1))
            )
            foot_curve = (1 - t) * tall - (1 - across**2) * tall * 0.16
            sail = np.minimum(np.minimum((1 - abs(across)) * half_width, y - yard), foot_curve)
            tone = 0.22 - across * 0.2 - (t - 0.35) ** 2 * 0.75 - 0.07 * (across * 3.5 % 1 < 0.16)
            model.add(sail, sailcloth, base=base + 5, bevel=0.5, tone=tone, seam=0.3)
            model.add(
                model.line((mast - half_width - 1, yard), (mast + half_width + 4, yard), 1),
                WOOD,
                base=base + 7,
            )
            yard += tall + 2.5
    model.add(model.line((240, 167), (292, 146), 2, 0.8), WOOD, base=60, tone=0.1)
    for left, width in ((74, 26), (164, 24)):
        model.add(model.box(left, 163, width, 12), WOOD, base=58, bevel=1.5, tone=0.2)
        model.paint(model.box(left + 3, 166, width - 6, 3) * (x % 5 < 2), GOLD, 0.3)
    sheer = y - 174 + ((x - 150) / 32) ** 2
    hull = np.minimum(sheer, model.polygon(points("58,150 262,150 246,176 232,204 80,204 62,180")))
    model.add(hull, WOOD, base=64, bevel=1.5, tone=-0.12 - sheer / 90 - 0.12 * (sheer % 4 < 1))
    model.paint(np.minimum(hull, 2.6 - abs(sheer - 8)), sailcloth, 0.4)
    model.paint(np.minimum(hull, 1.5 - abs(sheer - 8)) * (x % 13 < 4), WOOD, -0.7)
    model.paint(np.minimum(hull, 1.4 - sheer), GOLD, 0.1)
    picture = blank(WIDTH, HEIGHT)
    ink(picture, np.max(ropes, axis=0), "#281030")
    paste(picture, outline(model.render(dither=0.5, shadow=0.12), "#281030"))
    return picture


def ship() -> Picture:
    sky = ramp("#281c58", "#702c70", "#d04860", "#ff9048", "#ffe080", "#fffce0", steps=28)
    glow = np.exp(-np.hypot(X - 40, (Y - 150) * 1.4) / 70)
    picture = shade(Y / 300 + glow * 0.5 + 0.04, sky, dither=1)
    fill(picture, SCREEN.circle(40, 150, 21), 1.1 - (Y - 130) / 170, sky)
    bank = grain((90, 13), 9, 4) - 0.08 - abs(Y - 66) / 520
    lit = bank - np.roll(bank, (-2, 2), axis=(0, 1))
    fill(
        picture, np.minimum(bank, 160 - Y), Y / 400 + glow * 0.4 + lit * 2.6 - bank * 0.4 + 0.1, sky
    )
    for x, y in points("282,62 298,76 270,84 36,70 52,58"):
        for side in (-1, 1):
            ink(
                picture,
                SCREEN.curve((x, y), (x + side * 3, y - 4), (x + side * 7, y - 2), 0.9, 0.5),
                "#301840",
            )

    sea = ramp("#0c1038", "#182c60", "#20608c", "#48a8b0", "#d8f8e8", steps=12)
    figure = clipper()
    for row, level_y in enumerate((166, 169, 173, 178, 184, 191, 199, 209, 221, 235)):
        size = 1 + row * 0.85
        phase = X / (3 + size * 2.6) + row * 2.1 + grain(50, row)[0] * 3
        below = Y - level_y - size * (abs(np.sin(phase / 2)) * 1.7 - 1.1)
        chop = grain((7 + row, 2), row, 2)
        water = blank(WIDTH, HEIGHT)
        fill(water, below, 0.56 - below / size / 6.5 + chop * 0.26 + np.sin(phase) * 0.08, sea)
        path = np.exp(-(((X - 40) / (16 + row * 5)) ** 2))
        fill(
            water,
            np.minimum(below, path * 0.62 + chop - 0.4 - below / size / 14),
            0.55 + path * 0.25 + chop * 0.5,
            sky,
        )
        wake = (row in (6, 7)) * (np.exp(-(((X - 238) / 26) ** 2)) * 5 + (abs(X - 150) < 96) * 1.6)
        froth = (
            (np.cos(phase) - 0.3) * size * 0.4
            + wake
            + grain(2.5, row, 2) * (2 + wake) * 1.4
            - below
        )
        fill(water, np.minimum(below + wake * 0.7, froth) * (row > 2), 1 - below / 22, sea)
        paste(picture, water)
        if row >= 6:
            figure[water[..., 3] > 0] = 0
    return with_figure(picture, figure)


def rocket() -> Picture:
    nebula = ramp("#101050", "#202880", "#6030a0", "#c04098", "#ff98a0", "#ffe0c0", steps=24)
    gas = grain(70, 12, 5)
    picture = shade(0.58 + gas * 0.9 - abs(Y - 20 - X * 0.55) / 260, nebula, dither=1)
    stars(picture, 260, 230, 4)

    tilt = ((X - 66) + 1j * (Y - 62)) * np.exp(0.36j)
    orbit = np.hypot(tilt.real, tilt.imag * 4.2)
    rings = np.minimum(orbit - 47, 78 - orbit) * (abs(orbit - 66) > 1.5)
    globe = SCREEN.circle(66, 62, 36)
    dust = ramp("#201040", "#904860", "#e09868", "#ffe8b0", steps=12)
    ring_level = 0.66 + np.sin(orbit * 0.7) * 0.13 - tilt.real / 420
    figure = blank(WIDTH, HEIGHT)
    fill(figure, rings, ring_level, dust)
    bulge = np.sqrt((36**2 - abs(tilt) ** 2).clip(0))
    belts = np.sin((tilt.imag - bulge * 0.22) * 0.42 + grain((14, 4), 1) * 2) * 0.1
    relief(figure, globe, bulge, dust, belts + 0.06)
    fill(figure, np.minimum(rings, tilt.imag), ring_level, dust)
    seas = np.sqrt((13**2 - (X - 290) ** 2 - (Y - 140) ** 2).clip(0))
    relief(picture, SCREEN.circle(290, 140, 13), seas, TEAL, (grain(6, 3, 2) > 0.05) * 0.2)

    ground = SCREEN.circle(230, 590, 400)
    height = grain(16, 2, 4) * 5
    for x, y in points("150,222 232,210 292,226 206,234 276,203 104,232 182,206 250,232"):
        reach = np.hypot(X - x, (Y - y) * 2.8) / ((y - 186) * 0.42)
        height = height + (np.exp(-(((reach - 1) * 4) ** 2)) * 2 - (1 - reach**2).clip(0) * 3)
    moon = ramp("#141434", "#404878", "#8898b8", "#e0f0f0", steps=10)
    fill(picture, ground + height * 0.5, light(height) + 0.2 - ground / 130, moon)

    model = canvas()
    model.turn(184, 104, -38)
    along, side = model.x - 184, abs(model.y - 104)
    half = 25 * (1 - (along / np.where(along > 0, 96, 92)) ** 2)
    t = (-72 - along) / 98
    plume = (11 + t * 26) * (1 - t).clip(0) ** 0.8 - side + grain(7, 4, 2) * 11 * t
    fire = ramp("#a01860", "#f04830", "#ffa828", "#fff070", "#ffffff", steps=10)
    fill(figure, np.minimum(plume, t), plume / 14 + 0.25 - t * 0.5 + np.cos(t * 26) * 0.07, fire)
    steel = ramp("#202050", "#585890", "#a8b0d0", "#f0f4f8", "#ffffff", steps=13)
    upright = model.y
    model.y = side
    fins = rounded(model, "166,18 166,18 140,44 112,50 88,46 88,46 118,34 124,10 124,10")
    model.add(fins, CHERRY, bevel=0, bumps=plump(fins, 3, 2), shine=0.2)
    model.y = upright
    nozzle = model.polygon(points("122,96 108,91 108,117 122,112"))
    model.add(nozzle, steel, bevel=0, bumps=np.sqrt((196 - side**2).clip(0)) * 0.6, tone=-0.25)
    hull = np.minimum(half - side, along + 64)
    model.add(
        hull,
        steel,
        base=6,
        bevel=0,
        bumps=np.sqrt((half.clip(0) ** 2 - side**2).clip(0)),
        tone=0.1,
        shine=0.4,
    )
    hoop = along + np.sqrt((half**2 - side**2).clip(0)) * 0.25
    model.paint(hull * (hoop > 62), CHERRY, -0.08)
    checks = (hoop // 8 + np.arcsin(((upright - 104) / half.clip(1)).clip(-1, 1)) // 0.45) % 2
    model.paint(hull * (hoop > -24) * (hoop < -8) * checks, CHERRY, -0.1)
    for seam in (62, -8, -24, -54):
        model.paint(hull * (abs(hoop - seam) < 0.7), tone=-0.25)
        model.paint(hull * (abs(hoop - seam + 3) < 0.7) * (side % 5 < 1.2), tone=-0.3)
    for x, size in ((218, 10), (191, 7.5)):
        model.add(2 - abs(model.circle(x, 104, size)), YOLK, base=36, shine=0.5)
        model.add(model.circle(x, 104, size - 1.5), TEAL, base=32, rise=0.5, shine=0.7, tone=-0.1)
    model.add(model.line((154, 104), (96, 104), 3, 1), CHERRY, base=36, tone=0.05)
    model.add(model.line((276, 104), (296, 104), 1.6, 0.5), YOLK, base=9, tone=0.2)
    paste(figure, outline(model.render(dither=0.6), "#100828"))
    return with_figure(picture, figure)


if __name__ == "__main__":
    save_beside(__file__, balloon, ship, rocket)
