"""Squares of the hardware's tile size, cut from drawings and laid over one another.

A grid of patches is an array of their numbers, each with a gid's flip bits above it.
"""

import math
from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np

from cart.assets.images.pictures import Array, distinct
from cart.assets.maps.model import TILE_MASK, Drawing, Point

MAX_PATCH_FRAMES = 1 << 17  # for one map, with those that others come to cover
MAX_MERGES = 1 << 16  # different pairs of patches, likewise
MAX_STEPS = 256  # of two animations that share a patch
_Looks: TypeAlias = tuple[bytes, bytes, tuple[int, ...]]


class TooManyTiles(Exception):
    pass


class Patches:
    """Equal patches have one number. Number 0 is empty."""

    def __init__(self, size: int, keeps_order: bool) -> None:
        self.size = size
        self.drawings: list[Drawing] = []
        self._numbers: dict[_Looks, int] = {}
        self._merged: dict[tuple[int, int, float], int] = {}
        self._numbers_in: dict[int, tuple[Array, set[int]]] = {}  # by the grid's id
        self._frames_made = 0
        blank = np.zeros((1, size, size), np.uint8 if keeps_order else "<u4")
        self.number(Drawing(blank, (), np.zeros((size, size), np.uint8)))

    def __getitem__(self, cell: int) -> Drawing:
        return self.drawings[cell & TILE_MASK].flipped(cell)

    def number(self, patch: Drawing) -> int:
        if patch.holds and (patch.frames == patch.frames[0]).all():
            patch = Drawing(patch.frames[:1], (), patch.mask)
        if (key := _looks(patch)) not in self._numbers:
            self._numbers[key] = self._add(patch)
        return self._numbers[key]

    def cut(self, drawing: Drawing, inset: Point = (0, 0), apart: bool = False) -> Array:
        """The grid of a drawing that starts `inset` into its first square.

        Patches that are `apart` have numbers of their own, whatever they look like.
        """
        size, (width, height) = self.size, drawing.size
        number = self._add if apart else self.number
        if (width, height) == (size, size) and inset == (0, 0):
            return np.array([[number(drawing)]], np.uint32)
        columns, rows = -(-(inset[0] + width) // size), -(-(inset[1] + height) // size)

        def squares(pixels: Array) -> Array:
            whole = np.zeros((*pixels.shape[:-2], rows * size, columns * size), pixels.dtype)
            whole[..., inset[1] : inset[1] + height, inset[0] : inset[0] + width] = pixels
            by_square = whole.reshape(-1, rows, size, columns, size).transpose(1, 3, 0, 2, 4)
            return by_square.reshape(rows * columns, -1, size, size)

        frames, masks = squares(drawing.frames), squares(drawing.mask)
        pairs = zip(frames, masks[:, 0], strict=True)
        numbers = [number(Drawing(pixels, drawing.holds, mask)) for pixels, mask in pairs]
        return np.array(numbers, np.uint32).reshape(rows, columns)

    def over(self, under: Array, above: Array, opacity: float = 1) -> Array:
        """One grid on another. The attributes of both count; with no opacity, nothing else does."""
        if opacity == 1 and not under.any():
            return above
        result: Array = under | above if opacity == 1 else under.copy()
        mixed = np.flatnonzero((above != 0) & (under != 0) if opacity == 1 else above)
        keys = under.take(mixed).astype(np.uint64) << np.uint64(32) | above.take(mixed)
        pairs = distinct(keys)
        if len(self._merged) + len(pairs) > MAX_MERGES:
            raise TooManyTiles
        merged = [self._merge(pair >> 32, pair & 0xFFFFFFFF, opacity) for pair in pairs.tolist()]
        result.put(mixed, np.array(merged, np.uint32)[np.searchsorted(pairs, keys)])
        return result

    def backs(self, under: Array, above: Array) -> bool:
        """Whether every pixel of one grid has a pixel of the other behind it."""
        pairs = distinct(under.astype(np.uint64) << np.uint64(32) | above).tolist()
        return not any(
            (self[low].frames.any(0) & ~self[high].frames.all(0)).any()
            for high, low in (divmod(pair, 1 << 32) for pair in pairs)
        )

    def has_attributes(self, grid: Array) -> bool:
        return any(np.count_nonzero(self.drawings[n].mask) for n in self.numbers_in(grid))

    def numbers_in(self, grid: Array, like: Array | None = None) -> set[int]:
        """Found once for a grid, from a smaller one that has the same patches if that is given."""
        if id(grid) not in self._numbers_in:
            cells = distinct(grid if like is None else like)
            self._numbers_in[id(grid)] = grid, {*(cells & TILE_MASK).tolist()}
        return self._numbers_in[id(grid)][1]

    def _add(self, patch: Drawing) -> int:
        self._frames_made += len(patch.frames)
        if self._frames_made > MAX_PATCH_FRAMES:
            raise TooManyTiles
        self.drawings.append(patch)
        return len(self.drawings) - 1

    def _merge(self, under: int, above: int, opacity: float) -> int:
        """A cell that the other leaves unchanged is kept, with its flips and any name."""
        key = under, above, opacity
        if key not in self._merged:
            low, high = self[under], self[above]
            if opacity:
                holds, low_frames, high_frames = _in_step(low.holds, high.holds)
                frames = _blended(
                    low.frames.take(low_frames, 0), high.frames.take(high_frames, 0), opacity
                )
            else:
                holds, frames = low.holds, low.frames
            patch = Drawing(frames, holds, low.mask | high.mask)
            looks = _looks(patch)
            same = (cell for cell, own in ((above, high), (under, low)) if _looks(own) == looks)
            self._merged[key] = next(same, 0) or self.number(patch)
        return self._merged[key]


def _looks(patch: Drawing) -> _Looks:
    """Equal for equal patches."""
    return patch.frames.tobytes(), patch.mask.tobytes(), patch.holds


def _blended(under: Array, above: Array, opacity: float) -> Array:
    """Where there is nothing to mix with, a pixel shows if it is at least half opaque."""
    plain = np.where(above, above, under) if opacity >= 0.5 else under
    if opacity == 1 or under.dtype == np.uint8:
        return plain
    low, high = (np.ascontiguousarray(each)[..., None].view(np.uint8) for each in (under, above))
    weight = round(opacity * 255)
    mixed = (high.astype(int) * weight + low.astype(int) * (255 - weight) + 127) // 255
    return np.where((under != 0) & (above != 0), mixed.astype(np.uint8).view("<u4")[..., 0], plain)


def _in_step(*holds: tuple[int, ...]) -> tuple[tuple[int, ...], list[int], list[int]]:
    """The steps of two animations played together, and each one's frame in every step.

    If they take too long to come round together, one of them is cut short.
    """
    first, second = holds
    if not (first and second):
        count = len(first or second) or 1
        one, other = (list(range(count)) if own else [0] * count for own in holds)
        return first or second, one, other
    lengths = [sum(own) for own in holds]
    for period in (math.lcm(*lengths), max(lengths), min(lengths)):
        if sum(len(own) * (period // sum(own)) for own in holds) <= MAX_STEPS:
            break
    starts = [list(accumulate(own[:-1], initial=0)) for own in holds]
    times = {
        time
        for own, length in zip(starts, lengths, strict=True)
        for start in own
        for time in range(start, period, length)
    }
    one, other = (
        [bisect_right(own, time % length) - 1 for time in sorted(times)]
        for own, length in zip(starts, lengths, strict=True)
    )
    return tuple(end - start for start, end in pairwise([*sorted(times), period])), one, other
