"""A built cart, as the machine, the debugger and the file format see it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import Diagnostic

if TYPE_CHECKING:
    from asm.debuginfo import DebugInfo


@dataclass(frozen=True, slots=True)
class Asset:
    """Where a piece of an asset came from, and where it lies in ROM."""

    name: str  # its label: "bitmap_sky"
    kind: str  # its table in cart.toml: "bitmaps"
    file: str  # relative to the project; "" if it has none
    start: int  # bus address
    end: int  # one past its last byte


@dataclass(frozen=True)
class Cart:
    rom: bytes = field(repr=False)
    title: str = ""
    id: str = ""  # with `origin`, names the save file
    author: str = ""
    label: bytes | None = field(default=None, repr=False)  # a PNG
    debug_bytes: bytes | None = field(default=None, repr=False)  # DebugInfo.to_bytes()
    assets: tuple[Asset, ...] = field(default=(), repr=False)
    origin: Path | None = field(default=None, compare=False)  # the file or folder it lives in
    inputs: tuple[Path, ...] = field(default=(), repr=False, compare=False)  # what a build read
    notes: tuple[Diagnostic, ...] = field(default=(), repr=False, compare=False)

    @cached_property
    def debug(self) -> "DebugInfo | None":
        """Symbols and source lines, parsed when first asked for."""
        from asm.debuginfo import DebugInfo

        return None if self.debug_bytes is None else DebugInfo.from_bytes(self.debug_bytes)
