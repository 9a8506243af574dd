"""[palettes] and [colours]: colours that a project places itself, before pictures bring theirs."""

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.image_files import opened, to_rgba
from cart.assets.images.palette_files import READERS, read_palette_file
from cart.assets.images.pictures import own_palette, packed, unpack
from cart.assets.imported import Imported, Ramp, Rgb

MAX_COLOURS = 255  # index 0 is transparent


def import_palette(entry: Entry) -> Imported:
    """A `copy` has no colours until its original is complete: see `colouring`."""
    entry.allow("file", "colours", "copy", "tint", "amount")
    given = [key for key in ("file", "colours", "copy") if key in entry]
    if len(given) > 1:
        raise entry.error(f"give {given[0]} or {given[1]}, not both", given[1])
    for key, needed in (("tint", "copy"), ("amount", "tint")):
        if key in entry and needed not in entry:
            raise entry.error(f"{key} needs {needed}", key)
    if "file" not in entry:
        return Imported(fixed_colours=dict(enumerate(_listed(entry, "colours"), 1)))
    if entry.path().suffix.lower() in READERS:
        return Imported(fixed_colours=read_palette_file(entry))
    with opened(entry) as image:
        if image.mode == "P":
            return Imported(fixed_colours=own_palette(image))
        pixels = packed(to_rgba(image)).ravel()
    colours, firsts = np.unique(pixels[pixels != 0], return_index=True)
    if len(colours) > MAX_COLOURS:
        message = f"{entry.shown()} has {len(colours):,} colours; a palette holds {MAX_COLOURS}"
        raise entry.error(message, "file")
    return Imported(
        fixed_colours=dict(enumerate(map(unpack, colours[firsts.argsort()].tolist()), 1))
    )


def import_colour(entry: Entry) -> Imported:
    entry.allow("colour", "palette")
    several = isinstance(entry.table.get("colour"), list) and entry.table["colour"]
    colours = _listed(entry, "colour") if several else (entry.colour("colour"),)
    return Imported(constants={f"colour_{entry.name}": Ramp(colours)})


def _listed(entry: Entry, key: str) -> tuple[Rgb, ...]:
    texts = entry.texts(key, [])
    if len(texts) > MAX_COLOURS:
        raise entry.error(f"{key} lists {len(texts)} colours; a palette holds {MAX_COLOURS}", key)
    return tuple(entry.rgb(text, key) for text in texts)
