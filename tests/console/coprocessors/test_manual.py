"""The examples in the coprocessors' pages run, and do what the pages say."""

import re
from pathlib import Path

import numpy as np
import pytest

from console import Machine

DOCS = Path(__file__).parents[3] / "docs"


def write_example(folder):
    page = (DOCS / "geometry.md").read_text()
    for name, text in re.findall(r"^`([\w.]+)`:\n\n```\w*\n(.*?)```", page, re.DOTALL | re.M):
        (folder / name).write_text(text)
    return folder


def test_the_geometry_example_shows_both_birds_over_a_marked_field(tmp_path):
    machine = Machine(write_example(tmp_path))
    machine.run_frames(140)
    red, green, blue, _ = machine.render().astype(int).transpose(2, 0, 1)
    assert np.sum((red > 2 * green) & (red > 2 * blue)) > 200
    assert np.sum(blue > 3 * red) > 30
    assert np.sum(red + green + blue == 3 * 255) > 500
    assert np.sum((red == 0x10) & (green == 0x20)) > 200
    assert machine.overruns == 0


@pytest.mark.parametrize(("page", "results"), [("math", (96, -362, 362)), ("blitter", (7, 49, 50))])
def test_the_first_example_gives_the_results_in_its_comments(tmp_path, page, results):
    source = re.search(r"```z80\n(.*?)```", (DOCS / f"{page}.md").read_text(), re.DOTALL)[1]
    (tmp_path / "main.asm").write_text(source)
    machine = Machine(tmp_path / "main.asm")
    machine.run_frames()
    assert (machine.cpu.a, machine.cpu.de, machine.cpu.hl) == tuple(n % 65536 for n in results)


def test_the_box_list_example_finds_a_sprite(tmp_path):
    lists = re.findall(r"```z80\n(.*?)```", (DOCS / "math.md").read_text(), re.DOTALL)[1]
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
