"""[maps]: a map as layers of cells, a tile set with attributes, spawn tables, and a whole."""

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.layers import layer_record
from cart.assets.images.pictures import PICTURE_KEYS, as_part
from cart.assets.images.tiles import MAX_TILES
from cart.assets.imported import Imported, RomBlock
from cart.assets.maps.cells import Cutter, tile_sizes
from cart.assets.maps.model import ImageLayer, Layer, Map, ObjectLayer, TileLayer, nearest_pixel
from cart.assets.maps.patches import TooManyTiles
from cart.assets.maps.planes import Planner, has_picture
from cart.assets.maps.spawns import SPAWN_KEYS, Spawns
from cart.assets.maps.text_maps import TEXT_KEYS, read_text_map
from cart.assets.maps.tile_table import TileTable
from cart.assets.maps.tiled.reader import read_map
from cart.assets.maps.tiled.tile_sets import Sources
from cart.assets.maps.whole import whole_map
from cart.assets.names import UniqueWords, as_word, word_for

MAP_KEYS = (*PICTURE_KEYS, *SPAWN_KEYS, "tile_size", "classes")
# A layer may not take these for its label: map_NAME_tiles is the tile set.
RESERVED = (
    *("", "width", "height", "background_colour", "layer", "whole", "tiles_animation"),
    *("tiles", "attributes", "tile_size", "tile_count", "object_size"),
)
REMEDY_OF_SUFFIX = {
    ".csv": "it names no tile set: give Tiled's own .tmx file, or type the map as text",
    ".ldtk": "turn on LDtk's export to Tiled, and give the .tmx file",
    ".world": "give each of the world's maps a line",
}


@np.errstate(over="raise", invalid="raise", divide="raise")  # so that `reading` reports them
def import_map(entry: Entry) -> Imported:
    source = _read(entry)
    with entry.reading("a map"):
        sizes = tile_sizes(entry, source)
        for size in sizes:
            try:
                return _imported(Cutter(entry, source, size))
            except TooManyTiles:
                continue
    raise entry.error(
        f"{entry.shown()} needs more than {MAX_TILES - 1:,} different tiles "
        f"of {' or '.join(f'{size} x {size}' for size in sizes)}",
        help="split it into smaller maps, or keep its tiles and scenery to multiples of 8 pixels",
    )


def _read(entry: Entry) -> Map:
    suffix = entry.path().suffix.lower()
    if suffix in REMEDY_OF_SUFFIX:
        raise entry.error(f"[maps] takes no {suffix} files", "file", help=REMEDY_OF_SUFFIX[suffix])
    if "legend" in entry or suffix == ".txt":
        entry.allow(*MAP_KEYS, *TEXT_KEYS)
        with entry.reading("a map"):
            return read_text_map(entry)
    entry.allow(*MAP_KEYS)
    with entry.reading("a Tiled map"), Sources.kept_for(entry) as sources:
        return read_map(sources, sources.document(entry.path()))


def _imported(cutter: Cutter) -> Imported:
    entry, source = cutter.entry, cutter.source
    name, words = f"map_{entry.name}", UniqueWords(RESERVED)
    tiled = [layer for layer in source.layers if isinstance(layer, TileLayer)]
    placed = [layer for layer in source.layers if isinstance(layer, ObjectLayer)]
    images = [layer for layer in source.layers if isinstance(layer, ImageLayer)]
    in_order: list[Layer] = [*tiled, *placed, *images]
    labels = {
        id(layer): f"{name}_{words.take(as_word(layer.name) or 'layer')}" for layer in in_order
    }

    entry.check_size(2 * cutter.map_cells[0] * cutter.map_cells[1] * len(tiled))
    grids = {labels[id(layer)]: cutter.lay(layer) for layer in tiled}
    for layer in filter(has_picture, placed):
        word = words.take(labels[id(layer)].removeprefix(f"{name}_") + "_scenery")
        x, y = map(nearest_pixel, layer.style.offset)
        grids[f"{name}_{word}"] = cutter.lay(layer, (x, y))
    table = TileTable(entry, cutter, name, grids.values())
    blocks = table.blocks(optional=False)
    for label, grid in grids.items():
        blocks += [RomBlock(label, [table.cells(grid).tobytes()]), table.record(label, grid)]
    constants: dict[str, int | str] = {
        f"{name}_width": cutter.map_cells[0],
        f"{name}_height": cutter.map_cells[1],
        f"{name}_background_colour": int.from_bytes(source.background),
        f"{name}_tile_size": cutter.size,
        f"{name}_tile_count": len(table.tiles),
    }
    for word, gid in source.names.items():
        constants[f"{name}_tile_{word}"] = int(table.cells(cutter.named[gid])[0, 0])
    if grids:
        visible = (labels[id(layer)] for layer in tiled if layer.style.visible)
        lowest = next(visible, next(iter(grids)))
        constants |= {name: lowest, f"{name}_layer": f"{lowest}_layer"}

    bitmaps = {id(image): _bitmap(entry, labels[id(image)], image) for image in images}
    blocks += [block for pair in bitmaps.values() for block in pair]
    planner = Planner(cutter)
    blocks += whole_map(cutter, planner, table, grids, {n: pair[1] for n, pair in bitmaps.items()})

    spawns = Spawns(entry, placed, source.grid)
    for layer in placed:
        blocks += spawns.blocks(labels[id(layer)], layer)
        constants[f"{labels[id(layer)]}_count"] = len(spawns.objects(layer))
    for route in (route for layer in placed for route in layer.routes):
        label = f"{name}_{words.take(f'route_{word_for(route.name)}'.rstrip('_'))}"
        blocks.append(spawns.route_block(label, route))
        constants[f"{label}_count"] = len(route.corners)
    notes = [*source.notes, *planner.notes, *spawns.notes]
    features = ["maps_off_grid"] * cutter.is_off_grid
    return Imported(blocks, constants | spawns.constants, {}, source.fixed_colours, notes, features)


def _bitmap(entry: Entry, label: str, image: ImageLayer) -> tuple[RomBlock, RomBlock]:
    """An image layer's pixels, and its `Layer` record."""
    width, height = image.drawing.size
    entry.check_size(width * height)
    pixels = as_part(image.drawing.tinted(image.style.tint).frames)
    record = layer_record(entry, "bitmap", (label, "0", "0"), (width, height, width))
    return RomBlock(label, [pixels], optional=True), record
