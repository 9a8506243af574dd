"""Fields hold a number for each pixel: shapes, noise, and light to be turned into colour."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roms.art_kit.colours import Ramp
from roms.art_kit.pictures import Picture

ScalarField: TypeAlias = NDArray[np.floating[Any]]
Point: TypeAlias = tuple[float, float]

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


class Grid:
    """The centres of a picture's pixels, `x` and `y`, and shapes on them.

    A shape is each pixel's distance from the edge, positive inside. So `np.maximum(a, b)` joins
    two, `np.minimum(a, -b)` cuts b out of a, `a + 1` grows one and `1 - abs(a)` is its rim.
    Change `x` and `y` to bend or mirror the shapes that follow.
    """

    def __init__(self, width: int, height: int) -> None:
        self.x: ScalarField
        self.y: ScalarField
        self.x, self.y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)

    def circle(self, x: float, y: float, radius: float) -> ScalarField:
        return self.ellipse(x, y, radius, radius)

    def ellipse(self, x: float, y: float, radius_x: float, radius_y: float) -> ScalarField:
        reach = np.hypot((self.x - x) / radius_x, (self.y - y) / radius_y)
        return np.asarray((1 - reach) * min(radius_x, radius_y))

    def box(
        self, left: float, top: float, width: float, height: float, corner: float = 0
    ) -> ScalarField:
        across = abs(self.x - left - width / 2) - width / 2 + corner
        down = abs(self.y - top - height / 2) - height / 2 + corner
        outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        return np.asarray(corner - outside - np.minimum(np.maximum(across, down), 0))

    def line(self, start: Point, end: Point, radius: float, end_radius: float = -1) -> ScalarField:
        """A stroke with round ends. It tapers if `end_radius` is given."""
        x, y = self.x - start[0], self.y - start[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
        taper = end_radius - radius if end_radius >= 0 else 0
        return np.asarray(radius + taper * along - np.hypot(x - along * dx, y - along * dy))

    def path(self, points: Iterable[Point], radius: float) -> ScalarField:
        """A stroke from each point to the next."""
        return np.asarray(np.max([self.line(*ends, radius) for ends in pairwise(points)], axis=0))

    def curve(
        self, start: Point, pull: Point, end: Point, radius: float, end_radius: float = -1
    ) -> ScalarField:
        """A stroke like `line` that bends toward `pull`."""
        along = np.linspace(0, 1, 9)
        weights = np.stack([(1 - along) ** 2, 2 * along * (1 - along), along**2], axis=1)
        points = weights @ np.array([start, pull, end])
        radii = np.linspace(radius, radius if end_radius < 0 else end_radius, 9)
        pieces = [self.line(points[n], points[n + 1], radii[n], radii[n + 1]) for n in range(8)]
        return np.asarray(np.max(pieces, axis=0))

    def polar(self, x: float, y: float) -> tuple[ScalarField, ScalarField]:
        """Each pixel's distance from a point, and its bearing in clockwise turns from the right."""
        return np.hypot(self.x - x, self.y - y), np.arctan2(self.y - y, self.x - x) / np.pi / 2 % 1

    def polygon(self, points: Sequence[Point]) -> ScalarField:
        edges = list(zip(points, [*points[1:], points[0]], strict=True))
        inside = np.zeros(self.x.shape, bool)
        for (x0, y0), (x1, y1) in edges:
            if y0 != y1:
                crossing = x0 + (self.y - y0) * (x1 - x0) / (y1 - y0)
                inside ^= ((y0 > self.y) != (y1 > self.y)) & (self.x < crossing)
        distance: ScalarField = -np.max([self.line(start, end, 0) for start, end in edges], axis=0)
        return np.asarray(np.where(inside, distance, -distance))

    def grain(self, cell: float | Point, seed: int = 0, octaves: int = 1) -> ScalarField:
        """`noise` over the whole picture, from -0.5 to 0.5."""
        height, width = self.x.shape
        return noise(width, height, cell, seed, octaves) - 0.5

    def turn(self, x: float, y: float, degrees: float) -> None:
        """Turn the shapes that follow clockwise about a point."""
        turned = (self.x - x + 1j * (self.y - y)) * np.exp(-1j * np.radians(degrees))
        self.x, self.y = turned.real + x, turned.imag + y


