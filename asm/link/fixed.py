"""Giving ORG code the address that it asks for."""

from collections.abc import Iterator

from asm.layout import MemoryMap, Region
from asm.passes.output import Block
from asm.syntax.errors import SourceError, Truncation

_CPU_SPACE = 0x10000


def place_fixed(block: Block, memory_map: MemoryMap | None) -> Iterator[SourceError]:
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
