"""Draws the tour's sprites. Run it with `python -m roms.spin.art.things`."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Point,
    Ramp,
    blank,
    hue_ramp,
    outline,
    paste,
    ramp,
    save_beside,
    shade,
    sheet,
)

INK = "#140c24"
RED, GOLD, JADE = hue_ramp("#e03848"), hue_ramp("#f0a830"), hue_ramp("#28b888")
BLUE, PLUM, IVORY = hue_ramp("#3880e8"), hue_ramp("#b050d0"), hue_ramp("#d8c0b0")
FLAME = ramp("#701838", "#d03040", "#ff8040", "#ffd070", "#fff8d0", steps=9)


def top() -> Picture:
    """A spinning top from the side, in four steps of a turn."""
    frames = []
    for step in range(4):
        model = Model(64, 64)
        model.add(model.line((32, 44), (32, 61), 3.5, 1), IVORY, shine=0.5)
        down = ((model.y - 27) / 27).clip(0, 1)
        radius, across = 29 * (1 - down**1.4), abs(model.x - 32)
        bulge = np.sqrt((radius**2 - across**2).clip(0)) * 0.5 + down * 12
        cone = np.minimum(radius - across, model.y - 27)
        model.add(cone, RED, bevel=0, bumps=bulge, shine=0.3, tone=0.08)
        model.paint(1.2 - abs(model.ellipse(32, 32, 28, 11)), GOLD)
        model.add(model.ellipse(32, 26, 29.5, 11), IVORY, base=40, bevel=2, tone=0.2)
        bearing = np.arctan2((model.y - 26) * 2.7, model.x - 32) * 3 / np.pi - step / 4
        ring = 2.2 - abs(model.ellipse(32, 26, 20, 7.4))
        model.paint(ring, BLUE, tone=-0.25)
        model.paint(ring * (bearing % 1 < 0.4), JADE, tone=0.2)
        model.paint(model.ellipse(32, 26, 9, 3.4), RED, tone=-0.15)
        model.add(model.line((32, 24), (32, 6), 2.4, 3), GOLD, base=50, shine=0.5)
        frames.append(outline(model.render(dither=0.4), INK))
    return sheet(frames)


def pinwheel(face: Ramp, blades: Ramp, count: int) -> Picture:
    """A top from above."""
    model = Model(24, 24)
    model.add(model.circle(12, 12, 11), face, rise=0.7, shine=0.5)
    reach, bearing = np.hypot(model.x - 12, model.y - 12), np.arctan2(model.y - 12, model.x - 12)
    model.paint(np.minimum(np.sin(bearing * count + reach / 2.5) - 0.2, 9 - reach), blades, 0.15)
    model.add(model.circle(12, 12, 2.8), GOLD, base=9, shine=0.6)
    return outline(model.render(), INK)


def tops() -> Picture:
    return sheet(
        [
            pinwheel(RED, IVORY, 3),
            pinwheel(GOLD, RED, 4),
            pinwheel(JADE, IVORY, 2),
            pinwheel(BLUE, IVORY, 3),
            pinwheel(PLUM, GOLD, 4),
            pinwheel(IVORY, BLUE, 2),
            pinwheel(JADE, GOLD, 3),
            pinwheel(BLUE, JADE, 4),
        ]
    )


def carp() -> Picture:
    model = Model(64, 24)
    model.y = 12 + abs(model.y - 12 - 1.5 * np.sin(model.x / 9) * (model.x < 28))
    rays = 0.12 * np.sin(model.y * 2.5)
    model.add(model.polygon([(16, 12), (1, 21), (4, 12), (4, 6)]), GOLD, bevel=1, tone=rays)
    model.add(model.line((46, 16), (39, 20.5), 1.5, 2.5), GOLD, tone=rays)
    body = np.maximum(model.line((12, 12), (42, 12), 1.5, 6.5), model.ellipse(47, 12, 16, 6.5))
    model.add(body, IVORY, base=2, shine=0.4, tone=0.2)
    for x, size in ((52, 4), (37, 6), (22, 4)):
        model.paint(np.minimum(model.ellipse(x, 13, size, size + 1), body), RED, tone=-0.1)
    model.paint(model.circle(57, 15, 1.2), ramp(INK))
    return outline(model.render(), INK)


def lantern() -> Picture:
    model = Model(56, 80)
    model.add(model.line((28, 0), (28, 12), 1), GOLD)
    flame = 0.6 - np.hypot(model.x - 28, model.y - 42) / 42
    ribs = (model.y - (model.y - 42) * (1 - ((model.x - 28) / 27) ** 2) / 6) % 5 < 1
    model.add(model.ellipse(28, 42, 26, 29), FLAME, rise=0.25, tone=flame - 0.14 * ribs - 0.1)
    for y in (10, 67):
        model.add(model.box(16, y, 24, 7, 1), PLUM, base=9, bevel=1.5, tone=-0.35)
        model.paint(model.box(16, y + 3, 24, 1), GOLD, tone=0.4)
    return outline(model.render(dither=0.5), INK)


def shadow() -> Picture:
    grid = Grid(48, 12)
    return shade(grid.x, ramp(INK), grid.ellipse(24, 6, 23, 5.5) > 0)


def plate() -> Picture:
    """It is stretched to lie behind text."""
    return blank(8, 8, INK)


LETTERS: list[list[list[Point]]] = [  # strokes on a grid of 4 x 6
    [[(0, 0), (0, 6)], [(4, 0), (0.6, 3), (4, 6)]],
    [[(1, 0), (3, 0), (4, 1), (4, 5), (3, 6), (1, 6), (0, 5), (0, 1), (1, 0)]],
    [[(-0.3, 6), (-0.3, 0), (2, 3.4), (4.3, 0), (4.3, 6)]],
    [[(0, 6), (0, 2), (2, 0), (4, 2), (4, 6)], [(0, 4), (4, 4)]],
    [[(1.2, 3), (2.8, 3)]],
    [
        [(1, 3), (0.2, 2.2), (0.2, 0.8), (1, 0), (3, 0), (3.8, 0.8), (3.8, 2.2), (3, 3)],
        [(1, 3), (3, 3), (4, 4), (4, 5), (3, 6), (1, 6), (0, 5), (0, 4), (1, 3)],
    ],
    [[(1, 0), (3, 0), (4, 1), (4, 5), (3, 6), (1, 6), (0, 5), (0, 1), (1, 0)]],
]


def logo() -> Picture:
    model = Model(232, 48)
    model.x = model.x + (model.y - 24) / 6
    strokes = [
        model.path([(left + x * 5, 8 + y * 5) for x, y in stroke], 4)
        for left, letter in zip((12, 43, 77, 111, 137, 164, 196), LETTERS, strict=True)
        for stroke in letter
    ]
    letters = np.max(strokes, axis=0)
    chrome = np.where(model.y < 24, 0.5 - model.y / 70, (model.y - 24) / 50 - 0.22)
    model.add(letters, FLAME, bevel=1.8, tone=chrome)
    face = outline(model.render(), INK, corners=True)
    picture = np.roll(shade(letters, ramp(INK), face[..., 3] > 0), (3, 2), axis=(0, 1))
    paste(picture, face)
    return picture


if __name__ == "__main__":
    save_beside(__file__, top, tops, carp, lantern, shadow, plate, logo)
