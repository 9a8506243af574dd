"""The start of a Layer record, ready to be copied to the registers that show a map or bitmap."""

from cart.assets.entry import Entry
from cart.assets.imported import HARDWARE_PALETTES, RomBlock
from cart.assets.records import record
from cart.hardware import NAMES
from cart.hardware.video import LAYER


def layer_record(
    entry: Entry, kind: str, sources: tuple[str, str, str], shape: tuple[int, int, int]
) -> RomBlock:
    """`sources` are the labels of map, tiles and attributes; `shape` is width, height, stride."""
    cell = {"tiles_8": 8, "tiles_16": 16}.get(kind, 1)
    if max(shape[:2]) * cell > (limit := NAMES["MAX_LAYER_SIZE"]):
        raise entry.error(f"a side of {entry.shown()} is longer than a layer's {limit:,} pixels")
    control, palette = NAMES[f"LAYER_KIND_{kind.upper()}"], str(entry.table.get("palette"))
    if palette in HARDWARE_PALETTES:
        control |= NAMES[f"LAYER_PALETTE_{palette}"]
    names = ("map", "tiles", "attributes", "width", "height", "stride")
    fields: dict[str, str | int] = dict(zip(names, (*sources, *shape), strict=True))
    end = [field.name for field in LAYER.fields].index("scroll_x")
    return RomBlock(f"{sources[0]}_layer", record(LAYER, control=control, **fields)[:end], "home")
