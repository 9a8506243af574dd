import pytest
from PIL import Image

from cart.build.builder import ROMS
from cart.load import bundled_carts, cart_cover
from console.ui.shelf.shelf import Shelf, find_carts

WINDOW = (960, 720)


@pytest.fixture
def shelf(stage, tmp_path):
    """Seven projects, none of which would build."""
    for number in range(7):
        folder = tmp_path / f"game{number}"
        folder.mkdir()
        (folder / "cart.toml").write_text('label = "label.png"')
        Image.new("RGB", (320, 240), (number * 30, 9, 99)).save(folder / "label.png")
    (tmp_path / "notes").mkdir()
    (tmp_path / "Junk.KOMA").write_bytes(b"junk")
    stage.view = Shelf(stage, find_carts(tmp_path))
    stage.tap("up", "up")
    return stage.view


def big_label(shelf):
    return shelf.pictures(WINDOW)[0].picture[100, 100, :3].tolist()


def test_the_folders_carts_come_before_the_bundled_games(shelf):
    names = [item.path.name for item in shelf.items]
    assert names == [*(f"game{n}" for n in range(7)), "Junk.KOMA", *bundled_carts()]


def test_it_opens_at_the_shooter_unless_inside_a_project(stage, shelf, tmp_path):
    assert list(bundled_carts())[:3] == ["shooter", "territory", "ballpark"]
    for folder, name in (("notes", "shooter"), ("", "shooter"), ("game3", "game3")):
        opened = Shelf(stage, find_carts(tmp_path / folder))
        assert opened.items[opened.chosen].path.name == name


def test_every_bundled_project_is_on_the_shelf_with_a_label():
    projects = {path.parent for path in ROMS.glob("*/cart.toml")} - {ROMS / "empty"}
    assert projects == {*bundled_carts().values()}
    assert all(cart_cover(path)[2] for path in bundled_carts().values())


def test_keys_and_gamepads_choose_by_label(stage, shelf, tmp_path):
    stage.tap("left", "down", "right")
    assert big_label(shelf) == [180, 9, 99]
    stage.controls.direction("gamepad", "cross", -1, 0)
    stage.controls.button("gamepad", "a", True)
    assert stage.opened == [tmp_path / "game5"]


def test_the_mouse_chooses_at_any_window_size(stage, shelf, tmp_path):
    shelf.point(240 + 2 * 480, 2 * 620, (2400, 1440), click=False)
    assert big_label(shelf) == [60, 9, 99]
    shelf.point(5, 5, WINDOW, click=True)
    shelf.scroll(-1)
    shelf.point(300, 300, WINDOW, click=True)
    assert stage.opened == [tmp_path / "game3"]


@pytest.mark.parametrize("window", [(320, 240), (1001, 333)])
def test_every_cover_shows_even_if_damaged(stage, shelf, window):
    for _ in shelf.items:
        assert shelf.pictures(window)[0].picture.shape == (window[1], window[0], 4)
        stage.tap("right")
    assert shelf.items[7].cover.title == "Junk.KOMA"
