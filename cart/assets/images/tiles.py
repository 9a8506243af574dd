"""[tiles]: a picture as a tile set, with an attribute byte for each tile."""

from asm.diagnostics import did_you_mean
from cart.assets.entry import Entry
from cart.assets.images.pictures import PICTURE_KEYS, as_part, read_picture
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.imported import Imported, RomBlock
from cart.hardware import NAMES

TILE_SIZES = (8, 16)
MAX_TILES = NAMES["CELL_TILE"] + 1  # with tile 0


def import_tiles(entry: Entry) -> Imported:
    entry.allow(*PICTURE_KEYS, *SHEET_KEYS, "attributes")
    size, height = entry.pair("size", 1, 256, (8, 8))
    if size != height or size not in TILE_SIZES:
        raise entry.error("a tile's size is 8 or 16", "size")
    picture = read_picture(entry)
    tiles = cut_sheet(entry, picture.pixels, (size, size))
    if len(tiles) >= MAX_TILES:
        message = f"{entry.shown()} has {len(tiles):,} tiles; the limit is {MAX_TILES - 1:,}"
        raise entry.error(message)
    name = f"tiles_{entry.name}"
    blocks = [
        RomBlock(name, [bytes(size * size), as_part(tiles)]),
        RomBlock(f"{name}_attributes", [_attributes(entry, len(tiles))]),
    ]
    constants = {f"{name}_size": size, f"{name}_count": len(tiles) + 1}
    return Imported(blocks, constants, {}, picture.fixed_colours, picture.notes)


def _attributes(entry: Entry, count: int) -> bytes:
    masks = entry.tile_attributes()
    table = bytearray(count + 1)
    wanted = "a table such as { solid = [1, 2] }"
    for name, tiles in entry.value("attributes", {}, (dict,), wanted).items():
        if name.lower() not in masks:
            help = did_you_mean(name, masks) or "add it to tile_attributes"
            raise entry.error(f"there is no tile attribute {name}", "attributes", help=help)
        if not isinstance(tiles, list) or not all(type(tile) is int for tile in tiles):
            raise entry.error(f"attributes must be {wanted}", "attributes")
        for tile in tiles:
            if not 1 <= tile <= count:
                message = f"{name} lists tile {tile}, but {entry.shown()} has tiles 1 to {count}"
                raise entry.error(message, "attributes")
            table[tile] |= masks[name.lower()]
    return bytes(table)
