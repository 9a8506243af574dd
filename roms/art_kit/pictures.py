"""Pictures: typing them in, putting them together and saving them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from roms.art_kit.colours import Colour, rgba

Picture: TypeAlias = NDArray[np.uint8]  # (height, width, 4); alpha is 0 or 255


def blank(width: int, height: int, colour: Colour = "#00000000") -> Picture:
    return np.full((height, width, 4), rgba(colour), np.uint8)


def from_strings(rows: str, colours: Mapping[str, Colour]) -> Picture:
    """Pixel art, a character a pixel. Spaces separate the rows, and "." is transparent."""
    key = {".": rgba("#00000000")} | {letter: rgba(colour) for letter, colour in colours.items()}
    lines = rows.split()
    width = max(map(len, lines))
    return np.array([[key[letter] for letter in line.ljust(width, ".")] for line in lines])


def paste(onto: Picture, picture: Picture, x: int = 0, y: int = 0, wrap: bool = False) -> None:
    """Draw the opaque pixels with their top left at x, y. What overhangs is cut, or wraps."""
    height, width = onto.shape[:2]
    rows, columns = np.nonzero(picture[..., 3])
    pixels = picture[rows, columns]
    rows, columns = rows + y, columns + x
    if wrap:
        rows, columns = rows % height, columns % width
    inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    onto[rows[inside], columns[inside]] = pixels[inside]


def outline(picture: Picture, colour: Colour, corners: bool = False) -> Picture:
    """A copy of the same size, with the clear pixels beside (or diagonal to) opaque ones filled."""
    height, width = picture.shape[:2]
    solid = np.pad(picture[..., 3] > 0, 1)
    outlined = np.zeros_like(picture)
    for y, x in np.ndindex(3, 3):
        if corners or 1 in (x, y):
            outlined[solid[y : y + height, x : x + width]] = rgba(colour)
    paste(outlined, picture)
    return outlined


def sheet(frames: Sequence[Picture], columns: int | None = None) -> Picture:
    """Frames left to right and then down, in cells the size of the largest."""
    columns = columns or len(frames)
    height, width = (max(frame.shape[axis] for frame in frames) for axis in (0, 1))
    whole = blank(width * columns, height * -(-len(frames) // columns))
    for number, frame in enumerate(frames):
        paste(whole, frame, number % columns * width, number // columns * height)
    return whole


def zoom(picture: Picture, times: int = 3) -> Picture:
    return picture.repeat(times, axis=0).repeat(times, axis=1)


def save(picture: Picture, path: str | Path) -> None:
    Image.fromarray(np.ascontiguousarray(picture)).save(path, optimize=True)


def save_beside(script: str, *drawings: Callable[[], Picture]) -> None:
    """Save each in the folder of a script's `__file__`, under its function's name."""
    for draw in drawings:
        save(draw(), Path(script).with_name(f"{draw.__name__}.png"))
