"""Sections that keep the places of an earlier build, so that its program can run on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from asm.layout import MemoryMap
from asm.passes.output import Block


class Pin(NamedTuple):
    """Room that no other section may take."""

    name: str  # of the section that had it; "" for room that is only kept free
    start: int  # bus address
    end: int
    may_resize: bool = False  # its section stays if it still fits, and otherwise goes elsewhere


@dataclass(frozen=True)
class PinnedMap(MemoryMap):
    """If a section has changed size and may not, all the pins are ignored."""

    pins: tuple[Pin, ...] = ()


def match_pins(blocks: Iterable[Block], pins: Sequence[Pin]) -> dict[Block, Pin] | None:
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
