"""The result of assembling, and how it is read off the last pass."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from asm.diagnostics import Diagnostic
from asm.link.remains import Remains
from asm.passes.engine import Pass
from asm.passes.output import Block
from asm.passes.values import Late

if TYPE_CHECKING:
    from asm.debuginfo import DebugInfo


class Program:
    def __init__(self, state: Pass, diagnostics: tuple[Diagnostic, ...]) -> None:
        # The image runs from the lowest address written to the highest or, with a memory map, from
        # bus address 0. `origin` is the address of its first byte.
        self.image, self.origin = _lay_out(state)
        self.diagnostics = diagnostics  # warnings and notes
        self.files = (*state.job.files.contents,)  # everything that was read
        self.reads_bytes = state.evaluator.has_read_bytes  # its source has an {address}
        values = state.symbols.values.items()
        # The constants that stand for a label.
        self.aliases = {name for name, each in values if type(each) is Late and each.label}
        self.remains = Remains(state)

    @cached_property
    def debug(self) -> "DebugInfo":
        from asm.link.debug import debug_info

        return debug_info(self.remains)


def _lay_out(state: Pass) -> tuple[bytes, int]:
    blocks = [block for block in state.output.blocks if block.kept and block.data]
    flat = not state.evaluator.memory_map
    dialects = state.dialects.values()
    rom = [
        block
        for block in blocks
        if not (block.ram or (flat and any(each.leaves_out(block) for each in dialects)))
    ]
    for before, block in pairwise(rom if state.output.raw else ()):
        block.bus = before.bus + len(before.data)
    origin = min((block.bus for block in rom), default=0) if flat else 0
    return _image(rom, origin).ljust(sum(each.least_size for each in dialects), b"\0"), origin


def _image(blocks: list[Block], origin: int) -> bytes:
    image = bytearray(max((block.bus + len(block.data) - origin for block in blocks), default=0))
    for block in blocks:
        at, size = block.bus - origin, len(block.data)
        parts = [(0, size)]
        # Reserved space must not erase another ORG's code.
        if not block.region and image.count(0, at, at + size) < size:
            parts = [(s, e) for record, s, e in block.extents() if not record.code.shape.reserved]
        for start, end in parts:
            image[at + start : at + end] = block.data[start:end]
    return bytes(image)
