"""[palettes] and [colors]: colours that a project places itself, before pictures bring theirs."""

import numpy as np

from cart.assets.entry import Entry
from cart.assets.imported import Imported, Ramp, Rgb
from cart.assets.pictures import opened, own_palette, packed, to_rgba, unpack

MAX_COLORS = 255  # index 0 is transparent


def import_palette(entry: Entry) -> Imported:
    """A `copy` has no colours until its original is complete: see `coloring`."""
    entry.allow("file", "colors", "copy", "tint", "amount")
    given = [key for key in ("file", "colors", "copy") if key in entry]
    if len(given) > 1:
        raise entry.error(f"give {given[0]} or {given[1]}, not both", given[1])
    for key, needed in (("tint", "copy"), ("amount", "tint")):
        if key in entry and needed not in entry:
            raise entry.error(f"{key} needs {needed}", key)
    if "file" not in entry:
        return Imported(fixed_colors=dict(enumerate(_listed(entry, "colors"), 1)))
    with opened(entry) as image:
        if image.mode == "P":
            return Imported(fixed_colors=own_palette(image))
        pixels = packed(to_rgba(image)).ravel()
    colors, firsts = np.unique(pixels[pixels != 0], return_index=True)
    if len(colors) > MAX_COLORS:
        message = f"{entry.shown()} has {len(colors):,} colours; a palette holds {MAX_COLORS}"
        raise entry.error(message, "file")
    return Imported(fixed_colors=dict(enumerate(map(unpack, colors[firsts.argsort()].tolist()), 1)))


def import_color(entry: Entry) -> Imported:
    entry.allow("color", "palette")
    several = isinstance(entry.table.get("color"), list) and entry.table["color"]
    colors = _listed(entry, "color") if several else (entry.color("color"),)
    return Imported(constants={f"color_{entry.name}": Ramp(colors)})


def _listed(entry: Entry, key: str) -> tuple[Rgb, ...]:
    texts = entry.texts(key, [])
    if len(texts) > MAX_COLORS:
        raise entry.error(f"{key} lists {len(texts)} colours; a palette holds {MAX_COLORS}", key)
    return tuple(entry.rgb(text, key) for text in texts)
