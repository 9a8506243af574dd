"""[bitmaps]: a picture for a layer or the blitter, as drawn or fitted from a photograph."""

import numpy as np
from PIL import Image, ImageOps

from cart.assets.entry import Entry
from cart.assets.images.image_files import (
    MAX_PHOTOGRAPH_PIXELS,
    fitted,
    opened,
    rgba_for_scaling,
    to_rgba,
)
from cart.assets.images.layers import layer_record
from cart.assets.images.pictures import (
    PICTURE_KEYS,
    Artwork,
    as_part,
    colour_key,
    decode,
    pack,
    packed,
    unused_frames,
)
from cart.assets.images.silhouette import find_subject
from cart.assets.imported import Imported, RomBlock

SILHOUETTE_COLOURS = ("#283060", "#080818")  # ground, figure


def import_bitmap(entry: Entry) -> Imported:
    entry.allow(*PICTURE_KEYS, "fit", "silhouette", "dither")
    with opened(entry, None, MAX_PHOTOGRAPH_PIXELS) as image:
        picture, alpha = _read(entry, image)
        notes = picture.notes + unused_frames(entry, image)
    height, width = picture.pixels.shape
    name = f"bitmap_{entry.name}"
    blocks = [RomBlock(name, [as_part(picture.pixels, width if entry.flag("dither") else 0)])]
    if wanted := entry.value("silhouette", False, (bool, list), "true, or two colours"):
        colours = SILHOUETTE_COLOURS if wanted is True else entry.texts("silhouette")
        if len(colours) != 2:
            raise entry.error("silhouette must be true, or two colours", "silhouette")
        inks = np.array([pack(entry.rgb(colour, "silhouette")) for colour in colours], np.uint32)
        subject = find_subject(_coloured(picture), np.asarray(alpha))
        blocks.append(RomBlock(f"{name}_silhouette", [as_part(inks[subject.astype(np.uint8)])]))
    shape = (width, height, width)
    blocks += [layer_record(entry, "bitmap", (block.label, "0", "0"), shape) for block in blocks]
    constants = {f"{name}_width": width, f"{name}_height": height}
    return Imported(blocks, constants, {}, picture.fixed_colours, notes)


def _read(entry: Entry, image: Image.Image) -> tuple[Artwork, Image.Image]:
    """The picture, and its alpha channel as it was before being made all or nothing."""
    size = entry.pair("fit", 1, 4096, image.size)
    entry.check_size(size[0] * size[1], help="scale it down with fit = [320, 240]")
    if "fit" not in entry or (
        image.format in ("PNG", None) and ImageOps.exif_transpose(image).size == size
    ):
        return decode(entry, image), to_rgba(image).getchannel("A")
    if entry.flag("keep_order"):
        raise entry.error("a picture that is scaled cannot keep its order", "keep_order")
    rgba = rgba_for_scaling(image, size)
    if key := colour_key(entry):
        rgba = Image.frombytes("RGBA", rgba.size, packed(rgba, key).tobytes())
    # Pixel art that is an exact fraction of the size stays sharp, and keeps its colours.
    whole = size[0] % rgba.width == 0 and size[0] * rgba.height == size[1] * rgba.width
    if whole:
        rgba = rgba.resize(size, Image.Resampling.NEAREST)
    else:
        rgba = fitted(rgba, size, Image.Resampling.LANCZOS)
    return Artwork(packed(rgba)), rgba.getchannel("A")


def _coloured(picture: Artwork) -> Image.Image:
    pixels = picture.pixels
    if pixels.dtype == np.uint8:
        colours = [pack(picture.fixed_colours.get(index, (0, 0, 0))) for index in range(1, 256)]
        pixels = np.array([0, *colours], np.uint32)[pixels]
    return Image.frombytes("RGBA", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
