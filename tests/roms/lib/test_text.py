"""Text and dialogue, judged by the picture."""

import shutil

import numpy as np
import pytest

from cart.build.builder import ROMS
from console import Failure, Machine, Pad
from tests.cart.projects import art, png, project
from tests.manual import examples
from tests.roms.lib.games import machine_of
from tests.roms.playing import tap, value

LOOP = ".frame:\n    call frame_wait\n    jr .frame\n"
INSIDE_BOX = np.s_[188:228, 12:293]  # clear of the rim and the arrow


def saying(folder, text, frames=200):
    source = f'    call frame_wait\n    say "{text}"\n    exit_with 0\n'
    machine = machine_of(folder, source)
    machine.run_frames(frames)
    return machine


def ink(machine):
    return machine.render()[INSIDE_BOX][..., :3].min(axis=2) > 150


def runs(mask):
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def words_by_line(machine):
    """The width of each word. Words lie further apart than letters do."""
    lines = []
    for top, bottom in runs((page := ink(machine)).any(axis=1)):
        columns = page[top:bottom].any(axis=0)
        joined = columns | np.roll(columns, 1) | np.roll(columns, 2)
        lines.append([right - left for left, right in runs(joined)])
    return lines


def test_the_guides_innkeeper_heals_only_if_asked(tmp_path):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    (tmp_path / "main.asm").write_text(examples("text", "z80")[0], "utf-8")
    machine = Machine(tmp_path)
    machine.run_frames(40)
    for move, health in ((Pad.DOWN, 2), (0, 5)):
        before = machine.render().copy()
        for buttons in (Pad.A, Pad.A, Pad.A, move, Pad.A):
            tap(machine, buttons)
            machine.run_frames(70)
        assert value(machine, "health") == health
        assert np.array_equal(machine.render(), before) == (health == 2)
    assert machine.overruns == 0


def test_words_wrap_whole_onto_lines_that_do_not_touch_and_then_onto_a_page(tmp_path):
    machine = saying(tmp_path, "humble " * 20)
    first = words_by_line(machine)
    tap(machine, Pad.A)
    machine.run_frames(100)
    second = words_by_line(machine)
    widths = [width for line in first + second for width in line]
    assert (len(first), len(widths), len(set(widths))) == (3, 20, 1)
    assert machine.exit_code is None


def test_text_is_typed_out_and_a_press_hurries_it(tmp_path):
    patient, hurried = (saying(tmp_path, "humble " * 12, frames=10) for _ in range(2))
    tap(patient, 0)
    tap(hurried, Pad.B)
    for machine in (patient, hurried):
        machine.run_frames(14)
    assert 0 < ink(patient).sum() < ink(hurried).sum() / 2
    patient.run_frames(100)
    assert np.array_equal(ink(patient), ink(hurried))


@pytest.mark.parametrize("gap", [r"\n\n", r"\r\n\r\n", r"\n\n\n\n"])
def test_a_blank_line_starts_one_page(tmp_path, gap):
    machine = saying(tmp_path, rf"\none{gap}one one\n\n", frames=40)
    pages = []
    while machine.exit_code is None and len(pages) < 9:
        pages.append([len(line) for line in words_by_line(machine)])
        tap(machine, Pad.A)
        machine.run_frames(20)
    assert pages == [[1], [2]]


@pytest.mark.parametrize("text", ["i" * 300, "ÿ" * 120, "… " * 150, ""])
def test_no_text_overruns_or_leaves_the_box(tmp_path, text):
    machine = saying(tmp_path, text, frames=5)
    for _ in range(100):
        tap(machine, Pad.A)
        assert not machine.render()[:184, :, :3].any()
    assert (machine.exit_code, machine.overruns) == (0, 0)


def test_the_box_stays_until_its_closing_press_is_over(tmp_path):
    machine = saying(tmp_path, "Hello", frames=30)
    machine.run_frames(30, Pad.A)
    assert machine.exit_code is None
    machine.run_frames(2)
    assert machine.exit_code == 0


def test_typing_makes_its_sound(tmp_path):
    shutil.copytree(ROMS / "lib" / "tests", tmp_path, dirs_exist_ok=True)
    (tmp_path / "effects.mml").write_text("effect blip { o6 c32 }")
    machine = machine_of(tmp_path, '    dialogue_sound sfx_blip\n    say "humble humble"\n')
    heard = []
    for _ in range(90):
        machine.run_frames(1)
        heard.append(abs(machine.audio).max() > 100)
    assert any(heard[:20])
    assert not any(heard[60:])


