"""The parts of the bus that no section has taken."""

from bisect import bisect_right
from collections.abc import Iterator


class Room:
    """The free ranges of the bus, in order."""

    def __init__(self) -> None:
        self.ranges = [(0, 1 << 32)]
        self._last_found: dict[tuple[int, ...], int] = {}  # room only shrinks, so look on from here

    def take(self, start: int, end: int) -> None:
        if start >= end:
            return
        first = max(bisect_right(self.ranges, (start, 1 << 33)) - 1, 0)
        last = bisect_right(self.ranges, (end, 0))
        self.ranges[first:last] = [
            part
            for low, high in self.ranges[first:last]
            for part in ((low, min(high, start)), (max(low, end), high))
            if part[0] < part[1]
        ]

    def within(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for index in range(max(bisect_right(self.ranges, (start, 0)) - 1, 0), len(self.ranges)):
            low, high = self.ranges[index]
            if low >= end:
                return
            if high > start:
                yield max(low, start), min(high, end)

    def holds(self, start: int, end: int) -> bool:
        return next(self.within(start, end), None) == (start, end)

    def find(self, size: int, alignment: int, start: int, end: int, bank_bytes: int) -> int | None:
        """The lowest place that fits: inside one bank, unless `bank_bytes` is 0."""
        request = size, alignment, start, end, bank_bytes
        for low, high in self.within(self._last_found.get(request, start), end):
            if high - low < size:
                continue
            address = low + -low % alignment
            if bank_bytes and address % bank_bytes + size > bank_bytes:
                address += -address % bank_bytes
            if address + size <= high and size <= (bank_bytes or size):
                self._last_found[request] = address
                return address
        return None
