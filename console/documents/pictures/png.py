"""Writing a PNG over an earlier one, keeping its kind of colour and its other chunks.

Pillow would drop chunks that it does not know, and compress the whole picture at each stroke.
"""

import struct
import zlib
from collections.abc import Iterator

import numpy as np

from cart.assets.images.pictures import OPAQUE, Array
from console.documents.pictures.raster import Raster

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
BAND_PIXELS = 1 << 14
_CHANNELS = {GREY: [0], RGB: [0, 1, 2], GREY_ALPHA: [0, 3]}
_OF_THE_COLOUR_TYPE = (b"sBIT", b"bKGD", b"hIST")
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x9c", b"\x03\x00"
_ADLER_MODULUS = 65521

Chunk = tuple[bytes, bytes]  # its name and its contents


def chunks(data: bytes) -> Iterator[Chunk]:
    """Up to the end's chunk, or as far as they are whole."""
    at = len(SIGNATURE)
    while at + 12 <= len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        if name == b"IEND":
            return
        yield name, b"" if name == b"IDAT" else data[at + 8 : at + 8 + size]
        at += size + 12


class PngWriter:
    """Compresses bands of rows apart, and uses again those that have not changed."""

    def __init__(self) -> None:
        self._last: tuple[Array, object, list[tuple[bytes, int, int]]] | None = None

    def write(self, raster: Raster, earlier: bytes = b"") -> bytes:
        old = list(chunks(earlier))
        was_depth, was_kind = earlier[24:26] or (8, RGBA)
        kind, depth = _kind(raster, was_kind), 8
        if raster.palette is not None:
            least = was_depth if was_kind == INDEXED else 8
            depth = next(n for n in (1, 2, 4, 8) if n >= least and len(raster.palette) <= 1 << n)
        height, width = raster.pixels.shape
        header = struct.pack(">IIBB3x", width, height, depth, kind)
        palette, dropped = [], {b"IHDR", b"tRNS"}
        if raster.palette is not None:
            colours = np.array(raster.palette, "<u4").view(np.uint8).reshape(-1, 4)
            palette.append(_chunk(b"PLTE", colours[:, :3].tobytes()))
            if alphas := colours[:, 3].tobytes().rstrip(b"\xff"):
                palette.append(_chunk(b"tRNS", alphas))
            if 3 * len(colours) != len(dict(old).get(b"PLTE", b"")):
                dropped.add(b"hIST")
        if kind != was_kind or (depth != was_depth and kind != INDEXED):
            dropped |= {*_OF_THE_COLOUR_TYPE}
        if was_kind in (GREY, GREY_ALPHA) and kind == RGBA:
            dropped.add(b"iCCP")  # a profile for grey
        parts = [SIGNATURE, _chunk(b"IHDR", header)]
        pixels = self._pixel_chunks(raster.pixels, kind, depth)
        for name, contents in [*old, (b"IDAT", b"")]:  # the new ones go where the old ones were
            if name == b"IDAT":
                parts += palette + pixels
                palette, pixels = [], []
            elif name == b"PLTE" and palette:
                parts += palette
                palette = []
            elif name not in dropped:
                parts.append(_chunk(name, contents))
        return b"".join([*parts, _chunk(b"IEND", b"")])

    def _pixel_chunks(self, pixels: Array, kind: int, depth: int) -> list[bytes]:
        shape, step = (pixels.shape, kind, depth), max(BAND_PIXELS // pixels.shape[1], 1)
        last = self._last if self._last and self._last[1] == shape else None
        bands, low, high = [], 1, 0
        for number, top in enumerate(range(0, len(pixels), step)):
            rows = pixels[top : top + step]
            if last and np.array_equal(rows, last[0][top : top + step]):
                bands.append(last[2][number])
            else:
                lines, packer = _lines(rows, kind, depth), zlib.compressobj(wbits=-15)
                packed = packer.compress(lines) + packer.flush(zlib.Z_FULL_FLUSH)
                bands.append((_chunk(b"IDAT", packed), zlib.adler32(lines), len(lines)))
            _, check, size = bands[-1]  # joined as zlib's adler32_combine does
            high = (high + (check >> 16) + size * (low - 1)) % _ADLER_MODULUS
            low = (low + (check & 0xFFFF) - 1) % _ADLER_MODULUS
        self._last = pixels, shape, bands
        end = _chunk(b"IDAT", _LAST_BLOCK + struct.pack(">HH", high, low))
        return [_chunk(b"IDAT", _ZLIB_HEADER), *(band[0] for band in bands), end]


def _kind(raster: Raster, was: int) -> int:
    """The earlier one, if it can hold these pixels."""
    if raster.palette is not None:
        return INDEXED
    pixels = raster.pixels
    if was in (INDEXED, RGBA) or (was != GREY_ALPHA and pixels.min() < OPAQUE):
        return RGBA
    return was if was == RGB or not ((pixels ^ pixels >> 8) & 0xFFFF).any() else RGBA


def _lines(rows: Array, kind: int, depth: int) -> bytes:
    """Each after a 0, for no filter, which suits pixel art."""
    samples = np.ascontiguousarray(rows).view(np.uint8)
    if kind in _CHANNELS:
        samples = samples.reshape(len(rows), -1, 4)[..., _CHANNELS[kind]].reshape(len(rows), -1)
    elif depth < 8:
        bits = np.unpackbits(samples[..., None], axis=2)[..., 8 - depth :]
        samples = np.packbits(bits.reshape(len(rows), -1), axis=1)
    return np.hstack([np.zeros((len(rows), 1), np.uint8), samples]).tobytes()


def _chunk(name: bytes, contents: bytes) -> bytes:
    body = name + contents
    return struct.pack(">I", len(contents)) + body + struct.pack(">I", zlib.crc32(body))
