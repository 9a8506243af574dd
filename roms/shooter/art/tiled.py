"""Cuts a painted stage into a tile set and writes the Tiled map that puts it together again."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roms.art_kit import Picture, blank, save, sheet

COLUMNS, ROWS = 384, 14
TILE, SHEET_COLUMNS = 16, 32
TRIM, SOLID, SOFT = range(3)
MAPS = Path(__file__).parent.parent / "maps"

TILE_TAGS = {
    SOLID: ' <tile id="{}" type="solid"/>\n',
    SOFT: """ <tile id="{}" type="solid">
  <properties>
   <property name="name" value="cell"/>
   <property name="soft" type="bool" value="true"/>
  </properties>
 </tile>
""",
}
TILE_SET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="{name}" tilewidth="16" tileheight="16" tilecount="{count}" \
columns="{columns}">
 <image source="{name}.png" width="{width}" height="{height}"/>
{tags}</tileset>
"""
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" \
height="{rows}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" source="{name}.tsx"/>
 <layer id="1" name="terrain" width="{columns}" height="{rows}">
  <data encoding="csv">
{cells}
</data>
 </layer>
</map>
"""


def write_map(stage: str, name: str, picture: Picture, kinds: NDArray[np.int_]) -> None:
    """Write `stage`.tmx, and its tile set under `name`. `kinds` is TRIM, SOLID or SOFT a cell."""
    cut = picture.reshape(ROWS, TILE, COLUMNS, TILE, 4).swapaxes(1, 2)
    keys = [[(int(kinds[y, x]), cut[y, x].tobytes()) for x in range(COLUMNS)] for y in range(ROWS)]
    empty = (TRIM, blank(TILE, TILE).tobytes())
    used = dict.fromkeys(key for row in keys for key in row if key != empty)
    tiles = sorted(used, key=lambda key: -key[0])
    numbers = {empty: 0} | {key: number for number, key in enumerate(tiles, 1)}

    frames = [np.frombuffer(pixels, np.uint8).reshape(TILE, TILE, 4) for _, pixels in tiles]
    image = sheet(frames, SHEET_COLUMNS)
    save(image, MAPS / f"{name}.png")
    height, width = image.shape[:2]
    tags = "".join(TILE_TAGS.get(kind, "").format(n) for n, (kind, _) in enumerate(tiles))
    count = SHEET_COLUMNS * height // TILE
    tile_set = TILE_SET.format(
        name=name, count=count, columns=SHEET_COLUMNS, width=width, height=height, tags=tags
    )
    (MAPS / f"{name}.tsx").write_text(tile_set)
    cells = ",\n".join(",".join(str(numbers[key]) for key in row) for row in keys)
    (MAPS / f"{stage}.tmx").write_text(
        MAP.format(name=name, columns=COLUMNS, rows=ROWS, cells=cells)
    )
