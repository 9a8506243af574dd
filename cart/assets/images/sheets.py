"""Cutting a picture into frames."""

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from cart.assets.imported import MAX_IMAGE_SIZE, MAX_IMAGES

SHEET_KEYS = ("size", "count", "area", "margin", "spacing")


def cut_sheet(entry: Entry, pixels: Array, size: tuple[int, int] | None = None) -> Array:
    """Frames (count, height, width) as the entry's SHEET_KEYS ask. `size` is the default."""
    pixels = _area(entry, pixels)
    margin, spacing = entry.integer("margin", 0, 4096, 0), entry.integer("spacing", 0, 4096, 0)
    inner = (pixels.shape[1] - 2 * margin, pixels.shape[0] - 2 * margin)
    size = entry.pair("size", 1, MAX_IMAGE_SIZE, size or inner)
    if min(inner) < 1 or any(
        (whole + spacing) % (one + spacing) and whole % (one + spacing)
        for whole, one in zip(inner, size, strict=True)
    ):
        raise entry.error(
            f"{entry.shown()} gives {pixels.shape[1]} x {pixels.shape[0]} pixels, "
            f"which is not a whole number of frames of {size[0]} x {size[1]}",
            "size",
            help="check size, margin and spacing, or choose a part with area",
        )
    frames = grid(pixels[margin : margin + inner[1], margin : margin + inner[0]], size, spacing)
    count = entry.integer("count", 1, MAX_IMAGES, len(frames))
    if count > len(frames):
        raise entry.error(f"count is {count}, but {entry.shown()} has {len(frames)}", "count")
    return frames[:count]


def grid(pixels: Array, size: tuple[int, int], spacing: int = 0) -> Array:
    """Every whole frame, in reading order."""
    width, height = size
    if width > pixels.shape[1] or height > pixels.shape[0]:
        return np.zeros((0, height, width), pixels.dtype)
    windows = np.lib.stride_tricks.sliding_window_view(pixels, (height, width))
    return windows[:: height + spacing, :: width + spacing].reshape(-1, height, width)


def _area(entry: Entry, pixels: Array) -> Array:
    if "area" not in entry:
        return pixels
    wanted = "[x, y, width, height]"
    area = entry.value("area", None, (list,), wanted)
    if [type(number) for number in area] != [int] * 4 or min(area) < 0 or min(area[2:]) < 1:
        raise entry.error(f"area must be {wanted}", "area")
    x, y, width, height = area
    if x + width > pixels.shape[1] or y + height > pixels.shape[0]:
        size = f"{pixels.shape[1]} x {pixels.shape[0]}"
        raise entry.error(f"area {area} reaches outside {entry.shown()}, which is {size}", "area")
    return pixels[y : y + height, x : x + width]
