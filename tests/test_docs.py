"""The manual's links lead somewhere, and the examples on its general pages run."""

import re

import pytest

from console import Machine, Pad
from console.replay.format import parse_replay
from tests.commands import run_koma
from tests.manual import DOCS, example

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]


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


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"/{page.name})" not in readme] == []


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
