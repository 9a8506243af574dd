"""Draws sprites.png, space.png and label.png: `python roms/starter/art/draw.py`."""

from pathlib import Path

import numpy as np

from roms import art_kit as kit

INK = "#0c0820"
STEEL, RED, GLASS = kit.hue_ramp("#98a8d0"), kit.hue_ramp("#e84848"), kit.hue_ramp("#30c0f0")
STONE, JADE = kit.hue_ramp("#8c7068", bright=0.45), kit.hue_ramp("#30e090")
FIRE = kit.ramp("#401838", "#a02838", "#f06028", "#ffb840", "#fff0a0", "#ffffff")


def ship() -> kit.Picture:
    model = kit.Model(32, 32)
    for side in (-1, 1):
        wing = [(19, 16 + 2 * side), (7, 16 + 12 * side), (2, 16 + 12 * side), (6, 16)]
        model.add(model.polygon(wing), RED, bevel=1.5, tone=0.1)
        gun = model.line((3, 16 + 11 * side), (13, 16 + 11 * side), 1.4)
        model.add(gun, STEEL, base=2, tone=0.15)
    model.add(model.line((1, 16), (6, 16), 1.2, 3), FIRE, base=1, tone=0.3)
    model.add(model.line((10, 16), (30, 16), 5, 1.2), STEEL, base=2, shine=0.4, tone=0.1)
    model.add(model.ellipse(18, 16, 5, 2.4), GLASS, base=6, shine=0.7)
    return kit.outline(model.render(), INK)


def rock() -> kit.Picture:
    model = kit.Model(32, 32)
    shape = model.circle(16, 16, 11.5) + 4 * kit.noise(32, 32, 8, seed=3) - 1
    craters = np.maximum.reduce([model.circle(*c) for c in [(12, 12, 4), (21, 18, 3), (13, 22, 2)]])
    bumps = 1.5 * kit.noise(32, 32, 4, seed=1) - craters.clip(0, 2)
    model.add(shape, STONE, rise=0.8, bumps=bumps, tone=0.08)
    return kit.outline(model.render(dither=0.3), INK)


def gem(turn: int) -> kit.Picture:
    model, half = kit.Model(16, 16), (6.5, 5, 3, 5)[turn]
    shape = model.polygon([(8, 0.5), (8 + half, 8), (8, 15.5), (8 - half, 8)])
    model.add(shape, JADE, bevel=6, tone=0.15 + 0.08 * (turn == 1))
    return kit.outline(model.render(), INK)


def blast(age: int) -> kit.Picture:
    distance = 1 - kit.Grid(32, 32).circle(16, 16, 1)
    billows = kit.noise(32, 32, 6, seed=5, octaves=2)
    body = (1 - distance / (11 + 2 * age)) + 0.5 * (billows - 0.6)
    hollow = billows + distance / 20 > 0.33 * age
    return kit.shade(body + 0.6 - 0.2 * age, FIRE, (body > 0) & hollow, dither=0.5)


def space() -> kit.Picture:
    clouds = kit.noise(512, 240, (170, 90), seed=8, octaves=5) ** 2
    night = kit.ramp("#06061a", "#14103a", "#2c1850", "#502868", steps=8)
    picture = kit.shade(clouds, night, dither=1)
    stars, random = kit.ramp("#384070", "#7888c0", "#e0e8ff"), np.random.default_rng(2)
    places = random.integers(0, (240, 512), (260, 2)).T
    picture[places[0], places[1]] = stars[random.choice(3, 260, p=(0.6, 0.3, 0.1))]
    return picture


def label() -> kit.Picture:
    """It has no words, as every new project starts with it."""
    picture = space()[60:180, 180:340].copy()
    for part, x, y in (
        *((rock(), x, y) for x, y in ((112, 8), (132, 74), (58, 92), (6, -10))),
        *((gem(turn), 76 + 17 * turn, 54 - turn * turn) for turn in range(4)),
        (blast(1), 92, 78),
        (ship(), 28, 46),
    ):
        kit.paste(picture, part, x, y)
    return kit.zoom(picture, 2)


if __name__ == "__main__":
    here = Path(__file__).parent
    top = [ship(), rock(), kit.sheet([gem(turn) for turn in range(4)], 2), kit.blank(32, 32)]
    kit.save(kit.sheet([*top, *map(blast, range(4))], 4), here / "sprites.png")
    kit.save(space(), here / "space.png")
    kit.save(label(), here / "label.png")
