"""Each command is judged by what the build's own importer then makes of the project."""

import numpy as np
import pytest
from PIL import Image

from asm.diagnostics import Failure
from cart.assets.kinds import importer
from cart.load import load_cart
from console.documents.pictures import frames, palettes
from console.documents.pictures.sheet import read_sheets
from console.documents.pictures.turntable import Turntable
from console.documents.project import AssetName, Project
from tests.cart.assets.images.aseprite import files as ase

BAT = AssetName("animations", "bat")


def project_of(folder, reds, keys, more=""):
    """Each 2 x 2 frame is one shade of red, or empty for 0."""
    pixels = np.array(reds, "<u4").repeat(2, 0).repeat(2, 1)
    Image.fromarray((pixels | 0xFF000000 * (pixels > 0)).astype("<u4")[..., None].view("u1")).save(
        folder / "a.png"
    )
    (folder / "cart.toml").write_text(
        f'[animations]\nbat = {{ file = "a.png", size = 2{keys} }}\n{more}'
    )
    return Project(folder)


def sheet(project):
    return read_sheets(project, project.entry(BAT))[0]


def built(project, asset=BAT):
    imported = importer(asset.kind)(project.entry(asset))
    count = imported.constants[f"img_{asset.name}_count"]
    pixels = np.frombuffer(imported.blocks[0].parts[0].rgba, "u1")
    return pixels.reshape(count, -1)[:, 0].tolist()


@pytest.mark.parametrize("order", [[0, 1, 1, 2], [2, None, 0], [1], [0, 1, 2, 0, 1, 2]])
@pytest.mark.parametrize(
    ("reds", "keys"),
    [
        ([[1, 2, 3]], ""),
        ([[1, 2], [3, 0]], ", count = 3"),
        ([[1, 2], [3, 99]], ", count = 3"),
        ([[99, 99, 99, 99], [99, 1, 2, 3]], ", area = [2, 2, 6, 2]"),
    ],
)
def test_frames_are_arranged_with_their_holds_and_nothing_else_is_lost(tmp_path, reds, keys, order):
    project = project_of(tmp_path, reds, f"{keys}, hold = [5, 6, 7]")
    old = sheet(project)
    others = np.count_nonzero(old.raster.pixels & 255 == 99)
    frames.arrange(project, old, order, "Arrange")
    assert built(project) == [0 if n is None else n + 1 for n in order]
    assert sheet(project).holds == tuple(5 + (n or 0) for n in order)
    assert np.count_nonzero(old.raster.pixels & 255 == 99) == others
    project.undo()
    assert not project.unsaved


def test_growing_leaves_alone_another_asset_of_the_same_picture(tmp_path):
    project = project_of(tmp_path, [[1, 2]], "", '[sprites]\nall = { file = "a.png", size = 2 }')
    frames.arrange(project, sheet(project), [0, 0, 1], "Size", (3, 3))
    assert (built(project), sheet(project).layout[2:4]) == ([1, 1, 2], (3, 3))
    assert built(project, AssetName("sprites", "all")) == [1, 2]


@pytest.mark.parametrize(("order", "file"), [([1, 2], "bat.png"), ([0, 2, 1], "a.png")])
def test_frames_are_not_arranged_over_pixels_that_another_asset_shows(tmp_path, order, file):
    other = '[sprites]\nfirst = { file = "a.png", area = [0, 0, 2, 2] }'
    project = project_of(tmp_path, [[1, 2, 3]], "", other)
    frames.arrange(project, sheet(project), order, "Arrange")
    assert (built(project), project.entry(BAT).shown()) == ([n + 1 for n in order], file)
    assert built(project, AssetName("sprites", "first")) == [1]


@pytest.mark.parametrize("keys", ["", ', pivot = "bottom_right"', ", pivot = [1, 0]"])
def test_a_new_size_leaves_the_pixels_where_they_are_about_the_pivot(tmp_path, keys):
    project = project_of(tmp_path, [[1]], keys)

    def ink():
        return (np.argwhere(sheet(project).shown(0))[:, ::-1] - sheet(project).pivots[0]).tolist()

    before = ink()
    for size in ((8, 5), (2, 2)):
        frames.arrange(project, sheet(project), [0], "Size", size)
        assert ink() == before


def test_the_copy_of_a_gif_builds_the_same_animation(tmp_path):
    first, second = (Image.new("RGB", (3, 2), colour) for colour in ("red", "blue"))
    first.save(tmp_path / "a.gif", save_all=True, append_images=[second], duration=[50, 200])
    (tmp_path / "cart.toml").write_text('[animations]\nbat = "a.gif"\n')
    project = Project(tmp_path)
    before = importer("animations")(project.entry(BAT))
    assert frames.copy_sheet(project, sheet(project)) == "bat.png"
    assert importer("animations")(project.entry(BAT)) == before
    assert not sheet(project).document.read_only


