"""The manual's links lead somewhere, and the examples on its general pages run."""

import re
from pathlib import Path

import pytest

from console import Machine, Pad
from console.replay import parse_replay

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_python_example_runs():
    names = {}
    exec(example("docs/python.md", "python"), names)
    assert names["machine"].frame == 60


def test_the_hardware_example_brightens_under_the_example_replay(tmp_path):
    (tmp_path / "main.asm").write_text(example("docs/hardware.md", "z80"))
    replay = parse_replay(example("docs/replays.md", "replay"))
    machine = Machine(tmp_path / "main.asm")
    machine.play(replay)
    assert replay.pads(200) == (Pad.LEFT, Pad.A)
    assert machine.render()[0, 0].tolist() == [30, 0, 0, 255]
