"""Sections that keep the places of an earlier build, so that its program can run on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from asm.layout import MemoryMap, Pin
from asm.link.room import Room
from asm.passes.output import Block


class PinnedRoom:
    """Finds places for sections, round any pins of the memory map."""

    def __init__(self, room: Room, blocks: list[Block], memory_map: MemoryMap) -> None:
        pins = memory_map.pins
        are_free = pins and all(room.holds(pin.start, pin.end) for pin in pins)  # of ORG code
        self.pins = (_match(blocks, pins) if are_free else None) or {}
        self.free = self._spare = room  # the second counts the room that pins may yield
        if self.pins:
            self._spare = Room()
            self._spare.ranges = list(room.ranges)
            for pin in pins:
                self.free.take(pin.start, pin.end)
                self._spare.take(pin.start, pin.start if pin.may_yield else pin.end)

    def place(self, block: Block, start: int, end: int, bank_bytes: int) -> int | None:
        """Takes room for it between two addresses, as `Room.find` would."""
        size, pin = len(block.data), self.pins.get(block)
        request = size, block.alignment, start, end, bank_bytes
        if pin and self._own_room(pin).find(*request) == pin.start:
            address: int | None = pin.start
        else:
            requests = [request]
            if pin and pin.keeps_bank and bank_bytes:
                first = pin.start - pin.start % bank_bytes
                own_bank = max(start, first), min(end, first + bank_bytes)
                requests.insert(0, (size, block.alignment, *own_bank, bank_bytes))
            places = (room.find(*each) for each in requests for room in (self.free, self._spare))
            address = next((place for place in places if place is not None), None)
        if address is not None:
            for room in {self.free, self._spare}:
                room.take(address, address + size)
        return address

    def _own_room(self, pin: Pin) -> Room:
        """The pin's, unless it has been yielded, and what is free straight after it."""
        own, (low, high) = Room(), next(self.free.within(pin.end, 1 << 32))
        is_lost = pin.may_yield and not self._spare.holds(pin.start, pin.end)
        own.ranges = [] if is_lost else [(pin.start, high if low == pin.end else pin.end)]
        return own


def _match(blocks: Iterable[Block], pins: Sequence[Pin]) -> dict[Block, Pin] | None:
    """Each block's own pin, or None if they are to be ignored. A name may be shared."""
    by_name: dict[str, list[Pin]] = defaultdict(list)
    for pin in pins:
        by_name[pin.name].append(pin)
    matched = {}
    for block in blocks:
        if block.data and (left := by_name.get(block.name)):
            fitting = (
                pin for pin in left if pin.may_resize or pin.end - pin.start == len(block.data)
            )
            if not (own := next(fitting, None)):
                return None
            left.remove(own)
            matched[block] = own
    return matched
