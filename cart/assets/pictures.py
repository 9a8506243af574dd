"""Reading picture files into arrays, and cutting sheets into frames."""

import io
import struct
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from asm.diagnostics import Diagnostic, Failure
from cart.assets.entry import Entry
from cart.assets.imported import MAX_IMAGE_SIZE, MAX_IMAGES, Pixels, Rgb
from cart.model import LABEL_SIZE

# A pixel is a uint32 whose bytes are R, G, B and 255, or 0 if transparent; or, where a picture
# keeps its order, a uint8 index.
Array: TypeAlias = NDArray[Any]
OPAQUE = 0xFF000000

FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP")  # others would let a file start outside programs
MAX_PIXELS = 4096 * 4096
MAX_PHOTOGRAPH_PIXELS = 150_000_000  # of a picture that is to be scaled down
PICTURE_KEYS = ("file", "palette", "keep_order", "transparent")
SHEET_KEYS = ("size", "count", "area", "margin", "spacing")


@dataclass(frozen=True)
class Picture:
    pixels: Array  # (height, width)
    fixed_colours: Mapping[int, Rgb] = field(default_factory=dict)
    notes: tuple[Diagnostic, ...] = ()


# Many sprites may be cut from one sheet, which is then decoded once.
_recent: dict[tuple[str, Rgb | None, bool], Picture] = {}


@contextmanager
def opened(
    entry: Entry, path: Path | None = None, max_pixels: int = MAX_PIXELS
) -> Iterator[Image.Image]:
    """Pillow decodes late, so the block is where a damaged file shows."""
    data, name = entry.read(path), entry.shown(path)
    too_large = f"{name} has more than {max_pixels:,} pixels"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = open_still(data)
            if image.width * image.height > max_pixels:
                raise entry.error(too_large, "file")
            yield image
    except Failure:
        raise
    except Image.DecompressionBombError:
        raise entry.error(too_large, "file") from None
    except UnidentifiedImageError:
        message = f"{name} is not a PNG, GIF, JPEG, BMP or WebP picture"
        raise entry.error(message, "file", help="export it as a PNG") from None
    except Exception as error:  # Pillow's decoders raise a dozen kinds
        raise entry.error(f"{name} is damaged: {error}", "file") from None


def open_still(data: bytes) -> Image.Image:
    """Not yet decoded. Use it within `opened`, which reports damage."""
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    if image.format == "PNG" and image.mode != "P" and "transparency" in image.info:
        image.info["transparency"] = _png_key(data, len(image.getbands()))
    elif image.format == "GIF":
        image.info["drawn_box"] = image.tile[0][1]  # Pillow may fill the rest with a colour
    elif image.format == "BMP" and image.info["compression"] == 0:
        # Some programs keep alpha in a 32-bit pixel's spare byte; the others leave it 0.
        _, _, start, layout = image.tile[0]
        if isinstance(layout, tuple) and layout[0] == "BGRX":
            rows = data[start : start + layout[1] * image.height]
            if any(rows[3::4]):
                return Image.frombytes("RGBA", image.size, rows, "raw", "BGRA", *layout[1:])
    return image


def frame_count(image: Image.Image) -> int:
    """A camera's JPEG may carry further pictures, such as a preview, which are not frames."""
    return 1 if image.format == "MPO" else getattr(image, "n_frames", 1)


def _png_key(data: bytes, bands: int) -> int | tuple[int, ...]:
    """The transparent colour, on the scale of the decoded pixels. Pillow's varies by version."""
    chunk = struct.pack(">I4s", 2 * bands, b"tRNS")
    key: tuple[int, ...] = struct.unpack_from(f">{bands}H", data, data.index(chunk) + len(chunk))
    depth = data[24]
    if bands == 3:
        return tuple(sample >> depth - 8 for sample in key)
    return key[0] if depth == 16 else key[0] * 255 // ((1 << depth) - 1)


def to_rgba(image: Image.Image) -> Image.Image:
    """As a viewer shows it. `convert` alone can clip 16-bit grey."""
    is_photograph = image.format in ("JPEG", "MPO")
    image = ImageOps.exif_transpose(image)
    if is_photograph and (profile := image.info.get("icc_profile")):
        image = _in_srgb(image, profile)
    if box := image.info.get("drawn_box"):
        whole = Image.new("RGBA", image.size)
        whole.paste(image.convert("RGBA").crop(box), box)
        return whole
    if image.mode not in ("I", "I;16"):
        return image.convert("RGBA")
    grey = np.asarray(image)
    alpha = np.where(grey == image.info.get("transparency", -1), 0, 255)
    return Image.fromarray(np.dstack([*[grey >> 8] * 3, alpha]).astype(np.uint8))


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):  # viewers too ignore a profile that does not fit
        own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image


