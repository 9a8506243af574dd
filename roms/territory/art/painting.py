"""What the full-screen pictures share: skies, ranges, clouds, trees, and marking the figure."""

from collections.abc import Sequence

import numpy as np

from cart.hardware import NAMES
from roms.art_kit import (
    Colour,
    Grid,
    Model,
    Picture,
    Ramp,
    ScalarField,
    blur,
    light,
    paste,
    points,
    rgba,
    shade,
)

WIDTH, HEIGHT = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
SCREEN = Grid(WIDTH, HEIGHT)
X, Y = SCREEN.x, SCREEN.y
BACKGROUND_ALPHA = 252  # the build takes what is wholly opaque as the silhouette
grain = SCREEN.grain


def rounded(grid: Grid, text: str) -> ScalarField:
    """A polygon with its corners cut off until it is smooth. A point given twice stays sharp."""
    corners = np.array(points(text))
    for _ in range(2):
        after = np.roll(corners, -1, axis=0)
        corners = np.stack([corners * 3 + after, corners + after * 3], axis=1).reshape(-1, 2) / 4
    return grid.polygon([(x, y) for x, y in corners])


def limb(grid: Grid, text: str, radii: Sequence[float]) -> ScalarField:
    joints = points(text)
    bones = [
        grid.line(joints[n], joints[n + 1], radii[n], radii[n + 1]) for n in range(len(joints) - 1)
    ]
    return np.asarray(np.max(bones, axis=0))


def plump(shape: ScalarField, fullness: float = 5, softness: int = 4) -> ScalarField:
    """The height of a soft body with this outline, without the ridge that a dome would have."""
    return blur(np.sqrt(shape.clip(0)) * fullness, softness)


def fill(
    picture: Picture,
    shape: ScalarField,
    level: ScalarField | float,
    ramp: Ramp,
    dither: float = 0.7,
) -> None:
    paste(picture, shade(level + 0 * X, ramp, shape > 0, dither))


def ink(picture: Picture, shape: ScalarField, colour: Colour) -> None:
    picture[shape > 0] = rgba(colour)


def stars(picture: Picture, count: int, lowest: int, seed: int = 0) -> None:
    random = np.random.default_rng(seed)
    for number, (x, y) in enumerate(random.integers(3, (WIDTH - 3, lowest), (count, 2))):
        if number % 14 == 0:
            picture[y, x - 2 : x + 3] = picture[y - 2 : y + 3, x] = rgba("#8898d0")
        picture[y, x] = rgba(("#ffffff", "#a8b8e8", "#7880b8", "#ffe0c0")[number % 14 % 4])


def mountains(picture: Picture, peaks: str, ramp: Ramp, foot: float, seed: int = 0) -> None:
    """Peaks lit from the left, which fade into haze at `foot`."""
    rough = grain(12, seed, 3)
    for x, top in points(peaks):
        body = Y - top - abs(X - x) ** 0.93 * 0.85 + rough[0] * 7
        bearing = (X - x) / ((Y - top).clip(0) + 6) + rough * 0.7
        facets = np.sign(np.sin(bearing * 7 + x)) * 0.09 - np.sign(bearing) * 0.2
        haze = ((Y - top) / (foot - top)).clip(0, 1) ** 1.5
        fill(picture, body, (0.68 + facets + rough * 0.2) * (1 - haze) + 0.3 * haze, ramp, 0.5)


def cumulus(picture: Picture, x: float, y: float, width: float, ramp: Ramp, seed: int = 0) -> None:
    """A heap of cloud whose flat base is centred on a point."""
    random = np.random.default_rng(seed)
    fluff = grain(6, seed, 2)
    for tier in np.linspace(1, 0, 30):
        across = random.uniform(-0.5, 0.5) * (1.05 - tier) * width
        size = width * random.uniform(0.07, 0.13)
        top = y - tier * width * 0.36
        puff = SCREEN.ellipse(x + across, top, size * 1.3, size) + fluff * 3
        lit = SCREEN.circle(x + across - size * 0.4, top - size * 0.7, size * 1.5) / size
        level = 0.3 + lit * 0.36 + (y - Y) / width * 0.7 + fluff * 0.12
        fill(picture, np.minimum(puff, y + 3 - Y + fluff[0] * 2), level, ramp)


def fir(picture: Picture, x: float, foot: float, tall: float, ramp: Ramp, snow: float = 0) -> None:
    down = Y - foot + tall
    ragged = grain(2, round(tall))
    tier = (down - abs(X - x) * 0.5 + ragged * 3) / (tall / 9 + 1.5) % 1
    body = np.minimum(down * (0.15 + 0.13 * tier) - abs(X - x) + 0.6, foot - Y)
    level = 0.28 - (X - x) / tall * 1.1 - tier * 0.25 + snow * (tier < 0.42) * (X - x < tall / 14)
    fill(picture, np.minimum(body, down), level, ramp, 0.2)


def relief(
    picture: Picture, shape: ScalarField, height: ScalarField, ramp: Ramp, tone: ScalarField | float
) -> None:
    fill(picture, shape, light(height) + tone, ramp)


def canvas() -> Model:
    return Model(WIDTH, HEIGHT)


def with_figure(background: Picture, figure: Picture) -> Picture:
    background[..., 3] = BACKGROUND_ALPHA
    paste(background, figure)
    return background
