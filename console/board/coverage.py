"""Which instructions have run, and which way each conditional one has gone."""

from enum import IntFlag
from functools import partial
from typing import Any

from cart.hardware import NAMES
from console.core._koma import ffi, lib


class Covered(IntFlag):
    RAN = lib.COVERED_RAN
    TAKEN = lib.COVERED_TAKEN
    NOT_TAKEN = lib.COVERED_NOT_TAKEN


class Coverage:
    """Any number of runs of one cart add to it. Give a machine its `runner`."""

    def __init__(self) -> None:
        self._storage = ffi.new("uint8_t[]", NAMES["BUS_SIZE"])
        self.record: Any = ffi.new("struct coverage *", {"marks": self._storage})
        self.marks = memoryview(ffi.buffer(self._storage))  # `Covered` bits, by bus address
        self.runner = partial(lib.coverage_run, self.record)

    def take_new(self) -> list[int]:
        """The marks first set since the last call: each is its bit over its 24-bit address."""
        count, self.record.new_count = self.record.new_count, 0
        return list(ffi.unpack(self.record.new_marks, count)) if count else []

    def __contains__(self, mark: int) -> bool:
        return bool(self.marks[mark & 0xFFFFFF] & mark >> 24)

    def add(self, mark: int) -> bool:
        """Set a mark in the form that `take_new` gives, and say whether it is new."""
        is_new = mark not in self
        self.marks[mark & 0xFFFFFF] |= mark >> 24
        return is_new
