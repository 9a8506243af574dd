"""The tiles and layers of a Tiled map, beside what Tiled draws."""

import base64
import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard

from console import Machine
from tests.cart.assets.maps.tiled_files import (
    FLIPPED,
    MANIFEST,
    layer,
    rasterised,
    run_tiled,
    tile_set,
    tmx,
)
from tests.cart.projects import (
    GREEN,
    art,
    built,
    png,
    refusal,
    write,
)


def with_shared(shared, tmp_path, name):
    files = {path.name: path.read_bytes() for path in (shared / "data/tiled").iterdir()}
    return built(tmp_path, f'[maps]\nm = "{name}"', files, ["map_m_layer"])


def test_the_outdoor_map_is_exactly_what_tiled_draws(shared, tmp_path):
    rom = with_shared(shared, tmp_path, "orthogonal-outside.tmx")
    wanted = rasterised(tmp_path / "orthogonal-outside.tmx", "Objects")
    assert np.array_equal(rom.map("m", ["_ground", "_fringe"]), wanted)
    assert (rom["map_m_objects_count"], rom.notes) == (29, "")


def test_the_desert_is_what_tiled_draws_after_quantising(shared, tmp_path):
    rom = with_shared(shared, tmp_path, "desert.tmx")
    assert abs(rom.map("m").astype(int) - rasterised(tmp_path / "desert.tmx"))[..., :3].mean() < 0.5
    assert "quantised" in rom.notes


@pytest.mark.parametrize("side", [8, 24, 32])
def test_the_machine_shows_every_flip_as_tiled_does(tmp_path, side):
    source = """    include "koma.inc"
        ld hl, map_m_layer : ld de, LAYER0 : ld bc, 17 : ldir
        ld hl, palette : ld de, VIDEO_PALETTE_0 : ld bc, 3 : ldir
        halt\npalette: d24 palette_0\n"""
    files = tmx(tile_set((side, side)), layer(FLIPPED), size=(side, side))
    machine = Machine(built(tmp_path, MANIFEST, files | {"main.asm": source}).cart)
    machine.run_frames(1)
    wanted = rasterised(tmp_path / "m.tmx")[..., :3]
    assert np.array_equal(machine.render()[: 2 * side, : 4 * side, :3], wanted)


def test_margins_spacing_and_colour_keys_are_as_tiled_draws_them(tmp_path):
    pixels = art(23, 23)
    pixels[::3] = GREEN
    tiles = tile_set(attributes='margin="2" spacing="3"', image='trans="00ff00"')
    rom = built(tmp_path, MANIFEST, tmx(tiles, layer(FLIPPED)) | {"t.png": png(pixels)})
    assert np.array_equal(rom.map("m"), rasterised(tmp_path / "m.tmx"))


@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_tiles_larger_than_the_grid_overlap_as_tiled_draws_them(tmp_path, order):
    trees = """<tileset firstgid="5" name="trees" tilewidth="16" tileheight="24">
        <tile id="7"><image source="tree.png" width="16" height="24"/></tile></tileset>"""
    gids = [1, 2, 12 | 1 << 29, 3, 12, 12 | 1 << 31, 4, 1]
    attributes = f'orientation="orthogonal" renderorder="{order}"'
    files = tmx(tile_set(), trees, layer(gids), attributes=attributes)
    rom = built(tmp_path, MANIFEST, files | {"tree.png": png(art(16, 24, 3, seed=1))})
    assert np.array_equal(rom.map("m"), rasterised(tmp_path / "m.tmx"))


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd", "list"])
def test_json_maps_in_every_encoding_equal_the_xml_one(tmp_path, compression):
    raw = np.array(FLIPPED, "<u4").tobytes()
    pack = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
    data = base64.b64encode(pack.get(compression, bytes)(raw)).decode()
    cells = {"data": data, "compression": compression}
    ground = {"type": "tilelayer", "name": "Ground"}
    ground |= {"data": FLIPPED} if compression == "list" else cells
    size = {"tilewidth": 8, "tileheight": 8}
    document = {"orientation": "orthogonal", "width": 4, "height": 2, **size}
    document["layers"] = [{"type": "group", "name": "All", "layers": [ground]}]
    document["tilesets"] = [{"firstgid": 1, "source": "sets/t.tsj"}]
    files = {"m.tmj": "\ufeff" + json.dumps(document)}
    files["sets/t.tsj"] = json.dumps({"image": "../t.png", **size})
    wanted = built(tmp_path, MANIFEST, tmx(tile_set(), layer(FLIPPED))).cart.rom
    assert built(tmp_path, '[maps]\nm = "m.tmj"', files).cart.rom == wanted


