"""[fonts]: a sheet of glyphs, stored by character code as tiles and as images."""

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import PICTURE_KEYS, Array, as_part, read_picture
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.imported import Image, Imported, RomBlock

ASCII = "".join(map(chr, range(32, 128)))


def import_font(entry: Entry) -> Imported:
    entry.allow(*PICTURE_KEYS, *SHEET_KEYS, "characters")
    picture = read_picture(entry)
    drawn = cut_sheet(entry, picture.pixels, (8, 8))
    _, height, width = drawn.shape
    places = _places(entry, len(drawn))
    entry.check_size((max(places) + 1) * width * height)
    glyphs = np.zeros((max(127, *places) + 1, height, width), drawn.dtype)
    glyphs[list(places)] = drawn[list(places.values())]
    name = f"font_{entry.name}"
    images = [Image(name, n * width * height, width, height, (0, 0)) for n in range(len(glyphs))]
    return Imported(
        [
            RomBlock(name, [as_part(glyphs)]),
            RomBlock(f"{name}_advances", [_advances(glyphs)], "home"),
        ],
        {f"{name}_width": width, f"{name}_height": height},
        {f"img_{name}": images},
        picture.fixed_colours,
        picture.notes,
    )


def _places(entry: Entry, count: int) -> dict[int, int]:
    """Each character code's place in the sheet."""
    characters = entry.text("characters", ASCII[:count]).replace("\n", "")
    if not 0 < len(characters) <= count:
        message = f"characters lists {len(characters)}, but {entry.shown()} has {count} glyphs"
        raise entry.error(message, "characters")
    places: dict[int, int] = {}
    for place, character in enumerate(characters):
        if not 0 < ord(character) < 256:
            message = f"the code of {character} is {ord(character)}; a font holds 1 to 255"
            raise entry.error(message, "characters")
        if character != " " and ord(character) in places:
            raise entry.error(f"characters lists {character} twice", "characters")
        places.setdefault(ord(character), place)
    for place, character in enumerate(characters):
        if character.isascii():
            places.setdefault(ord(character.swapcase()), place)
    return places


def _advances(glyphs: Array) -> bytes:
    """A blank glyph, such as the space, is half as wide as the cell."""
    width = glyphs.shape[2]
    inked = (glyphs.any(axis=1) * np.arange(1, width + 1)).max(axis=1)
    return bytes(min(ink + 1, 255) if ink else (width + 1) // 2 for ink in inked.tolist())