def test_the_copy_of_an_aseprite_file_keeps_its_tags_and_pivots_as_frames_move(tmp_path):
    tagged = ase.tags(("Walk on", 0, 2, 2, 0), ("fall", 1, 2, 1, 2))
    first = [ase.layer(), tagged, ase.pivot_slice((0, 0, 0, 1, 0), (2, 0, 0, 0, 2))]
    cels = [[ase.cel(0, [[[red, 0, 0, 255]]])] for red in (1, 2, 3)]
    (tmp_path / "a.aseprite").write_bytes(ase.aseprite((2, 2), first + cels[0], *cels[1:]))
    (tmp_path / "cart.toml").write_text('[animations]\nbat = "a.aseprite"\n')
    project = Project(tmp_path)
    before = importer("animations")(project.entry(BAT))
    frames.copy_sheet(project, sheet(project))
    assert importer("animations")(project.entry(BAT)) == before

    frames.arrange(project, sheet(project), [2, 0, 0], "")
    frames.set_pivot(project, sheet(project), 1, (5, 5))
    assert sheet(project).pivots == ((0, 2), (5, 5), (1, 0))
    assert sheet(project).tags == {"walk_on": ([1, 2, 0], True), "fall": ([0, 0], False)}
    with pytest.raises(Failure, match="tag fall would have no frames"):
        frames.arrange(project, sheet(project), [1], "")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("tags = { up = [2] }", "frames of tag up is 2; it must be from 0 to 1"),
        ("tags = { up = [] }", "tag up has no frames"),
        ("tags = { up = { frames = [0], lop = false } }", "did you mean loop of tag up"),
        ('tags = { "a b" = [0] }', "cannot be the name of a symbol"),
        ("pivot = [[0, 0]]", "pivot lists 1 points, but a.png has 2 frames"),
    ],
)
def test_tags_and_pivots_that_do_not_fit_are_refused(tmp_path, keys, message):
    with pytest.raises(Failure, match=message):
        built(project_of(tmp_path, [[1, 2]], f", {keys}"))


@pytest.mark.parametrize("tiles", ["art/a.bmp", "art/a.tsx"])
def test_a_map_takes_up_the_copy_of_its_tiles(tmp_path, tiles):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (16, 16), "red").save(tmp_path / "art/a.bmp")
    tile_set = '<tileset tilewidth="16" tileheight="16"><image source="a.bmp"/></tileset>'
    (tmp_path / "art/a.tsx").write_text(tile_set)
    (tmp_path / "m.txt").write_text("#")
    entry = f'm = {{ file = "m.txt", tiles = "{tiles}", legend = {{ "#" = 1 }} }}'
    (tmp_path / "cart.toml").write_text(f"[maps]\n{entry}")
    project, asset = Project(tmp_path), AssetName("maps", "m")
    before = importer("maps")(project.entry(asset))
    frames.copy_sheet(project, *read_sheets(project, project.entry(asset)))
    assert read_sheets(project, project.entry(asset))[0].document.buffer.name == "art/a.png"
    assert importer("maps")(project.entry(asset)) == before


def test_the_turntable_turns_about_the_pivot():
    frame = np.array([[0xFF0000FF, 0xFF00FF00]], "<u4")
    turned = Turntable().render(frame, (0, 0), 64, 4).view("<u4")[..., 0]
    assert turned[2:, 1].tolist() == frame[0].tolist()
    assert np.count_nonzero(turned) == 2


def test_a_palette_is_counted_to_its_last_colour_even_if_that_is_black(tmp_path):
    project = project_of(
        tmp_path, [[1]], "", '[palettes]\n0 = { colours = ["#010000", "#000000"] }'
    )
    (tmp_path / "main.asm").write_text("    halt")

    def colours():
        cart = load_cart(tmp_path, unsaved=project.unsaved_contents())
        return palettes.built_colours(cart, project.entry(BAT))

    assert colours() == [0xFF000001, 0xFF000000]
    palettes.add_ramp(project, project.entry(BAT), 0xFF3030C0)
    assert colours()[2:] == palettes.ramp_through(0xFF3030C0)


def test_shuffled_ramps_are_found_again():
    made = [palettes.ramp_through(colour) for colour in (0xFF3030C0, 0xFF40A040, 0xFFC06030)]
    assert sorted(palettes.ramps(sorted(each for ramp in made for each in ramp))) == sorted(made)
