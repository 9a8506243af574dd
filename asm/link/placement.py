"""Giving each block its address: ORG code where it asks, and sections in the room that is left."""

from bisect import bisect_right
from collections.abc import Iterator

from asm.layout import MemoryMap, Region
from asm.link.pins import Pin, PinnedMap, match_pins
from asm.passes.output import Block
from asm.syntax.errors import SourceError, Truncation

_CPU_SPACE = 0x10000
_LISTED_SECTIONS = 10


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

    def after(self, pin: Pin) -> "Room":
        """A pin's own room, and what is free straight after it."""
        own, (low, high) = Room(), next(self.within(pin.end, 1 << 32))
        own.ranges = [(pin.start, high if low == pin.end else pin.end)]
        return own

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


def place_blocks(blocks: list[Block], memory_map: MemoryMap | None) -> Iterator[SourceError]:
    """Sets the addresses of the blocks that are kept."""
    fixed = [block for block in blocks if not block.region]
    for block in fixed:
        yield from _check_fixed(block, memory_map)
    if not memory_map:
        return
    room = Room()
    for block in fixed:
        room.take(block.bus, block.bus + len(block.data))
    kept = [block for block in blocks if block.kept and block.region]
    placed = [block for block in fixed if block.data]
    pins = _take_pins(kept, memory_map, room)
    order = {region: index for index, region in enumerate(memory_map.regions)}

    def turn(block: Block) -> tuple[bool, int, bool, bool]:
        region = block.region or memory_map.regions[0]
        return block.bank is None, order[region], not block.at_end, block.together

    shared = None
    for block in sorted(kept, key=turn):
        if block.together and shared is None:
            shared = _shared_bank([each for each in kept if each.together], memory_map, room, pins)
        bank = shared if block.together else block.bank
        yield from _place_section(block, bank, memory_map, room, placed, pins.get(block))
    yield from (mistake for block in kept if block.ram for mistake in _check_ram(block))


def _take_pins(blocks: list[Block], memory_map: MemoryMap, room: Room) -> dict[Block, Pin]:
    pins = memory_map.pins if isinstance(memory_map, PinnedMap) else ()
    if not pins or any([*room.within(p.start, p.end)] != [(p.start, p.end)] for p in pins):
        return {}  # ORG code has grown over one
    matched = match_pins(blocks, pins)
    for pin in pins if matched else ():
        room.take(pin.start, pin.end)
    return matched or {}


