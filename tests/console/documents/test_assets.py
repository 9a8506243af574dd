import shutil

import pytest
from PIL import Image

from asm.diagnostics import Failure
from cart.build.builder import ROMS
from cart.load import load_cart
from console.documents.assets import import_file, rename_asset
from console.documents.project import AssetName, Project


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    Image.new("RGB", (4, 4), "red").save(folder / "ship.png")
    (folder / "cart.toml").write_text(
        '[sprites]\nship = "ship.png"  # ship = ours\nship_2 = "ship.png"\n'
    )
    (folder / "main.asm").write_bytes(
        b'\tdw img_ship, img_ship_2,img_ship_width\r\n\tdb "img_ship"\r\n'
    )
    return Project(folder)


def built(project):
    return load_cart(project.folder, unsaved=project.unsaved_contents())


def test_renaming_an_asset_renames_its_symbols_and_nothing_else(project):
    rename_asset(AssetName("sprites", "ship"), project, "boat")
    assert {path.name: data for path, data in project.unsaved_contents().items()} == {
        "cart.toml": b'[sprites]\nboat = "ship.png"  # ship = ours\nship_2 = "ship.png"\n',
        "main.asm": b'\tdw img_boat, img_ship_2,img_boat_width\r\n\tdb "img_ship"\r\n',
    }
    project.undo()
    assert not project.unsaved


def test_a_renamed_palette_is_still_found_by_its_users(project):
    project.manifest.add("palettes", "night")
    project.manifest.set("sprites", "ship", "Set", palette="night")
    rename_asset(AssetName("palettes", "night"), project, "dusk")
    assert "palettes.dusk" in built(project).asset_symbols


@pytest.mark.parametrize("name", ["ship_2", "a b", "", "é"])
def test_a_name_that_will_not_do_is_refused(project, name):
    with pytest.raises(Failure):
        rename_asset(AssetName("sprites", "ship"), project, name)
    assert not project.unsaved


@pytest.mark.parametrize(
    ("file", "size", "asset"),
    [
        ("Big Bat.png", (16, 16), ("sprites", "big_bat")),
        ("ship.png", (64, 16), ("sprites", "ship_3")),
        ("sky.JPG", (2000, 1500), ("bitmaps", "sky")),
    ],
)
def test_an_imported_picture_is_copied_in_and_builds(project, tmp_path, file, size, asset):
    Image.new("RGB", size, "blue").save(tmp_path / file)
    assert import_file(project, tmp_path / file) == asset
    (tmp_path / file).unlink()
    assert ".".join(asset) in built(project).asset_symbols


def test_an_imported_map_brings_its_tile_set(project, tmp_path):
    shutil.copytree(ROMS / "adventure" / "maps", tmp_path / "theirs")
    import_file(project, tmp_path / "theirs" / "crypt.tmx")
    shutil.rmtree(tmp_path / "theirs")
    assert "map_crypt" in built(project).asset_symbols["maps.crypt"]


def test_a_damaged_file_is_not_imported(project, tmp_path):
    (tmp_path / "bad.png").write_text("no")
    with pytest.raises(Failure, match=r"bad\.png"):
        import_file(project, tmp_path / "bad.png")
    assert not (project.unsaved or (project.folder / "art").exists())
