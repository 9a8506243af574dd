"""Finding the subject of a picture: what edges cut off from its border."""

import numpy as np
from PIL import Image, ImageFilter

from cart.assets.images.image_files import resized
from cart.assets.images.pictures import Array

WORKING_SIZE = (160, 120)
SWEEPS = 2
WEIGHTS = np.array([1, 2, 2])  # of Y, Cb and Cr: colour tells more than light does
ALIKE = 48  # a weighted difference
MIN_PERCENT, MAX_PERCENT = 4, 70  # of the picture, that a silhouette may cover


def find_subject(rgba: Image.Image, alpha: Array) -> Array:
    """True for each pixel of the subject: the opaque part, or the wholly opaque, or a guess."""
    opaque = np.asarray(rgba.getchannel("A")) > 0
    if np.count_nonzero(~opaque) * 100 > opaque.size * MIN_PERCENT:
        return opaque
    solid: Array = alpha == 255
    if MIN_PERCENT <= np.count_nonzero(solid) * 100 // solid.size <= MAX_PERCENT:
        return solid
    small = resized(rgba.convert("RGB"), WORKING_SIZE, Image.Resampling.BOX)
    channels = np.asarray(small.filter(ImageFilter.MedianFilter(3)).convert("YCbCr"), np.int32)
    score = _barrier(channels) @ WEIGHTS
    grey = Image.fromarray((score * 255 // max(score.max(), 1)).astype(np.uint8))
    grey = resized(grey.filter(ImageFilter.MedianFilter(5)), rgba.size, Image.Resampling.BICUBIC)
    levels = np.asarray(grey)
    low, high = np.percentile(levels, [100 - MAX_PERCENT, 100 - MIN_PERCENT], method="lower")
    return levels > min(max(_otsu(levels), int(low)), max(int(high) - 1, 0))


def _background(channels: Array) -> Array:
    """The top and sides, but for colours that are rare there: a subject that touches them.

    The bottom does not count, because subjects so often stand on it.
    """
    border = np.ones(channels.shape[:2], np.bool_)
    border[1:, 1:-1] = False
    colours = channels[border]
    alike = (abs(colours[:, np.newaxis] - colours) @ WEIGHTS < ALIKE).sum(axis=1)
    border[border.copy()] = alike * 5 >= np.median(alike) * 2
    return border


def _barrier(channels: Array) -> Array:
    """The minimum barrier distance: the least range of values on a path from the background."""
    highest, lowest = np.full_like(channels, 511), np.zeros_like(channels)
    seeds = _background(channels)
    highest[seeds] = lowest[seeds] = channels[seeds]
    for turn in range(4 * SWEEPS):
        value, high, low = (np.rot90(array, turn) for array in (channels, highest, lowest))
        for row in range(1, len(value)):
            new_high = np.maximum(high[row - 1], value[row])
            new_low = np.minimum(low[row - 1], value[row])
            better = new_high - new_low < high[row] - low[row]
            np.copyto(high[row], new_high, where=better)
            np.copyto(low[row], new_low, where=better)
    barrier: Array = highest - lowest
    return barrier


def _otsu(levels: Array) -> int:
    """The level that best separates the values into two groups."""
    counts = np.bincount(levels.ravel(), minlength=256).astype(np.float64)
    below, sums = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    spread = (sums[-1] * below - sums * below[-1]) ** 2
    return int(np.argmax(spread / np.maximum(below * (below[-1] - below), 1)))
