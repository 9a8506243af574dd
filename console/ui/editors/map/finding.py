"""Which cell of which map drew a pixel of the game."""

from typing import NamedTuple

from console.documents.project import AssetName
from console.machine import Machine
from console.picture import Hit
from console.ui.debugger import records
from console.ui.editors.art.finding import owner


class Spot(NamedTuple):
    """What `reveal` takes."""

    x: int  # the middle of the hardware's cell, in the map's pixels
    y: int
    label: str  # of the cells that the hardware shows, or "" if they are a copy in RAM


def find_cell(machine: Machine, hit: Hit) -> tuple[AssetName, Spot] | None:
    if hit.source != "tile" or not (found := owner(machine, hit)) or found[0].kind != "maps":
        return None
    layer = records.layer_registers(machine, hit.number)
    row, column = divmod((hit.record - layer["map"]) // 2, max(layer["width"], 1))
    side = 8 * layer["kind"]
    labels = (block.name for block in machine.cart.assets if block.start <= hit.record < block.end)
    return found[0], Spot(column * side + side // 2, row * side + side // 2, next(labels, ""))