def _shared_bank(
    group: list[Block], memory_map: MemoryMap, room: Room, pins: dict[Block, Pin]
) -> int:
    """The bank for the `together` sections: the one that they had if it has room, or the lowest."""
    region, bank_bytes = group[0].region, memory_map.bank_bytes
    assert region
    sizes = {block: len(block.data) + block.alignment - 1 for block in group}
    staying = {
        b: pins[b] for b in group if b in pins and len(b.data) <= pins[b].end - pins[b].start
    }
    for bank in {pin.start // bank_bytes for pin in staying.values()}:
        rest = sum(size for block, size in sizes.items() if block not in staying)
        if (
            not rest
            or room.find(rest, 1, bank * bank_bytes, (bank + 1) * bank_bytes, 0) is not None
        ):
            return bank
    size = min(sum(sizes.values()), bank_bytes)
    return (room.find(size, 1, region.start, region.end, bank_bytes) or region.start) // bank_bytes


def _place_section(
    block: Block,
    bank: int | None,
    memory_map: MemoryMap,
    room: Room,
    placed: list[Block],
    pin: Pin | None,
) -> Iterator[SourceError]:
    region, size, bank_bytes = block.region, len(block.data), memory_map.bank_bytes
    assert region
    start, end = region.start, region.end
    if bank is not None:
        start, end = max(start, bank * bank_bytes), min(end, (bank + 1) * bank_bytes)
        if start >= end:
            banks = f"{region.start // bank_bytes} to {(region.end - 1) // bank_bytes}"
            yield SourceError(
                f"{region.kind} sections go in banks {banks}",
                "bank",
                site=block.site,
                code="section-overflow",
            )
            return
    if block.at_end:
        start = max(start, end - size - (end - size) % block.alignment)
    request = size, block.alignment, start, end, bank_bytes * region.switched
    stays = pin and room.after(pin).find(*request) == pin.start
    address = pin.start if pin and stays else room.find(*request)
    if address is None and not size:
        address = start
    if address is None:
        yield _overflow(block, region, start, end, bank_bytes, placed)
        return
    room.take(address, address + size)
    placed.append(block)
    block.bus = block.origin.base = address
    if region.cpu_start is not None:
        offset = address % bank_bytes if region.switched else address - region.start
        block.origin.base = region.cpu_start + offset


def _overflow(
    block: Block, region: Region, start: int, end: int, bank_bytes: int, placed: list[Block]
) -> SourceError:
    size = len(block.data)
    subject = f"section {block.name} of {size:,} bytes"
    if region.switched and size > bank_bytes:
        message = f"{subject} is larger than a bank of {bank_bytes:,}"
        return SourceError(
            message, help="split it into several sections", site=block.site, code="section-overflow"
        )
    inside = [each for each in placed if start < each.bus + len(each.data) and each.bus < end]
    inside.sort(key=lambda each: -len(each.data))
    used = sum(min(each.bus + len(each.data), end) - max(each.bus, start) for each in inside)
    notes = [
        f"{len(each.data):7,} bytes: {each.name}" + (f" ({each.site})" if each.site else "")
        for each in inside[:_LISTED_SECTIONS]
    ]
    if others := inside[_LISTED_SECTIONS:]:
        notes.append(f"{sum(len(each.data) for each in others):7,} bytes: {len(others)} others")
    where = region.kind if block.bank is None else f"bank {block.bank}"
    if block.together:
        where = "one bank with the other `together` sections"
    return SourceError(
        f"{subject} does not fit in {where}",
        detail=f"{end - start - used:,} of {end - start:,} bytes are free",
        notes=notes,
        site=block.site,
        code="section-overflow",
    )


def _check_ram(block: Block) -> Iterator[SourceError]:
    for record, _, _ in block.extents():
        if not record.code.shape.reserved:
            hint = f"write ds {len(record.code.data)}: RAM starts as zero"
            if not record.code.shape.item_size:
                hint = "start a ROM section before the code, such as `section home`"
            yield SourceError(
                "RAM holds no code or initial values",
                help=hint,
                site=record.site,
                code="data-in-ram",
            )
            return


def _check_fixed(block: Block, memory_map: MemoryMap | None) -> Iterator[SourceError]:
    """With a memory map, an ORG beyond ROM only names variables."""
    block.bus = block.origin.base
    limit = memory_map.fixed_end if memory_map else _CPU_SPACE
    if memory_map and block.bus >= limit and all(r.origin is block.origin for r in block.records):
        block.ram = all(record.code.shape.reserved for record in block.records)
    if block.ram and memory_map:
        limit = _CPU_SPACE
        below = [r for r in memory_map.regions if r.ram and r.cpu_start is not None]
        if region := min(below, key=lambda r: _distance(r, block.origin.base), default=None):
            block.bus = region.start + block.origin.base - (region.cpu_start or 0)
    if block.origin.base + len(block.data) <= limit and not block.displaced:
        return
    for record, _, end in block.extents():
        last = limit if record.origin is block.origin else _CPU_SPACE
        if record.origin.base + end > last:
            hint = f"the CPU sees ROM only below ${last:04X}: use a lower ORG, or sections"
            message = f"this runs past address ${last - 1:04X}"
            fault = SourceError if memory_map else Truncation
            yield fault(
                message, help=hint * (last < _CPU_SPACE), site=record.site, code="out-of-range"
            )
            return


def _distance(region: Region, cpu_address: int) -> int:
    """How far an address lies outside where the CPU sees a region."""
    low = region.cpu_start or 0
    return max(low - cpu_address, cpu_address - (low + region.end - region.start - 1), 0)
