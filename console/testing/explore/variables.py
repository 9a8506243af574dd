"""The RAM that the search watches, cut into variables as the debug info declares them."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy
from numpy.typing import NDArray

from asm.debuginfo import DebugInfo, Variable
from cart.cart import Cart
from cart.hardware import NAMES
from console.board import memory
from console.machine import Machine

Ids: TypeAlias = NDArray[numpy.intp]
Values: TypeAlias = NDArray[numpy.int64]

STACK_BYTES = 256  # at the top of work RAM, and not watched
WORK_RAM = memory.WORK_RAM[:-STACK_BYTES]
SAVE_RAM = range(NAMES["SAVE_START"], NAMES["SAVE_START"] + NAMES["SAVE_SIZE"])
LAYERS = range(NAMES["LAYER0"], NAMES["LAYER3_MAP"] + 6)  # a whole number of 8-byte words
WATCHED_BYTES = len(WORK_RAM) + len(SAVE_RAM) + len(LAYERS)
LARGEST_NUMBER = 4  # bytes
LONGEST_PLAIN_ARRAY = 256  # bytes


class _Declared(NamedTuple):
    offset: int
    size: int
    name: str
    family: str
    is_own: bool
    is_plain: bool


class Variables:
    """Each has an id. A family is a variable, or one field of all the items of an array.

    A plain variable is the game's own, and not part of a pool of records or a large buffer, so
    that it has the same meaning all through the game. The layers' maps count as plain too.
    """

    def __init__(self, cart: Cart) -> None:
        self._owner = numpy.full(WATCHED_BYTES, -1)
        found: list[_Declared] = []

        def add(variable: _Declared) -> None:
            self._owner[variable.offset : variable.offset + variable.size] = len(found)
            found.append(variable)

        for each in _declared(cart):
            end = each.offset + each.size
            if end <= WATCHED_BYTES - len(LAYERS) and self._owner[each.offset : end].max() < 0:
                add(each)
        is_bare = not found
        self.maps: Ids = numpy.arange(len(found), len(found) + 4)
        for name in (f"LAYER{n}_MAP" for n in range(4)):
            add(_Declared(NAMES[name] - LAYERS.stop + WATCHED_BYTES, 3, name, name, True, True))
        for offset in numpy.flatnonzero(self._owner < 0).tolist():
            counts = is_bare and offset < WATCHED_BYTES - len(LAYERS)
            add(_Declared(offset, 1, "", f"{offset}", counts, counts))
        offsets, sizes, self.names, families, own, plain = zip(*found, strict=True)
        numbers = {family: number for number, family in enumerate(dict.fromkeys(families))}
        self.family: Ids = numpy.array([numbers[family] for family in families])
        self.is_item = numpy.bincount(self.family)[self.family] > 1
        self.sizes, self._offsets = numpy.array(sizes), numpy.array(offsets)
        self.masks = (1 << 8 * self.sizes) - 1
        self.is_own, self.is_plain = numpy.array(own), numpy.array(plain)
        self.plain: Ids = numpy.flatnonzero(self.is_plain)

    def __len__(self) -> int:
        return len(self.names)

    def counterpart(self, variable: int) -> int | None:
        """The y that goes with an x, by its name."""
        head, x, tail = self.names[variable].rpartition("x")
        other = f"{head}y{tail}"
        return self.names.index(other) if x and other in self.names else None

    def bus_address(self, variable: int) -> int:
        offset = int(self._offsets[variable])
        return WORK_RAM[offset] if offset < len(WORK_RAM) else SAVE_RAM[offset - len(WORK_RAM)]

    def changed(self, samples: NDArray[numpy.uint8]) -> Ids:
        words = samples.view(numpy.uint64)
        flips = numpy.bitwise_or.reduce(words ^ words[0], axis=0).view(numpy.uint8)
        is_changed = numpy.zeros(len(self), bool)
        is_changed[self._owner[flips[:WATCHED_BYTES] != 0]] = True
        return numpy.flatnonzero(is_changed)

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
        areas = machine.bus.view(WORK_RAM), machine.bus.view(SAVE_RAM), machine.memory.view(LAYERS)
        starts = accumulate(map(len, areas), initial=0)
        self._parts = [
            (self._rows[:, start : start + len(area)], numpy.asarray(area))
            for start, area in zip(starts, areas, strict=False)
        ]

    def take(self) -> None:
        for rows, ram in self._parts:
            rows[self._count] = ram
        self._count += 1

    def finish(self) -> NDArray[numpy.uint8]:
        """The samples, which last until the next is taken."""
        count, self._count = self._count, 0
        return self._rows[:count]


def is_own(cart: Cart, bus_address: int) -> bool:
    """Whether a byte comes from the game's source, and not from the library's."""
    source = cart.debug.location(bus_address) if cart.debug else None
    return not source or not cart.is_library(source.chain[-1].file)


def _declared(cart: Cart) -> Iterator[_Declared]:
    if not (debug := cart.debug):
        return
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
        own = is_own(cart, address)
        is_small = count == 1 or (not variable.struct and variable.size <= LONGEST_PLAIN_ARRAY)
        for item in range(count):
            for offset, size, field in fields:
                name = f"{label}[{item}]{field}" if count > 1 else label + field
                at = start + item * item_size + offset
                yield _Declared(at, size, name, label + field, own, own and is_small)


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
