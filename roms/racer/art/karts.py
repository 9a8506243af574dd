"""The karts and their drivers, as solids that are lit and seen from every side."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from roms.art_kit import Grid, Picture, Ramp, ScalarField, blank, outline, paste, save, shade, sheet
from roms.racer.art.palette import BLUE, FOX, GOLD, INK, MINT, PINK, RED, ROAD, TYRE, WHITE

WIDTH, HEIGHT, GROUND = 72, 64, 48  # a frame, and the row that the kart's middle stands on
FACINGS = 32
TILT = np.radians(20)  # how far the camera looks down
SUN = np.array([-0.55, 0.7, -0.45])  # right, up, away
Triple = tuple[float, float, float]  # right, up, forward


class Part(NamedTuple):
    """A box with rounded edges, and its mirror image on the kart's other side."""

    ramp: Ramp
    centre: Triple
    half: Triple
    corner: float = 99  # the edges' radius; at most, it is a ball or a capsule
    shine: float = 0

    def distance(self, places: ScalarField) -> ScalarField:
        corner = min(self.corner, *self.half)
        mirrored = np.concatenate([abs(places[..., :1]), places[..., 1:]], axis=-1)
        beyond = abs(mirrored - self.centre) - self.half + corner
        outside = np.linalg.norm(np.maximum(beyond, 0), axis=-1)
        return np.asarray(outside + np.minimum(beyond.max(axis=-1), 0) - corner)


def chassis(paint: Ramp) -> Iterator[Part]:
    yield Part(TYRE, (19, 8, -13), (6, 8, 8), 5)
    yield Part(TYRE, (17, 6, 16), (4.5, 6, 6), 4)
    yield Part(GOLD, (23, 8, -13), (2.6, 3.5, 3.5), shine=0.4)
    yield Part(GOLD, (20, 6, 16), (2, 2.6, 2.6), shine=0.4)
    yield Part(paint, (0, 9, 0), (12, 5.5, 17), 5, 0.5)
    yield Part(paint, (0, 8, 19), (7, 4, 10), 4, 0.5)
    yield Part(WHITE, (0, 9.2, 19), (2, 3.4, 9), 2)
    yield Part(WHITE, (0, 4.5, 26), (15, 1.6, 3), 1.5)
    yield Part(paint, (14, 7, 2), (4, 3.5, 6), 3, 0.5)
    yield Part(TYRE, (0, 11, -18), (6, 4.5, 4), 2)
    yield Part(WHITE, (7, 8, -21), (3, 3, 4), shine=0.5)
    yield Part(RED[2:], (7, 8, -24), (1.7, 1.7, 1.7))
    yield Part(paint, (0, 20, -20), (17, 1.5, 4), 1.5, 0.5)
    yield Part(WHITE, (17, 20, -20), (1.2, 3, 4.5), 1.2)
    yield Part(TYRE, (8, 16, -19), (1, 4, 1.5))
    yield Part(TYRE, (0, 18, 10), (5, 3, 1.2))


def driver(paint: Ramp, fur: Ramp) -> Iterator[Part]:
    yield Part(paint, (0, 18, -3), (8, 7, 6))
    yield Part(paint, (7.5, 19, 3), (2.5, 2.5, 7))
    yield Part(WHITE, (0, 24, -3), (7, 2, 6.5))
    yield Part(fur, (0, 32, -2), (10, 8.5, 8.5))
    yield Part(WHITE[3:], (4, 33.5, 4.4), (2.6, 3.2, 2.4))
    yield Part(TYRE[:1], (3.8, 33.5, 6.2), (1.3, 2, 1.3))


def fox() -> Iterator[Part]:
    yield from (*chassis(RED), *driver(RED, FOX))
    for step in range(4):
        half = 3.6 - 0.8 * step
        yield Part(FOX if step < 2 else TYRE, (6 + step / 2, 38.5 + 2.2 * step, -2), (half, 2.4, 2))
    yield Part(WHITE, (0, 29, 6), (4, 2.6, 5))
    yield Part(WHITE, (8, 28.5, 0), (4, 2.4, 3))
    yield Part(TYRE, (0, 30.5, 11), (1.5, 1.3, 1.3))


def hare() -> Iterator[Part]:
    yield from (*chassis(BLUE), *driver(BLUE, WHITE))
    yield Part(WHITE, (5, 42, -4), (3, 7.2, 2.2))
    yield Part(PINK, (5, 43, -2.6), (1.5, 4.5, 1.5))
    yield Part(PINK, (0, 30, 6.6), (1.8, 1.3, 1.3))


def bear() -> Iterator[Part]:
    fur = FOX[:3]
    yield from (*chassis(GOLD), *driver(GOLD, fur))
    yield Part(fur, (8, 40, -2), (3.8, 3.8, 2.5))
    yield Part(GOLD, (0, 29, 6), (4, 3, 3.5))
    yield Part(TYRE, (0, 30.5, 9), (1.8, 1.3, 1.3))


def pig() -> Iterator[Part]:
    yield from (*chassis(MINT), *driver(MINT, PINK))
    yield Part(PINK, (9.5, 38.5, -1), (4, 2.6, 2.4))
    yield Part(PINK[1:4], (0, 29.5, 7), (3.6, 2.8, 2.6), 2)
    yield Part(TYRE, (1.4, 29.7, 9.3), (0.8, 1.1, 0.8))


def seen(parts: list[Part], turn: float) -> Picture:
    """March a ray from each pixel. `turn` is in radians to the right, from straight behind."""

    def distances(places: ScalarField) -> ScalarField:
        return np.array([part.distance(places) for part in parts])

    right = np.array([np.cos(turn), 0, np.sin(turn)])
    level, sky = np.array([-np.sin(turn), 0, np.cos(turn)]), np.array([0, 1, 0])
    away, up = level * np.cos(TILT) - sky * np.sin(TILT), level * np.sin(TILT) + sky * np.cos(TILT)
    grid = Grid(WIDTH, HEIGHT)
    across, above = grid.x[..., None] - WIDTH / 2, GROUND - grid.y[..., None]
    floor = across * right + above / np.sin(TILT) * level
    places = across * right + above * up - 45 * away
    for _ in range(28):
        places = places + distances(places).min(axis=0)[..., None].clip(max=20) * away
    found = distances(places)
    normal = np.stack([distances(places + step).min(axis=0) for step in np.eye(3) / 20], axis=-1)
    normal -= found.min(axis=0)[..., None]
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True) + 1e-9
    sun = SUN @ np.array([right, up, away])
    is_open = (distances(places + normal * 3).min(axis=0) / 3).clip(0, 1)
    light = (0.42 + 0.4 * normal @ sun) * (0.45 + 0.55 * is_open)
    glint = normal @ ((sun - away) / np.linalg.norm(sun - away)) > 0.96

    kart = blank(WIDTH, HEIGHT)
    for number, part in enumerate(parts):
        where = (found.argmin(axis=0) == number) & (found[number] < 0.4)
        lift = 0.2 * (part.ramp is WHITE)
        paste(kart, shade(light + lift + part.shine * glint, part.ramp, where))
    in_shadow = (floor[..., 0] / 27) ** 4 + ((floor[..., 2] - 2) / 29) ** 4 < 1
    picture = shade(0 * light, ROAD, in_shadow)
    paste(picture, outline(kart, INK))
    return picture


if __name__ == "__main__":
    for kart in (fox, hare, bear, pig):
        frames = [seen([*kart()], 2 * np.pi * n / FACINGS) for n in range(FACINGS)]
        save(sheet(frames, 8), Path(__file__).with_name(f"{kart.__name__}.png"))
