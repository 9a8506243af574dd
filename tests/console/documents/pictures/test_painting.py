import numpy as np
import pytest
from PIL import Image, ImageDraw

from cart.assets.images.sheets import SheetLayout
from console.documents.pictures import shapes
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.painting import Painting, PaintMode, Surface, Turn
from console.documents.pictures.raster import Ink
from console.documents.pictures.shapes import Box
from console.documents.project import Project

COLOURS = {".": 0, "a": 0xFF0000FF, "b": 0xFF00FF00, "x": 0xFFFFFFFF, "k": 0xFFFF00FF}


@pytest.fixture
def surface(tmp_path):
    """From rows of letters, separated by spaces."""

    def make(rows, name="a.png", region=None, **rest):
        pixels = np.array([[COLOURS[each] for each in row] for row in rows.split()], "<u4")
        Image.fromarray(pixels[..., None].view("u1")).save(tmp_path / name)
        (tmp_path / "cart.toml").write_text("")
        document = Project(tmp_path).open(tmp_path / name, PictureDocument)
        return Surface(document, region or document.value.box, **rest)

    return make


def rows(surface):
    letters = {colour: letter for letter, colour in COLOURS.items()}
    pixels = surface.document.decode(surface.document.buffer.data).colours()
    return " ".join("".join(letters[each] for each in row) for row in pixels.tolist())


def stroke(surface, mode, *points, painting=None, is_even=False, erases=False, **settings):
    painting = painting or Painting()
    vars(painting).update(settings, mode=mode)
    painting.press(surface, points[0], erases=erases)
    for point in points[1:]:
        painting.drag(surface, point, is_even=is_even)
    painting.release()
    return rows(surface)


BLANK = "..... ..... ..... ....."


@pytest.mark.parametrize(
    ("mode", "points", "settings", "wanted"),
    [
        (PaintMode.PENCIL, [(0, 0), (3, 0), (3, 9)], {}, "xxxx. ...x. ...x. ...x."),
        (PaintMode.PENCIL, [(2, 2)], {"size": 3}, "..... ..x.. .xxx. ..x.."),
        (PaintMode.LINE, [(0, 0), (0, 3), (3, 1)], {}, "xx... ..xx. ..... ....."),
        (PaintMode.LINE, [(4, 0), (1, 2)], {"is_even": True}, "....x ...x. ..x.. .x..."),
        (PaintMode.RECTANGLE, [(3, 2), (0, 0)], {}, "xxxx. x..x. xxxx. ....."),
        (
            PaintMode.RECTANGLE,
            [(0, 0), (2, 1)],
            {"is_even": True, "is_filled": True},
            "xxx.. xxx.. xxx.. .....",
        ),
        (PaintMode.ELLIPSE, [(0, 0), (4, 3)], {}, ".xxx. x...x x...x .xxx."),
        (
            PaintMode.PENCIL,
            [(1, 0)],
            {"mirrors_across": True, "mirrors_down": True},
            ".x.x. ..... ..... .x.x.",
        ),
        (
            PaintMode.PENCIL,
            [(0, 0), (4, 0)],
            {"selection": Box(1, 0, 3, 2)},
            ".xx.. ..... ..... .....",
        ),
    ],
)
def test_tools_draw_their_shapes(surface, mode, points, settings, wanted):
    assert stroke(surface(BLANK), mode, *points, **settings) == wanted


def test_fill_stops_at_edges_and_replace_does_not(surface):
    assert stroke(surface("aab.a abaa."), PaintMode.FILL, (0, 0)) == "xxb.a xbaa."
    assert stroke(surface("aab.a abaa."), PaintMode.REPLACE, (0, 0)) == "xxb.x xbxx."
    assert stroke(surface("aaaa", region=Box(2, 0, 4, 1)), PaintMode.FILL, (3, 0)) == "aaxx"


@pytest.mark.parametrize("seed", range(20))
def test_flood_agrees_with_pillow(seed):
    alike = np.random.default_rng(seed).random((17, 23)) < 0.62
    alike[8, 8] = True
    image = Image.fromarray(alike.astype("u1")).copy()
    ImageDraw.floodfill(image, (8, 8), 2)
    assert (shapes.flood(alike, (8, 8)) == (np.asarray(image) == 2)).all()


def test_erasing_paints_the_colour_that_stands_for_transparency(surface):
    assert stroke(surface("aa", key=COLOURS["k"]), PaintMode.ERASER, (0, 0)) == "ka"
    assert stroke(surface("aa"), PaintMode.PENCIL, (0, 0), erases=True) == ".a"


def test_a_stroke_is_mirrored_in_its_frame_and_wraps_round_a_tile(surface):
    frames = surface("......", layout=SheetLayout(0, 0, 3, 1, 0, 2, 1, 2))
    assert stroke(frames, PaintMode.PENCIL, (3, 0), mirrors_across=True) == "...x.x"
    tile = surface("......", region=Box(1, 0, 5, 1), wraps=True)
    assert stroke(tile, PaintMode.PENCIL, (4, 0), (5, 0)) == ".x..x."


def test_a_selection_passes_over_pixels_without_harming_them(surface):
    picture, painting = surface("a.bb.."), Painting()
    stroke(picture, PaintMode.SELECT, (0, 0), (1, 0), painting=painting)
    assert stroke(picture, PaintMode.SELECT, (0, 0), (2, 0), painting=painting) == "..ab.."
    painting.move(picture, 9, 0)
    painting.move(picture, -7, 0)
    assert rows(picture) == "..bba."


@pytest.mark.parametrize(
    ("turn", "wanted"), [(Turn.ACROSS, "ba .x"), (Turn.DOWN, "x. ab"), (Turn.CLOCKWISE, "xa .b")]
)
def test_a_picture_is_turned_or_flipped(surface, turn, wanted):
    Painting().turn(picture := surface("ab x."), turn)
    assert rows(picture) == wanted


def test_four_turns_of_an_oblong_frame_lose_nothing(surface):
    picture, painting = surface("abx.a x.bba"), Painting()
    for _ in range(4):
        painting.turn(picture, Turn.CLOCKWISE)
    assert rows(picture) == "abx.a x.bba"


def test_a_copy_is_pasted_into_another_kind_of_picture(surface, tmp_path):
    painting, target = Painting(), surface("bbb", "b.png")
    painting.copy(surface("akx", key=COLOURS["k"]))
    Image.open(tmp_path / "b.png").convert("RGB").quantize(1).save(tmp_path / "b.png")
    document = Project(tmp_path).open(tmp_path / "b.png", PictureDocument)
    painting.paste(target := Surface(document, target.region))
    assert rows(target) == "abx"
    painting.clear(target)
    assert rows(target) == "bbb"


def test_an_outline_leaves_the_corners_empty(surface):
    Painting().outline(picture := surface(".... .ab. ...."))
    assert rows(picture) == ".xx. xabx .xx."


def test_picking_takes_the_colour_under_the_pointer(surface):
    stroke(surface("ab"), PaintMode.PICK, (1, 0), painting=(painting := Painting()))
    assert painting.ink == Ink(COLOURS["b"])
