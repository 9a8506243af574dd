"""A beginner's mistakes in a project, and what the build says about each."""

import pytest

from console import Failure, Machine
from tests.cart.projects import art, built, png, project, refusal

GAME = '    include "lib.asm"\n    section home\nmain:\n'
MAPS = '[maps]\ncave = { file = "cave.tmx", spawn = "*" }\n'
SOLID = (
    '<tile id="0"><properties><property name="solid" type="bool" value="1"/></properties></tile>'
)


def cave(objects="", tile=""):
    text = f"""<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"
    backgroundcolor="#ff6090e0">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/>{tile}</tileset>
    <layer name="ground"><data encoding="csv">1</data></layer>
    <objectgroup name="things">{objects}</objectgroup></map>"""
    return {"cave.tmx": text, "a.png": png(art(8, 8))}


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("main:\n    set_byte 0, 0\n    show_layer 0, 0, 0, 0\n", 'write `include "lib.asm"`'),
        ('    include "lib.asm"\n', "main.asm: error: there is no main"),
        (GAME + "    picture img_bat\n", "list bat under [sprites] in cart.toml"),
        (GAME + "    ld hl, sfx_hop\n", "write `effect hop` in a file under [effects]"),
        (GAME + "    picture img_con\n", "did you mean img_coin?"),
        ("\n", "this file is empty"),
    ],
)
def test_mistakes_in_the_source(tmp_path, source, advice):
    files = {"main.asm": source, "a.png": png(art(8, 8))}
    assert advice in refusal(tmp_path, '[sprites]\ncoin = "a.png"', files)


@pytest.mark.parametrize(
    ("manifest", "advice"),
    [
        ("[sprites]\na = art/a.png", "put text in quotes"),
        ("[sprites]\na = \u201cart/a.png\u201d", "straight quotes"),
        ("[sprites]\n; ships", "a comment starts with #"),
        ("[sprites]\n[maps]\n[sprites]\n", "each [table] is written once"),
        ('[sprites]\na = "art/a.png"\na = "art/a.png"\n', "each name is written once"),
        ('[sprites]\na = "a.png"', "did you mean art/a.png?"),
        ("[noises]", "music, effects, samples"),
        ('[effects]\na = "art/a.png"', "move this line under [sprites]"),
        ('[effects]\na = "a.WAV"', "move this line under [samples]"),
        ('[music]\na = "a.mp3"', "move this line under [samples]"),
        ('[music]\na = "a.xm"', "export it as MIDI"),
    ],
)
def test_mistakes_in_the_manifest(tmp_path, manifest, advice):
    assert advice in refusal(tmp_path, manifest, {"art/a.png": png(art(8, 8))})


@pytest.mark.parametrize(
    ("tune", "advice"),
    [("@kazoo c", "piano, organ"), ("@1 c", "go by name"), ("c // fast", "starts with ;")],
)
def test_mistakes_in_a_tune(tmp_path, tune, advice):
    assert advice in refusal(tmp_path, '[music]\na = "a.mml"', {"a.mml": tune})


def test_an_object_of_no_known_kind_is_reported_in_its_map(tmp_path):
    uses = ["map_cave_things"]
    said = refusal(tmp_path, MAPS, cave('<object id="5" type="Bat"/>'), uses)
    assert "cart.toml:2:1: error: object 5 of cave.tmx names bat, which is not defined" in said
    assert "object 5 of cave.tmx has no class" in refusal(tmp_path, MAPS, cave('<object id="5"/>'))


def test_looking_for_solid_tiles_where_there_are_none_is_a_warning(tmp_path):
    assert built(tmp_path, MAPS, cave(), ["tile_solid"]).notes == "no tile is solid"
    assert built(tmp_path, MAPS, cave(tile=SOLID), ["tile_solid"]).notes == ""
    assert built(tmp_path, MAPS, cave(), ["0 ; tile_solid"]).notes == ""


def test_a_map_gives_its_background_colour(tmp_path):
    assert built(tmp_path, MAPS, cave())["map_cave_background_colour"] == 0x6090E0


def test_a_missing_layer_is_explained(tmp_path):
    assert "goes by its name in Tiled" in refusal(tmp_path, MAPS, cave(), ["map_cave_foes"])


def test_objects_without_spawn_are_not_taken_for_actors(tmp_path):
    main = GAME + "    create_objects map_cave_things, map_cave_object_size\n"
    files = cave('<object id="1" type="bat"/>') | {"main.asm": main}
    machine = Machine(project(tmp_path, '[maps]\ncave = "cave.tmx"', files))
    with pytest.raises(Failure, match="give their map a spawn key"):
        machine.run_frames(5)


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("    dw animated_tiles & 1\n    section far_ram\n    ds 340000", "ANIMATED_TILE_BYTES"),
        ("    dw actors\n    section ram\n    ds 15000", "ACTOR_LIMIT"),
    ],
)
def test_full_ram_names_the_limit_that_makes_room(tmp_path, source, limit):
    assert f"`define` a lower {limit}" in refusal(tmp_path, "", {"main.asm": GAME + source})
