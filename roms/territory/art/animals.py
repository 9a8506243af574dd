"""Paints the crane, whale and stag. Run it with `python -m roms.territory.art.animals`."""

import numpy as np

from roms.art_kit import (
    Model,
    Picture,
    blur,
    from_strings,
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
    fill,
    fir,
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

PLUMAGE = ramp("#585078", "#a098b8", "#e0dce4", "#fffcf4", "#ffffff", steps=9)
SOOT = ramp("#0c0814", "#1c1830", "#403c60", "#787098", steps=7)
LEAF_GOLD = ramp("#8c5420", "#c88c30", "#ecc058", "#fff0a8", steps=14)
VERMILION = ramp("#8c1428", "#d42c28", "#f86038", steps=9)


def wing(model: Model, arm: str, fan: tuple[float, float], length: float, base: float) -> None:
    """Rows of feathers along an arm. They point `fan` degrees: at the shoulder, and at the tip."""
    shoulder, elbow, hand = (complex(*point) for point in points(arm))
    for row, (part, count) in enumerate(((1, 21), (0.58, 19), (0.33, 17))):
        for t in np.linspace(0, 1, count):
            root = shoulder * (1 - t) ** 2 + elbow * 2 * t * (1 - t) + hand * t * t
            way = np.exp(1j * np.radians(fan[0] + (fan[1] - fan[0]) * t**3.2))
            tip = root + way * length * part * (0.7 + 0.45 * np.sin(t * 2.2) ** 2)
            middle = (root + tip * 2) / 3 + way * 1j * np.sign(fan[0] - fan[1]) * 1.5
            joints = " ".join(f"{z.real},{z.imag}" for z in (root, middle, tip))
            feather = limb(model, joints, (2.5, 4.2, 1.6))
            colours = SOOT if row == 0 and t < 0.52 else PLUMAGE
            lift = base + row * 8 + t * 6
            model.add(feather, colours, base=lift, rise=0.25, tone=0.12 + row * 0.04, seam=0.36)
    start, pull, end = points(arm)
    bone = model.curve(start, pull, end, 7, 2.5)
    model.add(bone, PLUMAGE, base=base + 24, rise=0.4, tone=0.24)


def crane() -> Picture:
    """On a screen of gold leaf."""
    squares = np.random.default_rng(1).random((8, 11))[(Y // 30).astype(int), (X // 30).astype(int)]
    seams = (X % 30 < 1) | (Y % 30 < 1)
    level = 0.66 + squares * 0.13 - seams * 0.07 + grain((3, 14), 1, 2) * 0.08 - (X + Y) / 2200
    picture = shade(level, LEAF_GOLD, dither=0.7)
    fill(picture, SCREEN.circle(150, 100, 78), 0.85 - (X + Y - 150) / 330, VERMILION, 1)
    for left, top, width in (
        (-20, 26, 112),
        (24, 37, 96),
        (236, 112, 110),
        (262, 123, 80),
        (-9, 158, 92),
    ):
        band = SCREEN.box(left, top, width, 13, 6.5)
        fill(picture, band + 1, 0.25, LEAF_GOLD)
        fill(picture, band, 1.02 - (Y - top) / 45, LEAF_GOLD)
    sea = ramp("#101c48", "#204888", "#4890b8", "#b8e8e8", "#ffffff", steps=9)
    for row, column in np.ndindex(7, 10):
        x = column * 40 - row % 2 * 20 - 10.0
        fan = SCREEN.circle(x, 212 + row * 9 + 9 * np.sin(x / 52 + 0.6), 22)
        fill(
            picture,
            fan,
            0.5 - row * 0.05 - fan / 60 + 0.27 * (fan % 5 < 1.3) + 0.4 * (fan < 1.3),
            sea,
            0,
        )

    bird = canvas()
    wing(bird, "148,122 146,74 182,62", (14, -46), 64, 0)
    for leg in ("196,146 240,160 284,166", "194,150 236,169 278,180"):
        bird.add(limb(bird, leg, (3, 1.7, 1.1)), SOOT, base=20, tone=0.1)
        x, y = points(leg)[-1]
        for spread in (-2, 2, 6):
            bird.add(bird.line((x, y), (x + 13, y + spread), 1.2, 0.5), SOOT, base=20)
    for n in range(6):
        tail = bird.line((190, 140), (228 - abs(n - 2) * 3, 140 + n * 3.5), 5, 2)
        bird.add(tail, PLUMAGE, base=32 + n, rise=0.3, tone=0.14, seam=0.25)
    neck = np.maximum(
        bird.curve((132, 130), (106, 128), (92, 114), 9, 4.6),
        bird.curve((92, 114), (80, 101), (62, 100), 4.6, 4.4),
    )
    body = np.maximum(rounded(bird, "116,126 146,114 186,124 214,146 186,158 140,152"), neck)
    body = np.maximum(body, bird.ellipse(56, 100, 10, 6))
    bird.add(body, PLUMAGE, base=38, bevel=0, bumps=plump(body, 3.4, 3), tone=0.2, seam=0.3)
    bird.paint(np.minimum(body, 106 - X + (Y - 122) * 0.6), SOOT, -0.3)
    bird.paint(np.minimum(body, bird.curve((57, 98), (74, 94), (86, 104), 2.6, 1)), PLUMAGE, 0.4)
    bird.add(bird.ellipse(54, 95, 5.5, 2.4), VERMILION, base=50, tone=0.4)
    bird.add(bird.line((48, 101), (22, 103), 2.6, 0.5), LEAF_GOLD, base=50, tone=-0.25)
    bird.paint(bird.circle(53.5, 99.5, 1.2), LEAF_GOLD, 0.7)
    wing(bird, "150,136 118,164 140,186", (2, 76), 52, 44)
    return with_figure(picture, outline(bird.render(dither=0.4, shadow=0.1), "#281428"))


def reef(picture: Picture) -> None:
    random = np.random.default_rng(5)
    rock = ramp("#040c28", "#0c2850", "#205878", "#48a0a0", steps=8)
    lumps = grain(14, 3, 3)
    bank = Y - 232 + (abs(X - 140) / 26) ** 2 + lumps * 18
    relief(picture, bank, plump(bank, 3) + lumps * 14, rock, -0.15)
    corals = (
        ramp("#38184c", "#b03868", "#ff9080", steps=6),
        ramp("#403030", "#c08040", "#ffe080", steps=6),
    )

    def branch(root: complex, way: complex, depth: int, kind: int) -> None:
        tip = root + way
        twig = SCREEN.line((root.real, root.imag), (tip.real, tip.imag), 0.7 + depth * 0.35)
        fill(picture, twig, 0.95 - depth * 0.2, corals[kind])
        for bend in (-0.5, 0.5) if depth else ():
            branch(tip, way * 0.78 * np.exp(1j * (bend + random.normal(0, 0.2))), depth - 1, kind)

    for number, (x, y) in enumerate(points("18,222 48,232 262,222 300,208 232,240 286,238 80,242")):
        branch(complex(x, y), -1j * random.uniform(8, 13), 4 - number % 2, number % 2)


def whale() -> Picture:
    water = ramp("#041040", "#083880", "#0878b8", "#30c0d8", "#c0fff0", steps=26)
    bearing = (X - 70) / (Y + 110)
    rays = (np.sin(bearing * 19) + np.sin(bearing * 31 + 1) + np.sin(bearing * 7)).clip(0) * 0.05
    ripples = (1 - abs(grain((26, 5), 2, 2)) * 7).clip(0) * (1 - Y / 42).clip(0) * 0.4
    level = 0.84 - Y / 330 - abs(X - 90) / 1300 + rays * (1 - Y / 250) + ripples
    picture = shade(level, water, dither=1)
    far = Y - 196 + grain(50, 4, 3)[0] * 50
    fill(picture, far, level - 0.09, water, 1)
    reef(picture)
    random = np.random.default_rng(3)
    shoal = ramp("#b86828", "#ffc040", "#fff8c0", steps=5)
    fish = from_strings(
        "...ab.. a.aaaa. baaaxab c.bbbb. ...c...",
        {"a": shoal[3], "b": shoal[1], "c": shoal[0], "x": water[0]},
    )
    for column, row in np.ndindex(7, 4):
        x, y = 240 + column * 11 + row * 2, 166 + row * 8 - column**2
        paste(picture, fish, x + int(random.integers(-3, 3)), y + int(random.integers(-2, 2)))
    for t in random.random(26):
        x, y = 232 + random.normal(0, 1 + t * 8), 68 - t * 62
        ink(picture, 0.55 - abs(SCREEN.circle(x, y, 0.6 + t * random.uniform(1, 3))), water[-3])

    hide = ramp("#080c30", "#182858", "#305088", "#5890b8", "#b0e8f0", steps=14)
    belly = ramp("#203c70", "#5888b0", "#b8dce8", "#ffffff", steps=10)
    model = canvas()
    far_fin = rounded(model, "222,124 244,122 240,156 222,182 222,182 220,156")
    model.add(far_fin, belly, bevel=3, tone=-0.25)
    body = rounded(
        model,
        "296,80 270,68 220,68 165,82 132,96 118,92 118,92 112,106 84,122 50,120 46,132 "
        "78,146 128,156 184,154 236,138 278,112 298,92",
    )
    flukes = (
        "60,122 50,100 34,84 12,76 12,76 24,104 34,124 34,124 22,142 12,170 12,170 38,158 60,136"
    )
    body = np.maximum(body, rounded(model, flukes))
    dapple = (abs(grain((13, 7), 1, 2)) < 0.035) * (1 - (Y - 132 + X * 0.22) / 26).clip(0, 1) * 0.2
    height = plump(body, 6, 6)
    model.add(body, hide, base=6, bevel=0, bumps=height, tone=dapple + grain(3, 2) * 0.05 - 0.17)
    mouth = 86 + (297 - X) * 0.1 + ((262 - X).clip(0) / 11) ** 2
    below = np.where(X > 222, Y - mouth, Y - 107 - (222 - X) * 0.3) + grain(5, 4, 2) * 4 * (X < 222)
    pleats = (Y + ((X - 130).clip(0) / 21) ** 2) % 5 < 1.3
    model.paint(np.minimum(body, below - 3), belly, 0.36)
    model.paint(np.minimum(body, below - 6) * pleats, tone=-0.25)
    model.paint(np.minimum(np.minimum(body, X - 222), 1 - abs(Y - mouth)), tone=-0.6)
    for x, y in points("286,80 277,77 268,75 258,74 280,83 270,82 259,81 248,75"):
        model.add(model.circle(x, y, 1.9), hide, base=8 + height[int(y), int(x)], tone=0.15)
    model.paint(model.ellipse(216, 101, 5.5, 4), tone=0.2)
    model.paint(model.ellipse(216, 101, 3.4, 2.5), tone=-1)
    model.paint(model.circle(215.5, 100.5, 0.8), belly, 2)
    fin = rounded(model, "176,116 204,114 198,150 170,190 128,212 128,212 152,180 172,148")
    fin = fin + np.sin(Y * 0.8) * 0.7 * (X + Y * 0.6 > 272)
    model.add(
        fin, belly, base=48, bevel=0, bumps=plump(fin, 3, 3) * ((Y - 116) / 30).clip(0, 1), tone=0.1
    )
    model.paint(np.minimum(fin, 140 - Y + grain(4, 6, 2) * 26), hide, -0.3)
    return with_figure(picture, outline(model.render(dither=0.6), "#060a28"))


def stag() -> Picture:
    night = ramp("#060a24", "#0c2048", "#105860", "#20b080", "#90f8a8", "#f0ffd8", steps=26)
    streaks = blur(np.tile(grain(3, 3, 2)[:1], (HEIGHT, 1)), 1)
    level = 0.04 + Y / 620
    for hem, sway, phase, strength in ((62, 22, 0.4, 0.5), (112, 24, 2.6, 0.66)):
        above = hem + sway * np.sin(X / 52 + phase) + 7 * np.sin(X / 17 + hem) - Y
        curtain = np.where(above > 0, np.exp(-above / (26 + streaks * 34)), np.exp(above / 3.5))
        level = level + curtain * strength * (0.9 + 0.25 * np.sin(X / 37 + hem))
    picture = shade(level, night, dither=1)
    starry = picture.copy()
    stars(starry, 150, 150)
    picture[level < 0.4] = starry[level < 0.4]
    snow = ramp("#101c48", "#284880", "#5888b8", "#a0d8e0", "#f0fff8", steps=12)
    mountains(picture, "120,150 226,146 292,122 36,128", snow, 196, 2)
    pine = ramp("#040818", "#0c2038", "#184858", "#78b8c8", "#d8f8f0", steps=9)
    random = np.random.default_rng(2)
    for x in random.integers(0, WIDTH, 70):
        fir(picture, x, 204, int(random.integers(14, 28)), pine)
    drift = Y - 200 - ((X - 160) / 70) ** 2 + grain(40, 2)[0] * 5
    shadow = SCREEN.ellipse(162, 216, 56, 5) + grain((9, 2), 3) * 4 > 0
    fill(picture, drift, 0.92 - drift / 80 + grain((50, 6), 5, 2) * 0.3 - shadow * 0.28, snow)
    for x, foot, tall in ((46, 216, 74), (14, 238, 132), (280, 218, 62), (308, 240, 118)):
        fir(picture, x, foot, tall, pine, snow=0.55)

    fur = ramp("#180c20", "#48202c", "#8c4830", "#d08848", "#f8d8a0", steps=12)
    horn = ramp("#302038", "#887070", "#e0d0b0", "#ffffe8", steps=7)
    model = canvas()
    hair = grain((1.5, 4), 1)
    for leg in ("146,154 147,184 149,211", "190,152 194,170 200,184 193,211"):
        radii = (7, 3, 2) if leg < "15" else (9, 5, 2.8, 2)
        model.add(limb(model, leg, radii), fur, tone=-0.25)
    torso = rounded(
        model,
        "112,92 130,86 138,108 152,122 180,126 204,122 218,136 212,158 190,160 166,168 136,166 "
        "118,146 112,118",
    )
    legs = np.maximum(
        limb(model, "136,152 132,176 131,186 130,213", (10, 4, 3.3, 2.2)),
        limb(model, "203,144 205,166 217,184 215,213", (13, 7, 3.3, 2.2)),
    )
    mane = hair * 5 * (X < 138) * (Y < 152)
    body = np.maximum(torso + mane, legs)
    muscle = plump(model.ellipse(142, 146, 13, 20), 1.5) + plump(model.ellipse(203, 144, 14, 21), 2)
    model.add(
        body,
        fur,
        base=9,
        bevel=0,
        bumps=plump(body, 4) + muscle,
        tone=hair * 0.12 - (Y - 130) / 600,
    )
    bib = model.curve((114, 100), (113, 124), (124, 146), 7, 3) + hair * 8
    model.paint(np.minimum(body, bib), horn, 0.05)
    model.add(model.curve((210, 128), (220, 130), (220, 142), 3, 1.5), fur, base=8, tone=0.2)
    for x, y in ((130, 213), (215, 213), (149, 211), (193, 211)):
        model.add(model.box(x - 3.5, y - 1, 6, 4, 1), SOOT, base=30, bevel=1)
    for side, lean in ((-1, 0), (1, 3)):
        model.x = (X - 118 - lean) * side + (Y - 76) * 0.14 * side
        beam = np.maximum(
            model.curve((3, 78), (12, 60), (28, 54), 2.6, 2.1),
            model.curve((28, 54), (46, 44), (42, 24), 2.1, 0.6),
        )
        for tine in (
            "7,70 2,64 3,56",
            "15,61 10,52 12,40",
            "26,55 20,42 24,29",
            "37,48 31,38 34,26",
            "36,49 50,48 55,36",
        ):
            start, pull, end = points(tine)
            beam = np.maximum(beam, model.curve(start, pull, end, 1.7, 0.5))
        model.add(beam, horn, base=20, tone=0.18)
        ear = model.line((8, 83), (15, 78), 2.5, 3.6)
        model.add(np.maximum(ear, model.line((15, 78), (22, 74), 3.6, 0.6)), fur, base=24, tone=0.1)
    model.x = X
    head = rounded(model, "108,76 126,74 134,90 122,102 108,107 96,110 92,101 104,90")
    model.add(head, fur, base=34, bevel=0, bumps=plump(head, 3, 2), tone=0.1, seam=0.2)
    model.paint(np.minimum(head, model.ellipse(99, 107, 9, 5)), horn, 0.1)
    model.add(model.ellipse(95.5, 102.5, 3, 2.4), SOOT, base=50, shine=0.4, tone=-0.2)
    model.paint(model.line((108, 91), (117, 87), 1, 2.6), tone=-0.25)
    model.paint(model.ellipse(114, 88, 2.6, 1.7), SOOT, -1)
    model.paint(model.circle(113.5, 87.5, 0.6), horn, 2)
    figure = model.render(dither=0.4, shadow=0.12)
    solid = figure[..., 3] > 0
    figure[solid & ~np.roll(solid, 1, axis=0) & (Y > 70) & (Y < 140)] = night[
        -5
    ]  # the aurora's rim
    paste(figure, outline(figure, "#080818"))
    return with_figure(picture, figure)


if __name__ == "__main__":
    save_beside(__file__, crane, whale, stag)
