"""A picture's pixels exactly as its file has them, in colours or in its own palette's indices."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from asm.diagnostics import failure
from cart.assets.images.pictures import OPAQUE, Array, opaque_or_clear
from console.documents.pictures.shapes import Box, Mask

PALETTE_SIZE = 256


class Ink(NamedTuple):
    colour: int  # its bytes are red, green, blue and alpha, from the lowest
    number: int = -1  # which of an indexed picture's equal colours is meant


CLEAR = Ink(0)


@dataclass(frozen=True, eq=False)
class Raster:
    """Never changed in place."""

    pixels: Array  # (height, width) of colours as an Ink's, or of bytes if there is a palette
    palette: tuple[int, ...] | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.pixels.shape[1], self.pixels.shape[0])

    def part(self, box: Box) -> "Raster":
        return replace(self, pixels=self.pixels[box.slices])

    def colours(self) -> Array:
        if self.palette is None:
            return self.pixels
        return np.array(self.palette, "<u4").take(self.pixels)

    def shown(self, key: int = 0) -> Array:
        """As the build takes them: opaque, or else 0. `key` is a colour that is transparent."""
        if self.palette is not None:
            return Raster(np.array(self.palette, "<u4")).shown(key).take(self.pixels)
        return opaque_or_clear(self.pixels, key)

    def ink_at(self, x: int, y: int) -> Ink:
        stored = int(self.pixels[y, x])
        return Ink(stored) if self.palette is None else Ink(self.palette[stored], stored)

    def with_ink(self, ink: Ink) -> tuple["Raster", int]:
        """And what a pixel of that ink holds. A palette gains a missing colour at its end."""
        if (palette := self.palette) is None:
            return self, ink.colour
        if 0 <= ink.number < len(palette) and palette[ink.number] == ink.colour:
            return self, ink.number
        for number, colour in enumerate(palette):
            if colour == ink.colour or not (colour | ink.colour) & OPAQUE:
                return self, number
        spare = len(palette)
        if spare == PALETTE_SIZE:  # editors pad a palette with unused repeats
            last_used = int(self.pixels.max())
            while spare > last_used + 1 and palette[spare - 1] == palette[spare - 2]:
                spare -= 1
        if spare == PALETTE_SIZE:
            raise failure("this picture's own palette is full", help="choose one of its colours")
        return replace(self, palette=(*palette[:spare], ink.colour, *palette[spare + 1 :])), spare

    def painted(self, masks: Iterable[Mask], ink: Ink) -> "Raster":
        """The masks lie inside the picture."""
        raster, stored = self.with_ink(ink)
        pixels = self.pixels.copy()
        for box, covers in masks:
            pixels[box.slices][covers] = stored
        return replace(raster, pixels=pixels)

    def pasted(self, piece: "Raster", mask: Mask, corner: tuple[int, int]) -> "Raster":
        """What a mask covers of a piece whose top left lies at `corner`."""
        part = piece.part(mask.box.moved(-corner[0], -corner[1]))
        if self.palette is None or part.palette == self.palette[: len(part.palette or ())]:
            pixels = self.pixels.copy()
            source = part.colours() if self.palette is None else part.pixels
            np.copyto(pixels[mask.box.slices], source, where=mask.covers)
            return replace(self, pixels=pixels)
        raster, colours = self, part.colours()
        for colour in np.unique(colours[mask.covers]).tolist():
            raster = raster.painted(
                [Mask(mask.box, mask.covers & (colours == colour))], Ink(colour)
            )
        return raster

    def resized(self, width: int, height: int, blank: Ink) -> "Raster":
        """Cut, or extended to the right and downwards."""
        raster, stored = self.with_ink(blank)
        pixels = np.full((height, width), stored, self.pixels.dtype)
        kept = self.pixels[:height, :width]
        pixels[: kept.shape[0], : kept.shape[1]] = kept
        return replace(raster, pixels=pixels)

    def equals(self, other: "Raster") -> bool:
        return self.palette == other.palette and np.array_equal(self.pixels, other.pixels)
