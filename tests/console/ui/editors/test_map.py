"""The Map workspace, worked with the mouse and keys beside the running adventure template."""

import shutil

import numpy as np
import pytest
from imgui_bundle import imgui

from cart.build.builder import ROMS
from console.documents.maps.brushes import BrushMode
from console.documents.maps.layers import OBJECTS, TILES
from console.documents.project import AssetName
from tests.carts import edit_file
from tests.console.documents.maps.tiled_projects import Edited


class Mapper:
    def __init__(self, author):
        self.author = author
        self.workspace = next(each for each in author.shell.workspaces if each.title == "Map")
        author.context.open(AssetName("maps", "isle"))
        author.wait()
        self.workspace.opened.canvas.look_at(200, 360, 1)
        author.wait()

    def at(self, column, row):
        return self.author.at(self.workspace.opened.canvas, 16 * column + 8, 16 * row + 8)

    def layer(self, name):
        return next(each for each in self.workspace.opened.map.layers if each.name == name)

    def cells(self, name="ground"):
        return self.workspace.opened.map.cells(self.layer(name))

    def objects(self):
        return self.workspace.opened.objects(self.layer("things"))

    def play(self, frames=2):
        self.author.game.tick(frames)
        return self.author.game.session.machine.render()[..., :3].copy()


@pytest.fixture
def mapper(tmp_path, edit):
    """The game has begun on the isle's bottom left screen, which starts at row 15."""
    folder = shutil.copytree(ROMS / "adventure", tmp_path / "game")
    main = folder / "main.asm"
    edit_file(main, "    call menu_open\n", "    jp new_game\n")
    mapper = Mapper(edit(folder))
    mapper.author.game.session.resume()
    mapper.play(60)
    return mapper


def test_cells_are_picked_painted_and_found_again_from_the_game(mapper):
    author, before = mapper.author, mapper.play()
    author.drag(mapper.at(9, 17), button=1)
    author.drag(mapper.at(9, 24), mapper.at(11, 24))
    assert mapper.cells()[24, 9:13].tolist() == [52, 52, 52, 105]
    after = mapper.play()
    assert (after[144:160, 144:160] != before[144:160, 144:160]).any()
    assert (after[144:160, 144:160] == before[32:48, 144:160]).all()

    author.click_pixel(40, 90)  # the cottage
    opened = mapper.workspace.opened
    assert (opened.layer.name, opened.canvas.zoom) == ("standing", 2)
    author.point(*mapper.at(2, 20))
    assert "2, 20 standing: tile 56 of tiles, solid" in author.words("editors' status")

    author.keys("a")
    author.drag(mapper.at(2, 20), button=1)
    assert opened.tile_sets.attributes_of(57) == []
    author.keys("ctrl+z", "ctrl+z")
    assert not author.project.unsaved


def test_a_double_click_edits_a_tiles_pixels_and_paints_no_cell(mapper):
    author, before = mapper.author, mapper.cells()
    author.click_at(*mapper.at(9, 17), times=2)
    assert mapper.workspace.pixels.is_open
    assert np.array_equal(mapper.cells(), before)
    author.drag(author.at(mapper.workspace.opened.canvas, 9 * 16 + 3, 17 * 16 + 5))
    assert [each.name for each in author.project.unsaved] == ["maps/tiles.png"]
    author.keys("escape")
    assert not mapper.workspace.pixels.is_open
    assert mapper.workspace.opened.tile_sets.pixels(52)[5, 3] == 0xFFFFFFFF


def test_an_object_is_placed_given_words_moved_and_deleted(mapper):
    author, count = mapper.author, len(mapper.objects())
    author.keys("i")
    author.click("sign", "Map")
    author.drag(mapper.at(10, 24))
    author.click("##gate")
    author.enter("12")
    sign = mapper.objects()[count]
    assert (sign.kind, sign.centre, sign.item["id"]) == ("sign", (168, 392), "16")
    assert sign.item["properties"] == [{"name": "gate", "type": "int", "value": "12"}]
    author.click("##to")
    author._io.add_input_characters_utf8("cry")
    author.wait()
    assert not author.game.builds.error  # half a symbol waits
    author.enter("ing")
    assert "names crying" in str(author.game.builds.error)
    author.keys("s")
    author.drag(mapper.at(10, 24), mapper.at(12, 25))
    assert mapper.objects()[count].centre == (200, 408)
    author.keys("delete")
    assert len(mapper.objects()) == count


