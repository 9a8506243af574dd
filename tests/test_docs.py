"""The manual's links lead somewhere, and the examples on its general pages run."""

import re
import shutil

import pytest

from cart.build.builder import ROMS
from cart.build.check import check_of
from cart.hardware.diagrams import DIAGRAM, with_fresh_diagrams
from console import Machine, Pad, Pointer
from console.cli.group import COMMANDS
from console.replay.format import parse_replay
from tests.commands import run_koma
from tests.manual import DOCS, example, examples, write_example
from tests.manual import page as text_of

pytestmark = pytest.mark.usefixtures("one_assembler")

PAGES = [*sorted(DOCS.parent.glob("*.md")), *sorted(DOCS.rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    for file, anchor in re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", page.read_text()):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / (file or page.name)).read_text())
        assert anchor in [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
        ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_shown_has_the_options_that_it_is_given(page):
    for name, rest in re.findall(r"(?m)(?:^|`)koma ([a-z]+)([^`#\n]*)", page.read_text()):
        usage = run_koma(name, "--help")
        assert usage.exit_code == 0, name
        assert set(re.findall(r"(?<![\w-])--?[\w-]+", rest)) <= set(re.split(r"[ ,]", usage.stdout))


def test_the_cheat_sheet_has_every_command():
    assert [name for name in COMMANDS if f"`koma {name}" not in text_of("cheat-sheet")] == []


@pytest.mark.parametrize("name", ["hardware", "video", "sound-chip", "math", "blitter", "geometry"])
def test_a_hardware_page_opens_with_a_picture_and_has_fresh_bit_diagrams(name):
    text = text_of(name)
    assert text.split("\n\n")[1].startswith("![")
    assert DIAGRAM.search(text)
    assert text == with_fresh_diagrams(text), "run `make docs`"


def test_a_bit_diagram_puts_each_name_under_its_bits():
    drawn = with_fresh_diagrams("<!-- bits: PORT_MATH -->\n```text\n```").splitlines()
    assert drawn[3].split() == ["7", "6", "5-4", "3-0"]
    assert drawn[5] == "| FINE | OF_SUBJECT |  -  | command |"


def test_the_python_example_runs():
    names = {}
    exec(example("python", "python"), names)
    assert names["machine"].frame == 60


def test_the_hardware_example_brightens_under_the_example_replay(tmp_path):
    (tmp_path / "main.asm").write_text(example("hardware", "z80"))
    replay = parse_replay(example("replays", "replay"))
    machine = Machine(tmp_path / "main.asm")
    machine.play(replay)
    assert replay.inputs(200) == (Pad.LEFT, Pad.A, None)
    assert machine.render()[0, 0].tolist() == [30, 0, 0, 255]


def test_the_cheat_sheets_game_gathers_a_gem(tmp_path):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    machine = Machine(write_example("cheat-sheet", tmp_path))
    machine.run_frames(10)
    assert machine.memory[machine.symbols["score"]] == 0
    machine.run_frames(90, Pad.RIGHT)
    assert machine.memory[machine.symbols["score"]] == 100


def test_the_mouse_guides_puzzle_is_solved_and_keeps_its_best(tmp_path):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    machine = Machine(write_example("mouse", tmp_path))
    assert check_of(machine.cart).findings() == []
    machine.play(parse_replay(example("mouse", "replay")))
    drags = [(176, 112, 48, 16), (176, 112, 80, 0), (272, 208, 319, 0)]  # the first is refused
    for x, y, to_x, to_y in drags:
        machine.run_frames(2, pointer=Pointer(x, y, left=True))
        machine.run_frames(2, pointer=Pointer(to_x, to_y, left=True))
        machine.run_frames(30)
    machine.reset()
    machine.run_frames(10)
    assert machine.memory[machine.symbols["best"]] == 3


def test_the_z80_primers_examples_give_the_results_in_their_comments(tmp_path):
    """`; -> b = 3, lives = 2` ends an example, and the first declares the variables."""
    variables, *others = examples("z80", "z80")
    for source in others:
        code, results, routines = re.fullmatch(r"(?s)(.*?) *; -> ([^\n]*)\n(.*)", source).groups()
        (tmp_path / "main.asm").write_text(
            f' include "lib.asm"\n{variables}\nmain:\n{code}\n di\n jr $\n{routines}'
        )
        machine = Machine(tmp_path / "main.asm")
        machine.run_frames(2)
        for name, value in re.findall(r"(\w+) = (\d+)", results):
            at = machine.symbols.get(name)
            assert (machine.memory[at] if at else getattr(machine.cpu, name)) == int(value), source
