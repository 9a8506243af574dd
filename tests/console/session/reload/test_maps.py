"""A map that is edited under the running adventure template."""

import shutil

import numpy as np
import pytest

from asm.diagnostics import Failure
from cart.build.builder import ROMS
from console import Machine
from console.documents.maps import objects
from console.documents.maps.layers import MapDocument
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Ink
from console.documents.pictures.shapes import Box, rectangle
from console.documents.project import Project
from console.session.file_watcher import FileWatcher
from console.session.reload.keeping import keep_state
from tests.carts import edit_file

LAND = np.s_[:140, 100:200]  # of the first screen, where nothing moves


@pytest.fixture(scope="module")
def watcher(tmp_path_factory):
    folder = shutil.copytree(ROMS / "adventure", tmp_path_factory.mktemp("maps") / "game")
    main = folder / "main.asm"
    edit_file(main, "    call menu_open\n", "    jp new_game\n")
    return folder, FileWatcher(folder, (), {})


class Game:
    """On the isle's bottom left screen, which starts at row 15."""

    def __init__(self, folder, watcher):
        self.project, self._watcher = Project(folder), watcher
        self.document = self.project.open(folder / "maps/isle.tmx", MapDocument)
        self.machine = self.afresh()

    def layer(self, name):
        return next(each for each in self.document.map.layers if each.name == name)

    def afresh(self):
        machine = Machine(self._build())
        machine.run_frames(60)
        return machine

    def reload(self):
        kept = keep_state(self.machine, self._build())
        assert not kept.scene
        self.machine = kept.machine
        self.machine.run_frames(2)

    def actors(self):
        """The slot of each, by its kind and place."""
        symbols, memory = self.machine.symbols, self.machine.memory
        names = {symbols[name]: name for name in ("hero", "keeper", "sign", "shrine", "key")}

        def word(actor, field):
            at = actor + symbols[f"Actor.{field}"]
            return memory[at] | memory[at + 1] << 8

        slots = range(
            symbols["actors"], symbols["actors"] + 40 * symbols["Actor"], symbols["Actor"]
        )
        alive = (slot for slot in slots if memory[slot + symbols["Actor.state"]])
        return {(names.get(word(x, "kind")), word(x, "x"), word(x, "y")): x for x in alive}

    def _build(self):
        return self._watcher.build(None, unsaved=self.project.unsaved_contents())


@pytest.fixture
def game(watcher):
    return Game(*watcher)


def paint_a_new_tile(game):
    cells = game.document.map.cells(game.layer("ground")).copy()
    cells[20, 8:10] = 24
    game.document.set_cells(game.layer("ground"), cells, "")


def paint_pixels(game):
    picture = game.project.open(game.project.folder / "maps/tiles.png", PictureDocument)
    ink = Ink(int(picture.value.colours()[4, 200]) | 0xFF000000)
    picture.edit(picture.value.painted([rectangle(Box(50, 50, 60, 60), True)], ink), "")


def widen(game):
    game.document.resize((41, 30))


def add_parallax(game):
    game.document.set(game.layer("overhead").place, "", parallaxy=0.5)


@pytest.mark.parametrize("change", [paint_a_new_tile, paint_pixels, widen, add_parallax])
def test_the_picture_becomes_what_a_new_run_would_show(game, change):
    before = game.machine.render()[LAND].copy()
    change(game)
    game.reload()
    wanted = game.afresh().render()[LAND]
    assert (game.machine.render()[LAND] == wanted).all()
    assert change is widen or (before != wanted).any()


def test_edited_objects_are_made_again_and_the_others_play_on(game):
    document, before = game.document, game.actors()
    objects.move_objects(document, game.layer("things"), [2], -120, 40)
    game.reload()
    assert game.actors().keys() ^ before.keys() == {("sign", 200, 328), ("sign", 80, 368)}

    key = objects.new_object(game.layer("things"), "key", (16, 400, 32, 416))
    objects.add_objects(document, game.layer("things"), [key], "")
    objects.change_objects(document, game.layer("things"), [0], lambda _: None, "")
    game.reload()
    assert sorted(kind for kind, _, _ in game.actors()) == ["hero", "key", "shrine", "sign"]
    assert all(game.actors()[each] == slot for each, slot in before.items() if each[0] == "shrine")


def test_a_scene_that_holds_none_of_a_maps_texts_plays_on_when_they_move(game):
    game.machine = Machine(game.machine.cart)  # at power-on, before any room
    key = objects.new_object(game.layer("things"), "key", (16, 400, 32, 416))
    objects.add_objects(game.document, game.layer("things"), [key], "")
    holding = game.machine.copy()
    text = holding.symbols["map_isle_things__text_1"]
    holding.memory[0xF000:0xF002] = text.to_bytes(2, "little")
    game.reload()
    with pytest.raises(Failure, match="the scene that was running"):
        keep_state(holding, game.machine.cart)
