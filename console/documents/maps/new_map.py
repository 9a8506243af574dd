"""A new map of one screen, like another of the project's if it has one."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image

from cart.assets.entry import Entry
from cart.hardware.video import HEIGHT, WIDTH
from console.documents.maps.document import moved_to
from console.documents.maps.layers import OBJECTS, TILES, MapDocument, TiledMap, coding_of, written
from console.documents.maps.nodes import Node
from console.documents.maps.tile_sets import new_tile_set
from console.documents.maps.xml_nodes import read_xml
from console.documents.project import AssetName, Project

_SIDE, _SHEET_TILES = 16, 8
_STARTER_COLOURS = ((78, 140, 74), (150, 112, 74), (104, 110, 134), (62, 110, 178))
_EMPTY = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="1" height="1" \
tilewidth="{_SIDE}" tileheight="{_SIDE}" infinite="0" nextlayerid="3" nextobjectid="1">
 <tileset firstgid="1" source=""/>
 <layer id="1" name="ground" width="1" height="1">
  <data encoding="csv">
0
</data>
 </layer>
 <objectgroup id="2" name="things"/>
</map>
"""


def is_tiled(entry: Entry) -> bool:
    """Or else it is typed as text."""
    return "legend" not in entry and entry.path().suffix.lower() != ".txt"


def new_map(project: Project, name: str, like: AssetName | None = None) -> AssetName:
    """It has the other's tile sets, layers and keys in cart.toml, with no cells or objects."""
    project.manifest.check_new_name("maps", name)
    others = [x for x in project.assets() if x.kind == "maps" and is_tiled(project.entry(x))]
    keys: dict[str, object] = {"spawn": "*"}
    if others:
        entry = project.entry(like if like in others else others[0])
        with entry.reading("a Tiled map"):
            root, path = project.open(entry.path(), MapDocument).value, entry.path()
            keys, folder = dict(entry.table), Path(os.path.relpath(path.parent, project.folder))
            folder = Path("maps") if ".." in folder.parts else folder
            text = moved_to(str(_emptied(root)), path, project.folder / folder)
            file = folder / f"{name}{path.suffix}"
    else:
        picture = project.folder / project.create(f"maps/{name}_tiles.png", _starter_sheet())
        source = Path(new_tile_set(project, picture, (_SIDE, _SIDE))).name
        root = read_xml(_EMPTY).changed((("tilesets", 0),), lambda x: x.with_values(source=source))
        text, file = str(_emptied(root)), Path(f"maps/{name}.tmx")
    project.manifest.add("maps", name, **keys | {"file": project.create(str(file), text.encode())})
    return AssetName("maps", name)


def _emptied(root: Node) -> Node:
    state = TiledMap(root)
    width, height = -(-WIDTH // state.grid[0]), -(-HEIGHT // state.grid[1])

    def emptied(node: Node) -> Node:
        if node.get("type") == OBJECTS:
            return node.with_items("objects", [])
        if node.get("type") != TILES:
            return node
        if state.is_infinite:
            return node.with_items("chunks", [])
        node = node.with_values(width=width, height=height)
        return written(node, coding_of(node), np.zeros((height, width), np.uint32))

    for layer in state.layers:
        root = root.changed(layer.place, emptied)
    return root.with_values(width=width, height=height, nextobjectid=1)


def _starter_sheet() -> bytes:
    """A few bevelled blocks to lay a level out with, and room for more tiles."""
    sheet = np.zeros((_SIDE * _SHEET_TILES, _SIDE * _SHEET_TILES, 4), np.uint8)
    light = np.ones((_SIDE, _SIDE, 1))
    light[0], light[:, 0], light[-1], light[:, -1] = 1.25, 1.25, 0.7, 0.7
    for number, colour in enumerate(_STARTER_COLOURS):
        block = sheet[:_SIDE, number * _SIDE : (number + 1) * _SIDE]
        block[..., :3], block[..., 3] = light * colour, 255
    Image.fromarray(sheet).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
