import numpy as np
import pytest
from PIL import Image

from console.debug.history.history import KEPT_BUILDS
from console.documents.pictures.raster import Ink
from console.documents.project import AssetName

MANIFEST = """\
[animations]
bat = { file = "bat.png", size = 8, pivot = [0, 0] }  # flaps

[maps]
cave = { file = "cave.txt", tiles = "tiles.png", legend = { "#" = 3 } }
"""
SOURCE = """\
    include "koma.inc"
    org 0
    ld hl,setup : ld de,VIDEO : ld bc,setup.end - setup : ldir
    ld hl,map_cave_layer : ld de,LAYER0 : ld bc,17 : ldir
    ld hl,SCALE_ONE : ld (bat.scale_x),hl : ld (bat.scale_y),hl
    ld hl,img_bat + 1 : ld (bat.image),hl
    ld hl,40 : ld (bat.x),hl
    jr $
setup:
    d24 palette_0, 0, 0, 0, images, bat
    dw 1
.end:
    section ram
bat: Sprite
"""
RED, WHITE = [255, 0, 0], [255, 255, 255]


@pytest.fixture
def author(tmp_path, edit):
    (tmp_path / "main.asm").write_text(SOURCE)
    (tmp_path / "cart.toml").write_text(MANIFEST)
    (tmp_path / "cave.txt").write_text("#\n")
    Image.new("RGBA", (16, 8), "red").save(tmp_path / "bat.png")
    greens = np.zeros((16, 64, 3), "u1")
    greens[..., 1] = np.arange(64) // 16 * 50 + 50
    Image.fromarray(greens).save(tmp_path / "tiles.png")
    author = edit(tmp_path)
    author.game.session.play_frame()
    author.art = author.shell.workspaces[0]
    author.on_canvas = lambda x, y: author.at(author.art.view.canvas, x, y)
    return author


def in_game(author, x, y):
    return author.game.picture[y, x, :3].tolist()


def test_a_sprite_clicked_in_the_game_is_painted_there_at_once(author, tmp_path):
    author.click_pixel(42, 2)
    assert author.art.frame == 1
    author.drag(author.on_canvas(1, 2), author.on_canvas(5, 2))
    assert [in_game(author, x, 2) for x in (40, 41, 45, 46)] == [RED, WHITE, WHITE, RED]
    author.keys("ctrl+s")
    assert Image.open(tmp_path / "bat.png").getpixel((9, 2)) == (255, 255, 255, 255)
    author.keys("ctrl+z")
    assert in_game(author, 43, 2) == RED


def test_a_tile_clicked_in_the_game_opens_wrapped(author):
    author.shell.bring(author.art)
    author.click_pixel(5, 5)
    assert author.art.frame == 2
    author.drag(author.on_canvas(3, 36))  # in the repeat at the bottom left
    assert in_game(author, 3, 4) == WHITE


def test_keys_choose_tools_and_alt_picks(author):
    author.hold("mod_alt")
    author.drag(author.on_canvas(1, 1))
    author.hold("mod_alt", down=False)
    assert author.art.painter.painting.ink == Ink(0xFF0000FF)
    author.keys("period", "e", "x")
    author.drag(author.on_canvas(0, 0))
    assert [in_game(author, x, 0) == RED for x in (40, 41, 47)] == [False, True, False]


def test_frames_and_the_pivot_go_to_the_manifest(author):
    author.keys("alt+n", "p")
    author.drag(author.on_canvas(1, 1), tuple(author.art.view.canvas.on_screen(4, 7)))
    assert author.project.manifest.value == MANIFEST.replace("[0, 0] }", "[4, 7], hold = 6 }")
    assert author.game.session.machine.cart.debug.symbols["img_bat_count"] == 3


def test_a_size_is_typed(author):
    _, top, right, bottom = author.find("Size")
    author.click_at(right + 30, (top + bottom) / 2)
    author.enter("12")
    assert "size = [12, 8]" in author.project.manifest.value
    assert not author.game.builds.error


def test_a_new_asset_is_named_opened_and_renamed(author):
    author.keys("ctrl+n")
    author.click(f"{author.art.icon} Sprite")
    author.enter("a b")
    assert "cannot be part of a symbol" in author.words("New sprite")
    author.enter("ghost")
    author.keys("f2")
    author.enter("spook")
    assert AssetName("sprites", "spook") in author.project.assets()
    assert "spook art/ghost.png" in author.words("Art")


def test_a_dropped_jpeg_is_read_only_until_it_is_copied(author, tmp_path):
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "rock.jpg")
    author.shell.drop([str(tmp_path / "rock.jpg")])
    author.wait()
    author.drag(author.on_canvas(1, 1))
    assert [buffer.name for buffer in author.project.unsaved] == ["cart.toml"]
    author.click("Edit a copy")
    author.drag(author.on_canvas(1, 1))
    assert [buffer.name for buffer in author.project.unsaved] == ["cart.toml", "rock.png"]


def test_no_key_edits_a_later_frame_of_a_gif(author, tmp_path):
    first, second = (Image.new("RGB", (5, 7), colour) for colour in ("red", "blue"))
    first.save(tmp_path / "a.gif", save_all=True, append_images=[second])
    author.shell.drop([str(tmp_path / "a.gif")])
    author.wait()
    author.keys("period", "r", "shift+o", "alt+n")
    assert (author.art.frame, len(author.project.unsaved)) == (1, 1)


def test_a_damaged_picture_is_reported_in_place(author, tmp_path):
    (tmp_path / "bat.png").write_text("no")
    author.wait()
    assert "bat.png is not a PNG" in author.words("Art")


def test_the_debugger_knows_each_new_frame_at_once_and_when_rewound(edit, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "bat.png")
    (tmp_path / "cart.toml").write_text(MANIFEST.partition("[maps]")[0])
    (tmp_path / "main.asm").write_text("    jr $\n")
    author = edit(tmp_path)
    author.context.open(AssetName("animations", "bat"))
    author.wait()
    debugger, counts = author.game.session.debugger, {}
    for count in range(2, KEPT_BUILDS + 5):
        author.keys("alt+n")
        author.game.tick(2)
        assert debugger.machine.symbols["img_bat_count"] == count
        counts[debugger.machine.frame - 1] = count
    assert debugger.machine.cart.debug_changes
    for frame, count in counts.items():
        debugger.go_to(frame)
        assert debugger.machine.symbols["img_bat_count"] == count
