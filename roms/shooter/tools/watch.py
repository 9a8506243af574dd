"""Reads the shooter's state out of a running machine, for the program that plays it."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from roms.play_kit import Variables


class Thing(NamedTuple):
    """An actor or a bullet. Velocities are pixels a frame."""

    x: float
    y: float
    half_width: int
    half_height: int
    velocity_x: float
    velocity_y: float


class Watch(Variables):
    def ship(self) -> tuple[int, int]:
        return self.read("pool.target_x", 2), self.read("pool.target_y", 2)

    def is_solid(self, column: int, row: int) -> bool:
        width, bus = self.read("LAYER2_WIDTH", 2), self.machine.bus
        if not (0 <= column < width and 0 <= row < self.read("LAYER2_HEIGHT", 2)):
            return False
        cell = self.read("LAYER2_MAP", 3) + 2 * (row * width + column)
        tile = int.from_bytes(bus[cell : cell + 2], "little") & self.names["CELL_TILE"]
        return bool(bus[self.read("LAYER2_ATTRIBUTES", 3) + tile] & self.names["tile_solid"])

    def actors(self, group: str) -> Iterator[Thing]:
        return self._things("Actor", "actors", self.read("pool.boxes.count"), group)

    def bullets(self) -> Iterator[Thing]:
        return self._things("Bullet", "bullet_table", self.read("bullets.count"), "GROUP_BULLET")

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
