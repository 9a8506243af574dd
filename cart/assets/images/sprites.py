"""[sprites]: a picture, or a sheet of frames, as entries of the image table."""

from cart.assets.entry import Entry
from cart.assets.images.pictures import PICTURE_KEYS, Array, Artwork, as_part, read_picture
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.imported import MAX_IMAGE_SIZE, MAX_IMAGES, Image, Imported, RomBlock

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
    picture = read_picture(entry)
    return sprite(entry, cut_sheet(entry, picture.pixels), picture)


def sprite(
    entry: Entry, frames: Array, picture: Artwork, pivot: tuple[int, int] | None = None
) -> Imported:
    """The images and symbols of frames cut from `picture`. `pivot` is the file's own."""
    count, height, width = frames.shape
    check_frames(entry, count, width, height)
    if isinstance(entry.table.get("pivot"), str):
        across, down = PIVOTS[entry.choice("pivot", list(PIVOTS))]
        pivot = (width * across // 2, height * down // 2)
    else:
        pivot = entry.pair("pivot", -4096, 4096, pivot or (width // 2, height // 2))
    name = f"img_{entry.name}"
    label = f"{name}_pixels"
    return Imported(
        [RomBlock(label, [as_part(frames)])],
        {f"{name}_count": count, f"{name}_width": width, f"{name}_height": height},
        {name: [Image(label, n * width * height, width, height, pivot) for n in range(count)]},
        picture.fixed_colours,
        picture.notes,
    )


def check_frames(entry: Entry, count: int, width: int, height: int) -> None:
    if max(width, height) > MAX_IMAGE_SIZE:
        raise entry.error(
            f"{entry.shown()} is {width} x {height}; "
            f"a sprite is at most {MAX_IMAGE_SIZE} x {MAX_IMAGE_SIZE}",
            help="cut it into frames with size, or list it under [bitmaps]",
        )
    if count > MAX_IMAGES:
        raise entry.error(f"{entry.shown()} has {count:,} frames; the limit is {MAX_IMAGES:,}")
    entry.check_size(count * width * height)
