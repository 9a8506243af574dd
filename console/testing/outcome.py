"""How a test ended, and where in the source."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from asm.diagnostics import Diagnostic, Failure
from console.board.backtrace import diagnostic_at
from console.machine import Machine


@dataclass(frozen=True)
class Outcome:
    file: Path
    name: str  # of the routine; "" for a replay, or a file that did not assemble
    cost: str = ""  # "120 T-states", "600 frames"
    error: Failure | None = None
    output: str = ""  # what the cart printed


def stopped_at(machine: Machine, folder: Path, message: str, address: int) -> Failure:
    """A failure at the source line of a CPU address. Source names count from `folder`."""
    return within(folder, Failure(diagnostic_at(machine, message, address)))


def within(folder: Path, error: Failure) -> Failure:
    """The same failure, with its source files named as the user would open them."""
    return Failure(*(located(folder, each) for each in error.diagnostics))


def located(folder: Path, diagnostic: Diagnostic) -> Diagnostic:
    where = diagnostic.where
    if not where or not os.path.exists(folder / where.file):
        return diagnostic
    return replace(diagnostic, where=replace(where, file=os.path.normpath(folder / where.file)))
