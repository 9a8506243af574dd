"""How a test ended, and where in the source."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from asm.debuginfo import SourceLocation
from asm.diagnostics import Diagnostic, Failure, Location
from console.core._koma import lib
from console.machine import Machine


@dataclass(frozen=True)
class Outcome:
    file: Path
    name: str  # of the routine; "" for a replay, or a file that did not assemble
    cost: str = ""  # "120 T-states", "600 frames"
    error: Failure | None = None
    output: str = ""  # what the cart printed


def source_at(machine: Machine, address: int) -> SourceLocation | None:
    debug = machine.cart.debug
    return debug.location(lib.koma_bus_address(machine.core, address & 0xFFFF)) if debug else None


def stopped_at(machine: Machine, folder: Path, message: str, address: int) -> Failure:
    """A failure at the source line of a CPU address. Source names count from `folder`."""
    debug = machine.cart.debug
    source = source_at(machine, address)
    if not debug or not source:
        return Failure(Diagnostic(message, detail=f"at address {address & 0xFFFF:04X}"))
    file, line, _ = source.chain[-1]
    text = debug.source_line(file, line).rstrip()
    length = len(text.lstrip())
    where = Location(file, line, len(text) - length + 1, length, text)
    return within(folder, Failure(Diagnostic(message, where)))


def within(folder: Path, error: Failure) -> Failure:
    """The same failure, with its source files named as the user would open them."""

    def moved(where: Location | None) -> Location | None:
        if not where or not os.path.exists(folder / where.file):
            return where
        return replace(where, file=os.path.normpath(folder / where.file))

    return Failure(*(replace(each, where=moved(each.where)) for each in error.diagnostics))
