"""The cells of Tiled's tile layers: tile numbers across all tile sets, with flip bits."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array


def read_gids(layer: Mapping[str, Any], width: int, height: int) -> Array:
    count, data = width * height, layer["data"]
    if isinstance(data, str):
        packed = base64.b64decode(data)
        gids = np.frombuffer(_unpack(packed, layer.get("compression"), 4 * count + 4), "<u4")
    else:
        gids = np.asarray(data, np.uint32).ravel()
    if len(gids) != count:
        raise ValueError(f"layer {layer.get('name')} is not {width} x {height} cells")
    return gids.reshape(height, width)


def read_chunks(entry: Entry, layers: Sequence[Mapping[str, Any]]) -> tuple[Array, tuple[int, int]]:
    """An infinite map's cells (layer, row, column), and Tiled's x and y for the top left one.

    They reach from the origin, so that positions stay as the editor shows them where they can,
    to the farthest painted cell on each side.
    """
    painted, cells_read = [], 0
    left, top, right, bottom = 0, 0, 1, 1
    for number, layer in enumerate(layers):
        for chunk in layer.get("chunks", ()):
            x, y, width, height = (int(chunk[key]) for key in ("x", "y", "width", "height"))
            if min(width, height) < 1:
                raise ValueError(f"a chunk of layer {layer.get('name')} has no cells")
            entry.check_size(cells_read := cells_read + width * height)
            gids = read_gids({**layer, **chunk}, width, height)
            rows, columns = np.nonzero(gids)
            if len(rows):
                ys, xs = rows + y, columns + x
                painted.append((number, ys, xs, gids[rows, columns]))
                left, right = min(left, int(xs.min())), max(right, int(xs.max()) + 1)
                top, bottom = min(top, int(ys.min())), max(bottom, int(ys.max()) + 1)
    entry.check_size(2 * len(layers) * (bottom - top) * (right - left))
    cells = np.zeros((len(layers), bottom - top, right - left), np.uint32)
    for number, ys, xs, gids in painted:
        cells[number, ys - top, xs - left] = gids
    return cells, (left, top)


def _unpack(data: bytes, compression: str | None, limit_bytes: int) -> bytes:
    if not compression:
        return data
    if compression == "zstd":
        from zstandard import ZstdDecompressor, ZstdError

        try:
            return ZstdDecompressor().stream_reader(data).read(limit_bytes)
        except ZstdError as error:
            raise ValueError(error) from None
    try:
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, limit_bytes)  # or gzip
    except zlib.error as error:
        raise ValueError(error) from None
