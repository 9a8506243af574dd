"""A built cart, as the machine, the debugger and the file format see it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from asm.diagnostics import Diagnostic
from cart.hardware import NAMES
from cart.legend import Legend
from cart.sources import Root, SourceFile, infer_source

if TYPE_CHECKING:
    from asm.debuginfo import DebugInfo
    from cart.debug_changes import DebugChanges

MAX_ROM_BYTES = NAMES["ROM_SIZE"]
MAX_TEXT_LENGTH = 300  # of a title, id or author
LABEL_SIZE = (NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"])  # at most


class Cover(NamedTuple):
    """What a shelf shows of a cart."""

    title: str
    author: str
    label: bytes | None  # a PNG


class Asset(NamedTuple):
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
    # Bytes from a file, or the assembler's own object: either is turned into the other on demand.
    debug_source: "bytes | DebugInfo | None" = field(default=None, repr=False, compare=False)
    assets: tuple[Asset, ...] = field(default=(), repr=False)
    legend: Legend | None = field(default=None, repr=False)  # None if the cart does not say
    # The symbols that each entry of cart.toml gives, by its table and name: "sprites.ship".
    asset_symbols: Mapping[str, Sequence[str]] = field(
        default_factory=dict, repr=False, compare=False
    )
    origin: Path | None = field(default=None, compare=False)  # the file or folder it lives in
    inputs: tuple[Path, ...] = field(default=(), repr=False, compare=False)  # what a build read
    notes: tuple[Diagnostic, ...] = field(default=(), repr=False, compare=False)
    # Names that the build looked for in vain: `sandbox.still_absent` tells if a file has come.
    absent: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    stated_sources: Mapping[str, SourceFile] = field(
        default_factory=dict, repr=False, compare=False
    )
    # Bytes that an earlier build had here, which a running game may still point at.
    left_behind: tuple[range, ...] = field(default=(), repr=False, compare=False)
    # Where each source lies, by its name in the debug info. A cart's file holds none of these.
    source_paths: Mapping[str, Path] = field(default_factory=dict, repr=False, compare=False)
    # What an editor's strokes have done to `debug_source`.
    debug_changes: "DebugChanges | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def sources(self) -> Mapping[str, SourceFile]:
        """Each source's root and path, by its name in the debug info."""
        if self.stated_sources or not self.debug:
            return self.stated_sources
        return {name: infer_source(name, text) for name, text in self.debug.sources.items()}

    def is_library(self, name: str) -> bool:
        return name in self.sources and self.sources[name].root is Root.LIBRARY

    def source_path(self, name: str) -> Path | None:
        """The file that an editor should open, if this cart was built here from one."""
        return self.source_paths.get(name)

    @cached_property
    def debug(self) -> "DebugInfo | None":
        """Symbols and source lines, parsed when first asked for."""
        if isinstance(debug := self.debug_source, bytes):
            from asm.debuginfo import DebugInfo

            debug = DebugInfo.from_bytes(debug, str(self.origin or "cart"))
        return self.debug_changes.applied_to(debug) if debug and self.debug_changes else debug

    @cached_property
    def debug_bytes(self) -> bytes | None:
        if isinstance(self.debug_source, bytes) and not self.debug_changes:
            return self.debug_source
        return self.debug.to_bytes() if self.debug else None

    @cached_property
    def rom_digest(self) -> bytes:
        return hashlib.sha256(self.rom).digest()

    @property
    def build_name(self) -> str:
        """What a save records of the build that wrote it."""
        return self.rom_digest.hex()[:16]

    def __getstate__(self) -> dict[str, object]:
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        return state | {"debug_source": self.debug_bytes, "debug_changes": None}