def points(text: str) -> list[Point]:
    """From "x,y x,y"."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def strokes(text: str) -> list[list[Point]]:
    """A letter's paths, from "0006 4046": each word is a path, and each pair of digits a point."""
    return [
        [(int(x), int(y)) for x, y in zip(word[::2], word[1::2], strict=True)]
        for word in text.split()
    ]


def noise(
    width: int, height: int, cell: float | Point, seed: int = 0, octaves: int = 1
) -> ScalarField:
    """Smooth noise from 0 to 1 that tiles, with bumps about `cell` pixels apart."""
    random = np.random.default_rng(seed)
    cell_x, cell_y = cell if isinstance(cell, tuple) else (cell, cell)
    total = np.zeros((height, width))
    for octave in range(octaves):
        across, down = _easing(width, cell_x / 2**octave), _easing(height, cell_y / 2**octave)
        total += down @ random.random((down.shape[1], across.shape[1])) @ across.T / 2**octave
    return np.asarray((total - total.min()) / (np.ptp(total) or 1))


def _easing(length: int, cell: float) -> ScalarField:
    """How much each pixel of a row takes from each knot of a ring."""
    knots = max(1, round(length / cell))
    before, part = np.divmod((np.arange(length) + 0.5) * knots / length, 1)
    eased = (part * part * (3 - 2 * part))[:, None]
    knot = np.eye(knots)[before.astype(int)]
    return np.asarray(knot * (1 - eased) + np.roll(knot, 1, axis=1) * eased)


def cobbles(width: int, height: int, cell: Point, seed: int = 0) -> tuple[ScalarField, ScalarField]:
    """Paving that tiles: the distance to the nearest joint, and a number from 0 to 1 a stone."""
    random = np.random.default_rng(seed)
    columns, rows = round(width / cell[0]), round(height / cell[1])
    row, column = np.indices((rows, columns)).reshape(2, -1)
    xs = (column + row % 2 / 2 + random.uniform(-0.4, 0.4, row.size)) * width / columns
    ys = (row + random.uniform(-0.4, 0.4, row.size)) * height / rows
    grid = Grid(width, height)
    across = (grid.x[..., None] - xs + width / 2) % width - width / 2
    down = (grid.y[..., None] - ys + height / 2) % height - height / 2
    reach = np.hypot(across * cell[1] / cell[0], down)
    nearest = np.partition(reach, 1, axis=2)
    return (nearest[..., 1] - nearest[..., 0]) / 2, random.random(row.size)[reach.argmin(axis=2)]


def blur(field: ScalarField, radius: int) -> ScalarField:
    """Each pixel as a weighted mean of those within `radius`. The edges wrap."""
    weights = np.hanning(2 * radius + 3)[1:-1]
    for axis in (0, 1):
        shifted = (weight * np.roll(field, n - radius, axis) for n, weight in enumerate(weights))
        field = np.asarray(sum(shifted) / weights.sum())
    return field


def bayer(width: int, height: int) -> ScalarField:
    """Ordered dither thresholds from 0 to 1: `level > bayer(...)` is a stippled mask."""
    return np.asarray(BAYER[np.ix_(np.arange(height) % 4, np.arange(width) % 4)])


def shade(
    level: ScalarField, ramp: Ramp, where: NDArray[np.bool_] | None = None, dither: float = 0
) -> Picture:
    """Levels from 0 to 1 as the steps of a ramp. `dither` 1 stipples all the way between steps."""
    height, width = level.shape
    step = np.rint(level * (len(ramp) - 1) + (bayer(width, height) - 0.5) * dither)
    picture: Picture = ramp[np.clip(step, 0, len(ramp) - 1).astype(int)]
    if where is not None:
        picture[~where] = 0
    return picture