def rgba_for_scaling(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """As `to_rgba`, but a large JPEG is decoded at a fraction of its size."""
    image.draft(None, (2 * max(size), 2 * max(size)))
    return to_rgba(image)


def fitted(rgba: Image.Image, size: tuple[int, int], method: Image.Resampling) -> Image.Image:
    """Scaled, and cropped about its centre, to fill `size`."""
    if rgba.size == size:
        return rgba
    left = max(rgba.width - rgba.height * size[0] / size[1], 0) / 2
    top = max(rgba.height - rgba.width * size[1] / size[0], 0) / 2
    return resized(rgba.convert("RGBa"), size, method, left, top).convert("RGBA")


def resized(
    image: Image.Image,
    size: tuple[int, int],
    method: Image.Resampling,
    left: float = 0,
    top: float = 0,
) -> Image.Image:
    """Within these margins. Pillow's order of axes, and so its rounding, varies by version."""
    width, height = image.size
    across = image.resize((size[0], height), method, (left, 0, width - left, height))
    return across.resize(size, method, (0, top, size[0], height - top))


def pack(colour: Rgb) -> int:
    return colour[0] | colour[1] << 8 | colour[2] << 16 | OPAQUE


def unpack(pixel: int) -> Rgb:
    return pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255


def packed(rgba: Image.Image, key: Rgb | None = None) -> Array:
    """Pixels less than half opaque, or of the key's colour, become transparent."""
    words = np.frombuffer(rgba.tobytes(), "<u4").reshape(rgba.height, rgba.width)
    pixels: Array = (words | np.uint32(OPAQUE)) * (words >> 31)
    if key:
        pixels[pixels == pack(key)] = 0
    return pixels


def read_picture(entry: Entry, path: Path | None = None, key: Rgb | None = None) -> Picture:
    """A picture, as the entry's PICTURE_KEYS ask. `key` is a colour to make transparent."""
    source = entry.digest(path), colour_key(entry) or key, entry.flag("keep_order")
    if not (picture := _recent.get(source)):
        with opened(entry, path) as image:
            picture = decode(entry, image, path, key)
            picture = replace(picture, notes=picture.notes + unused_frames(entry, image, path))
    if not picture.notes:  # a note names its entry
        _recent[source] = picture
    while sum(each.pixels.size for each in [*_recent.values()]) > MAX_PIXELS or len(_recent) > 16:
        _recent.pop(next(iter(_recent)), None)
    return picture


def unused_frames(
    entry: Entry, image: Image.Image, path: Path | None = None
) -> tuple[Diagnostic, ...]:
    count = frame_count(image)
    message = f"{entry.shown(path)} has {count:,} frames, and only the first is used"
    return (entry.note(message, help="[animations] takes them all"),) if count > 1 else ()


def decode(
    entry: Entry, image: Image.Image, path: Path | None = None, key: Rgb | None = None
) -> Picture:
    pixels = packed(to_rgba(image), colour_key(entry) or key)
    if not entry.flag("keep_order"):
        return Picture(pixels)
    return in_order(entry, pixels, indices_of(entry, image, path), own_palette(image), path)


def indices_of(entry: Entry, image: Image.Image, path: Path | None = None) -> Array:
    if image.mode != "P":
        message = f"{entry.shown(path)} has no palette whose order to keep"
        help = "save it with indexed colour, or remove keep_order"
        raise entry.error(message, "keep_order", help=help)
    return np.asarray(ImageOps.exif_transpose(image))


def in_order(
    entry: Entry, pixels: Array, indices: Array, colours: dict[int, Rgb], path: Path | None = None
) -> Picture:
    """A picture of `indices`, but with 0 wherever `pixels` are transparent."""
    name, indices = entry.shown(path), indices * (pixels != 0)
    hidden = np.count_nonzero(pixels) - np.count_nonzero(indices)
    message = f"{hidden:,} opaque pixels of {name} have index 0, which the hardware does not draw"
    return Picture(indices, colours, (entry.note(message),) if hidden else ())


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


def label_png(entry: Entry) -> bytes:
    """The cart's label, no larger than the screen and with none of its file's metadata."""
    with opened(entry, entry.path("label"), MAX_PHOTOGRAPH_PIXELS) as image:
        label = rgba_for_scaling(image, LABEL_SIZE)
    factor = min(1, LABEL_SIZE[0] / label.width, LABEL_SIZE[1] / label.height)
    width, height = (max(round(side * factor), 1) for side in label.size)
    label = fitted(label, (width, height), Image.Resampling.BOX)
    label.info.clear()
    output = io.BytesIO()
    label.save(output, "PNG")
    return output.getvalue()
