"""An editor's builds, which assemble only what has changed, against fresh ones."""

import numpy as np
import pytest

from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sheet import TUNE, RollNote
from cart.assets.maps.tiled.properties import class_of
from cart.build.builder import ROMS, Builder
from cart.load import load_cart
from cart.memory_map import BANK_SIZE
from console import Machine
from console.documents.document import TextDocument
from console.documents.maps import objects
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Ink
from console.documents.pictures.shapes import Box, rectangle
from console.documents.project import AssetName
from console.documents.sound.files import SoundFiles
from console.session.file_watcher import FileWatcher
from tests.cart.build.whole_builds import whole_build_like
from tests.cart.projects import art, png, write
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
    def __init__(self, folder, form="csv", main=MAIN, **map_keys):
        super().__init__(folder, form)
        (folder / "main.asm").write_text(main)
        (folder / "song.mml").write_text("t200 l16 c d e")
        self.project.manifest.add("music", "song", file="song.mml")
        self.project.manifest.add("data", "filler", file=self.project.create("f", bytes(40000)))
        self.project.manifest.set("maps", "m", "", **map_keys)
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
        return self.cart.debug_source is not before.debug_source

    def check_debug_info(self):
        whole_build_like(self.cart, self.project.folder, self.project.unsaved_contents(), FRESH)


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


def test_a_tunes_length_is_patched_in_until_it_outgrows_its_room(tmp_path):
    game = Game(tmp_path, main=MAIN + "    dw music_song_frames\n")
    game.song.edit("t200 l16 c d g a", "")
    assert not game.is_assembled_again()
    game.check_debug_info()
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


class Sprites:
    """A program with no library, whose first picture gains and loses frames."""

    MANIFEST = '[sprites]\na = { file = "a.png", size = 4 }\nb = "b.png"\n'
    MANIFEST += '[animations]\nc = { file = "c.png", size = 4 }\n'

    def __init__(self, folder, lines):
        self.folder, self.unsaved = folder, {}
        pictures = {f"{name}.png": png(art(8, 4)) for name in "abc"}
        main = f"    section home\n    dw anim_c, img_b\n{lines}\n"
        write(folder, {"cart.toml": self.MANIFEST, "main.asm": main, **pictures})
        self.watcher = FileWatcher(folder, leaves_room=True)
        self.cart = self.watcher.build()

    def is_assembled_again(self, **counts):
        self.unsaved |= {self.folder / f"{k}.png": png(art(4 * n, 4)) for k, n in counts.items()}
        before, self.cart = self.cart, self.watcher.build(None, dict(self.unsaved))
        whole_build_like(self.cart, self.folder, self.unsaved)
        return self.cart.debug_source is not before.debug_source


def test_new_frames_renumber_the_images_wherever_they_are_named(tmp_path):
    lines = """
LAST equ img_a + img_a_count - 1
    ld hl, LAST * 2 + LATER
    ld a, img_a_count
    d24 img_a_pixels + 3
    dw bus(images) & $ffff, image_count
    assert img_a_count < 20
    if img_a_count > 0
        nop
    endif
LATER equ img_c + 1"""
    game = Sprites(tmp_path, lines)
    for counts in ({"a": 3}, {"c": 4}, {"a": 9}, {"a": 2, "c": 1}, {"a": 1}):
        assert not game.is_assembled_again(**counts)
    game.unsaved[tmp_path / "a.png"] = png(art(80, 4))
    assert "img_a_count < 20" in str(game.watcher.build(None, game.unsaved))


@pytest.mark.parametrize(
    "lines",
    [
        "    if img_a_count > 2\n    db 1\n    else\n    db 2\n    endif",
        "    dw sizeof img_a_pixels",
        "    db {b img_a_pixels}",
    ],
)
def test_source_whose_meaning_follows_an_asset_is_assembled_again(tmp_path, lines):
    assert Sprites(tmp_path, lines).is_assembled_again(a=3)


def test_placed_objects_and_their_texts_need_no_assembling_and_stay_in_their_bank(tmp_path):
    main = MAIN.replace("map_m_things", "map_m_things_count") + "    dw map_m_things\n"
    game = Game(tmp_path, main=main, text=["name"], section="banked")
    for count, is_assembled in ((2, False), (60, True)):
        layer = game.layer("things")
        new = objects.new_object(layer, "", (0, 0, 8, 8))
        kind = class_of(layer.node.items("objects")[0].document)
        objects.add_objects(
            game.document, layer, [new.with_values(type=kind, name=f"n{count}")] * count, ""
        )
        assert game.is_assembled_again() == is_assembled
        assert game.cart.debug.bus_addresses["map_m_things"] // BANK_SIZE == 1
        if not is_assembled:
            game.check_debug_info()


def test_a_template_whose_bank_is_nearly_full_still_gets_room_for_objects():
    debug = FileWatcher(ROMS / "platformer", leaves_room=True).build().debug
    assert debug.bus_addresses["map_cavern_things.spare"] // BANK_SIZE == 1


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
