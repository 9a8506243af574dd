"""The directory of a cart's save blocks, by which the library finds them after they have moved.

roms/lib/system/save_layout.asm reads it, and describes its format.
"""

import struct
import zlib
from itertools import pairwise
from typing import NamedTuple

from asm.debuginfo import DebugInfo
from asm.diagnostics import Diagnostic, Location
from cart.hardware import NAMES

_START, _END = NAMES["SAVE_START"], NAMES["SAVE_START"] + NAMES["SAVE_SIZE"]


class SaveBlock(NamedTuple):
    name: str
    offset: int  # in save RAM
    size: int


def save_blocks(debug: DebugInfo) -> list[SaveBlock]:
    """Each runs from a label in a `save` section to the next, leaving aside local labels.

    One with two labels is listed under each.
    """
    labels = {name: at for name, at in debug.bus_addresses.items() if _START <= at < _END}
    names: dict[int, list[str]] = {}
    for name in (each for each in labels if not _is_inside(each, labels)):
        names.setdefault(labels[name], []).append(name)
    blocks = []
    for section in (each for each in debug.sections if each.kind == "save"):
        end = section.bus_address + section.size
        starts = sorted(at for at in names if section.bus_address <= at < end)
        for start, stop in pairwise([*starts, end]):
            blocks += [SaveBlock(name, start - _START, stop - start) for name in names[start]]
    return blocks


def add_save_directory(rom: bytearray, debug: DebugInfo, main: Location) -> list[Diagnostic]:
    """Appends it to the ROM of a cart that saves through the library, and fills `save_layout`."""
    if "SaveLayout" not in debug.structs or "save_layout" not in debug.bus_addresses:
        return []
    entries = b"".join(
        struct.pack("<IHH", zlib.crc32(name.encode()), offset, size)
        for name, offset, size in save_blocks(debug)
    )
    checksum = zlib.crc32(entries).to_bytes(4, "little")
    signature = debug.bus_addresses["save_layout.signature"]
    directory = rom[signature : signature + 4] + checksum + entries + bytes(8)
    place = _free_place(debug, len(directory))
    if len(rom) + len(directory) > NAMES["ROM_SIZE"]:
        return [_no_room("ROM", len(directory), main)]
    fields = ((len(rom), 3), (place or _END, 3), (len(directory), 2))  # a write to _END is lost
    record = checksum + b"".join(value.to_bytes(size, "little") for value, size in fields)
    rom[signature + 4 : signature + 4 + len(record)] = record
    rom += directory
    needed = len(directory) + debug.symbols["SAVE_LAYOUT_ALIGN"]
    return [] if place else [_no_room("save RAM", needed, main)]


def _is_inside(name: str, labels: dict[str, int]) -> bool:
    return any(name[:dot] in labels for dot, letter in enumerate(name) if letter == ".")


def _free_place(debug: DebugInfo, size: int) -> int | None:
    """The highest, since blocks fill save RAM from below."""
    taken = [
        (each.bus_address, each.bus_address + each.size)
        for each in debug.sections
        if _START <= each.bus_address < _END
    ]
    for place in reversed(range(_START, _END - size + 1, debug.symbols["SAVE_LAYOUT_ALIGN"])):
        if all(end <= place or place + size <= start for start, end in taken):
            return place
    return None


def _no_room(memory: str, size: int, main: Location) -> Diagnostic:
    return Diagnostic(
        f"{memory} has no room for the names of the save blocks, so they must stay where they are",
        main,
        help=f"leave {size} bytes of it free",
        severity="warning",
    )
