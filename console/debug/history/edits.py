"""Changes that come into a history from outside the machine."""

from typing import Any, NamedTuple

import numpy

from console.board.memory import WRITABLE
from console.core._koma import ffi, lib
from console.debug.history.builds import KeptBuild
from console.debug.history.position import Position
from console.machine import Machine

Writes = tuple[tuple[int, bytes], ...]  # each at a bus address


class MachineEdit(NamedTuple):
    """Making one twice is the same as making it once."""

    position: Position
    writes: Writes = ()
    register: tuple[str, int] | None = None
    build: KeptBuild | None = None  # a reload puts another cart in the machine
    chips: bytes = b""  # ... and leaves them like this
    moves_things: bool = False  # addresses from before it mean nothing after it

    def apply(self, machine: Machine) -> None:
        if self.build:
            machine.insert(self.build.cart)
            _chips(machine)[:] = self.chips
        for address, data in self.writes:
            machine.bus[address : address + len(data)] = data
        if self.register:
            setattr(machine.cpu, *self.register)


def reload_edit(
    position: Position, before: Machine, after: Machine, build: KeptBuild, moves_things: bool
) -> MachineEdit:
    """The edit that turns one machine into the other."""
    old, new = (machine.bus[WRITABLE.start : WRITABLE.stop] for machine in (before, after))
    differs = numpy.frombuffer(old, "u1") != numpy.frombuffer(new, "u1")
    differs |= moves_things  # every byte has a new meaning
    edges = numpy.flatnonzero(numpy.diff(differs, prepend=False, append=False)).reshape(-1, 2)
    writes = tuple((WRITABLE.start + start, new[start:end]) for start, end in edges.tolist())
    return MachineEdit(position, writes, None, build, _chips(after)[:], moves_things)


def _chips(machine: Machine) -> Any:
    return ffi.buffer(lib.koma_chips(machine.core), lib.koma_chips_size())
