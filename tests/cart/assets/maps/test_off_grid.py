"""`terrain_set` on a grid that is not the hardware's, against the same map drawn in Tiled."""

import shutil

import numpy as np
import pytest

from cart.load import load_cart
from cart.sources import ROMS
from console import CartAssertion
from console.session.reload.keeping import keep_state
from tests.cart.assets.maps.tiled_files import Viewer, layer, properties, tile_set, tmx
from tests.cart.projects import write
from tests.carts import edit_file

SLOPE = (
    '<objectgroup><object x="0" y="12"><polygon points="0,0 12,-12 12,0"/></object></objectgroup>'
)
BLINK = (
    '<animation><frame tileid="3" duration="9000"/><frame tileid="0" duration="9000"/></animation>'
)
TILES = (
    f'<tile id="0" type="solid">{properties(name="a")}</tile>'
    f'<tile id="1" type="deadly">{properties(name="b")}</tile>'
    f'<tile id="2">{properties(name="c")}{SLOPE}</tile>'
)
BEFORE, AFTER = [1, 2, 3, 4, 0, 1, 1, 0], [0, 3, 2, 4, 1, 1, 0, 0]
KINDS = {  # the grid, more tiles, and more keys
    "eighteens": ((18, 18), "", ""),
    "animated": ((21, 13), f'<tile id="3">{BLINK}</tile>', ""),
    "large_cells": ((12, 12), "", ", tile_size = 16"),
}


def files_of(name, gids):
    size, more, _ = KINDS[name]
    return tmx(tile_set(size, TILES + more), layer(gids), size=size)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("off_grid")


@pytest.fixture(scope="module")
def shared_viewer(folder):
    manifest, files, names = 'tile_attributes = ["solid", "deadly"]\n[maps]\n', {}, []
    for kind, (_, _, keys) in KINDS.items():
        for name, gids in ((kind, BEFORE), (f"{kind}_after", AFTER)):
            files |= {f"{name}/{file}": data for file, data in files_of(kind, gids).items()}
            manifest += f'{name} = {{ file = "{name}/m.tmx"{keys} }}\n'
            names.append(name)
    return Viewer(folder, manifest, files, names)


@pytest.fixture
def viewer(shared_viewer):
    machine = shared_viewer.machine
    shared_viewer.machine = machine.copy()
    yield shared_viewer
    shared_viewer.machine = machine


def seen(viewer):
    return viewer.screen().tobytes(), viewer.attributes().tobytes()


def change(viewer, name, places):
    width, height = KINDS[name][0]
    tiles = [0, *(viewer.rom[f"map_{name}_tile_{word}"] for word in "abc")]
    for place, gid in places:
        viewer.put(place % 4 * width + place, place // 4 * height + height - 1, tiles[gid])


@pytest.mark.parametrize("name", KINDS)
def test_a_changed_map_looks_and_collides_as_one_drawn_so(viewer, name):
    viewer.show(f"{name}_after")
    wanted = seen(viewer)
    for _ in range(2):  # showing it again starts afresh
        viewer.show(name)
        assert seen(viewer) != wanted
        viewer.put(-1, 0, 0)
        change(viewer, name, [(1, 1), (7, 2), (0, 0), (1, 3), (2, 2), (4, 1), (6, 0), (7, 0)])
        assert seen(viewer) == wanted
    assert viewer.scan(0, 0, 8, 8) is None


def test_changing_a_tile_again_takes_no_more_room(viewer):
    viewer.show("eighteens")
    change(viewer, "eighteens", [(4, 1)])
    used = viewer.peek("off_grid.next", 2)
    change(viewer, "eighteens", [(4, 0), (4, 2), (4, 0), (4, 1)])
    assert viewer.peek("off_grid.next", 2) == used


def test_a_flipped_tile_is_refused(viewer):
    viewer.show("eighteens")
    with pytest.raises(CartAssertion, match="0 or a named tile, with no flips"):
        viewer.put(0, 0, viewer.rom["map_eighteens_tile_a"] | viewer.rom["CELL_FLIP_X"])


def test_editing_the_map_undoes_the_changes_made_in_play(viewer, folder):
    viewer.show("eighteens_after")
    wanted = viewer.screen()
    viewer.show("eighteens")
    change(viewer, "eighteens", [(5, 0)])
    unsaved = {folder / "eighteens/m.tmx": files_of("eighteens", AFTER)["m.tmx"].encode()}
    kept = keep_state(viewer.machine, load_cart(folder, unsaved=unsaved, beside=viewer.rom.cart))
    viewer.machine = kept.machine
    assert np.array_equal(viewer.screen(), wanted)
    assert "the tiles changed in play are reset" in kept.notes[0]


def test_the_fullest_template_has_the_far_ram_to_change_such_a_map(tmp_path):
    folder = write(
        shutil.copytree(ROMS / "adventure", tmp_path / "game"), files_of("eighteens", AFTER)
    )
    edit_file(folder / "cart.toml", "[maps]\n", '[maps]\nm = "m.tmx"\n')
    edit_file(folder / "main.asm", "    call menu_open\n", "    call terrain_set\n")
    assert load_cart(folder).debug.variables["animated_tiles"].size == 192 << 10
