"""Pictures as arrays of colours, or of their own palette's indices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from asm.diagnostics import Diagnostic
from cart.assets.entry import Entry
from cart.assets.images.image_files import MAX_PIXELS, frame_count, opened, to_rgba
from cart.assets.imported import Pixels, Rgb
from cart.assets.project import Decoded

# A pixel is a uint32 whose bytes are R, G, B and 255, or 0 if transparent; or, where a picture
# keeps its order, a uint8 index.
Array: TypeAlias = NDArray[Any]
OPAQUE = 0xFF000000
PICTURE_KEYS = ("file", "palette", "keep_order", "transparent")


@dataclass(frozen=True)
class Artwork:
    pixels: Array  # (height, width)
    fixed_colours: Mapping[int, Rgb] = field(default_factory=dict)
    notes: tuple[Diagnostic, ...] = ()


def pack(colour: Rgb) -> int:
    return colour[0] | colour[1] << 8 | colour[2] << 16 | OPAQUE


def unpack(pixel: int) -> Rgb:
    return pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255


def packed(rgba: Image.Image, key: Rgb | None = None) -> Array:
    """Pixels less than half opaque, or of the key's colour, become transparent."""
    words = np.frombuffer(rgba.tobytes(), "<u4").reshape(rgba.height, rgba.width)
    return opaque_or_clear(words, pack(key) if key else 0)


def opaque_or_clear(words: Array, key: int = 0) -> Array:
    """The same, for colours whose bytes are red, green, blue and any alpha."""
    pixels: Array = words | np.uint32(OPAQUE)
    pixels &= (words.view("<i4") >> 31).view("<u4")
    if key:
        pixels[pixels == key] = 0
    return pixels


def distinct(values: Array) -> Array:
    """In order. On a large picture or map this is several times as quick as `np.unique`."""
    return _without_runs(np.sort(_without_runs(values.ravel())))


def _without_runs(row: Array) -> Array:
    """Less each value that repeats the one before it."""
    return np.append(row[:1], row[1:].compress(row[1:] != row[:-1]))


def read_picture(entry: Entry, path: Path | None = None, key: Rgb | None = None) -> Artwork:
    """A picture, as the entry's PICTURE_KEYS ask. `key` is a colour to make transparent."""
    source = entry.digest(path), (key := colour_key(entry) or key), entry.flag("keep_order")
    recent: dict[object, Artwork] = entry.sandbox.decoded  # many sprites may be cut from one sheet
    picture = recent.get(source)
    if not picture and isinstance(data := entry.read(path), Decoded) and not source[2]:
        picture = Artwork(opaque_or_clear(data.value(), pack(key) if key else 0))
    elif not picture:
        with opened(entry, path) as image:
            picture = decode(entry, image, path, key)
            picture = replace(picture, notes=picture.notes + unused_frames(entry, image, path))
    if not picture.notes:  # a note names its entry
        recent[source] = picture
    while sum(each.pixels.size for each in recent.values()) > MAX_PIXELS or len(recent) > 16:
        del recent[next(iter(recent))]
    return picture


def unused_frames(
    entry: Entry, image: Image.Image, path: Path | None = None
) -> tuple[Diagnostic, ...]:
    count = frame_count(image)
    message = f"{entry.shown(path)} has {count:,} frames, and only the first is used"
    help = "[animations] takes them all" + (
        ", if it is not cut with size" if not image.format else ""
    )
    return (entry.note(message, help=help),) if count > 1 else ()


def decode(
    entry: Entry, image: Image.Image, path: Path | None = None, key: Rgb | None = None
) -> Artwork:
    pixels = packed(to_rgba(image), colour_key(entry) or key)
    if not entry.flag("keep_order"):
        return Artwork(pixels)
    return in_order(entry, pixels, indices_of(entry, image, path), own_palette(image), path)


def indices_of(entry: Entry, image: Image.Image, path: Path | None = None) -> Array:
    if image.mode != "P":
        message = f"{entry.shown(path)} has no palette whose order to keep"
        help = "save it with indexed colour, or remove keep_order"
        raise entry.error(message, "keep_order", help=help)
    return np.asarray(ImageOps.exif_transpose(image))


def in_order(
    entry: Entry, pixels: Array, indices: Array, colours: dict[int, Rgb], path: Path | None = None
) -> Artwork:
    """A picture of `indices`, but with 0 wherever `pixels` are transparent."""
    name, indices = entry.shown(path), indices * (pixels != 0)
    hidden = np.count_nonzero(pixels) - np.count_nonzero(indices)
    message = f"{hidden:,} opaque pixels of {name} have index 0, which the hardware does not draw"
    return Artwork(indices, colours, (entry.note(message),) if hidden else ())


def add_fixed_colours(
    entry: Entry, colours: dict[int, Rgb], more: Mapping[int, Rgb], parts: str = "frames"
) -> None:
    """The parts of an asset that keeps its order must agree about each index."""
    if any(colours.setdefault(index, colour) != colour for index, colour in more.items()):
        raise entry.error(f"the {parts} of {entry.shown()} have different palettes", "keep_order")


def colour_key(entry: Entry) -> Rgb | None:
    return entry.colour("transparent") if "transparent" in entry else None


def own_palette(image: Image.Image) -> dict[int, Rgb]:
    """An indexed picture's colours, without the unused repeats that editors pad it with."""
    values = image.getpalette() or []
    colours = list(zip(values[::3], values[1::3], values[2::3], strict=True))
    used = int(np.asarray(image).max()) + 1
    if len(colours) > 1 and colours[-1] == colours[-2]:
        padding = colours[-1]
        while len(colours) > used and colours[-1] == padding:
            colours.pop()
    return dict(enumerate(colours))


def as_part(pixels: Array, dither_width: int = 0) -> bytes | Pixels:
    if pixels.dtype == np.uint8:
        return pixels.tobytes()
    return Pixels(pixels.astype("<u4", copy=False).tobytes(), dither_width)
