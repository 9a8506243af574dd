"""Which pixels a tool covers."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from cart.assets.images.pictures import Array

Point = tuple[int, int]
Position = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom


class Box(NamedTuple):
    left: int
    top: int
    right: int  # one past the last column
    bottom: int

    @staticmethod
    def at(corner: Point, width: int, height: int) -> "Box":
        return Box(*corner, corner[0] + width, corner[1] + height)

    @staticmethod
    def between(one: Point, other: Point) -> "Box":
        """With both of these pixels."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
        return Box(left, top, right + 1, bottom + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def moved(self, across: int, down: int) -> "Box":
        return Box.at((self.left + across, self.top + down), self.width, self.height)

    def within(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None


class Mask(NamedTuple):
    box: Box
    covers: Array  # bool, of the box's shape

    def within(self, other: Box) -> "Mask | None":
        if not (box := self.box.within(other)):
            return None
        return Mask(box, self.covers[box.moved(-self.box.left, -self.box.top).slices])

    def mirrored(self, about: Box, across: bool) -> "Mask":
        box = self.box
        if across:
            shift = about.left + about.right - box.right - box.left
            return Mask(box.moved(shift, 0), self.covers[:, ::-1])
        return Mask(
            box.moved(0, about.top + about.bottom - box.bottom - box.top), self.covers[::-1]
        )


def line(start: Point, end: Point, size: int = 1) -> Mask:
    """As drawn by a round brush of this width."""
    ends, tip = Box.between(start, end), ellipse(Box(0, 0, size, size), True).covers | (size < 3)
    covers = np.zeros((ends.height + size - 1, ends.width + size - 1), bool)
    steps = max(ends.width, ends.height)
    for along in range(steps):  # each pixel takes an equal share, so runs are even
        x, y = (
            a - low + (2 * along + 1) * (abs(b - a) + 1) // (2 * steps) * (1 if b > a else -1)
            for a, b, low in zip(start, end, ends[:2], strict=True)
        )
        covers[y : y + size, x : x + size] |= tip
    corner = ends.left - size // 2, ends.top - size // 2
    return Mask(Box.at(corner, covers.shape[1], covers.shape[0]), covers)


def rectangle(box: Box, is_filled: bool, thickness: int = 1) -> Mask:
    covers = np.ones((box.height, box.width), bool)
    covers[thickness:-thickness, thickness:-thickness] = is_filled
    return Mask(box, covers)


def ellipse(box: Box, is_filled: bool, thickness: int = 1) -> Mask:
    if min(box.width, box.height) < 3:
        return rectangle(box, True)
    image = Image.new("1", (box.width, box.height))
    ImageDraw.Draw(image).ellipse((0, 0, box.width - 1, box.height - 1), is_filled, 1, thickness)
    return Mask(box, np.array(image))


def flood(alike: Array, start: Point) -> Array:
    """The true pixels that are joined to one by their sides. It steps by runs, not by pixels."""
    height, width = alike.shape
    stride = width + 1  # a false column ends each row's last run
    flat = np.pad(alike, ((0, 0), (0, 1))).ravel()
    edges = np.flatnonzero(np.diff(flat, prepend=False))
    starts, ends = edges[::2].tolist(), edges[1::2].tolist()
    waiting = [bisect_right(starts, start[1] * stride + start[0]) - 1]
    reached = {*waiting}
    while waiting:
        run = waiting.pop()
        for shift in (-stride, stride):
            touching = (
                bisect_right(ends, starts[run] + shift),
                bisect_left(starts, ends[run] + shift),
            )
            for other in range(*touching):
                if other not in reached:
                    reached.add(other)
                    waiting.append(other)
    changes = np.zeros(len(flat), bool)
    changes[edges.reshape(-1, 2)[[*reached]]] = True
    return np.logical_xor.accumulate(changes).reshape(height, stride)[:, :width]