def test_shapes_and_tiles_are_drawn_and_a_polygons_corners_are_moved(mapper):
    author, count = mapper.author, len(mapper.objects())
    author.keys("c")
    author.drag(mapper.at(8, 22), mapper.at(11, 24))
    author.keys("shift+t")
    author.drag(mapper.at(6, 26))
    author.keys("shift+p")
    for cell in ((12, 22), (16, 22), (16, 26), (12, 22)):
        author.drag(mapper.at(*cell))
    ellipse, tile, polygon = mapper.objects()[count:]
    assert (ellipse.kind, ellipse.bounds, len(ellipse.outline)) == (
        "solid",
        (136, 360, 184, 392),
        32,
    )
    assert (tile.item["gid"], tile.centre) == ("1", (104, 424))
    assert (polygon.corners, polygon.is_open) == ([(200, 360), (264, 360), (264, 424)], False)

    author.keys("s")
    author.drag(mapper.at(16, 26), mapper.at(17, 27))
    author.drag(mapper.at(14, 22), mapper.at(14, 20))  # the middle of a side
    author.drag(mapper.at(12, 22), button=1)
    assert mapper.objects()[-1].corners == [(232, 328), (264, 360), (280, 440)]
    assert not author.game.builds.error


def test_a_new_layer_takes_a_terrain_and_the_map_is_resized(mapper):
    author = mapper.author
    author.click("New layer")
    author.click(next(words for _, words, _ in author._seen if words.endswith("Tile layer")))
    author.keys("t")
    author.drag(author.at(mapper.workspace.opened.canvas, 160, 384))
    assert mapper.cells("layer")[23:25, 9:11].tolist() == [[33, 17], [3, 2]]
    author.click("things")
    assert mapper.workspace.tiles.brush.mode is BrushMode.OBJECTS
    author.click("Layer settings")
    author.keys("escape")
    author.click("Resize the map")
    author.enter("60")
    assert mapper.cells().shape == (30, 60)
    assert not author.game.builds.error


def test_every_kind_of_map_is_drawn_under_every_tool(tmp_path, edit):
    """The importer's own cases: shapes, odd tiles and scenery; and chunks and JSON."""
    cases = ROMS.parent / "tests/cart/assets/cases"
    for case in cases.glob("tiled_*"):
        shutil.copytree(case, tmp_path / case.name)
    for form in ("json", "infinite"):
        (tmp_path / form).mkdir()
        Edited(tmp_path / form, form)
    paths = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/m.tm?"))
    entries = (f'm{n} = "{path}"' for n, path in enumerate(paths))
    (tmp_path / "cart.toml").write_text("\n".join(["[maps]", *entries]))
    (tmp_path / "main.asm").write_text("loop: jr loop")
    author = edit(tmp_path)
    for number, path in enumerate(paths):
        author.context.open(AssetName("maps", f"m{number}"))
        author.wait(2)
        workspace = author.shell.front
        author.point(*author.at(workspace.opened.canvas, 1, 1))
        for mode in BrushMode:
            workspace.tiles.brush.mode = mode
            if workspace.opened.layer_of_kind(
                OBJECTS if mode is BrushMode.OBJECTS or "Place" in mode.value else TILES
            ):
                workspace.opened.chosen = [0]
            author.wait(1)
            words = author.words("Map")
            assert path in words
            assert "Layer settings" in words
            assert "cannot be read" not in words


def test_a_fault_met_while_drawing_is_shown_and_not_printed_at_each_redraw(tmp_path, edit):
    path = Edited(tmp_path).path
    path.write_text(path.read_text().replace('name="spot"', 'template="gone.tx"'))
    (tmp_path / "main.asm").write_text("loop: jr loop")
    author = edit(tmp_path)
    author.context.open(AssetName("maps", "m"))
    author.wait()
    assert "gone.tx" in author.words("Map")
    assert not imgui.get_current_context().debug_log_buf.size()
