"""The Koma-80 machine: `Machine`, `Pad`, `Pointer` and `Z80`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from asm.diagnostics import Failure
    from console.board.pad import Pad
    from console.board.pointer import Pointer
    from console.machine import CartAssertion, Machine
    from console.z80 import Z80

__all__ = ["Z80", "CartAssertion", "Failure", "Machine", "Pad", "Pointer"]

_HOMES = {
    "CartAssertion": "console.machine",
    "Failure": "asm.diagnostics",
    "Machine": "console.machine",
    "Pad": "console.board.pad",
    "Pointer": "console.board.pointer",
    "Z80": "console.z80",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Imports at first use, because the C build imports this package before there is a core."""
        if name not in _HOMES:
            raise AttributeError(f"module 'console' has no attribute '{name}'")
        return getattr(import_module(_HOMES[name]), name)
