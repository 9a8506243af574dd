"""A GIF's frames: what changed since the last picture, compressed by the core."""

import struct
from dataclasses import dataclass

import numpy
from numpy.typing import NDArray

from console.core._koma import ffi, lib


@dataclass(frozen=True)
class FrameChange:
    left: int
    top: int
    indices: NDArray[numpy.uint8]  # a rectangle, with 0 for the pixels that stay
    palette: bytes  # RGB, from index 0

    def encoded(self) -> bytes:
        """An image descriptor, its colour table and its data."""
        height, width = self.indices.shape
        bits = max(2, (len(self.palette) // 3 - 1).bit_length())
        descriptor = struct.pack("<c4HB", b",", self.left, self.top, width, height, 0x7F + bits)
        data = numpy.empty(2 * self.indices.size + 8, numpy.uint8)
        size = lib.gif_compress(_bytes(self.indices), self.indices.size, bits, _bytes(data))
        palette = self.palette.ljust(3 << bits, b"\0")
        return b"".join((descriptor, palette, bytes([bits]), data[:size].data))


NO_CHANGE = FrameChange(0, 0, numpy.zeros((1, 1), numpy.uint8), bytes(3))


def find_change(picture: NDArray[numpy.uint8], shown: NDArray[numpy.uint8]) -> FrameChange | None:
    """Between two RGBA screens, and updates `shown`. It is exact up to 255 changed colours."""
    found, flat = ffi.new("struct gif_change *"), numpy.empty(shown.size // 4, numpy.uint8)
    pixels, before = (ffi.from_buffer("uint32_t[]", screen) for screen in (picture, shown))
    if not lib.gif_find_change(pixels, before, found, _bytes(flat)):
        return None
    if found.colour_count > len(found.colours):
        room = _bytes(numpy.empty(lib.gif_histogram_size(), numpy.uint8))
        lib.gif_reduce_colours(pixels, found, _bytes(flat), ffi.cast("void *", room))
    indices = flat[: found.width * found.height].reshape(found.height, found.width)
    colours = numpy.frombuffer(ffi.buffer(found.colours), numpy.uint8).reshape(-1, 4)
    return FrameChange(found.left, found.top, indices, colours[: found.colour_count, :3].tobytes())


def _bytes(array: NDArray[numpy.uint8]) -> object:
    return ffi.from_buffer("uint8_t[]", array)
