"""[sprites]: a picture, or a sheet of frames, as entries of the image table."""

from dataclasses import replace

from cart.assets.entry import Entry
from cart.assets.images.aseprite_frames import aseprite_frames
from cart.assets.images.frames import Artboard, Frames, check_frames
from cart.assets.images.pictures import PICTURE_KEYS, as_part, read_picture
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.imported import ImageEntry, Imported, RomBlock

MAX_PIVOT = 32767
SPRITE_KEYS = (*PICTURE_KEYS, *SHEET_KEYS, "pivot")
# In halves of the width and the height.
PIVOTS = {
    "top_left": (0, 0),
    "top": (1, 0),
    "top_right": (2, 0),
    "left": (0, 1),
    "center": (1, 1),
    "centre": (1, 1),
    "right": (2, 1),
    "bottom_left": (0, 2),
    "bottom": (1, 2),
    "bottom_right": (2, 2),
}


def import_sprite(entry: Entry) -> Imported:
    entry.allow(*SPRITE_KEYS)
    return sprite(entry, aseprite_frames(entry) or sheet_frames(entry))


def sheet_frames(entry: Entry) -> Frames:
    picture = read_picture(entry)
    return Frames(replace(picture, pixels=cut_sheet(entry, picture.pixels)))


def sprite(entry: Entry, frames: Frames) -> Imported:
    picture = frames.picture
    count, height, width = picture.pixels.shape
    check_frames(entry, count, width, height)
    name = f"img_{entry.name}"
    label = f"{name}_pixels"
    images = [
        ImageEntry(label, n * width * height, width, height, pivot)
        for n, pivot in enumerate(pivots_of(entry, frames))
    ]
    return Imported(
        [RomBlock(label, [as_part(picture.pixels)])],
        {f"{name}_count": count, f"{name}_width": width, f"{name}_height": height},
        {name: images},
        picture.fixed_colours,
        picture.notes,
    )


def pivots_of(entry: Entry, frames: Frames) -> list[tuple[int, int]]:
    """Each frame's, from the corner of its stored pixels."""
    count, height, width = frames.picture.pixels.shape
    canvases, listed = (
        frames.canvases or [Artboard(width, height)] * count,
        entry.table.get("pivot"),
    )
    if not (isinstance(listed, list) and listed and isinstance(listed[0], list)):
        pivots = {canvas: _pivot(entry, canvas) for canvas in dict.fromkeys(canvases)}
        return [pivots[canvas] for canvas in canvases]
    if len(listed) != count:
        message = f"pivot lists {len(listed)} points, but {entry.shown()} has {count} frames"
        raise entry.error(message, "pivot")
    entries = (replace(entry, table={**entry.table, "pivot": each}) for each in listed)
    return [*map(_pivot, entries, canvases)]


def _pivot(entry: Entry, canvas: Artboard) -> tuple[int, int]:
    if isinstance(entry.table.get("pivot"), str):
        across, down = PIVOTS[entry.choice("pivot", list(PIVOTS))]
        x, y = canvas.width * across // 2, canvas.height * down // 2
    else:
        centre = canvas.width // 2, canvas.height // 2
        x, y = entry.pair("pivot", -4096, 4096, canvas.pivot or centre)
    x, y = x - canvas.left, y - canvas.top
    if max(abs(x), abs(y)) > MAX_PIVOT:
        raise entry.error(f"the pivot of {entry.shown()} is over {MAX_PIVOT:,} pixels from its ink")
    return x, y
