"""The frames of a GIF or an APNG, as a browser shows them.

Such a file holds parts, each drawn over what the last one left. Pillow decodes each part here,
as a still, but does not compose them, because it gets these files wrong:

- a GIF whose first frame is opaque, and which later clears a part, comes out with the background
  colour there;
- an APNG with no alpha channel that clears a part comes out black there;
- an APNG that blends by a transparent colour loses what should show through.
"""

import io
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from PIL import Image


class Disposal(Enum):
    """What becomes of a part when its time is over, as APNG numbers it."""

    KEEP = 0
    CLEAR = 1
    RESTORE = 2


GIF_DISPOSALS = {2: Disposal.CLEAR, 3: Disposal.RESTORE}
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class Subframe:
    still: bytes  # a whole file of the same format
    box: tuple[int, int, int, int]  # left, top, right, bottom
    milliseconds: float
    disposal: Disposal
    blends: bool = True  # rather than replacing what it covers, even with transparent pixels


def subframes(data: bytes) -> Iterator[Subframe]:
    return _png_subframes(data) if data.startswith(PNG_SIGNATURE) else _gif_subframes(data)


def painted(
    size: tuple[int, int], parts: Sequence[Subframe], pictures: Sequence[Image.Image]
) -> Iterator[Image.Image]:
    """Each whole frame, from an RGBA picture for each part."""
    canvas = Image.new("RGBA", size)
    for part, picture in zip(parts, pictures, strict=True):
        frame = canvas.copy()
        (frame.alpha_composite if part.blends else frame.paste)(picture, part.box[:2])
        yield frame
        if part.disposal is Disposal.KEEP:
            canvas = frame
        elif part.disposal is Disposal.CLEAR:
            canvas.paste(0, part.box)


def _gif_subframes(data: bytes) -> Iterator[Subframe]:
    file = io.BytesIO(data)

    def colours(flags: int) -> bytes:
        return file.read(6 << (flags & 7) if flags & 128 else 0)

    def blocks() -> bytes:
        start = file.tell()
        while size := ord(file.read(1) or b"\0"):
            file.seek(size, io.SEEK_CUR)
        return data[start : file.tell()]

    screen = file.read(13)[10:] + colours(data[10])
    control = no_control = b"\4\0\0\0\0\0"
    while (kind := file.read(1)) not in (b";", b""):
        if kind == b"!":
            label, body = file.read(1), blocks()
            control = body if label == b"\xf9" else control
        elif kind == b",":
            x, y, width, height, flags = struct.unpack("<4HB", file.read(9))
            still = b"GIF89a" + struct.pack("<2H", width, height) + screen + b"!\xf9" + control
            still += b"," + struct.pack("<4xHHB", width, height, flags)
            still += colours(flags) + file.read(1) + blocks() + b";"
            options, hundredths = struct.unpack_from("<xBH", control)
            disposal = GIF_DISPOSALS.get(options >> 2 & 7, Disposal.KEEP)
            yield Subframe(still, (x, y, x + width, y + height), 10 * hundredths, disposal)
            control = no_control


def _png_subframes(data: bytes) -> Iterator[Subframe]:
    shared: dict[bytes, bytes] = {}
    frames: list[tuple[bytes, bytearray]] = []
    for kind, body in _chunks(data):
        if kind in (b"PLTE", b"tRNS"):
            shared[kind] = _chunk(kind, body[:768])
        elif kind == b"fcTL":
            frames.append((body, bytearray()))
        elif kind in (b"IDAT", b"fdAT") and frames:  # pixels before any fcTL are not a frame
            frames[-1][1].extend(body[4:] if kind == b"fdAT" else body)
    for control, pixels in frames:
        width, height, x, y, ticks, rate, disposal, blends = struct.unpack(">4x4I2H2B", control)
        still = PNG_SIGNATURE + _chunk(b"IHDR", control[4:12] + data[24:29])
        still += b"".join([*shared.values(), _chunk(b"IDAT", bytes(pixels)), _chunk(b"IEND", b"")])
        box = x, y, x + width, y + height
        yield Subframe(still, box, 1000 * ticks / (rate or 100), Disposal(disposal), bool(blends))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, kind = len(PNG_SIGNATURE), b""
    while kind != b"IEND" and at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        yield kind, data[at + 8 : at + 8 + size]
        at += 12 + size


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
