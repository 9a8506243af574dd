"""An editor's builds, which assemble only what has changed, against fresh ones."""

import numpy as np
import pytest

from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sheet import TUNE, RollNote
from cart.build.builder import Builder
from cart.load import load_cart
from console import Machine
from console.documents.document import TextDocument
from console.documents.maps import objects
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Ink
from console.documents.pictures.shapes import Box, rectangle
from console.documents.project import AssetName
from console.documents.sound.files import SoundFiles
from console.session.file_watcher import FileWatcher
from tests.console.documents.maps.tiled_projects import FORMS, Edited

MAIN = """
    include "lib.asm"
    section home
main:
    show_map map_m_whole
    tune music_song
    ld hl, map_m_things
.loop:
    call frame_wait
    jr .loop
"""


class Game(Edited):
    def __init__(self, folder, form="csv", main=MAIN):
        super().__init__(folder, form)
        (folder / "main.asm").write_text(main)
        (folder / "song.mml").write_text("t200 l16 c d e")
        self.project.manifest.add("music", "song", file="song.mml")
        for layer in ("ground", "top"):
            self.document.set_cells(self.layer(layer), self.cells() % 3, "")
        self.project.save()
        self.song = self.project.open(folder / "song.mml", TextDocument)
        self.watcher = FileWatcher(folder, leaves_room=True)
        self.cart = self.watcher.build()

    def is_assembled_again(self):
        """It must look and sound as a fresh build does."""
        unsaved, before = self.project.unsaved_contents(), self.cart
        self.cart = self.watcher.build(None, unsaved)
        plain = {path: bytes(memoryview(data)) for path, data in unsaved.items()}
        self.fresh = load_cart(self.project.folder, unsaved=plain, builder=FRESH)
        assert played(self.cart) == played(self.fresh)
        assert self.cart.rom != before.rom
        return self.cart.debug is not before.debug


FRESH = Builder()


def played(cart):
    machine, sound = Machine(cart), b""
    for _ in range(30):
        machine.run_frames(1)
        sound += machine.audio.tobytes()
    assert any(sound)
    return machine.render().tobytes(), sound


def test_new_tiles_notes_colours_and_places_need_no_assembling(tmp_path):
    game = Game(tmp_path)
    game.document.set_cells(game.layer(), game.cells() + 5, "")
    assert not game.is_assembled_again()
    for text in ("t200 l16 c @saw v9 d e f g >c", "t200 l16 g"):
        game.song.edit(text, "")
        assert not game.is_assembled_again()
    picture = game.project.open(tmp_path / "t.png", PictureDocument)
    picture.edit(picture.value.painted([rectangle(Box(2, 2, 30, 12), True)], Ink(0xFF123456)), "")
    assert not game.is_assembled_again()
    objects.move_objects(game.document, game.layer("things"), [0], 24, 3)
    assert not game.is_assembled_again()
    own, fresh = (cart.debug.bus_addresses["map_m_things"] for cart in (game.cart, game.fresh))
    assert game.cart.rom[own : own + 14] == game.fresh.rom[fresh : fresh + 14]


def test_a_tune_that_outgrows_its_room_or_whose_length_is_used_is_assembled(tmp_path):
    game = Game(tmp_path, main=MAIN + "    dw music_song_frames\n")
    game.song.edit("t200 l16 c d g", "")
    assert not game.is_assembled_again()
    game.song.edit("t200 l16 c d g a", "")
    assert game.is_assembled_again()
    game.song.edit("t200 l64" + " c v3 d v9 e f" * 4, "")
    assert not game.is_assembled_again()
    game.song.edit("t200" + " c d e" * 200, "")
    assert game.is_assembled_again()


def test_a_tune_from_the_piano_roll_follows_the_file_that_it_includes(tmp_path):
    (tmp_path / "band.mml").write_text("pattern riff { c d }")
    game, files = (game := Game(tmp_path)), SoundFiles(game.project)
    game.song.edit('include "band.mml" track { t200 l16 $riff e }', "")
    entry = game.project.entry(AssetName("music", "song"))
    files.commit(entry, change_notes(files.sheet(entry, TUNE), 0, add=[RollNote(24, 36, 72)]), "")
    assert not game.is_assembled_again()
    game.project.open(tmp_path / "band.mml", TextDocument).edit("pattern riff { g a }", "")
    assert not game.is_assembled_again()


def test_spare_room_moves_none_of_the_games_own_code(tmp_path):
    game = Game(tmp_path, main=MAIN + "    section banked\nlast: ds 16000\n")
    plain = load_cart(tmp_path, builder=FRESH).debug.bus_addresses
    assert game.cart.debug.bus_addresses["last"] == plain["last"]


def test_a_save_brings_the_debug_info_up_to_date(tmp_path):
    game = Game(tmp_path)
    game.song.edit("t200 l16 c d e f g", "")
    assert not game.is_assembled_again()
    game.project.save()
    symbols = game.watcher.build().debug.symbols
    assert symbols["music_song_frames"] == game.fresh.debug.symbols["music_song_frames"]


def test_a_file_saved_by_another_program_between_strokes_is_read(tmp_path):
    game = Game(tmp_path)
    game.document.set_cells(game.layer(), game.cells() + 5, "")
    game.is_assembled_again()
    (tmp_path / "song.mml").write_text("t200 l16 a b")
    game.document.set_cells(game.layer(), game.cells() + 1, "")
    game.is_assembled_again()


@pytest.mark.parametrize("form", FORMS)
def test_what_an_edited_map_says_it_holds_is_what_its_bytes_do(tmp_path, form):
    edited = Edited(tmp_path, form)
    edited.document.set_cells(edited.layer("top"), (edited.cells() + 1) % 5, "")
    said = edited.imported()
    edited.project.save()
    read = edited.imported()
    for ours, theirs in zip(said.layers[:2], read.layers[:2], strict=True):
        assert ours.name == theirs.name
        assert np.array_equal(ours.gids, theirs.gids)
    assert said.layers[2].objects == read.layers[2].objects