def test_every_letter_that_the_guide_lists_has_a_shape_of_its_own(tmp_path):
    listed = set(examples("text", "text")[0]) - set(" \nº")  # º is drawn as °
    letters = "".join(sorted(listed)) + "?aceinouyACEINOUY"
    rows = [letters[at : at + 40] for at in range(0, len(letters), 40)]
    source = "".join(f'    text 0, {n}, INK_WHITE, "{row}"\n' for n, row in enumerate(rows))
    machine = machine_of(tmp_path, source + LOOP)
    machine.run_frames(40)
    cells = machine.render().reshape(30, 8, 40, 8, 4).swapaxes(1, 2).reshape(1200, -1)
    assert len({cell.tobytes() for cell in cells[: len(letters)]}) == len(letters) > 90


def test_a_source_saved_as_latin_1_shows_the_same_letters(tmp_path):
    clean = machine_of(tmp_path, f'    centred 3, INK_RED, "héros déçu"\n{LOOP}')
    main = tmp_path / "main.asm"
    main.write_bytes(main.read_text("utf-8").encode("latin-1"))
    older = Machine(tmp_path)
    for machine in (clean, older):
        machine.run_frames(40)
    assert clean.render()[..., :3].any()
    assert np.array_equal(clean.render(), older.render())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('draw_text 0, 0, "A"', "choose a font first"),
        ("use_font font_bars", "its name ends in _face"),
        ("use_font img_font_bars", "its name ends in _face"),
        (r'ask "A", "Yes\n\nNo"', "a choice is empty"),
        (f'ask "A", "{"W" * 40}"', "wider than the screen"),
        ('ask "A", "' + r"A\n" * 255 + 'A"', "more than 255 choices"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, message):
    shutil.copytree(ROMS / "lib" / "tests", tmp_path, dirs_exist_ok=True)
    with pytest.raises(Failure, match=message):
        machine_of(tmp_path, f"    {line}\n").run_frames(40)


def choosing(folder, count, setup="nop"):
    shutil.copytree(ROMS / "lib" / "tests", folder, dirs_exist_ok=True)
    choices = r"\n".join("w" + "i" * (n % 9) for n in range(count))
    lines = f'{setup} : call frame_wait : choose "w", "{choices}" : out (PORT_EXIT), a'
    machine = machine_of(folder, f"    {lines}\n")
    machine.run_frames(150)
    return machine


@pytest.mark.parametrize(
    ("count", "buttons", "choice"),
    [
        (13, [Pad.RIGHT, Pad.LEFT, Pad.DOWN], 1),
        (14, [Pad.RIGHT, Pad.DOWN, Pad.DOWN, Pad.DOWN], 1),
        (30, [Pad.DOWN] * 13, 13),
        (30, [Pad.LEFT, Pad.LEFT, Pad.UP], 22),
        (255, [Pad.UP, Pad.UP], 253),
        (255, [Pad.UP, Pad.RIGHT], 0),
    ],
)
def test_the_cursor_reaches_every_page_of_a_long_list(tmp_path, count, buttons, choice):
    machine = choosing(tmp_path, count)
    for button in [*buttons, Pad.A]:
        tap(machine, button)
        machine.run_frames(50)
    assert (machine.exit_code, machine.overruns) == (choice, 0)


@pytest.mark.parametrize("setup", ["nop", "dialogue_font font_bars_face"])
def test_a_page_of_choices_leaves_nothing_of_the_last(tmp_path, setup):
    machine = choosing(tmp_path, 40, setup)
    pictures = [machine.render()]
    for button in (Pad.LEFT, Pad.RIGHT):
        tap(machine, button)
        machine.run_frames(50)
        pictures.append(machine.render())
    assert not np.array_equal(pictures[0], pictures[1])
    assert np.array_equal(pictures[0], pictures[2])


@pytest.mark.parametrize(
    ("written", "shown"),
    [("øłđıșệ", "oldise"), ("o…o", "o...o"), ("½™", "??"), ("e\u0301o", "eo")],
)
def test_a_font_has_stand_ins_for_what_it_lacks(tmp_path, written, shown):
    sheet = art(80, 8)
    sheet[:, 3:8] = 0
    (tmp_path / "f.png").write_bytes(png(sheet))
    manifest = '[fonts]\nf = { file = "f.png", characters = ".oldise?1t" }'
    lines = f'draw_text 0, 0, "{written}" : draw_text 0, 8, "{shown}" : call frame_wait'
    source = '    include "lib.asm"\n    section home\nmain:\n    use_font font_f_face\n'
    machine = Machine(
        project(tmp_path, manifest, {"main.asm": f"{source}    {lines}\n    jr main"})
    )
    machine.run_frames(5)
    picture = machine.render()[..., :3]
    assert picture.any() and np.array_equal(picture[:8], picture[8:16])


def test_dialogue_leaves_out_a_combining_accent(tmp_path):
    plain = ink(saying(tmp_path, "ete", frames=30))
    assert np.array_equal(ink(saying(tmp_path, "e\u0301te\u0323\u0302", frames=30)), plain)
