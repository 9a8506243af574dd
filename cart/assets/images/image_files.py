"""Opening picture files, to give the pixels that a viewer shows."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from cart.assets.images.aseprite.document import Unsupported, is_aseprite, read_document
from cart.assets.images.aseprite.render import Renderer
from cart.cart import LABEL_SIZE

FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP")  # others would let a file start outside programs
MAX_PIXELS = 4096 * 4096
MAX_PHOTOGRAPH_PIXELS = 150_000_000  # of a picture that is to be scaled down


@contextmanager
def opened(
    entry: Entry, path: Path | None = None, max_pixels: int = MAX_PIXELS
) -> Iterator[Image.Image]:
    """Pillow decodes late, so the block is where a damaged file shows."""
    with decoding(entry, path, max_pixels):
        image = open_still(entry.read(path))
        if image.width * image.height > max_pixels:
            raise Image.DecompressionBombError
        yield image


@contextmanager
def decoding(
    entry: Entry, path: Path | None = None, max_pixels: int = MAX_PIXELS
) -> Iterator[None]:
    """Within this, whatever a decoder raises becomes an error that names the file."""
    name = entry.shown(path)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Failure:
        raise
    except Image.DecompressionBombError:
        raise entry.error(f"{name} has more than {max_pixels:,} pixels", "file") from None
    except Unsupported as error:
        raise entry.error(f"{name} {error}", "file") from None
    except UnidentifiedImageError:
        message = f"{name} is not a PNG, GIF, JPEG, BMP, WebP or Aseprite picture"
        raise entry.error(message, "file", help="export it as a PNG") from None
    except Exception as error:  # Pillow's decoders raise a dozen kinds
        raise entry.error(f"{name} is damaged: {error}", "file") from None


def open_still(data: bytes) -> Image.Image:
    """Not yet decoded. Use it within `opened`, which reports damage.

    Pillow alone gets three kinds of file wrong. It drops the alpha of a 32-bit BMP with no bit
    masks. It paints round a GIF's first frame, where that is smaller than the screen. And its
    versions differ in how they scale the transparent colour of a PNG that is not of 8 bits.
    """
    if is_aseprite(data):
        return _first_frame(data)
    if data.startswith(b"ASEF"):
        raise Unsupported("is Adobe's swatches, not Aseprite's: save the palette as .gpl or .hex")
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    if image.format == "PNG" and image.mode != "P" and "transparency" in image.info:
        image.info["transparency"] = _png_key(data, len(image.getbands()))
    elif image.format == "GIF":
        image.info["drawn_box"] = image.tile[0][1]  # Pillow may fill the rest with a colour
    elif image.format == "BMP" and image.info["compression"] == 0:
        # Programs that keep no alpha in a 32-bit pixel's spare byte leave it 0.
        _, _, start, layout = image.tile[0]
        if isinstance(layout, tuple) and layout[0] == "BGRX":
            rows = data[start : start + layout[1] * image.height]
            if any(rows[3::4]):
                return Image.frombytes("RGBA", image.size, rows, "raw", "BGRA", *layout[1:])
    return image


def _first_frame(aseprite: bytes) -> Image.Image:
    document = read_document(aseprite)
    image = Renderer(document).render(document.frames[0])
    image.info["frame_count"] = len(document.frames)
    return image


def frame_count(image: Image.Image) -> int:
    """A camera's JPEG may carry further pictures, such as a preview, which are not frames."""
    if image.format is None:  # composed here
        return int(image.info.get("frame_count", 1))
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


def is_small_label(entry: Entry) -> bool:
    """Whether it decodes in little memory. Only a baseline JPEG can be decoded at a fraction."""
    with opened(entry, entry.path("label"), MAX_PHOTOGRAPH_PIXELS) as image:
        shrinks = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
        return image.width * image.height <= MAX_PIXELS * (4 if shrinks else 1)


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