def test_tile_properties_and_classes_become_attributes(tmp_path):
    def tile(number, name, kind, value):
        inner = f'<property name="{name}" type="{kind}" value="{value}"/>'
        return f'<tile id="{number}"><properties>{inner}</properties></tile>'

    inner = tile(0, "Solid", "bool", "true") + '<tile id="1" type="Deadly"/>'
    inner += tile(2, "solid", "bool", "false") + tile(3, "name", "string", "Open door")
    files = tmx(tile_set(inner=inner), layer([1, 2, 3, 0] * 2))
    rom = built(tmp_path, f'tile_attributes = ["solid", "deadly"]\n{MANIFEST}', files)
    attributes = rom.bytes("map_m_attributes", rom["map_m_tile_count"])
    assert [attributes[cell] for cell in rom.cells("m")[0]] == [1, 2, 0, 0]
    door = rom.indices(rom["map_m_tiles"] + 64 * rom["map_m_tile_open_door"], 8, 8)
    assert np.array_equal(rom.colours()[door], art(16, 16)[8:, 8:])


def test_a_named_tile_keeps_its_number_among_merged_layers(tmp_path):
    door = '<tile id="3"><properties><property name="name" value="door"/></properties></tile>'
    files = tmx(tile_set(inner=door), *(layer([n, 0] * 4) for n in (1, 2, 3, 1, 2)))
    rom = built(tmp_path, MANIFEST, files, ["map_m_whole"])
    pixels = rom.indices(rom["map_m_whole_tiles"] + 64 * rom["map_m_tile_door"], 8, 8)
    assert np.array_equal(rom.colours()[pixels], art(16, 16)[8:, 8:])


def test_properties_are_read_as_people_type_them(tmp_path):
    inner = "".join(
        f'<tile id="{n}"><properties><property name="One Way" value="{text}"/></properties></tile>'
        for n, text in enumerate(["True", "False", "no", "yes"])
    )
    files = tmx(tile_set(inner=inner), layer([1, 2, 3, 4] * 2))
    rom = built(tmp_path, f'tile_attributes = ["one_way"]\n{MANIFEST}', files)
    attributes = rom.bytes("map_m_attributes", rom["map_m_tile_count"])
    assert [attributes[cell] for cell in rom.cells("m")[0]] == [1, 0, 0, 1]


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
def test_an_infinite_map_reaches_from_its_origin_to_what_is_painted(tmp_path, suffix):
    chunks = '<chunk x="-4" y="0" width="4" height="2">0,0,0,0,0,0,1,0</chunk>'
    chunks += '<chunk x="0" y="2" width="4" height="2">0,2,0,0,0,0,0,0</chunk>'
    ground = f'<layer name="a" width="4" height="2"><data encoding="csv">{chunks}</data></layer>'
    foes = '<objectgroup name="Foes"><object id="1" x="3" y="5"/></objectgroup>'
    write(
        tmp_path, tmx(tile_set(), ground, foes, attributes='orientation="orthogonal" infinite="1"')
    )
    run_tiled("tiled", "--export-map", tmp_path / "m.tmx", tmp_path / f"saved.{suffix}")
    rom = built(tmp_path, f'[maps]\nm = "saved.{suffix}"', uses=["map_m_foes"])
    assert rom.cells("m").tolist() == [[0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 2]]
    assert rom.words("map_m_foes", 3) == [1, 19, 5]


