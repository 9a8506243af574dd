"""Reads the shooter's state out of a running machine, for the programs that play it."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from console import Machine

POWERS = ("speed", "missile", "laser", "drones", "shield")


class Thing(NamedTuple):
    """An actor or a bullet. Velocities are pixels a frame."""

    x: float
    y: float
    half_width: int
    half_height: int
    velocity_x: float
    velocity_y: float


class Watch:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.memory = machine, machine.memory
        self.names = dict(machine.symbols)

    def number(self, name: str, size: int = 1) -> int:
        address = self.names[name]
        return int.from_bytes(self.memory[address : address + size], "little")

    def ship(self) -> tuple[int, int]:
        return self.number("pool.target_x", 2), self.number("pool.target_y", 2)

    def powers(self) -> dict[str, int]:
        return {name: self.number(f"power.{name}") for name in POWERS}

    def in_ending(self) -> bool:
        return self.number("VIDEO_PALETTE_1", 3) == self.names["palette_ending"]

    def is_solid(self, column: int, row: int) -> bool:
        width, bus = self.number("LAYER2_WIDTH", 2), self.machine.bus
        if not (0 <= column < width and 0 <= row < self.number("LAYER2_HEIGHT", 2)):
            return False
        cell = self.number("LAYER2_MAP", 3) + 2 * (row * width + column)
        tile = int.from_bytes(bus[cell : cell + 2], "little") & self.names["CELL_TILE"]
        return bool(bus[self.number("LAYER2_ATTRIBUTES", 3) + tile] & self.names["tile_solid"])

    def actors(self, group: str) -> Iterator[Thing]:
        return self._things("Actor", "actors", self.number("pool.boxes.count"), group)

    def bullets(self) -> Iterator[Thing]:
        return self._things("Bullet", "bullet_table", self.number("bullets.count"), "GROUP_BULLET")

    def _things(self, record: str, table: str, count: int, group: str) -> Iterator[Thing]:
        size, start, mask = self.names[record], self.names[table], self.names[group]
        box, velocity = self.names[f"{record}.box"], self.names[f"{record}.velocity_x"]
        data = self.memory[start : start + count * size]
        for at in range(0, len(data), size):
            half_width, half_height, groups = data[at + box : at + box + 3]
            if groups & mask:
                x, y = struct.unpack_from("<xhxh", data, at)
                across, down = struct.unpack_from("<hh", data, at + velocity)
                yield Thing(x, y, half_width, half_height, across / 256, down / 256)
