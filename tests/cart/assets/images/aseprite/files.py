"""Writing .aseprite files, chunk by chunk."""

import struct
import zlib

import numpy as np

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64


def chunk(kind, layout, *values, tail=b""):
    body = struct.pack(f"<{layout}", *values) + tail
    return struct.pack("<IH", 6 + len(body), kind) + body


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def layer(flags=VISIBLE, level=0, mode=0, opacity=255, group=False, tileset=None):
    kind, tail = (int(group), b"") if tileset is None else (2, struct.pack("<I", tileset))
    return chunk(0x2004, "3H4xHB3x", flags, kind, level, mode, opacity, tail=text("a") + tail)


def cel(number, pixels, x=0, y=0, opacity=255, z=0, raw=False):
    pixels = np.array(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    fields = number, x, y, opacity, 0 if raw else 2, z, *pixels.shape[1::-1]
    return chunk(0x2005, "H2hBHh5x2H", *fields, tail=data)


def link(number, frame, x=0, y=0):
    return chunk(0x2005, "H2hBHh5xH", number, x, y, 255, 1, 0, frame)


def tile_cel(number, cells):
    cells = np.array(cells, "<u4")
    fields = number, 255, 3, *cells.shape[::-1], 32, (1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29
    return chunk(0x2005, "H4xBH7x3H4I10x", *fields, tail=zlib.compress(cells.tobytes()))


def tileset(number, tiles):
    tiles = np.array(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    tail = text("t") + struct.pack("<I", len(data)) + data
    return chunk(0x2023, "3I2H16x", number, 6, len(tiles), *tiles.shape[2:0:-1], tail=tail)


def palette(*colours):
    tail = b"".join(b"\1\0" + bytes(colour) + text("name") for colour in colours)
    return chunk(0x2019, "3I8x", len(colours), 0, len(colours) - 1, tail=tail)


def old_palette(*colours):
    return chunk(4, "H2B", 1, 0, len(colours), tail=b"".join(bytes(c[:3]) for c in colours))


def tags(*listed):
    """Each is a name, its first and last frames, its direction's number, and its repeat."""
    tail = b"".join(struct.pack("<2HBH10x", *rest) + text(name) for name, *rest in listed)
    return chunk(0x2018, "H8x", len(listed), tail=tail)


def pivot_slice(*keys):
    """Each key is a frame, the slice's corner, and the pivot. It is a nine-patch too."""
    tail = b"".join(struct.pack("<I2i2I16x2i", f, x, y, 1, 1, *pivot) for f, x, y, *pivot in keys)
    return chunk(0x2022, "2I4x", len(keys), 3, tail=text("s") + tail)


def aseprite(size, *frames, depth=32, flags=1, transparent=0):
    """Each frame is a list of chunks, and lasts 50 ms more than the one before."""
    body = b""
    for number, chunks in enumerate(frames, 1):
        data = b"".join(chunks)
        body += struct.pack("<I3H6x", 16 + len(data), 0xF1FA, len(chunks), 50 * number % 65000)
        body += data
    fields = 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, transparent
    return struct.pack("<I5HIH8xB99x", *fields) + body


def busy(depth=32):
    """One of everything, for fuzzing."""
    random = np.random.default_rng(0)
    pixels = random.integers(0, 256, (4, 4, 4, depth // 8), np.uint8)
    first = [palette(*random.integers(0, 256, (9, 4)).tolist()), tileset(3, pixels)]
    first += [layer(), layer(group=True, opacity=200), layer(level=1, mode=12), layer(tileset=3)]
    first += [tags(("walk", 0, 1, 2, 3)), pivot_slice((0, 1, 1, 2, 2)), cel(0, pixels[0], raw=True)]
    second = [link(0, 0), cel(2, pixels[1], -1, 2, z=-1), tile_cel(3, [[1, 2 | 1 << 29]])]
    return aseprite((8, 8), first + second[1:], second, depth=depth, flags=3)
