"""What the library's `show_map` reads: a `WholeMap` record, and a `MapPlane` for each plane."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from cart.assets.images.pictures import Array
from cart.assets.imported import Part, RomBlock
from cart.assets.maps.cells import Cutter
from cart.assets.maps.model import ImageLayer, Point
from cart.assets.maps.planes import Plane, Planner
from cart.assets.maps.tile_table import TileTable
from cart.hardware import NAMES

FARTHEST_BEHIND, FARTHEST_IN_FRONT = 250, 10  # depths


def whole_map(
    cutter: Cutter,
    planner: Planner,
    stored_table: TileTable,
    stored_grids: Mapping[str, Array],
    bitmap_records: Mapping[int, RomBlock],
) -> list[RomBlock]:
    """Planes share the cells and tiles of the stored layers if they all can.

    `bitmap_records` are those of the image layers, by the `id` of each.
    """
    entry, source = cutter.entry, cutter.source
    name = f"map_{entry.name}_whole"
    planes = planner.planes()
    grids = {n: planner.grid(plane) for n, plane in enumerate(planes) if not _is_bitmap(plane)}
    labels = {
        n: label
        for n, (grid, _) in grids.items()
        for label, stored in stored_grids.items()
        if np.array_equal(grid, stored)
    }
    table, blocks = stored_table, []
    if len(labels) < len(grids):
        table = TileTable(entry, cutter, name, [grid for grid, _ in grids.values()])
        labels = {n: f"{name}_cells_{n}" for n in grids}
        blocks = table.blocks(optional=True)
        for n, (grid, _) in grids.items():
            blocks.append(RomBlock(labels[n], [table.cells(grid).tobytes()], optional=True))

    terrain = [plane.is_terrain for plane in planes].index(True)
    masks = [entry.tile_attributes().get(name, 0) for name in ("solid", "one_way", "ladder")]
    parts: list[Part] = [
        bytes([*source.background, len(planes), terrain, *masks]),
        _words(source.size_pixels),
        f"d24 {table.animations_label}",
    ]
    for n, plane in enumerate(planes):
        if n in grids:
            record, scroll = table.record(labels[n], grids[n][0]), grids[n][1]
        else:
            record, scroll = bitmap_records[id(plane.layers[0])], planner.scroll(plane.layers[0])
        depth = (FARTHEST_IN_FRONT if plane.in_front else FARTHEST_BEHIND) - n
        parts += [*record.parts, bytes([_flags(plane), depth]), _motion(plane, scroll)]
    record = RomBlock(f"{name}_record", parts, optional=True)
    return [
        *blocks,
        record,
        replace(record, label=name, parts=[f"d24 {record.label}"], section="home"),
    ]


def _is_bitmap(plane: Plane) -> bool:
    return (
        len(plane.layers) == 1 and isinstance(plane.layers[0], ImageLayer) and not plane.is_terrain
    )


def _flags(plane: Plane) -> int:
    flags = NAMES["LAYER_BLEND_HALF"] * plane.is_half
    if _is_bitmap(plane) and isinstance(image := plane.layers[0], ImageLayer):
        flags |= NAMES["LAYER_WRAP_X"] * image.repeats[0] | NAMES["LAYER_WRAP_Y"] * image.repeats[1]
    return flags


def _motion(plane: Plane, scroll: Point) -> bytes:
    """For x and then y: the rate in 8.8, and the scroll while the camera is at 0."""
    return _words([n for axis in (0, 1) for n in (round(plane.parallax[axis] * 256), scroll[axis])])


def _words(numbers: Sequence[int]) -> bytes:
    if not all(-0x8000 <= number <= 0x8000 for number in numbers):
        raise ValueError("its size, or a layer's offset or parallax, is too large")
    return struct.pack(f"<{len(numbers)}H", *(number & 0xFFFF for number in numbers))
