"""The start of a Layer record, ready to be copied to the registers that show a map or bitmap."""

import struct

from cart.assets.entry import Entry
from cart.assets.imported import HARDWARE_PALETTES, Block
from cart.hardware import NAMES


def layer_record(
    entry: Entry, kind: str, sources: tuple[str, str, str], shape: tuple[int, int, int]
) -> Block:
    """`sources` are the labels of map, tiles and attributes; `shape` is width, height, stride."""
    cell = {"tiles_8": 8, "tiles_16": 16}.get(kind, 1)
    if max(shape[:2]) * cell > (limit := NAMES["MAX_LAYER_SIZE"]):
        raise entry.error(f"a side of {entry.shown()} is longer than a layer's {limit:,} pixels")
    control, palette = NAMES[f"LAYER_KIND_{kind.upper()}"], str(entry.table.get("palette"))
    if palette in HARDWARE_PALETTES:
        control |= NAMES[f"LAYER_PALETTE_{palette}"]
    parts = (bytes([control, 0]), f"d24 {', '.join(sources)}", struct.pack("<3H", *shape))
    return Block(f"{sources[0]}_layer", parts, "home")
