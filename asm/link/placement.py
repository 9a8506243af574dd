"""Giving each section its address, in the room that ORG code leaves."""

from collections.abc import Iterator

from asm.layout import MemoryMap, Region
from asm.link.pins import PinnedRoom
from asm.link.room import Room
from asm.passes.output import Block
from asm.syntax.errors import SourceError

_LISTED_SECTIONS = 10


def place_sections(blocks: list[Block], memory_map: MemoryMap) -> Iterator[SourceError]:
    """Sets the addresses of those that are kept, once the ORG code has its own."""
    fixed = [block for block in blocks if not block.region]
    room = Room()
    for block in fixed:
        room.take(block.bus, block.bus + len(block.data))
    kept = [block for block in blocks if block.kept and block.region]
    placed = [block for block in fixed if block.data]
    rest = PinnedRoom(room, kept, memory_map)
    order = {region: index for index, region in enumerate(memory_map.regions)}

    def turn(block: Block) -> tuple[bool, int, bool, bool]:
        region = block.region or memory_map.regions[0]
        return block.bank is None, order[region], not block.at_end, block.together

    shared = None
    for block in sorted(kept, key=turn):
        if block.together and shared is None:
            shared = _shared_bank([each for each in kept if each.together], memory_map, rest)
        bank = shared if block.together else block.bank
        yield from _place_section(block, bank, memory_map, rest, placed)
    yield from (mistake for block in kept if block.ram for mistake in _check_ram(block))


def _shared_bank(group: list[Block], memory_map: MemoryMap, pinned: PinnedRoom) -> int:
    """The bank for the `together` sections: the one that they had if it has room, or the lowest."""
    room, pins = pinned.free, pinned.pins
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
    block: Block, bank: int | None, memory_map: MemoryMap, room: PinnedRoom, placed: list[Block]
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
    address = room.place(block, start, end, bank_bytes * region.switched)
    if address is None and not size:
        address = start
    if address is None:
        yield _overflow(block, region, start, end, bank_bytes, placed)
        return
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
