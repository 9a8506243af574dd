"""A new build under a running game."""

import io
import json
import shutil

import pytest
from PIL import Image

from cart.load import find_cart
from console.machine import Machine
from console.session.builds import Builds
from console.session.events import Reloaded
from console.session.mode import Mode
from console.session.options import RunOptions
from console.session.session import Session
from tests.carts import edit_file

pytestmark = pytest.mark.usefixtures("one_assembler")

WALKER = """
    include "lib.asm"
    section ram
walked: ds 2
room:   ds 2
starts: ds 1
    section home
main:
    set_word room, cave
    tune music_theme
    next_scene explore
explore:
    ld hl, starts
    inc (hl)
    show_layer LAYER0, bitmap_space_layer, LAYER_WRAP_X, 255
    create rock, 160, 120
.frame:
    ld hl, (walked)
    ld de, 1
    add hl, de
    ld (walked), hl
    call actors_update
    call frame_wait
    jr .frame
rock:
    actor 0, 0
    picture img_rock
    stop
cave: db 7
"""
MANIFEST = """
[animations]
gem = { file = "art/sprites.png", area = [64, 0, 32, 16], size = 16 }
[sprites]
rock = { file = "art/sprites.png", area = [32, 0, 32, 32] }
[bitmaps]
space = "art/space.png"
[music]
theme = "theme.mml"
"""


class Project:
    def __init__(self, folder, **options):
        self.folder, self.events = folder, []
        self.builds = builds = Builds(folder, options := RunOptions(watch=True, **options))
        builds.deliver(lambda cart: None, self.events.append)
        self.session = Session(builds.latest, options, self.events.append, builds)
        self.session.tick(100)

    def change(self, file, old, new):
        path = self.folder / file
        edit_file(path, old, new)
        self.reload()

    def reload(self):
        self.builds.request({})
        self.session.tick(0)
        assert self.session.mode is not Mode.BUILD_FAILED, self.events[-1].error
        self.settle()

    def switch(self):
        self.session.switch_reload()
        self.settle()

    def settle(self):
        while self.builds.thread or self.session.mode is Mode.CATCHING_UP:
            self.session.tick(0)

    def __getitem__(self, expression):
        return self.session.debugger.evaluate(expression)

    @property
    def said(self):
        return [event.text for event in self.events if isinstance(event, Reloaded)][-1]


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    monkeypatch.setattr("cart.build.check.Checker.warnings_for_author", lambda checker, cart: [])
    shutil.copytree(find_cart("starter") / "art", tmp_path / "art")
    (tmp_path / "main.asm").write_text(WALKER)
    (tmp_path / "cart.toml").write_text(MANIFEST)
    (tmp_path / "theme.mml").write_text("l1 cdefgab\n")
    project = Project(tmp_path)
    yield project
    project.session.close()


def test_the_key_keeps_the_state_instead_and_the_choice_is_remembered(game):
    walked = game["walked"]
    game.change("main.asm", "ld de, 1", "ld de, 2")
    assert game["walked"] == 2 * walked
    game.switch()
    game.session.tick(5)
    assert (game["walked"], game["starts"]) == (walked + 10, 1)
    game.session.close()
    game.__init__(game.folder)
    game.change("main.asm", "ld de, 2", "ld de, 3")
    assert game["walked"] == 2 * walked
    game.switch()
    assert game["walked"] == 3 * walked


def test_rewinding_passes_a_patch_and_play_from_there_keeps_it(game):
    walked, old_rom = game["walked"], game.session.machine.cart.rom
    game.change("main.asm", "ld de, 1", "ld de, 2")
    game.switch()
    game.session.tick(10)
    game.session.move(lambda debugger: debugger.go_to(90))
    assert (game["walked"], game.session.machine.cart.rom) == (walked - 10, old_rom)
    game.session.move(lambda debugger: debugger.go_to(110))
    assert game["walked"] == walked + 20
    game.session.move(lambda debugger: debugger.go_to(90))
    game.session.resume()
    game.session.tick(10)
    assert game["walked"] == walked + 10


def test_when_things_move_variables_and_pointers_follow_and_the_scene_starts_again(game):
    walked = game["walked"]
    game.change("main.asm", "walked: ds 2", "spare: ds 5\nwalked: ds 2")
    game.switch()
    game.session.tick(9)
    game.change("main.asm", "    inc (hl)", "    inc (hl) : nop")
    game.session.tick(9)
    assert (game["starts"], game["{spare}"], game["music_tracks"]) == (3, 0, 1)
    assert walked < game["walked"] <= walked + 18
    assert game["room"] == game.session.machine.symbols["cave"]
    assert "explore started again" in game.said and "labels: room." in game.said


