"""Brings what roms/lib has made from a map up to a new build: its planes and tiles."""

from collections.abc import Iterator

from cart.cart import Asset, Cart
from cart.hardware import NAMES
from cart.hardware.video import LAYER
from console.board.memory import WRITABLE
from console.debug.calling import call_routine
from console.machine import Machine
from console.session.reload.assets import LAYERS, merge_copy, read_layer, write_layer
from console.session.reload.library import address_of, read_variable, value_of

_ADDRESSES = ("map", "tiles", "attributes")
_PICTURE_BLOCKS = ("_tiles", "_attributes")


def follow_maps(machine: Machine, old: Machine, changed: list[tuple[Asset, Asset]]) -> None:
    """The machine has the new cart in it, and its addresses have been moved."""
    names = {was.name for was, _ in changed if was.kind == "maps"}
    if names and not _follow_planes(machine, old):
        _follow_animations(machine, old, names)


def undo_off_grid_changes(
    machine: Machine, old: Machine, changed: list[tuple[Asset, Asset]]
) -> list[str]:
    """What `terrain_set` drew on a map that has changed since. Returns what to tell the user."""
    if not (start := read_variable(old, "off_grid.layer", 2)):
        return []
    start += NAMES["RAM_START"]
    layer, was = (read_layer(old, at) for at in (start, address_of(old.cart, "off_grid_was")))
    files = {asset.file for asset in old.cart.assets if asset.start == was["map"]}
    files &= {
        asset.file
        for asset, _ in changed
        if asset.name.endswith(_PICTURE_BLOCKS) or asset.start == was["map"]
    }
    if not files or layer["attributes"] != address_of(old.cart, "off_grid_attributes"):
        return []
    write_layer(machine, start, layer | {key: was[key] for key in _ADDRESSES})
    return [f"{file} has changed, so the tiles changed in play are reset." for file in files]


def _bytes(cart: Cart, asset: Asset) -> bytes:
    return cart.rom[asset.start : asset.end]


def _held(
    old: Machine, cart: Cart, variable: str, suffix: str, size: int
) -> tuple[Asset, Asset] | None:
    """The record whose start the library has copied to a variable, as it was and as it is."""
    if at := address_of(old.cart, variable):
        copy = bytes(old.bus[at : at + size])
        for was in old.cart.assets:
            if was.name.endswith(suffix) and _bytes(old.cart, was)[:size] == copy:
                return next(((was, now) for now in cart.assets if now.name == was.name), None)
    return None


# ---- The picture ----


def _follow_planes(machine: Machine, old: Machine) -> bool:
    """Those of `show_map`. True if they differ so much that the map has been shown afresh."""
    cart = machine.cart
    scroller = address_of(old.cart, "map_scroll")
    if not scroller or read_variable(old, "camera.scroller", 2) != scroller:
        return False
    pair = _held(old, cart, "whole_map", "_whole_record", value_of(cart, "WholeMap.planes"))
    if not pair:
        return False
    before, after = _bytes(old.cart, pair[0]), _bytes(cart, pair[1])
    if _outline(old.cart, before) != _outline(cart, after):
        _show_again(machine, pair[1], max(len([*_planes(cart, x)]) for x in (before, after)))
        return True
    at = address_of(cart, "whole_map")
    machine.bus[at : at + len(after)] = after
    for start, was, now in zip(LAYERS, _planes(cart, before), _planes(cart, after), strict=False):
        layer = read_layer(machine, start)
        if layer["map"] in WRITABLE and layer["attributes"] == now["attributes"]:
            merge_copy(machine, old.cart, layer["map"], was, now)
        if layer["stride"] == was["stride"]:
            layer["stride"] = now["stride"]
            write_layer(machine, start, layer)
    return False


def _planes(cart: Cart, record: bytes) -> Iterator[dict[str, int]]:
    size = value_of(cart, "MapPlane.flags")
    for at in range(value_of(cart, "WholeMap.planes"), len(record), value_of(cart, "MapPlane")):
        yield LAYER.unpack(record[at : at + size].ljust(LAYER.size, b"\0"))


def _outline(cart: Cart, record: bytes) -> list[object]:
    """All that a record says, with names for addresses, and without its count of tiles."""
    names = {asset.start: asset.name for asset in cart.assets}
    first, step = value_of(cart, "WholeMap.planes"), value_of(cart, "MapPlane")
    outline: list[object] = [record[: value_of(cart, "WholeMap.animations")]]
    for at, plane in zip(range(first, len(record), step), _planes(cart, record), strict=True):
        outline += [names.get(plane.pop(key)) for key in _ADDRESSES]
        outline += [
            plane | {"stride": 0},
            record[at + value_of(cart, "MapPlane.flags") : at + step],
        ]
    return outline


def _show_again(machine: Machine, record: Asset, planes: int) -> None:
    """`map_show` turns off the layers that it does not need, but the game may be using them."""
    cart = machine.cart
    spare = {start: machine.bus[start] for start in LAYERS[planes:]}
    whole = value_of(cart, record.name.removesuffix("_record"))
    call_routine(machine, address_of(cart, "map_show"), hl=whole)
    for start, control in spare.items():
        machine.bus[start] = control


def _follow_animations(machine: Machine, old: Machine, changed: set[str]) -> None:
    """An animated tile set is shown from a copy in RAM, which is made again."""
    cart = machine.cart
    if not (address_of(old.cart, "tiles_animate") and read_variable(old, "terrain.animator", 2)):
        return
    size = value_of(cart, "TileAnimations")
    pair = _held(old, cart, "tile_animations", "_tiles_animation", size)
    if not pair or not {pair[0].name, pair[0].name.removesuffix("_animation")} & changed:
        return
    tiles = cart.rom[pair[1].start : pair[1].start + 3]
    for start in LAYERS:
        layer = read_layer(machine, start)
        if layer["tiles"] == address_of(cart, "animated_tiles"):
            layer["tiles"] = int.from_bytes(tiles, "little")
            write_layer(machine, start, layer)
    high, low = divmod(pair[1].start, 1 << 16)
    call_routine(machine, address_of(cart, "tiles_animate"), a=high, hl=low)
