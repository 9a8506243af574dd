import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from asm.diagnostics import Failure
from cart.assets.maps.model import ObjectLayer, TileLayer
from cart.assets.maps.tiled.documents import parse
from console.documents.maps import drawing, objects, terrains
from console.documents.maps.document import moved_to
from console.documents.maps.json_nodes import read_json
from console.documents.maps.layers import OBJECTS, TILES, MapDocument
from console.documents.maps.new_map import new_map
from console.documents.maps.properties import with_property
from console.documents.maps.xml_nodes import read_xml
from console.documents.project import Project
from tests.cart.assets.maps.tiled_files import rasterised, run_tiled
from tests.cart.projects import png
from tests.console.documents.maps.tiled_projects import CELLS, FORMS, TSX, UNKNOWN, Edited

ROOT = Path(__file__).parents[4]
AWKWARD = 'a "b" <c> & \\ é\n\tend '


def edit_at_random(edited, dice):
    """One command of any kind. Returns the cells that the tile layers should then have."""
    document, state = edited.document, edited.document.map
    wanted, layers = edited.all_cells(), state.of_kind(TILES)
    index, things = dice.randrange(len(layers)), edited.layer("things")
    chosen = [dice.randrange(len(things.node.items("objects")))]
    match dice.randrange(8):
        case 0 | 1:
            cells = wanted[index] = wanted[index].copy()
            for _ in range(5):
                gid = dice.randrange(17)
                at = dice.randrange(min(len(cells), 20)), dice.randrange(min(cells.shape[1], 20))
                cells[at] = gid and gid | dice.randrange(8) << 29
            document.set_cells(layers[index], cells, "Paint")
        case 2 if not state.is_infinite:
            width, height, x, y = (
                dice.randint(1, 9),
                dice.randint(1, 9),
                *dice.choices((-1, 0, 2), k=2),
            )
            document.resize((width, height), (x, y))
            wanted = [np.pad(each, 12)[12 - y :, 12 - x :][:height, :width] for each in wanted]
        case 3:
            document.add_layer(TILES, AWKWARD, layers[index].place)
            wanted.insert(index + 1, 0 * wanted[0])
        case 4:
            document.duplicate_layer(layers[index])
            wanted.insert(index, wanted[index])
        case 5:
            objects.add_objects(
                document, things, [objects.new_object(things, "coin", (0, 0, 8, 8))], ""
            )
        case 6:
            value = dice.choice([AWKWARD, 7, 2.5, True, None])
            objects.change_objects(
                document, things, chosen, lambda x: with_property(x, "says", value), ""
            )
        case _:
            edited.tile_sets.set_attribute(dice.randint(1, 16), "solid", dice.random() < 0.5)
    edited.project.end_step()
    return wanted


def trimmed(cells):
    """An infinite map's edges are wherever its painted cells end."""
    return [(y, x, cells[y, x]) for y, x in np.argwhere(cells).tolist()]


def codings(text):
    return {*re.findall(r'(?:encoding|compression)"?[=:] ?"(\w+)"', text)}


@pytest.mark.parametrize("form", FORMS)
def test_any_edits_keep_the_encoding_and_the_unknown_and_tiled_draws_the_same(tmp_path, form):
    edited, dice = Edited(tmp_path, form), random.Random(form)
    before = edited.path.read_bytes()
    for _ in range(30):
        wanted = edit_at_random(edited, dice)
        built = [x.gids for x in edited.imported().layers if isinstance(x, TileLayer)]
        assert [*map(trimmed, built)] == [*map(trimmed, wanted)]
    edited.project.save()
    text = edited.path.read_bytes().decode()
    assert all(word in text for word in UNKNOWN)
    assert codings(text) == codings(before.decode())
    assert (
        (text.count("\r\n") == text.count("\n") > 0)
        == text.startswith("\ufeff")
        == (form == "crlf")
    )

    state, theirs = edited.document.map, rasterised(edited.path, "things").view("<u4")[..., 0]
    painter = drawing.TilePainter(drawing.picture_look(edited.tile_sets), state.grid)
    ours = np.zeros(state.size_pixels[::-1], np.uint32)
    for cells in edited.all_cells():
        ours = np.where(pixels := painter.draw(cells, state.box), pixels, ours)
    assert trimmed(ours) == trimmed(theirs * (theirs >> 31))

    while edited.project.undo():
        pass
    assert edited.document.buffer.data == before


