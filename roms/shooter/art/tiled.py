"""Cuts a painted stage into a tile set and writes the Tiled map that puts it together again."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roms.art_kit import Picture, blank, tiled

COLUMNS, ROWS = 384, 14
TILE, SHEET_COLUMNS = tiled.TILE, 32
TRIM, SOLID, SOFT = range(3)
MAPS = Path(__file__).parent.parent / "maps"


def write_map(stage: str, name: str, picture: Picture, kinds: NDArray[np.int_]) -> None:
    """Write `stage`.tmx, and its tile set under `name`. `kinds` is TRIM, SOLID or SOFT a cell."""
    cut = picture.reshape(ROWS, TILE, COLUMNS, TILE, 4).swapaxes(1, 2)
    keys = [[(int(kinds[y, x]), cut[y, x].tobytes()) for x in range(COLUMNS)] for y in range(ROWS)]
    numbers = {(TRIM, blank(TILE, TILE).tobytes()): 0}
    used = dict.fromkeys(key for row in keys for key in row if key not in numbers)
    sheet = tiled.TileSheet(SHEET_COLUMNS)
    for kind, pixels in sorted(used, key=lambda key: -key[0]):
        tile = sheet.add(np.frombuffer(pixels, np.uint8).reshape(TILE, TILE, 4))
        numbers[kind, pixels] = tile.item()
        if kind != TRIM:
            sheet.mark(tile, "solid", {"name": "cell", "soft": True} if kind == SOFT else None)
    sheet.save(MAPS / f"{name}.tsx")
    cells = np.array([[numbers[key] for key in row] for row in keys])
    tiled.write_map(MAPS / f"{stage}.tmx", f"{name}.tsx", {"terrain": cells})
