"""The RAM that the search watches, cut into variables as the debug info declares them."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy
from numpy.typing import NDArray

from asm.debuginfo import DebugInfo, Variable
from cart.hardware import NAMES
from console.board import memory
from console.machine import Machine

Ids: TypeAlias = NDArray[numpy.intp]
Values: TypeAlias = NDArray[numpy.int64]

STACK_BYTES = 256  # at the top of work RAM, and not watched
WORK_RAM = memory.WORK_RAM[:-STACK_BYTES]
SAVE_RAM = range(NAMES["SAVE_START"], NAMES["SAVE_START"] + NAMES["SAVE_SIZE"])
WATCHED_BYTES = len(WORK_RAM) + len(SAVE_RAM)
LARGEST_NUMBER = 4  # bytes
LONGEST_PLAIN_ARRAY = 256  # bytes


class Variables:
    """Each has an id. A family is a variable, or one field of all the items of an array.

    A plain variable is one that is not part of a pool of records or a large buffer, so that it
    has the same meaning all through the game.
    """

    def __init__(self, debug: DebugInfo | None) -> None:
        self.names: list[str] = []
        self._owner = numpy.full(WATCHED_BYTES, -1)
        rows: list[tuple[int, int, int, bool]] = []
        families: dict[str, int] = {}

        def add(offset: int, size: int, name: str, family: str, is_plain: bool) -> None:
            self._owner[offset : offset + size] = len(rows)
            rows.append((offset, size, families.setdefault(family, len(families)), is_plain))
            self.names.append(name)

        for offset, size, name, group, is_plain in _declared(debug) if debug else ():
            if offset + size <= WATCHED_BYTES and self._owner[offset : offset + size].max() < 0:
                add(offset, size, name, group, is_plain)
        is_declared = bool(rows)
        for offset in numpy.flatnonzero(self._owner < 0).tolist():
            add(offset, 1, "", f"{offset}", not is_declared)
        offsets, sizes, family, plain = numpy.array(rows).T
        self.sizes, self.family, self._offsets = sizes, family, offsets
        self.masks = (1 << 8 * sizes) - 1
        self.is_plain = plain.astype(bool)
        self.plain: Ids = numpy.flatnonzero(plain)

    def __len__(self) -> int:
        return len(self.names)

    def counterpart(self, variable: int) -> int | None:
        """The y that goes with an x, by its name."""
        head, x, tail = self.names[variable].rpartition("x")
        other = f"{head}y{tail}"
        return self.names.index(other) if x and other in self.names else None

    def changed(self, samples: NDArray[numpy.uint8]) -> Ids:
        words = samples.view(numpy.uint64)
        busy = numpy.flatnonzero((words != words[0]).any(axis=0))
        offsets = (busy[:, None] * 8 + numpy.arange(8)).ravel()
        moved = (samples[:, offsets] != samples[0, offsets]).any(axis=0)
        return numpy.unique(self._owner[offsets[moved]])

    def values(self, samples: NDArray[numpy.uint8], ids: Ids) -> Values:
        """A row for each sample, and a column for each of these variables."""
        shape, strides = (len(samples), WATCHED_BYTES), (samples.strides[0], 1)
        numbers: NDArray[numpy.uint32] = numpy.ndarray(shape, "<u4", samples, strides=strides)
        found: Values = numbers[:, self._offsets[ids]] & self.masks[ids]
        return found


class Sampler:
    """Copies the watched RAM, once for each step of a rollout."""

    def __init__(self, machine: Machine, most: int) -> None:
        self._rows = numpy.zeros((most, WATCHED_BYTES + 8), numpy.uint8)  # a number may overhang
        self._count = 0
        self._parts = [
            (self._rows[:, start : start + len(area)], numpy.asarray(machine.bus.view(area)))
            for start, area in ((0, WORK_RAM), (len(WORK_RAM), SAVE_RAM))
        ]

    def take(self) -> None:
        for rows, ram in self._parts:
            rows[self._count] = ram
        self._count += 1

    def finish(self) -> NDArray[numpy.uint8]:
        """The samples, which last until the next is taken."""
        count, self._count = self._count, 0
        return self._rows[:count]


def _declared(debug: DebugInfo) -> Iterator[tuple[int, int, str, str, bool]]:
    for label, variable in debug.variables.items():
        address = debug.bus_addresses.get(label, 0)
        if address in WORK_RAM:
            start, room = address - WORK_RAM.start, WORK_RAM.stop - address
        elif address in SAVE_RAM:
            start, room = address - SAVE_RAM.start + len(WORK_RAM), SAVE_RAM.stop - address
        else:
            continue
        item_size, fields = _item(debug, variable)
        count = min(variable.size, room) // item_size
        is_plain = count == 1 or (not variable.struct and variable.size <= LONGEST_PLAIN_ARRAY)
        for item in range(count):
            for offset, size, field in fields:
                name = f"{label}[{item}]{field}" if count > 1 else label + field
                yield start + item * item_size + offset, size, name, label + field, is_plain


def _item(debug: DebugInfo, variable: Variable) -> tuple[int, list[tuple[int, int, str]]]:
    """The size of one item, and each number's offset, size and name in it."""
    if not variable.struct:
        size = variable.size if 0 < variable.size <= LARGEST_NUMBER else variable.item_size
        size = size if size <= LARGEST_NUMBER else 1
        return size, [(0, size, "")]
    struct, numbers = debug.structs[variable.struct], []
    for field in struct.fields:
        if not 0 <= field.offset <= field.offset + field.size <= min(struct.size, WATCHED_BYTES):
            continue
        if 0 < field.size <= LARGEST_NUMBER:
            numbers.append((field.offset, field.size, f".{field.name}"))
        else:
            numbers += [(field.offset + n, 1, f".{field.name}+{n}") for n in range(field.size)]
    return max(struct.size, 1), numbers
