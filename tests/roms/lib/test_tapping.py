"""Dialogue, initials and a bundled game's menu, worked by the pointer alone."""

import pytest

from console import Machine, Pointer
from tests.roms.lib.games import machine_of
from tests.roms.playing import run_until, text_on, text_rows


def touch(machine, x, y, frames_after=40):
    machine.run_frames(3, pointer=Pointer(x, y, left=True))
    machine.run_frames(1, pointer=Pointer(x, y))
    machine.run_frames(frames_after)


def test_a_tap_hurries_turns_and_closes_a_box_and_the_game_sees_none(tmp_path):
    source = f"""
    call frame_wait
    say "{"word " * 15}\\n\\nEnd"
    ld a, (pointer.pressed) : ld b, a
    ld a, (pointer.released) : or b
    out (PORT_EXIT), a
"""
    machine = machine_of(tmp_path, source)
    machine.run_frames(10)
    for _ in range(3):
        assert machine.exit_code is None
        touch(machine, 5, 5, frames_after=20)
    assert machine.exit_code == 0


@pytest.mark.parametrize(("y", "choice"), [(148, 0), (160, 1), (172, 2)])
def test_a_tap_takes_the_choice_that_it_is_on(tmp_path, y, choice):
    source = '    call frame_wait\n    ask "Rest?", "Yes\\nNo\\nLater"\n    out (PORT_EXIT), a\n'
    machine = machine_of(tmp_path, source)
    machine.run_frames(40)
    touch(machine, 100, y)
    assert machine.exit_code is None
    assert (machine.render()[y - 2 : y + 2, 260:300, :3].min(axis=2) > 150).any()  # its letters
    touch(machine, 280, y)
    assert machine.exit_code == choice


def test_a_tap_on_the_arrow_turns_a_page_of_choices(tmp_path):
    choices = "Sword\\n" * 14
    machine = machine_of(tmp_path, f'    ask "Sell?", "{choices}"\n    out (PORT_EXIT), a\n')
    machine.run_frames(60)
    touch(machine, 280, 172)
    touch(machine, 280, 100)  # a line that the last page leaves empty
    assert machine.exit_code is None
    touch(machine, 280, 40)
    assert machine.exit_code == 13


def test_initials_can_be_tapped(tmp_path):
    source = """
    ld hl, .rows : call scores_load
    ld hl, .rows : call scores_insert
    ld e, 8 : call initials_open
.frame:
    call frame_wait
    call initials_update
    jr nc, .frame
    exit_with 0
.rows:
    high_score "TOP", 9
    .4 high_score "LOW", 1
"""
    machine = machine_of(tmp_path, source)
    machine.run_frames(10)
    assert "ABC" not in text_on(machine)
    touch(machine, 5, 5, frames_after=2)
    keys = text_rows(machine)[18]
    for key in "<AX<.Z":
        assert machine.exit_code is None
        touch(machine, keys.index(key) * 8 + 4, 148, frames_after=2)
    assert machine.exit_code == 0
    assert text_rows(machine)[10].split() == ["2", "9", "A.Z"]
    assert "ABC" not in text_on(machine)


def test_glowlines_menu_can_be_tapped():
    machine = Machine("territory")
    run_until(machine, lambda: "SCORES" in text_on(machine))
    machine.run_frames(10)
    row = next(n for n, text in enumerate(text_rows(machine)) if text.strip() == "SCORES")
    touch(machine, 150, row * 8 + 4, frames_after=90)
    assert "GALLERY" not in text_on(machine) and "BACK" in text_on(machine)
