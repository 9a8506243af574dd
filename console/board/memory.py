"""The machine's memory as Python sequences: the CPU's view, and the whole bus."""

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import SupportsIndex, overload

from cart.hardware import NAMES

BANK_SIZE: int = NAMES["BANK_SIZE"]
RAM_START: int = NAMES["RAM_START"]
REGISTERS = range(NAMES["REGISTERS_START"], NAMES["REGISTERS_START"] + NAMES["REGISTERS_SIZE"])
WINDOW = range(NAMES["WINDOW_START"], REGISTERS.start)
PAGE_SIZE = NAMES["WINDOW_SIZE"]  # no mapping changes inside one of these
WRITABLE = range(RAM_START, NAMES["SAVE_START"] + NAMES["SAVE_SIZE"])
WORK_RAM = range(RAM_START + REGISTERS.stop, RAM_START + 0x10000)  # on the bus


def cpu_address(bus_address: int) -> int:
    """Where the CPU sees a bus address, with the right bank or window page switched in."""
    if bus_address < RAM_START:
        return bus_address if bus_address < BANK_SIZE else BANK_SIZE + bus_address % BANK_SIZE
    if REGISTERS.start <= bus_address - RAM_START <= 0xFFFF:
        return bus_address - RAM_START
    return WINDOW[bus_address % len(WINDOW)]


class Memory:
    """Indexed and sliced like a bytearray of fixed length. Reading has no side effects."""

    def __init__(self, bus: memoryview, size: int, to_bus: Callable[[int], int]) -> None:
        self._bus = bus
        self._addresses = range(size)
        self._to_bus = to_bus

    def __len__(self) -> int:
        return len(self._addresses)

    def __bytes__(self) -> bytes:
        return self[:]

    @overload
    def __getitem__(self, where: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, where: slice) -> bytes: ...
    def __getitem__(self, where: SupportsIndex | slice) -> int | bytes:
        if not isinstance(where, slice):
            return self._bus[self._to_bus(self._address(where))]
        addresses = self._addresses[where]
        if addresses.step == 1 and 0 < len(addresses) <= PAGE_SIZE - addresses.start % PAGE_SIZE:
            return self.view(addresses).tobytes()  # the usual case, and conditions' inner loop
        return b"".join(self._bus[run].tobytes() for run in self._runs(addresses))

    def __setitem__(self, where: SupportsIndex | slice, value: int | Iterable[int]) -> None:
        if not isinstance(where, slice):
            (byte,) = bytes([value])  # type: ignore[list-item]
            self._bus[_writable(self._to_bus(self._address(where)))] = byte
            return
        if not isinstance(value, Iterable):
            raise TypeError("a slice of memory takes bytes, not one number")
        addresses, data = self._addresses[where], bytes(value)
        if len(data) != len(addresses):
            raise ValueError(f"{len(data)} bytes do not fit a slice of {len(addresses)}")
        runs = list(self._runs(addresses))
        for run in runs:
            _writable(run.start)
        done = 0
        for run in runs:
            size = run.stop - run.start
            self._bus[run] = data[done : done + size]
            done += size

    def bus_address(self, address: int) -> int:
        return self._to_bus(address % len(self))

    def view(self, addresses: range) -> memoryview:
        """Bytes that lie side by side on the bus, read-only and without a copy."""
        start = self._to_bus(addresses.start)
        return self._bus[start : start + len(addresses)].toreadonly()

    def _address(self, where: SupportsIndex) -> int:
        try:
            return self._addresses[where]
        except IndexError:
            raise IndexError(f"address {index(where):X} is not in 0-{len(self) - 1:X}") from None

    def _runs(self, addresses: range) -> Iterator[slice]:
        """The stretches of the bus behind some addresses."""
        while addresses:
            room = PAGE_SIZE - addresses.start % PAGE_SIZE if addresses.step == 1 else 1
            start = self._to_bus(addresses.start)
            yield slice(start, start + min(room, len(addresses)))
            addresses = addresses[room:]


def _writable(bus_address: int) -> int:
    if bus_address not in WRITABLE:
        raise ValueError(f"bus address {bus_address:06X} is not RAM, and cannot be written")
    return bus_address