def test_json_from_before_tiled_1_2_has_its_tiles_and_properties(tmp_path):
    size = {"tilewidth": 8, "tileheight": 8}
    tiles = {"firstgid": 1, "tiles": {"3": {"image": "t.png"}}, **size}
    tiles["tileproperties"] = {"3": {"solid": True}}
    foes = {"type": "objectgroup", "name": "Foes", "objects": [{"properties": {"hp": 4}}]}
    document = {"orientation": "orthogonal", "width": 1, "height": 1, "tilesets": [tiles], **size}
    document["layers"] = [{"type": "tilelayer", "data": [4]}, foes]
    files = {"m.json": json.dumps(document), "t.png": png(art(8, 8))}
    rom = built(tmp_path, '[maps]\nm = { file = "m.json", fields = ["hp"] }', files, ["map_m_foes"])
    assert (rom.bytes("map_m_attributes", 2), rom.words("map_m_foes", 4)[3]) == (b"\0\1", 4)


def test_layers_with_taken_names_are_numbered(tmp_path):
    hidden = layer([1] * 8, "Tiles", 'visible="0"')
    rom = built(tmp_path, MANIFEST, tmx(tile_set(), hidden, layer(FLIPPED, "Tiles", 'offsetx="3"')))
    assert rom["map_m"] == rom["map_m_tiles_3"] != rom["map_m_tiles_2"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (tmx(attributes='orientation="isometric"'), "m.tmx is isometric"),
        (tmx(attributes='orientation="hexagonal"'), "m.tmx is hexagonal"),
        (
            tmx('<objectgroup><object type="bär"/><object type="bör"/></objectgroup>'),
            '"bär" and "bör" in m.tmx would be one kind',
        ),
        (tmx(tile_set(), layer([0] * 8), size=(1025, 8)), "its tiles are 1025 x 8"),
        (tmx(tile_set(), layer([9] * 8)), "m.tmx uses tile 8, which t.png lacks"),
        (tmx(tile_set(), layer([1] * 7)), "layer Ground is not 4 x 2 cells"),
        (tmx('<tileset firstgid="1" source="no.tsx"/>'), "there is no file no.tsx"),
        ({"m.tmx": '<!DOCTYPE map [<!ENTITY a "b">]><map/>'}, "entities"),
        ({"m.tmx": "\n"}, "m.tmx cannot be read as a Tiled file: it is empty"),
        ({"m.tmx": "1,2,3"}, "it is neither XML nor JSON"),
        ({"m.tmx": '{"orientation": "orthogonal", "tilewidth": null}'}, "of the wrong kind"),
    ],
)
def test_what_cannot_be_shown_is_refused_by_name(tmp_path, files, words):
    assert words in refusal(tmp_path, MANIFEST, files)


@pytest.mark.parametrize(
    "part",
    [
        '<tileset firstgid="1" source="../secret"/>',
        tile_set().replace("t.png", "../secret") + layer(FLIPPED),
        '<objectgroup><object template="../secret"/></objectgroup>',
    ],
)
def test_paths_inside_maps_keep_to_the_project(tmp_path, part):
    write(tmp_path, {"secret": "<tileset/>"})
    assert "outside the folders" in refusal(tmp_path / "game", MANIFEST, tmx(part))


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"m.tmx": "<map"}, "cart.toml:2:"),
        ({"m.tmx": "<map/>".encode("utf-16")}, "cart.toml:2:"),
        (tmx('\n\n<tileset firstgid="1" source="no.tsx"/>'), "m.tmx:3:31"),
        (tmx('\n<objectgroup><object template="t.png"/></objectgroup>'), "m.tmx:2:"),
        (
            tmx('<tileset firstgid="1" source="t.tsx"/>', layer(FLIPPED))
            | {"t.tsx": tile_set().replace("<image", "\n<image"), "t.png": b"no picture"},
            "t.tsx:2:",
        ),
    ],
)
def test_an_error_points_at_the_line_that_names_the_file(tmp_path, files, place):
    assert place in refusal(tmp_path, MANIFEST, files).split("\n")[0]


def test_a_layer_is_unpacked_no_further_than_its_size(tmp_path):
    bomb = base64.b64encode(zstandard.compress(bytes(1 << 24))).decode()
    part = f'<layer name="x"><data encoding="base64" compression="zstd">{bomb}</data></layer>'
    assert "not 4 x 2 cells" in refusal(tmp_path, MANIFEST, tmx(part))
