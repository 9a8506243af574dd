"""Choosing a few colours to stand for many, and the nearest of them for each pixel."""

from hashlib import sha256

import numpy as np
from PIL import Image

from cart.assets.images.pictures import OPAQUE, Array
from cart.assets.project import Memo

MAX_SAMPLES = 1 << 15
REFINEMENTS = 4


def choose_colours(pixels: Array, count: int, memo: Memo) -> Array:
    """Up to `count` colours for these opaque pixels: median cut, then a few rounds of k-means."""
    colours, counts = np.unique(pixels, return_counts=True)
    key = ("colours", count, sha256(colours.tobytes() + counts.tobytes()).hexdigest())
    return np.frombuffer(memo(key, lambda: _cluster(colours, counts, count).tobytes()), np.uint32)


def _cluster(colours: Array, counts: Array, count: int) -> Array:
    # By the root of its count, a flat sky does not take the colours that details need.
    samples = np.repeat(colours, np.sqrt(counts).astype(np.int64))
    samples = samples[:: len(samples) // MAX_SAMPLES + 1]
    points = channels(samples)
    cut = Image.fromarray(points[np.newaxis]).quantize(count, Image.Quantize.MEDIANCUT)
    centres = np.array(cut.getpalette(), np.uint8).reshape(-1, 3)[:count]
    for _ in range(REFINEMENTS):
        owners = nearest(points, centres)
        sizes = np.bincount(owners)
        sums = np.stack([np.bincount(owners, channel) for channel in points.T], axis=1)
        centres = np.rint(sums[sizes > 0] / sizes[sizes > 0, np.newaxis]).astype(np.uint8)
    chosen: Array = np.unique(centres @ np.array([1, 1 << 8, 1 << 16], np.uint32) | OPAQUE)
    return chosen


def channels(pixels: Array) -> Array:
    """Packed pixels as rows of red, green and blue."""
    return np.ascontiguousarray(pixels, "<u4").view(np.uint8).reshape(-1, 4)[:, :3].copy()


def nearest(points: Array, centres: Array) -> Array:
    """For each row of `points`, the index of the nearest row of `centres`.

    Every sum is a whole number below 2**24, so float32 is exact and all hosts agree.
    """
    axes = centres.astype(np.float32)
    weights = np.vstack([-2 * axes.T, (axes * axes).sum(axis=1)])
    rows = np.hstack([points, np.ones((len(points), 1), np.uint8)])
    step = 256  # small enough to stay in the processor's cache, and on one thread
    return np.concatenate(
        [
            (rows[start : start + step].astype(np.float32) @ weights).argmin(axis=1)
            for start in range(0, len(rows), step)
        ]
    )


def dither(pixels: Array, centres: Array) -> Array:
    """As `nearest` for a picture (height, width), passing each error on to the neighbours."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(centres.tobytes())
    picture = Image.fromarray(channels(pixels).reshape(*pixels.shape, 3))
    return np.asarray(picture.quantize(palette=palette)).ravel()
