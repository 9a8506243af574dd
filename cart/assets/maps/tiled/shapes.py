"""The pixels that Tiled's objects cover: collision shapes, and pictures that are turned or scaled.

A pixel counts if its centre does.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cart.assets.images.pictures import Array
from cart.assets.maps.model import Drawing, Point
from cart.assets.maps.tiled.documents import Document

# Settles a centre that lies on an edge, as all of a 45-degree slope's do, alike on every host.
NUDGE = (1 / 8192, 1 / 1024)


@dataclass(frozen=True)
class Placement:
    """An object's own axes: turned clockwise about its position."""

    x: float
    y: float
    degrees: float

    def outward(self, across: float, down: float) -> tuple[float, float]:
        cosine, sine = self._turn()
        return self.x + across * cosine - down * sine, self.y + across * sine + down * cosine

    def bounds(self, points: list[tuple[float, float]]) -> tuple[Point, Point]:
        """The corner and size of the pixels that hold these points of its own."""
        xs, ys = zip(*(self.outward(*point) for point in points), strict=True)
        left, top = (math.floor(round(min(values), 4)) for values in (xs, ys))
        right, bottom = (math.ceil(round(max(values), 4)) for values in (xs, ys))
        return (left, top), (right - left, bottom - top)

    def centres(self, corner: Point, size: Point) -> tuple[Array, Array]:
        """Those of a rectangle of pixels, on its own axes."""
        cosine, sine = self._turn()
        x = np.arange(size[0])[None, :] + (corner[0] + 0.5 + NUDGE[0] - self.x)
        y = np.arange(size[1])[:, None] + (corner[1] + 0.5 + NUDGE[1] - self.y)
        if not self.degrees:
            return x, y
        return x * cosine + y * sine, y * cosine - x * sine

    def _turn(self) -> tuple[float, float]:
        radians = math.radians(self.degrees)
        return round(math.cos(radians), 9), round(math.sin(radians), 9)


class ObjectShape:
    """A rectangle, ellipse, capsule or polygon. A polyline is a line two pixels thick."""

    def __init__(self, item: Document) -> None:
        self._item = item
        self.place = Placement(*(float(item.get(key, 0)) for key in ("x", "y", "rotation")))
        self._width, self._height = (float(item.get(key, 0)) for key in ("width", "height"))
        path = item.get("polygon") or item.get("polyline") or ()
        self.points = [(float(point["x"]), float(point["y"])) for point in path]
        self.is_empty = not path and (min(self._width, self._height) <= 0 or "text" in item)

    def bounds(self) -> tuple[Point, Point]:
        (x, y), (width, height) = self.place.bounds(
            self.points or corners(0, 0, self._width, self._height)
        )
        return (x - 1, y - 1), (width + 2, height + 2)

    def covers(self, corner: Point, size: Point, spend: Callable[[int], None]) -> Array:
        """Which of a rectangle's pixels are in it."""
        spend(size[0] * size[1] * max(len(self.points) // 4, 1))
        x, y = self.place.centres(corner, size)
        inside = np.zeros(size[::-1], bool)
        edges = zip(self.points, self.points[1:] + self.points[:1], strict=True)
        if self._item.get("polygon"):
            for (x1, y1), (x2, y2) in edges:
                if y1 != y2:
                    inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
        elif self.points:
            for start, end in list(edges)[:-1]:
                inside |= _near(x, y, start, end, 1)
        elif self._item.get("ellipse"):
            inside |= (2 * x / self._width - 1) ** 2 + (2 * y / self._height - 1) ** 2 <= 1
        elif self._item.get("capsule"):
            radius = min(self._width, self._height) / 2
            far = (self._width - radius, self._height - radius)
            inside |= _near(x, y, (radius, radius), far, radius)
        else:
            inside |= (x >= 0) & (x < self._width) & (y >= 0) & (y < self._height)
        return inside


def corners(left: float, top: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y) for x in (left, left + width) for y in (top, top + height)]


def sampled(drawing: Drawing, x: Array, y: Array) -> Drawing:
    """The drawing at these points, which run from 0 to 1 across it."""
    width, height = drawing.size
    columns, rows = np.floor(x * width).astype(int), np.floor(y * height).astype(int)
    inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    rows, columns = rows.clip(0, height - 1), columns.clip(0, width - 1)
    return drawing.reshaped(lambda pixels: pixels[..., rows, columns] * inside)


def _near(
    x: Array, y: Array, start: tuple[float, float], end: tuple[float, float], reach: float
) -> Array:
    across, down = end[0] - start[0], end[1] - start[1]
    x, y = x - start[0], y - start[1]
    along = ((x * across + y * down) / (across**2 + down**2 or 1)).clip(0, 1)
    near: Array = (x - along * across) ** 2 + (y - along * down) ** 2 <= reach**2
    return near
