"""What an importer returns: blocks of ROM, images and constants, with colours not yet numbered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from asm.diagnostics import Diagnostic
from cart.hardware import NAMES
from cart.hardware.video import IMAGE, PALETTE

Rgb: TypeAlias = tuple[int, int, int]
Section: TypeAlias = Literal["home", "banked", "data"]
SECTIONS: tuple[Section, ...] = ("home", "banked", "data")
HARDWARE_PALETTES = PALETTE.values
MAX_IMAGES = 65535  # an image's number is a word, and 0 is none
MAX_IMAGE_SIZE = NAMES["MAX_IMAGE_SIZE"]


@dataclass(frozen=True, slots=True)
class Pixels:
    """Four bytes a pixel, each becoming one index into the entry's palette.

    Alpha is 0 or 255. A transparent pixel is all zeros, and becomes index 0.
    """

    rgba: bytes
    dither_width: int = 0  # the length of a row, if quantising should dither


@dataclass(frozen=True, slots=True)
class Ramp:
    """Colours kept exact and side by side in the entry's palette.

    Becomes one byte, the index of the first. Equal ramps share their place.
    """

    colours: tuple[Rgb, ...]


# Bytes are stored as they are. A string is a statement, such as "d24 sample_kick" or "dw .loop",
# or a label such as ".loop:". Put users' text in one only after `Entry.symbol` has checked it.
Part: TypeAlias = bytes | str | Pixels | Ramp


@dataclass(frozen=True, slots=True)
class RomBlock:
    """A labelled run of ROM. Blocks outside `data` are left out unless the game refers to them."""

    label: str
    parts: Sequence[Part]
    section: Section = "data"
    optional: bool = False  # makes a block in `data` like the others
    spare_bytes: int = 0  # the least room to grow that an editor's build leaves after it


@dataclass(frozen=True)
class ImageEntry:
    """An entry of the image table, whose pixels lie `offset` bytes into the block `label`."""

    label: str
    offset: int
    width: int
    height: int
    pivot: tuple[int, int]

    @cached_property
    def record(self) -> bytes:
        """Its address of pixels is still only the offset."""
        x, y = self.pivot
        return IMAGE.pack(
            pixels=self.offset, width=self.width, height=self.height, pivot_x=x, pivot_y=y
        )


@dataclass(frozen=True)
class Imported:
    """Importers are pure: the build keeps this until a file that was read for it changes."""

    blocks: Sequence[RomBlock] = ()
    # A number; an expression over other symbols; or the palette index of a ramp's first colour.
    constants: Mapping[str, int | str | Ramp] = field(default_factory=dict)
    # Runs of consecutive images, each under the constant that names its first number.
    images: Mapping[str, Sequence[ImageEntry]] = field(default_factory=dict)
    # Colours that must lie at these indices of the entry's palette.
    fixed_colours: Mapping[int, Rgb] = field(default_factory=dict)
    notes: Sequence[Diagnostic] = ()
    # Symbols that switch on a part of the library. Several entries may give the same one.
    features: Sequence[str] = ()

    @cached_property
    def coloured_items(self) -> list[Pixels | Ramp]:
        parts = [part for block in self.blocks for part in block.parts]
        return [x for x in (*self.constants.values(), *parts) if isinstance(x, Pixels | Ramp)]

    @cached_property
    def least_bytes(self) -> int:
        """A statement counts as one."""
        return sum(
            len(x.rgba) // 4 if isinstance(x, Pixels) else len(x) if type(x) is bytes else 1
            for block in self.blocks
            for x in block.parts
        )
