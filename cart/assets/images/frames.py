"""The frames of a sprite or an animation, whatever kind of file they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.aseprite.tags import Tag
from cart.assets.images.pictures import Array, Artwork
from cart.assets.images.sheets import SHEET_KEYS
from cart.assets.imported import MAX_IMAGE_SIZE, MAX_IMAGES
from cart.cart import MAX_ROM_BYTES

DEFAULT_MILLISECONDS = 100  # what browsers give a frame that has no delay
MAX_FRAMES = 4096  # of an animation


class Artboard(NamedTuple):
    """What a frame was drawn on. Pivots count from its top left corner."""

    width: int
    height: int
    pivot: tuple[int, int] | None = None  # the file's own
    left: int = 0  # where on it the stored pixels start
    top: int = 0


@dataclass(frozen=True)
class Frames:
    picture: Artwork  # whose pixels are (count, height, width)
    milliseconds: Sequence[float] = ()
    tags: Sequence[Tag] = ()
    canvases: Sequence[Artboard] = ()  # without these, each frame is its own


def untrimmed(
    entry: Entry, pieces: Sequence[tuple[Array, Artboard]]
) -> tuple[Array, list[Artboard]]:
    """Frames of one size: that of the canvas if they can be, or else just enough for the ink."""
    width, height = max(c.width for _, c in pieces), max(c.height for _, c in pieces)
    is_cropped = max(width, height) > MAX_IMAGE_SIZE or len(pieces) * width * height > MAX_ROM_BYTES
    if is_cropped:
        pieces = [trimmed(*piece) for piece in pieces]
        height, width = (max(1, *(ink.shape[side] for ink, _ in pieces)) for side in (0, 1))
    check_frames(entry, len(pieces), width, height)
    frames = np.zeros((len(pieces), height, width), pieces[0][0].dtype)
    for frame, (ink, canvas) in zip(frames, pieces, strict=True):
        x, y = (0, 0) if is_cropped else (canvas.left, canvas.top)
        frame[y : y + ink.shape[0], x : x + ink.shape[1]] = ink
    return frames, [c if is_cropped else c._replace(left=0, top=0) for _, c in pieces]


def trimmed(pixels: Array, canvas: Artboard) -> tuple[Array, Artboard]:
    rows, columns = (np.flatnonzero(pixels.any(axis)).tolist() for axis in (1, 0))
    if not rows:
        return pixels[:0, :0].copy(), canvas
    ink = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return ink, canvas._replace(left=canvas.left + columns[0], top=canvas.top + rows[0])


def check_own_frames(entry: Entry, count: int) -> None:
    for key in SHEET_KEYS:
        if key in entry:
            raise entry.error(f"{entry.shown()} has frames of its own, so it takes no {key}", key)
    check_count(entry, count)


def check_count(entry: Entry, count: int, limit: int = MAX_FRAMES) -> None:
    if count > limit:
        raise entry.error(f"{entry.shown()} has {count:,} frames; the limit is {limit:,}")


def check_frames(entry: Entry, count: int, width: int, height: int) -> None:
    if max(width, height) > MAX_IMAGE_SIZE:
        raise entry.error(
            f"{entry.shown()} is {width} x {height}; "
            f"a sprite is at most {MAX_IMAGE_SIZE} x {MAX_IMAGE_SIZE}",
            help="cut it into frames with size, or list it under [bitmaps]",
        )
    check_count(entry, count, MAX_IMAGES)
    entry.check_size(count * width * height)
