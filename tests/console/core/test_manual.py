"""The examples in the coprocessors' pages run, and do what the pages say."""

import numpy as np
import pytest

from console import Machine
from tests.manual import example, examples, write_example


def test_the_geometry_example_shows_both_birds_over_a_marked_field(tmp_path):
    machine = Machine(write_example("geometry", tmp_path))
    machine.run_frames(140)
    red, green, blue, _ = machine.render().astype(int).transpose(2, 0, 1)
    assert np.sum((red > 2 * green) & (red > 2 * blue)) > 200
    assert np.sum(blue > 3 * red) > 30
    assert np.sum(red + green + blue == 3 * 255) > 500
    assert np.sum((red == 0x10) & (green == 0x20)) > 200
    assert machine.overruns == 0


def test_the_matrix_example_draws_one_instance_at_a_joint_of_another(tmp_path):
    main = write_example("geometry", tmp_path) / "main.asm"
    names = "batter equ bird\nbat equ rival\njoint_person_hand_r equ joint_bird_wing_r\n"
    source = main.read_text().replace("ld hl,-500", "ld hl,0") + names
    pictures = []
    for drawing in ("    ld hl,rival\n    call draw\n", examples("geometry", "z80")[1]):
        main.write_text(source.replace("    ld hl,rival\n    call draw\n", drawing))
        machine = Machine(tmp_path)
        machine.run_frames(140)
        pictures.append(machine.render().astype(int))
    on_the_ground, on_the_wing = (np.nonzero(p[..., 2] > 3 * p[..., 0])[0].mean() for p in pictures)
    assert on_the_wing < on_the_ground - 30


@pytest.mark.parametrize(("name", "results"), [("math", (96, -362, 362)), ("blitter", (7, 49, 50))])
def test_the_first_example_gives_the_results_in_its_comments(tmp_path, name, results):
    source = example(name, "z80")
    (tmp_path / "main.asm").write_text(source)
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames()
    assert (machine.cpu.a, machine.cpu.de, machine.cpu.hl) == tuple(n % 65536 for n in results)


def test_the_box_list_example_finds_a_sprite(tmp_path):
    lists = examples("math", "z80")[1]
    (tmp_path / "main.asm").write_text(f"""
    include "koma.inc"
    struct Actor
place Sprite
box Box
    ends
    ld hl,bullets
    ld (MATH_LIST),hl
    ld (sprite_table + 7 * Sprite + Sprite.image),hl
    ld a,MATH_FIND_BOX
    out (PORT_MATH),a
    ld a,(MATH_INDEX)
    halt
{lists}
    section ram
actors: ds 32 * Actor
sprite_table: ds 200 * Sprite
""")
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames()
    assert machine.cpu.a == 7
