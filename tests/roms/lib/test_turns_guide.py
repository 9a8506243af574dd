"""The guide to turn-based games: its cave, its inventory and its save; and its macros' refusals."""

import shutil
from collections import deque

import numpy as np
import pytest

from cart.build.builder import ROMS
from cart.build.check import check_of
from cart.load import load_cart
from console import Failure, Machine, Pad
from tests.cart.projects import art, png
from tests.manual import write_example
from tests.roms.lib.games import machine_of
from tests.roms.playing import tap, value

ROCK, STAIRS, APPLE = 1, 3, 4
STEPS = {Pad.UP: (-1, 0), Pad.DOWN: (1, 0), Pad.LEFT: (0, -1), Pad.RIGHT: (0, 1)}


@pytest.fixture(scope="module")
def cart(tmp_path_factory):
    folder = shutil.copytree(ROMS / "empty", tmp_path_factory.mktemp("turns") / "cave")
    (folder / "art/cave.png").write_bytes(png(art(80, 16)))
    return load_cart(write_example("turns", folder))


def started(cart, frames):
    machine = Machine(cart)
    machine.run_frames(frames)
    tap(machine, Pad.A)
    machine.run_frames(30)
    return machine


def cave(machine):
    start = machine.bus_address("terrain_cells")
    return np.frombuffer(machine.bus[start : start + 20 * 13 * 2], "<u2").reshape(13, 20)


def walk_to(machine, is_wanted):
    cells, start = cave(machine), (value(machine, "hero.row"), value(machine, "hero.column"))
    ways, waiting = {start: []}, deque([start])
    while (here := waiting.popleft()) == start or not is_wanted(cells[here]):
        for button, (down, across) in STEPS.items():
            there = here[0] + down, here[1] + across
            if there not in ways and cells[there] != ROCK:
                ways[there] = [*ways[here], button]
                if cells[there] != STAIRS or is_wanted(STAIRS):
                    waiting.append(there)
    for button in ways[here]:
        tap(machine, button)


def test_it_has_no_findings_and_a_frame_of_delay_gives_another_cave(cart):
    assert check_of(cart).findings() == []
    first, second = (cave(started(cart, frames)) for frames in (60, 61))
    assert (first != second).sum() > 20


def test_things_are_carried_dropped_and_saved_with_the_level(cart):
    machine = started(cart, 60)
    for _ in range(2):
        walk_to(machine, lambda tile: tile >= APPLE)
    for answer, carried in ((Pad.B, 2), (Pad.A, 1)):
        for button in (Pad.B, answer):
            tap(machine, button)
            machine.run_frames(40)
        assert value(machine, "game.carried") == carried
    walk_to(machine, lambda tile: tile == STAIRS)
    machine.run_frames(60)
    below, carried = cave(machine), value(machine, "game.carried")
    assert machine.overruns == 0
    machine.reset()
    machine.run_frames(30)
    assert (value(machine, "game.depth"), value(machine, "game.carried")) == (2, carried)
    assert (cave(machine) == below).all()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('.more: append "more" : jr .more', "this string is too long"),
        ("    put_tile 0, 0, 1", "needs use_terrain"),
        ('    log_text 28, 4, INK_RED, "low"', "must all be on the screen"),
        ('    ask "?", "a\\n\\nb"', "a choice is empty"),
        ('    ret\n    item .name, 0\n.name: dz "a"', "use `choose`"),
    ],
)
def test_what_cannot_work_says_why(tmp_path, source, words):
    with pytest.raises(Failure, match=words):
        machine_of(tmp_path, f"{source}\n    jr $\n").run_frames(30)


def test_the_pen_takes_a_variable_that_is_declared_later(tmp_path):
    source = "    set_byte x, 7\n    pen (x), 2, INK_RED\n    jr $\n    section ram\nx: ds 1\n"
    machine = machine_of(tmp_path, source)
    machine.run_frames(3)
    assert (value(machine, "text_pen.column"), value(machine, "text_pen.row")) == (7, 2)


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (13, "Scroll of remove curse, unread +1"),
        (13, "é"),
        (3, "í" * 35),
        (2, "Ñ" * 30),
        (1, "é" * 24),
    ],
    ids=["long", "tall", "narrow", "wide", "one"],
)
def test_no_list_of_choices_overruns_a_frame(tmp_path, count, words):
    question, choices = "í" * 70, f"{words}\\n" * count
    machine = machine_of(
        tmp_path, f'    call frame_wait\n    ask "{question}", "{choices}"\n    jr $\n'
    )
    machine.run_frames(250)
    assert (value(machine, "typist.line"), machine.overruns) == (count, 0)
