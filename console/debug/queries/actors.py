"""A game's actors, collision boxes and solid tiles, as its source's views declare them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cart.hardware import NAMES, video
from cart.hardware.math import BOX, BOX_LIST
from cart.hardware.schema import Record
from console.board.memory import RAM_START
from console.debug.symbolizer import Symbolizer, rom_address
from console.debug.views import DeclaredView, views
from console.machine import Machine

MAX_ACTORS = 1024


class Actor(NamedTuple):
    address: int  # on the bus
    size: int
    kind: str
    kind_address: int  # on the bus
    x: int  # in the world
    y: int


class CollisionBox(NamedTuple):
    """In the screen's pixels."""

    owner: int  # on the bus
    left: int
    top: int
    right: int
    bottom: int
    groups: int


def list_actors(machine: Machine, names: Symbolizer) -> list[Actor]:
    """The living, by kind."""
    read, actors = _reader(machine), []
    for _, pool in _views(machine, "pool"):
        for number in range(min(pool["count"], pool["used"], MAX_ACTORS)):
            at = (pool["at"] + number * pool["size"]) & 0xFFFF
            if read(at + pool["alive"], 1) & pool["alive_mask"]:
                kind = rom_address(read(at + pool["kind"], 2), read(at + pool["bank"], 1))
                sprite = _record(machine, video.SPRITE, at)
                name = names.place(kind)
                actors.append(
                    Actor(RAM_START + at, pool["size"], name, kind, sprite["x"], sprite["y"])
                )
    return sorted(actors, key=lambda actor: actor.kind)


def collision_boxes(machine: Machine) -> list[CollisionBox]:
    """Those that can be found, being in some group, and those of sprites that only look."""
    registers, boxes = _record(machine, video.VIDEO, NAMES["VIDEO"]), []
    for _, view in _views(machine, "boxes"):
        table = _record(machine, BOX_LIST, view["list"])
        for number in range(min(table["count"], NAMES["MAX_BOXES"])):
            at = (table["first"] + number * table["stride"]) & 0xFFFF
            point = {"half_width": 0, "half_height": 0, "groups": 0xFF}
            box = _record(machine, BOX, at + table["box"]) if table["box"] else point
            sprite = _record(machine, video.SPRITE, at)
            is_live = not table["live"] or _reader(machine)(at + table["live"], 2)
            if is_live and (box["groups"] or (sprite["image"] and box["half_width"])):
                x, y = sprite["x"] - registers["camera_x"], sprite["y"] - registers["camera_y"]
                wide, high = box["half_width"], box["half_height"]
                boxes.append(
                    CollisionBox(
                        RAM_START + at, x - wide, y - high, x + wide, y + high, box["groups"]
                    )
                )
    return boxes


def solid_pixels(machine: Machine) -> NDArray[numpy.bool]:
    """Which of the screen's pixels show a solid tile."""
    solid = numpy.zeros((NAMES["SCREEN_HEIGHT"], NAMES["SCREEN_WIDTH"]), bool)
    y, x = numpy.indices(solid.shape, numpy.int64)
    for _, view in _views(machine, "solid"):
        layer = _record(machine, video.LAYER, view["layer"])
        kind = layer["control"] & NAMES["LAYER_KIND"]
        bits = {NAMES["LAYER_KIND_TILES_8"]: 3, NAMES["LAYER_KIND_TILES_16"]: 4}.get(kind)
        if not (
            view["layer"] and bits and layer["width"] and layer["height"] and layer["attributes"]
        ):
            continue
        inside, cells = numpy.ones_like(solid), []
        for axis, size in (("x", layer["width"]), ("y", layer["height"])):
            steps = x * layer[f"pixel_step_{axis}"] + y * layer[f"line_step_{axis}"]
            cell = ((layer[f"origin_{axis}"] + steps >> 16) + layer[f"scroll_{axis}"]) >> bits
            if not layer["control"] & NAMES[f"LAYER_WRAP_{axis.upper()}"]:
                inside &= (cell >= 0) & (cell < size)
            cells.append(cell % size)
        numbers, where = numpy.unique(cells[1] * layer["width"] + cells[0], return_inverse=True)
        is_solid = [
            _attribute(machine, layer, each) & view["mask"] != 0 for each in numbers.tolist()
        ]
        solid |= inside & numpy.array(is_solid)[where].reshape(solid.shape)
    return solid


def _attribute(machine: Machine, layer: dict[str, int], cell: int) -> int:
    bus = machine.bus
    at = (layer["map"] + cell * video.CELL.size) % (len(bus) - 1)
    tile = (bus[at] | bus[at + 1] << 8) & NAMES["CELL_TILE"]
    return int(bus[(layer["attributes"] + tile) % len(bus)])


def _views(machine: Machine, kind: str) -> list[DeclaredView]:
    return views(machine.cart, kind, _reader(machine))


def _reader(machine: Machine) -> Callable[[int, int], int]:
    return lambda address, size: int.from_bytes(_bytes(machine, address, size), "little")


def _record(machine: Machine, record: Record, address: int) -> dict[str, int]:
    return record.unpack(_bytes(machine, address, record.size))


def _bytes(machine: Machine, address: int, size: int) -> bytes:
    address &= 0xFFFF
    return machine.memory[address : address + size].ljust(size, b"\0")
