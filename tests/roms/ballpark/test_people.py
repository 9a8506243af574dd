"""Moonshot's people: their forms, the two buttons, and the frame rate with all of them in view."""

import re

import numpy as np
import pytest

from console import Machine, Pad
from roms.play_kit import Variables
from tests.manual import page
from tests.roms.ballpark.detail_reference import BILLBOARD, FULL, MATCHBOX
from tests.roms.ballpark.records import column
from tests.roms.playing import text_on


def forms(machine):
    return column(machine, "people", "Person", "Detail.form")


def press(machine, button):
    machine.run_frames(1, button)
    machine.run_frames(2)


@pytest.fixture
def title():
    machine = Machine("ballpark")
    machine.run_frames(40)
    return machine


def test_the_forms_have_the_vertices_that_the_manual_says(title):
    for build in ("thin", "stout", "broad", "heavy"):
        assert title.symbols[f"figure_{build}_vertices"] == 196
    assert title.symbols["figure_matchbox_vertices"] == 64
    listed = re.findall(r"(?m)^\| (?:Full|Matchbox|Billboard) \| (\d+)", page("ballpark"))
    assert listed == ["196", "64", "1"]


@pytest.mark.parametrize("buttons", [0, Pad.X, Pad.Y, Pad.X | Pad.Y])
def test_no_frame_overruns_with_all_seventeen_in_view(title, buttons):
    press(title, buttons)
    with_all = 0
    for _ in range(200):
        title.run_frames(1)
        with_all += all(forms(title))
    assert with_all > 40
    assert title.overruns == 0


def test_x_turns_the_batter_into_a_giant_matchbox_and_back(title):
    title.run_frames(130)
    batter = (Variables(title).read("batter", 2) - title.symbols["people"]) // title.symbols[
        "Person"
    ]
    assert forms(title)[batter] == FULL
    press(title, Pad.X)
    assert forms(title)[batter] == MATCHBOX
    press(title, Pad.X)
    assert forms(title)[batter] == FULL


def test_y_tints_by_form_and_shows_the_count(title):
    press(title, Pad.Y)
    tints = {BILLBOARD: "ramp_teal", MATCHBOX: "ramp_gold"}
    expected = [title.symbols[tints[form]] for form in forms(title)]
    assert column(title, "people", "Person", "Instance.tint") == expected
    title.run_frames(3)
    assert f"{10 * 64 + 7}/700 VERTICES  17 SEEN" in text_on(title)


@pytest.mark.parametrize(("buttons", "moves"), [(0, True), (Pad.X, False)])
def test_billboards_move_except_by_the_classic_rule(title, buttons, moves):
    press(title, buttons)
    umpire = title.symbols["people"] + 10 * title.symbols["Person"]
    write = Variables(title).write
    assert forms(title)[10] == BILLBOARD
    motion = title.bus_address("motion_cheer")
    write(umpire + title.symbols["Instance.motion"], motion, 3)
    state, pictures = title.save_state(), []
    for time in (0, 14):
        title.load_state(state)
        write(umpire + title.symbols["Instance.time"], time, 2)
        title.run_frames(1)
        pictures.append(title.render())
    assert np.array_equal(*pictures) != moves
