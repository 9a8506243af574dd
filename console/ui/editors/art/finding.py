"""Which frame or tile of which picture drew a pixel of the game."""

from typing import NamedTuple

import numpy as np

from cart.assets.images.pictures import OPAQUE, Array
from cart.assets.images.sheets import cut
from cart.cart import Asset, Cart
from console.documents.pictures.sheet import PICTURE_KINDS, PictureSheet
from console.documents.project import AssetName
from console.machine import Machine
from console.picture import Hit
from console.ui.debugger import records


class SheetPlace(NamedTuple):
    """What `reveal` takes."""

    sheet: int  # of a map's several
    frame: int


def owner(machine: Machine, hit: Hit) -> tuple[AssetName, Asset] | None:
    """Tiles that have been copied to RAM, as animated ones are, are known by their attributes."""
    addresses = [hit.pixel]
    if hit.source == "tile":
        addresses.append(records.layer_registers(machine, hit.number)["attributes"])
    for address in addresses:
        for block in machine.cart.assets:
            if block.start <= address < block.end and block.kind in PICTURE_KINDS:
                return _entry_of(machine.cart, block), block
    return None


def place_of(machine: Machine, hit: Hit, block: Asset, sheets: list[PictureSheet]) -> SheetPlace:
    layout = sheets[0].layout
    if block.kind in ("sprites", "animations", "bitmaps"):
        return SheetPlace(
            0, (hit.pixel - block.start) // (layout.width * layout.height) % layout.used
        )
    if hit.source == "tile":
        layer = records.layer_registers(machine, hit.number)
        start, (width, height) = layer["tiles"], (8 * layer["kind"],) * 2
    else:
        start, width, height = block.start, layout.width, layout.height
    first = hit.pixel - (hit.pixel - start) % (width * height)
    indices = np.frombuffer(records.read_bus(machine, first, width * height), np.uint8)
    colours = records.palette(machine, hit.palette).view("<u4")[indices].reshape(height, width)
    return _likest(colours * (colours >= OPAQUE), sheets)


def _entry_of(cart: Cart, block: Asset) -> AssetName:
    names = (name for name, symbols in cart.asset_symbols.items() if block.name in symbols)
    return AssetName(block.kind, next(names, ".").partition(".")[2])


def _likest(drawn: Array, sheets: list[PictureSheet]) -> SheetPlace:
    """The build cuts, orders and merges tiles and glyphs, so one is found again by its look."""
    best, (height, width) = (-1, SheetPlace(0, 0)), drawn.shape
    for number, sheet in enumerate(sheets):
        frames = cut(sheet.raster.shown(sheet.key), sheet.layout)
        rows, columns = sheet.layout.height // height, sheet.layout.width // width
        if rows and columns:
            parts = frames[:, : rows * height, : columns * width]
            alike = parts.reshape(-1, rows, height, columns, width) == drawn[:, None]
            scores = alike.sum((2, 4)).max((1, 2))
            if scores.max() > best[0]:
                best = int(scores.max()), SheetPlace(number, int(scores.argmax()))
    return best[1]
