"""No record, pool or table of the library overflows in silence."""

import pytest

from cart.build.builder import Builder, Recipe
from cart.build.manifest import read_manifest
from console import Failure
from console.machine import CartAssertion
from tests.roms.lib.games import machine_of
from tests.roms.playing import value

HERO = """
    struct Hero, Actor.variables
bag block 11
    ends
    create kind, 5, 6
    ld ix, iy
    create kind, 7, 8
    ld (ix + Hero.bag + 9), 99
    ld (ix + Hero.bag + 10), 99
    exit_with (iy + Actor.x)
kind: actor 0, 0 : stop
"""
IN_A_SCRIPT = "create kind, 0, 0 : jr $\nkind: actor 0, 0 : "


def test_variables_that_do_not_fit_an_actor_are_refused(tmp_path):
    with pytest.raises(Failure, match=r"(?s)Hero runs past the end of Actor.*ACTOR_VARIABLES"):
        machine_of(tmp_path, HERO)


@pytest.mark.parametrize("size", ["11", "8 + 3", "128"])
def test_a_game_chooses_the_size_of_its_actors_variables(tmp_path, size):
    machine = machine_of(tmp_path, HERO, above=f"    define ACTOR_VARIABLES {size}")
    machine.run_frames(2)
    assert machine.exit_code == 7


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("struct Big, Actor\nmore byte\n    ends", "Big runs past the end of Actor"),
        ("struct Shot, Bullet\nmore byte\n    ends", "fire a kind of actor instead"),
        ("create_objects main, MapObject + 10", "10 bytes of fields.*raise ACTOR_VARIABLES"),
        ("ld de, MapObject + 10 : call objects_create", "more fields than an actor holds"),
        ("show_lines main, main + 65 * LineEntry", "at most 64 entries"),
        ("ld b, 65 : call lines_show", "at most MAX_LINE_ENTRIES"),
        (
            'ld hl, .m : call menu_open\n.m: menu 5, 28 : item "A", 0 : item "B", 0 : end_menu',
            "runs off the bottom",
        ),
        ("box 512, 8, 0", "up to 510 pixels"),
        ("move 0, 128", "less than 128 pixels a frame"),
        ("accelerate 0, -0.1", "give a lower target"),
        ("frames 1, 2, 0", "held for 1 to 255"),
        ("actor -1, 0", "a priority is 0 to 7"),
        ("repeat 2", "only a script can wait or repeat"),
        (IN_A_SCRIPT + "call .part : stop\n.part: wait 1 : ret", "use `perform`, not `call`"),
        (IN_A_SCRIPT + "push hl : wait 1", "does not last through a wait"),
        (IN_A_SCRIPT + "xor a : call script_wait", "1 to 255 frames"),
        (IN_A_SCRIPT + "ld de, 300 : at de", "keep the frame in a variable"),
        ("wait_for_none b", "does not last through a wait"),
        ("doorway b", "does not last through a wait"),
        ("chase 9, c", "does not last through a wait"),
        ("swing 9, c", "does not last through a wait"),
        ("pointing_at (4 + 4), 0, 8, 8", "leave them off a number"),
        ("clicked a", "needs a for the pointer"),
    ],
)
def test_what_does_not_fit_is_named(tmp_path, lines, message):
    with pytest.raises(Failure, match=message):
        machine_of(tmp_path, f"    {lines}\n").run_frames(5)


@pytest.mark.parametrize(
    "setting", ["ACTOR_LIMIT 256", "BULLET_LIMIT 0", "TERRAIN_CELLS 32768", "ACTOR_VARIABLES 4"]
)
def test_a_limit_that_the_library_cannot_keep_is_refused(tmp_path, setting):
    with pytest.raises(Failure, match=f"{setting.split()[0]} is "):
        machine_of(tmp_path, "    jr $", above=f"    define {setting}")


def test_a_limit_may_be_a_sum(tmp_path):
    above = "    define ACTOR_LIMIT 2 + 2\n    define BULLET_LIMIT 3 + 2"
    debug = machine_of(tmp_path, "    dw actors, bullet_table", above).cart.debug
    sizes = {section.name: section.size for section in debug.sections}
    assert sizes["actors"] == 4 * debug.symbols["Actor"]
    assert sizes["bullet_table"] == 5 * debug.symbols["Bullet"]