@pytest.mark.parametrize("form", ["csv", "tiles", "crlf", "infinite", "json", "json-infinite"])
def test_painting_a_cell_changes_only_its_number(tmp_path, form):
    edited = Edited(tmp_path, form)
    before, cells = edited.document.buffer.data, edited.cells().copy()
    cells[0, 1] = 9
    edited.document.set_cells(edited.layer(), cells, "Paint")
    after = edited.document.buffer.data
    assert [(a, b) for a, b in zip(before, after, strict=True) if a != b] == [(ord("7"), ord("9"))]


@pytest.mark.parametrize("form", ["csv", "json"])
def test_moving_an_object_changes_only_its_place(tmp_path, form):
    edited = Edited(tmp_path, form)
    before = str(edited.document.value)
    objects.move_objects(edited.document, edited.layer("things"), [1], 1, 0)
    assert str(edited.document.value) == before.replace("20.5", "21.5")


def test_every_tiled_file_of_the_project_is_written_back_exactly():
    paths = [p for top in ("roms", "tests") for p in (ROOT / top).rglob("*.t[ms][xj]")]
    assert len(paths) > 20
    for path in paths:
        text = path.read_text()
        assert str((read_json if path.suffix.endswith("j") else read_xml)(text)) == text


@pytest.mark.parametrize("form", ["csv", "json"])
def test_tiled_reads_new_layers_objects_texts_and_terrains(tmp_path, form):
    edited = Edited(tmp_path, form)
    document = edited.document
    document.add_layer(OBJECTS, "new")
    layer = edited.layer("new")
    objects.add_objects(document, layer, [objects.new_object(layer, "coin", (8, 16, 16, 32))], "")
    objects.change_objects(
        document, edited.layer("new"), [0], lambda x: with_property(x, "says", AWKWARD), ""
    )
    terrains.add_terrains(edited.tile_sets.sets[0], "corner")
    terrains.terrains_of(edited.tile_sets.sets[0])[0].mark(4, (2, 0), 1)
    edited.tile_sets.set_attribute(2, "wet", True)
    edited.project.save()

    run_tiled(
        "tiled", "--embed-tilesets", "--export-map", "json", edited.path, tmp_path / "out.json"
    )
    read = json.loads((tmp_path / "out.json").read_text())
    (coin,), (tile_set,) = read["layers"][-1]["objects"], read["tilesets"]
    assert (read["layers"][-1]["id"], coin["id"], read["nextobjectid"]) == (5, 3, 4)
    assert (coin["x"], coin["height"], coin["visible"]) == (8, 16, True)
    assert coin["properties"] == [{"name": "says", "type": "string", "value": AWKWARD}]
    assert tile_set["wangsets"][0]["wangtiles"] == [
        {"tileid": 3, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}
    ]
    assert tile_set["tiles"][0]["properties"] == [{"name": "wet", "type": "bool", "value": True}]


def test_an_attribute_is_set_and_cleared_in_the_tile_set(tmp_path):
    edited = Edited(tmp_path)
    for name in ("solid", "wet"):
        edited.tile_sets.set_attribute(1, name, True)
    edited.tile_sets.set_attribute(3, "solid", False)
    tiles = edited.imported().tiles
    assert [tiles[gid].drawing.mask.max() for gid in (1, 2, 3)] == [3, 0, 0]
    for name in ("solid", "wet"):
        edited.tile_sets.set_attribute(1, name, False)
    assert str(edited.tile_sets.sets[0].node) == TSX.replace(' type="solid"', "")


def test_resizing_moves_the_objects_with_the_cells(tmp_path):
    edited = Edited(tmp_path)
    edited.document.resize((8, 5), (2, 1))
    (things,) = (x for x in edited.imported().layers if isinstance(x, ObjectLayer))
    assert (things.objects[0].x, things.objects[0].y) == (28, 20)
    assert (edited.cells()[1:, 2:] == CELLS).all()
    with pytest.raises(Failure, match="32,768 pixels"):
        edited.document.resize((5000, 1))