def test_a_tune_grows_though_pictures_fill_the_rest_of_home(game):
    Image.new("RGB", (128, 128), "blue").save(game.folder / "blue.png")
    areas = [(2 ** (n // 2), 2 ** (n - n // 2)) for n in reversed(range(14))]
    lines = (f'fill{w * h} = {{ file = "blue.png", area = [0, 0, {w}, {h}] }}\n' for w, h in areas)
    game.change("cart.toml", "[sprites]\n", "[sprites]\n" + "".join(lines))
    game.change("main.asm", "cave: db 7", "cave: db 7, 8")
    sections = game.session.machine.cart.debug.sections
    assert sum(each.size for each in sections if each.bus_address < 0x4000) == 0x4000
    picture = game.session.machine.render()
    game.change("theme.mml", "l1 cdefgab", "track { c } track { d } track { e }")
    assert (game.said, game["music_tracks"]) == ("Rebuilt. State kept.", 3)
    assert (game.session.machine.render() == picture).all()


def test_assets_of_other_sizes_keep_the_state_and_are_shown(game):
    walked, path = game["walked"], game.folder / "art/space.png"
    rock = game.session.machine.render()[120, 160].tolist()
    for step in range(1, 11):  # more than the history keeps unpacked
        Image.new("RGB", (640 + step, 400), (9, 99, step)).save(path)
        if step == 1:
            (game.folder / "theme.mml").write_text("track { l8 gggggggggfedc } track { l1 cc }")
            game.change("cart.toml", "32, 16]", "32, 32]")
        else:
            game.reload()
        game.session.tick(1)
    picture = game.session.machine.render()
    assert (game["walked"], game["starts"], game["music_tracks"]) == (walked + 10, 1, 2)
    assert (picture[230, 5].tolist(), picture[120, 160].tolist()) == ([9, 99, 10, 255], rock)
    game.session.move(lambda debugger: debugger.go_to(100))
    assert game.session.machine.render()[230, 5].tolist() == [9, 99, 1, 255]


def test_a_held_picture_keeps_its_sprites_when_their_images_get_other_numbers(game):
    first = 'first = { file = "art/sprites.png", area = [0, 0, 16, 16], size = 16 }'
    game.change("main.asm", "    jr .frame", ".pause: call frame_hold : jr .pause")
    game.change("cart.toml", "[sprites]", f"[sprites]\n{first}")
    game.switch()
    picture, number = game.session.machine.render(), game["img_rock"]
    game.change("cart.toml", "[0, 0, 16, 16]", "[0, 0, 32, 16]")
    game.session.tick(2)
    assert game.said == "Rebuilt. State kept." and game["img_rock"] != number
    assert (game.session.machine.render() == picture).all()


@pytest.mark.parametrize("ticks", [0, 5, 10])
def test_an_animation_plays_on_when_it_loses_a_frame(game, ticks):
    game.change("main.asm", "picture img_rock", "animate anim_gem")
    game.change("cart.toml", "[64, 0, 32, 16], size = 16", "[48, 0, 48, 16], size = 16, hold = 5")
    game.session.close()
    game.__init__(game.folder, is_edited=True)
    game.session.tick(ticks)
    manifest = game.folder / "cart.toml"
    game.builds.request({manifest: manifest.read_bytes().replace(b"0, 48, 16", b"0, 32, 16")})
    game.session.tick(0)
    game.settle()
    assert game["img_gem_count"] == 2
    pictures = set()
    for _ in range(4):
        game.session.tick(5)
        pictures.add(game.session.machine.render().tobytes())
    assert len(pictures) == 2


def test_an_actor_keeps_its_picture_when_the_asset_is_renamed(game):
    game.change("main.asm", "ld de, 1", "ld de, 2")
    game.switch()
    picture = game.session.machine.render()
    edit_file(game.folder / "main.asm", "img_rock", "img_stone")
    game.change("cart.toml", "rock = {", "stone = {")
    game.session.tick(2)
    assert game.said == "Rebuilt. State kept."
    assert (game.session.machine.render() == picture).all()


def test_a_stroke_shows_in_the_next_tick_without_assembling_or_touching_the_file(game, monkeypatch):
    path, walked = game.folder / "art/space.png", game["walked"]
    saved, picture = path.read_bytes(), Image.new("RGB", (320, 240), (9, 99, 0))
    with monkeypatch.context() as patch:
        for step in range(3):
            picture.putpixel((5, 230), (200, 0, step))
            picture.save(file := io.BytesIO(), "PNG")
            game.builds.request({path: file.getvalue()})
            game.session.tick(1)
            assert game.session.machine.render()[230, 5].tolist() == [200, 0, step, 255]
            patch.setattr("asm.assembler.Assembler.assemble", None)
    assert (game["walked"], path.read_bytes()) == (walked + 3, saved)
    game.builds.request({game.folder / "main.asm": b"    oops\n"})
    game.session.tick(1)
    game.settle()
    assert game.session.mode is Mode.BUILD_FAILED


def test_the_other_way_gives_back_a_future_that_a_patch_cut_off(game):
    game.session.move(lambda debugger: debugger.go_to(40))
    game.change("theme.mml", "cdef", "fedc")
    assert game.session.debugger.history.end.frame == 40
    game.switch()
    assert (game["frame"], game.session.debugger.history.end.frame) == (40, 100)


def test_a_number_that_looks_like_a_pointer_stays_and_a_pointer_into_a_table_moves(game):
    game.switch()
    game.change("main.asm", "cave: db 7", "cave: db 7, 8, 9")
    game.change("main.asm", "    call actors_update", "    ld hl, (room)\n    ld a, (hl)")
    cave = game.session.machine.symbols["cave"]
    game.session.edit(lambda debugger: debugger.write_number("walked", 2, str(cave)))
    game.session.edit(lambda debugger: debugger.write_number("room", 2, str(cave + 2)))
    game.change("main.asm", "    inc (hl)", "    inc (hl) : nop")
    assert (game["walked"], game["room"], game["[cave + 2]"]) == (cave, cave + 3, 9)


@pytest.mark.parametrize("rest", ["", "\n section ram\nexplore: ds 1\n section home"])
def test_a_scene_that_has_gone_is_replayed_instead(game, rest):
    game.switch()
    game.change("main.asm", "explore\nexplore:", f"roam{rest}\nroam: nop")
    assert "the scene that was running is not in the new build" in game.said
    assert (game["frame"], game["starts"]) == (100, 1)


@pytest.mark.parametrize("changes_the_run", [False, True])
def test_a_recording_through_a_kept_state_plays_back(game, changes_the_run):
    game.session.close()
    game.__init__(game.folder, record=game.folder / "run.replay")
    game.switch()
    game.change("main.asm", *(("160, 120", "100, 120") if changes_the_run else ("de, 1", "de, 2")))
    game.session.tick(5)
    game.session.close()
    machine = Machine(game.folder)
    machine.play(game.folder / "run.replay", 105)
    assert (machine.render() == game.session.machine.render()).all()
    assert ("state " in (game.folder / "run.replay").read_text()) == changes_the_run


def test_a_map_keeps_the_cells_that_play_changed_and_takes_its_new_size(game):
    def write_map(*rows):
        layer = {"type": "tilelayer", "name": "ground", "data": [n for row in rows for n in row]}
        size = {"width": len(rows[0]), "height": len(rows)}
        cell = {"tilewidth": 16, "tileheight": 16}
        tiles = {"firstgid": 1, "name": "t", "image": "tiles.png", "columns": 3, "tilecount": 3}
        document = {"orientation": "orthogonal", "layers": [layer | size], **size, **cell}
        (game.folder / "cave.tmj").write_text(json.dumps(document | {"tilesets": [tiles | cell]}))
        game.reload()

    def shown():
        return [int(pixel[0]) for pixel in game.session.machine.render()[8, 8:64:16]]

    Image.frombytes("L", (3, 1), b"\x10\x20\x30").resize((48, 16), 0).save(
        game.folder / "tiles.png"
    )
    (game.folder / "cart.toml").write_text(MANIFEST + '[maps]\ncave = "cave.tmj"\n')
    start = "map_cave_layer, 0, 255\n use_terrain LAYER0, 1\n ld de, 0 : ld hl, 0 : ld bc, 3\n"
    source = WALKER.replace("bitmap_space_layer, LAYER_WRAP_X, 255", start + " call terrain_set")
    (game.folder / "main.asm").write_text(source)
    write_map([1, 2, 3, 1], [1, 1, 1, 1])
    assert shown() == [0x30, 0x20, 0x30, 0x10]
    write_map([1, 2, 3, 2], [1, 1, 1, 1])
    assert shown() == [0x30, 0x20, 0x30, 0x20]
    write_map([1, 2, 3], [1, 1, 1])
    assert (shown(), game["terrain.width"], game["starts"]) == ([0x30, 0x20, 0x30, 0], 48, 1)


def test_a_breakpoint_keeps_its_line_when_play_goes_on_from_before_a_patch(game):
    game.switch()
    game.change("main.asm", "    section ram", "; one\n; two\n    section ram")
    line = (game.folder / "main.asm").read_text().split("\n").index("    add hl, de") + 1
    game.session.debugger.add_breakpoint(f"main.asm:{line}")
    game.session.move(lambda debugger: debugger.go_to(50))
    game.session.resume()
    game.session.tick(1)
    assert game.session.debugger.names.line(game.session.debugger.pc).line == line
