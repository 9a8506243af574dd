"""One small map with something of everything, in each of the ways that Tiled can save it."""

import base64
import gzip
import json
import zlib

import numpy as np
import zstandard

from cart.assets.maps.tiled.reader import read_map
from cart.assets.maps.tiled.tile_sets import Sources
from console.documents.maps.layers import TILES, MapDocument
from console.documents.maps.tile_sets import TileSets
from console.documents.project import AssetName, Project
from tests.cart.projects import art, png

WIDTH, HEIGHT, SIDE = 6, 4, 8
CELLS = (np.arange(WIDTH * HEIGHT, dtype=np.uint32) * 7 % 17).reshape(HEIGHT, WIDTH)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
FORMS = ["csv", "tiles", "crlf", "infinite", "json", "json-zlib", "json-infinite"]
FORMS += [f"base64-{name}" for name in PACKERS]
UNKNOWN = ["kept", "1.50", "mystery"]  # words that no edit may lose

TSX = """<?xml version="1.0"?>
<tileset name='t' tilewidth="8" tileheight="8" tilecount="16" columns="4" mystery="1.50">
  <image source="t.png" width="32" height="32"/>
  <!-- kept -->
  <tile id="2" type="solid" probability="0.5"/>
</tileset>
"""
TMX = """<?xml version='1.0' encoding='UTF-8'?>
<!-- kept: <layer> -->
<map version="1.10" orientation='orthogonal' width="6" height="4" tilewidth="8" tileheight="8"
     infinite="{infinite}" nextlayerid="5" nextobjectid="3" mystery="a &gt; b" >
 <editorsettings><export target="x" format="json"/></editorsettings>
 <properties><property name="gravity" type="float" value="1.50"/></properties>
 <tileset firstgid="1" source="t.tsx" />
 <layer id="1" name="ground" width="6" height="4">
  {data}
 </layer>
 <group id="2" name="more">
  <layer id="3" name="top" width="6" height="4">
   {data}
  </layer>
 </group>
 <objectgroup id="4" name="things">
  <object id="1" type="sign" x="8" y="8" width="8" height="8">
   <properties>
    <property name="says">One
two</property>
   </properties>
  </object>
  <object id="2" name="spot" x="20.5" y="4"><point/></object>
 </objectgroup>
</map>
"""


def _base64(cells, compression):
    return base64.b64encode(PACKERS[compression](cells.tobytes())).decode()


def _tmx(form):
    rows = ",\n".join(",".join(map(str, row)) for row in CELLS)
    data = f'<data encoding="csv">\n{rows}\n</data>'
    if form == "tiles":
        tiles = "".join(f'\n   <tile gid="{gid}"/>' for gid in CELLS.ravel())
        data = f"<data>{tiles}\n  </data>"
    elif form == "infinite":
        chunk = f'<chunk x="0" y="0" width="6" height="4">\n{rows}\n</chunk>'
        data = f'<data encoding="csv">\n   {chunk}\n  </data>'
    elif form.startswith("base64"):
        name = form.partition("-")[2]
        said = f' compression="{name}"' * bool(name)
        data = f'<data encoding="base64"{said}>\n   {_base64(CELLS, name)}\n  </data>'
    text = TMX.format(data=data, infinite=int(form == "infinite"))
    return "\ufeff" + text.replace("\n", "\r\n") if form == "crlf" else text


def _tmj(form):
    shown = {"opacity": 1, "visible": True}
    layer = {"type": "tilelayer", "width": WIDTH, "height": HEIGHT, **shown}
    if form == "json-zlib":
        layer |= {"encoding": "base64", "compression": "zlib", "data": _base64(CELLS, "zlib")}
    elif form == "json-infinite":
        layer["chunks"] = [
            {"x": 0, "y": 0, "width": 6, "height": 4, "data": CELLS.ravel().tolist()}
        ]
    else:
        layer["data"] = CELLS.ravel().tolist()
    says = [{"name": "says", "type": "string", "value": "One\ntwo"}]
    sign = {"id": 1, "type": "sign", "x": 8, "y": 8, "width": 8, "height": 8, "properties": says}
    spot = {"id": 2, "name": "spot", "x": 20.5, "y": 4, "point": True}
    tiles = {"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "t.png"}
    tiles |= {"imagewidth": 32, "imageheight": 32, "tiles": [{"id": 2, "type": "solid"}]}
    group = {"type": "group", "layers": [{**layer, "id": 3, "name": "top"}], **shown}
    document = {
        **{"type": "map", "orientation": "orthogonal", "width": WIDTH, "height": HEIGHT},
        **{"tilewidth": 8, "tileheight": 8, "infinite": form == "json-infinite"},
        **{"nextlayerid": 5, "nextobjectid": 3, "mystery": ["kept", {"a": "NUMBER"}]},
        "tilesets": [tiles],
        "layers": [
            {**layer, "id": 1, "name": "ground"},
            {**group, "id": 2, "name": "more"},
            {"type": "objectgroup", "id": 4, "name": "things", "objects": [sign, spot], **shown},
        ],
    }
    return json.dumps(document, indent=2 if form == "json" else None).replace('"NUMBER"', "1.50")


class Edited:
    """A project with that map open."""

    def __init__(self, folder, form="csv", tile_set=TSX):
        self.path = folder / ("m.tmj" if form.startswith("json") else "m.tmx")
        self.path.write_bytes((_tmj if form.startswith("json") else _tmx)(form).encode())
        (folder / "t.tsx").write_text(tile_set)
        (folder / "t.png").write_bytes(png(art(32, 32)))
        manifest = f'tile_attributes = ["solid", "wet"]\n[maps]\nm = "{self.path.name}"\n'
        (folder / "cart.toml").write_text(manifest)
        self.project = Project(folder)
        self.document = self.project.open(self.path, MapDocument)

    @property
    def entry(self):
        return self.project.entry(AssetName("maps", "m"))

    @property
    def tile_sets(self):
        return TileSets(self.project, self.entry, self.document)

    def layer(self, name="ground"):
        return next(layer for layer in self.document.map.layers if layer.name == name)

    def cells(self, name="ground"):
        return self.document.map.cells(self.layer(name))

    def all_cells(self):
        return [self.document.map.cells(layer) for layer in self.document.map.of_kind(TILES)]

    def imported(self):
        """As the build reads what is not yet saved."""
        sources = Sources(self.entry)
        return read_map(sources, sources.document(self.path))