def test_resizing_keeps_layers_with_parallax_in_their_place_in_the_view(tmp_path):
    edited = Edited(tmp_path)
    sky = '<imagelayer name="sky" parallaxy="0.5"><image source="t.png"/></imagelayer>'
    group = '<group id="2" name="more"'
    text = edited.path.read_text().replace(f"{group}>", f'{group} parallaxy="0.25">{sky}')
    edited.path.write_text(text)
    edited.project.poll()
    edited.document.resize((8, 8), (2, 4))
    offsets = [edited.layer(name).offset for name in ("ground", "top", "sky")]
    assert offsets == [(0, 0), (0, 32 / 4 - 32), (16, 32 / 8)]


def test_a_layer_moves_and_is_removed_with_only_its_own_lines(tmp_path):
    edited = Edited(tmp_path)
    document, before = edited.document, str(edited.document.value)
    document.move_layer(edited.layer(), 1)
    assert [layer.name for layer in document.map.layers] == ["top", "more", "ground", "things"]
    document.move_layer(edited.layer(), -1)
    assert str(document.value) == before
    document.remove_layer(edited.layer("more"))
    assert str(document.value) == re.sub(r"\n <group.*</group>", "", before, flags=re.DOTALL)


def test_a_locked_layer_is_not_painted(tmp_path):
    edited = Edited(tmp_path)
    edited.document.set(edited.layer("more").place, "Lock", locked=True)
    with pytest.raises(Failure, match="layer top is locked"):
        edited.document.set_cells(edited.layer("top"), 0 * CELLS, "Paint")


def test_cells_that_a_script_wrote_with_a_point_are_painted_in_the_right_place(tmp_path):
    edited = Edited(tmp_path, "json")
    edited.path.write_text(re.sub(r"(?m)^( +\d+)(,?)$", r"\1.0\2", edited.path.read_text()))
    edited.project.poll()
    edited.document.set_cells(edited.layer(), CELLS[::-1], "Paint")
    assert (edited.imported().layers[0].gids == CELLS[::-1]).all()


def test_a_comment_among_the_cells_is_not_taken_for_cells(tmp_path):
    edited = Edited(tmp_path)
    edited.path.write_text(edited.path.read_text().replace('csv">', 'csv"><!-- row 1 -->'))
    edited.project.poll()
    edited.document.set_cells(edited.layer(), CELLS[::-1], "Paint")
    assert (edited.imported().layers[0].gids == CELLS[::-1]).all()
    assert str(edited.document.value).count("<!-- row 1 -->") == 2


@pytest.mark.parametrize(
    ("form", "old", "new", "reason"),
    [
        ("csv", b"spot", b"sp\xf4t", "not in UTF-8"),
        ("json", b'"type": "map"', b'"properties": {"a": 1}', "before 1.2"),
    ],
)
def test_a_file_that_cannot_be_written_back_offers_a_copy(tmp_path, form, old, new, reason):
    edited = Edited(tmp_path, form)
    edited.path.write_bytes(edited.path.read_bytes().replace(old, new))
    edited.project.poll()
    with pytest.raises(Failure, match=reason):
        edited.document.resize((2, 2))
    name = edited.project.edit_a_copy(edited.document, ("maps", "m"))
    copy = edited.project.open(tmp_path / name, MapDocument)
    copy.resize((2, 2))
    assert (copy.map.cells(copy.map.layers[0]) == CELLS[:2, :2]).all()


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_damaged_file_is_named(tmp_path, form):
    edited = Edited(tmp_path, form)
    edited.path.write_bytes(edited.path.read_bytes()[:-40])
    edited.project.poll()
    with pytest.raises(Failure, match=r"m\.tm. cannot be read as a Tiled file"):
        edited.layer()


@pytest.mark.parametrize("form", ["base64-zlib", "json", None])
def test_a_new_map_is_one_empty_screen_like_the_others(tmp_path, form):
    (tmp_path / "cart.toml").touch()
    project = Edited(tmp_path, form).project if form else Project(tmp_path)
    path = project.entry(new_map(project, "cave")).path()
    state = project.open(path, MapDocument).map
    assert [x.name for x in state.layers] == ["ground", *["top", "more"] * bool(form), "things"]
    picture = rasterised(path)
    assert picture.shape == (240, 320, 4)
    assert not picture[..., 3].any()