@pytest.mark.parametrize(
    ("line", "room", "name"),
    [
        ("create kind, 0, 0", 96, "ACTOR_LIMIT"),
        ("fire pellet, 1", 240, "BULLET_LIMIT"),
        ("call brush_draw", 512, "MAX_SPRITES"),
    ],
)
def test_the_first_thing_that_is_left_out_brings_one_warning(tmp_path, line, room, name):
    source = f"""
    dup {room}
    call one
    edup
    print "full\\n"
    .3 call one
    exit_with 0
one: {line} : ret
kind: actor 0, 0 : stop
pellet: bullet 0, 0, 2, 0
"""
    machine = machine_of(tmp_path, source)
    machine.run_frames(10)
    full, warning = machine.output.splitlines()
    assert (full, warning[:8]) == ("full", "warning:")
    assert name in warning


def test_more_figures_than_the_budget_are_all_billboards(tmp_path):
    source = """
    ld ix, crowd
    dup 3
    set_field Instance.z, 3000
    set_field Detail.forms, forms
    ld (ix + Detail.weight), WEIGHT_NORMAL
    ld de, Detail : add ix, de
    edup
    ld ix, crowd : ld b, 3 : call detail_choose
    exit_with 0
forms: Form 1, model
    Form 10, model
    Form 100, model
model: Model 0, 0, 0, 0, 1, 0, 0, 0, 0, 100
    section ram
crowd: ds 3 * Detail
"""
    machine = machine_of(tmp_path, source, above="    define DETAIL_BUDGET 2")
    machine.run_frames(2)
    assert (value(machine, "detail_in_view"), value(machine, "detail_vertices")) == (3, 3)


def symbols_of(folder, source):
    return machine_of(folder, f"    jr $\n{source}").cart.debug.symbols


def test_an_actor_has_the_extra_fields_only_if_the_game_uses_one(tmp_path):
    plain = "    dw actors_update, actor_patrol, actor_damage, objects_create\n"
    assert symbols_of(tmp_path, plain)["Actor"] == 101
    for use in "hurt 1, 2, 3", "ld (ix + Actor.facing), 0":
        symbols = symbols_of(tmp_path, f"{plain}    {use}")
        assert symbols["Actor"] == 115
        assert symbols["Actor.stagger"] < symbols["Actor.facing"] < symbols["Actor.variables"]


def test_a_rebuild_gives_the_extra_fields_back(tmp_path):
    builder, sizes = Builder(), []
    plain = "    dw actors_update, actor_patrol, actor_damage, objects_create\n"
    for source in f"{plain}    dw actor_hit, room_objects", plain:
        machine_of(tmp_path, source)
        debug = builder.build(Recipe(read_manifest(tmp_path), tmp_path)).debug
        sizes += [section.size for section in debug.sections if section.name == "actors"]
    assert sizes == [64 * 115, 96 * 101]


@pytest.mark.parametrize("rooms", ["", "dw room_objects, taken"])
def test_the_whole_library_leaves_work_ram_for_the_game(tmp_path, rooms):
    variables = "actors, actor_extras, bullet_table, text_cells, meetings, sound_slots, hunt_ways"
    more = "tile_timers, dialogue, high_scores, menu_table"
    source = f"    dw {variables}, {more}\n    {rooms}\n    section ram\nown: ds 512"
    assert symbols_of(tmp_path, source)["own"]


def test_changed_maps_share_terrain_cells(tmp_path):
    change = """
    show_layer LAYER{0}, .map, 0, 0
    use_terrain LAYER{0}, 1
    call terrain_set
    print "{0}"
"""
    record = ".map: db LAYER_KIND_TILES_8, 0 : d24 0, 0, 0 : dw 128, 64, 0\n"
    machine = machine_of(tmp_path, "".join(map(change.format, (0, 1, 0, 2))) + record)
    with pytest.raises(CartAssertion, match=r"010.*raise TERRAIN_CELLS"):
        machine.run_frames(5)
