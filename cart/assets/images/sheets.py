"""Cutting a picture into frames."""

from typing import NamedTuple

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from cart.assets.imported import MAX_IMAGE_SIZE, MAX_IMAGES

SHEET_KEYS = ("size", "count", "area", "margin", "spacing")


class SheetLayout(NamedTuple):
    """Where a sheet's frames lie, in reading order."""

    left: int
    top: int
    width: int  # of one frame
    height: int
    spacing: int
    columns: int
    rows: int
    used: int  # how many frames there are; the places after them are spare

    def corner(self, number: int) -> tuple[int, int]:
        row, column = divmod(number, self.columns)
        across, down = self.width + self.spacing, self.height + self.spacing
        return self.left + column * across, self.top + row * down

    def frame_at(self, x: int, y: int) -> int | None:
        column = (x - self.left) // (self.width + self.spacing)
        row = (y - self.top) // (self.height + self.spacing)
        number = row * self.columns + column
        return number if 0 <= column < self.columns and 0 <= number < self.used else None


def cut_sheet(entry: Entry, pixels: Array, size: tuple[int, int] | None = None) -> Array:
    """Frames (count, height, width) as the entry's SHEET_KEYS ask. `size` is the default."""
    return cut(pixels, lay_out(entry, pixels, size))


def cut(pixels: Array, layout: SheetLayout) -> Array:
    left, top, width, height, spacing = layout[:5]
    x, y = layout.corner(layout.columns * layout.rows - 1)
    return grid(pixels[top : y + height, left : x + width], (width, height), spacing)[: layout.used]


def lay_out(entry: Entry, pixels: Array, size: tuple[int, int] | None = None) -> SheetLayout:
    x, y, pixels = _area(entry, pixels)
    left, top = entry.pair("margin", 0, 4096, (0, 0))
    spacing = entry.integer("spacing", 0, 4096, 0)
    inner = (pixels.shape[1] - 2 * left, pixels.shape[0] - 2 * top)
    width, height = entry.pair("size", 1, MAX_IMAGE_SIZE, size or inner)
    right, bottom = _end(pixels.T, left, width, spacing), _end(pixels, top, height, spacing)
    if right is None or bottom is None:
        raise entry.error(
            f"{entry.shown()} gives {pixels.shape[1]} x {pixels.shape[0]} pixels, "
            f"which is not a whole number of frames of {width} x {height}",
            "size",
            help="check size, margin and spacing, or choose a part with area",
        )
    columns = (right - left + spacing) // (width + spacing)
    rows = (bottom - top + spacing) // (height + spacing)
    count = entry.integer("count", 1, MAX_IMAGES, columns * rows)
    if count > columns * rows:
        raise entry.error(f"count is {count}, but {entry.shown()} has {columns * rows}", "count")
    return SheetLayout(x + left, y + top, width, height, spacing, columns, rows, count)


def _end(rows: Array, margin: int, size: int, spacing: int) -> int | None:
    """Where the frames end, or None if that would cut through what is drawn.

    The far margin may be missing, and a blank strip may lie after the last frame.
    """
    step, room = size + spacing, len(rows) - margin
    if size < 1 or room < size:
        return None
    end = len(rows) - (room - size) % step
    if room - margin >= size and (room - margin - size) % step in (0, spacing):
        is_one_sided = _is_blank(rows[:margin]) and not _is_blank(rows[room:end])
        return end if is_one_sided else room
    return end if len(rows) - end <= spacing or _is_blank(rows[end:]) else None


def _is_blank(pixels: Array) -> bool:
    """Transparent, or all of one colour, as a sheet's background is."""
    return not pixels.size or bool(pixels.min() == pixels.max())


def grid(pixels: Array, size: tuple[int, int], spacing: int = 0) -> Array:
    """Every whole frame, in reading order."""
    width, height = size
    if width > pixels.shape[1] or height > pixels.shape[0]:
        return np.zeros((0, height, width), pixels.dtype)
    windows = np.lib.stride_tricks.sliding_window_view(pixels, (height, width))
    return windows[:: height + spacing, :: width + spacing].reshape(-1, height, width)


def _area(entry: Entry, pixels: Array) -> tuple[int, int, Array]:
    """Its corner, and its pixels."""
    if "area" not in entry:
        return 0, 0, pixels
    wanted = "[x, y, width, height]"
    area = entry.value("area", None, (list,), wanted)
    if [type(number) for number in area] != [int] * 4 or min(area) < 0 or min(area[2:]) < 1:
        raise entry.error(f"area must be {wanted}", "area")
    x, y, width, height = area
    if x + width > pixels.shape[1] or y + height > pixels.shape[0]:
        size = f"{pixels.shape[1]} x {pixels.shape[0]}"
        raise entry.error(f"area {area} reaches outside {entry.shown()}, which is {size}", "area")
    return x, y, pixels[y : y + height, x : x + width]
