"""The library names a game's mistake, as it is built or as it runs."""

import shutil

import pytest

from cart.build.builder import ROMS
from console import Failure
from console.machine import CartAssertion
from tests.roms.lib.games import machine_of

KIND = "create kind, 0, 0 : call actors_update : jr $\nkind: actor 0, 0 : "


def test_numbers_are_printed_in_decimal(tmp_path):
    lines = 'ld de, 65535 : print_word de : print_byte 0 : ld a, 109 : print_byte a : fail "!"'
    with pytest.raises(CartAssertion, match="65535 0 109 !"):
        machine_of(tmp_path, f"    {lines}\n").run_frames(2)


def test_a_failed_assertion_shows_what_was_printed_before_it(tmp_path):
    source = '    ld de, $1fa0\n    print_pair de\n    or 1\n    ensure z, "not zero"\n'
    machine = machine_of(tmp_path, source)
    with pytest.raises(CartAssertion, match="1FA0 not zero"):
        machine.run_frames(2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ret", "a scene returned"),
        ("set_byte flash_ink, (1 | 2)", "leave them off a number"),
        ("set_word camera.x, (300 + 20)", "leave them off a number"),
        ('centred 1, (INK_RED), "A"', "leave them off a number"),
        ("box 8, 8, (%01 | %10)", "leave them off a number"),
        ("shift (1 + 1), 0", "leave them off a number"),
        ("clear camera, (2 - 1)", "leave them off a number"),
        ("shift (0 - 3), 0", "leave them off a number"),
        ("shift (0 - 1), 0", "leave them off a number"),
        ("move 0, (camera.x)", "a register: call actor_move"),
        ("speed de", "a register: call actor_set_speed"),
        ("scale (ix + Actor.x)", "a register: use set_field on Actor.scale_x"),
        ("each_frame (camera.x)", "cannot read a variable"),
        ("track (camera.x), 0", "a register: call camera_track"),
        ("track 600, 0", "0 to 510"),
        ("shake (camera.x)", "a register: use set_byte on camera.shake"),
        ("show_layer LAYER0, main, 0, (camera.x)", "cannot read a variable"),
        ("line_value 0, LAYER0_ORIGIN_X, 2, (camera.x)", "a register: use a line_table"),
        ("line_colour 0, VIDEO_BACKDROP, (camera.x)", "a register: use a line_table"),
        ("upright img_ship, 0, (camera.x), 0, 0", "a register: copy the record"),
        ("fan main, 3, (camera.x), 1", "a register: call actor_fire"),
        ("ring main, (camera.x), 1", "a register: call actor_fire"),
        ("box (camera.x), 8, 1", "cannot read a variable"),
        ("load_fixed hl, -200", "no number below -128"),
        ("wait 1", "only a script can wait"),
        ("create main, 0, 0", "no kind of actor"),
        ('high_score "ANNA", 1', "at most three initials"),
        ("show_layer LAYER0, main, 0, 0", "no layer record"),
        (KIND + "each_frame .late : stop\n.late: wait 1", "only a script can wait"),
        (KIND + "repeat 2 : repeat 2 : repeat 2 : repeat 2", "nest too deeply"),
        (KIND + "xor a : call script_repeat", "1 to 255 times"),
        (KIND + "done", "has no `repeat` or `perform`"),
        (KIND + "attach kind, 0, 128", "0 to 127"),
        (KIND + "jp on_floor", "needs use_terrain"),
        (KIND + "wait 0", "1 frame or more"),
        (KIND + "picture main", "an image's number"),
        (KIND + "animate img_ship", "no animation"),
        (KIND + "animate start_up", "no animation"),
    ],
)
def test_a_mistake_is_named(tmp_path, lines, message):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    source = f"    {lines}\n"
    with pytest.raises(Failure, match=message):
        machine_of(tmp_path, source).run_frames(2)
