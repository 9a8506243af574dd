"""Brings a running game's layers, copies of maps and image numbers up to new assets."""

from bisect import bisect_right
from collections import Counter, defaultdict

import numpy

from cart.cart import Asset, Cart
from cart.hardware import NAMES
from cart.hardware.video import IMAGE, LAYER, SPRITE, VIDEO
from console.board.memory import WRITABLE
from console.machine import Machine
from console.session.reload.pointers import REGISTER_RECORDS
from console.session.reload.variables import RAM, word_fields

LAYERS = [start for record, start in REGISTER_RECORDS if record is LAYER]
_VIDEO = NAMES["RAM_START"] + NAMES["VIDEO"]
_SHAPE = ("width", "height", "stride")


def follow_assets(machine: Machine, old: Cart, changed: list[tuple[Asset, Asset]]) -> list[str]:
    """The machine has the new cart in it. Its registers still hold the old addresses.

    Returns what the user should be told.
    """
    notes = []
    records = {asset.name: asset for asset in old.assets if asset.name.endswith("_layer")}
    names = {asset.name.removesuffix("_layer") + "_layer" for asset, _ in changed}
    for asset in machine.cart.assets:
        if asset.name in names and asset.name in records:
            before = _layer_record(old, records[asset.name])
            if not _follow_layer(machine, old, before, _layer_record(machine.cart, asset)):
                notes.append(f"{asset.file} has grown, so the cells changed in play are reset.")
    if any(was.name == "images" for was, _ in changed):
        _renumber_images(machine, old)
    return notes


def read_layer(machine: Machine, start: int) -> dict[str, int]:
    """The registers at one of LAYERS."""
    return LAYER.unpack(machine.bus[start : start + LAYER.size])


def write_layer(machine: Machine, start: int, layer: dict[str, int]) -> None:
    machine.bus[start : start + LAYER.used_size] = LAYER.pack(**layer)[: LAYER.used_size]


def _layer_record(cart: Cart, asset: Asset) -> dict[str, int]:
    return LAYER.unpack(cart.rom[asset.start : asset.end].ljust(LAYER.size, b"\0"))


def _follow_layer(machine: Machine, old: Cart, was: dict[str, int], now: dict[str, int]) -> bool:
    """Gives the new shape to each layer that shows a map. False if a copy in RAM is outgrown."""
    fits = True
    for start in LAYERS:
        layer = read_layer(machine, start)
        is_copy = layer["map"] in WRITABLE and _is_copy(machine, old, layer, was)
        if not is_copy and layer["map"] != was["map"]:
            continue
        if is_copy and not merge_copy(machine, old, layer["map"], was, now):
            layer["map"], fits = was["map"], False  # which is then followed as any address is
        layer |= {name: now[name] for name in _SHAPE if layer[name] == was[name]}
        write_layer(machine, start, layer)
    return fits


def _cells(memory: bytes, layer: dict[str, int]) -> "numpy.typing.NDArray[numpy.uint16]":
    shape = layer["height"], layer["width"]
    return numpy.frombuffer(memory, "<u2", shape[0] * shape[1]).reshape(shape).copy()


def _is_copy(machine: Machine, old: Cart, layer: dict[str, int], record: dict[str, int]) -> bool:
    """The layers of one map share their tiles and shape, so it is the one that it is most like."""
    keys, size = ("tiles", "width", "height"), 2 * layer["width"] * layer["height"]
    if not record["tiles"] or any(layer[key] != record[key] for key in keys):
        return False
    cells = _cells(machine.bus[layer["map"] : layer["map"] + size], layer)
    others = (_layer_record(old, a) for a in old.assets if a.name.endswith("_layer"))
    return record == max(
        (other for other in others if all(other[key] == record[key] for key in keys)),
        key=lambda other: (_cells(old.rom[other["map"] :], other) == cells).sum(),
    )


def merge_copy(
    machine: Machine, old: Cart, address: int, was: dict[str, int], now: dict[str, int]
) -> bool:
    """Cells that play has changed stay so, unless the new map changes them too."""
    before, after = _cells(old.rom[was["map"] :], was), _cells(machine.cart.rom[now["map"] :], now)
    if after.size > before.size:
        return False
    played = _cells(machine.bus[address : address + before.nbytes], was)
    both = tuple(slice(min(sizes)) for sizes in zip(before.shape, after.shape, strict=True))
    numpy.copyto(after[both], played[both], where=after[both] == before[both])
    machine.bus[address : address + after.nbytes] = after.tobytes()
    return True


def _renumber_images(machine: Machine, old: Cart) -> None:
    """An image is known by its asset, and its place among that asset's images."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for number, owner in enumerate(_image_owners(machine.cart)):
        numbers[owner].append(number)
    renumbered, seen, renamed = {}, Counter[str](), _renamed(old, machine.cart)
    for number, owner in enumerate(_image_owners(old)):
        choices = numbers[renamed.get(owner, owner)] or [0]
        renumbered[number] = choices[min(seen[owner], len(choices) - 1)]
        seen[owner] += 1
    fields = word_fields(machine.cart.debug, "image") if machine.cart.debug else ()
    for at in {*fields, *_images_on_screen(machine)}:
        number = int.from_bytes(machine.bus[at : at + 2], "little")
        machine.bus[at : at + 2] = renumbered.get(number, number).to_bytes(2, "little")


def _renamed(old: Cart, new: Cart) -> dict[str, str]:
    """The new name of each asset that has gone, where one that has come has its bytes."""
    before, after = ({asset.name: asset for asset in cart.assets} for cart in (old, new))
    come = {new.rom[a.start : a.end]: a.name for a in new.assets if a.name not in before}
    gone = (asset for asset in old.assets if asset.name not in after)
    return {a.name: come.get(old.rom[a.start : a.end], a.name) for a in gone}


def _images_on_screen(machine: Machine) -> list[int]:
    """Where the sprite table holds its image numbers. A pause shows it without making it again."""
    video = VIDEO.unpack(machine.bus[_VIDEO : _VIDEO + VIDEO.size])
    first = video["sprites"] + SPRITE.offset("image")
    count = min(video["sprite_count"], NAMES["MAX_SPRITES"])
    places = range(first, first + count * SPRITE.size, SPRITE.size)
    return [at for at in places if at in RAM]


def _image_owners(cart: Cart) -> list[str]:
    starts = [asset.start for asset in cart.assets]
    table = next(asset for asset in cart.assets if asset.name == "images")
    entries = range(table.start + IMAGE.size, table.end, IMAGE.size)
    pixels = (IMAGE.unpack(cart.rom, at)["pixels"] for at in entries)
    return ["", *(cart.assets[bisect_right(starts, at) - 1].name for at in pixels)]