def test_tiles_that_overhang_are_drawn_as_tiled_draws_them_after_each_change(tmp_path):
    large = TSX.replace('"8"', '"12"').replace("<!--", '<tileoffset x="-3" y="2"/><!--')
    edited = Edited(tmp_path, tile_set=large)
    state, cells = edited.document.map, np.zeros_like(CELLS)
    painter = drawing.TilePainter(drawing.picture_look(edited.tile_sets), state.grid)
    for x, y, gid in ((2, 2, 1), (3, 2, 2 | 1 << 31), (2, 1, 3)):
        cells = cells.copy()
        cells[y, x] = gid
        ours = painter.view(cells, state.box).pixels
    edited.document.set_cells(edited.layer(), cells, "Paint")
    edited.project.save()
    theirs = rasterised(edited.path, "things", "top").view("<u4")[..., 0]
    assert trimmed(ours) == trimmed(theirs * (theirs >> 31))


def test_tiles_that_lie_far_off_the_map_cost_no_memory(tmp_path):
    edited = Edited(tmp_path, tile_set=TSX.replace("<!--", '<tileoffset x="9000000" y="0"/><!--'))
    state = edited.document.map
    painter = drawing.TilePainter(drawing.picture_look(edited.tile_sets), state.grid)
    assert not painter.draw(edited.cells(), state.box).any()


def test_a_set_of_too_many_tiles_is_refused_at_once(tmp_path):
    edited = Edited(tmp_path, tile_set=TSX.replace('"8"', '"1"'))
    (tmp_path / "t.png").write_bytes(png(np.zeros((256, 257, 4))))
    tile_sets = edited.tile_sets
    with pytest.raises(Failure, match="65,792 tiles of 1 x 1"):
        drawing.palette_pictures(tile_sets, tile_sets.sets[0], "", 0)


@pytest.mark.parametrize("form", ["csv", "json"])
def test_shapes_are_written_as_the_build_reads_them(tmp_path, form):
    edited = Edited(tmp_path, form)
    layer = edited.layer("things")
    ellipse = objects.new_object(layer, "solid", (0, 0, 16, 8)).with_shape("ellipse")
    line = objects.new_path(layer, "route", [(4, 4), (9.5, 20)], is_closed=False)
    objects.add_objects(edited.document, layer, [ellipse, line], "")
    edited.project.save()
    things = edited.imported().layers[-1]
    mask = things.stamps[0].drawing.mask
    assert (mask[1, 1], mask[5, 1], mask[5, 9]) == (0, 1, 1)
    assert [(each.corners, each.is_closed) for each in things.routes] == [
        ([(4, 4), (10, 20)], False)
    ]


def test_the_copy_of_a_tile_set_from_outside_finds_its_picture(tmp_path):
    (tmp_path / "game").mkdir()
    (common := tmp_path / "common").mkdir()
    edited = Edited(tmp_path / "game")
    for name in ("t.tsx", "t.png"):
        (tmp_path / "game" / name).rename(common / name)
    edited.path.write_text(edited.path.read_text().replace("t.tsx", "../common/t.tsx"))
    edited.project = Project(tmp_path / "game", (common,))
    edited.document = edited.project.open(edited.path, MapDocument)
    pixels, sets = edited.tile_sets.pixels(2), edited.tile_sets
    assert sets.sets[0].document.read_only
    assert sets.edit_a_copy(sets.sets[0]) == "t.tsx"
    edited.tile_sets.set_attribute(2, "wet", True)
    assert edited.tile_sets.attributes_of(2) == ["wet"]
    assert np.array_equal(edited.tile_sets.pixels(2), pixels)


@pytest.mark.parametrize(
    "text",
    [
        '<map><tileset firstgid="1" source="caf&#233; &amp; bar.tsx"/></map>',
        json.dumps({"tilesets": [{"firstgid": 1, "source": "café & bar.tsx"}]}),
    ],
)
def test_a_copy_in_another_folder_names_the_same_files_whatever_their_letters(tmp_path, text):
    moved = parse(moved_to(text, tmp_path / "Jo's R&D" / "m", tmp_path / "game"))
    assert moved["tilesets"][0]["source"] == "../Jo's R&D/café & bar.tsx"
