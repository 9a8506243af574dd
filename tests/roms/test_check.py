"""The checker finds nothing in the library or the games."""

import re

import pytest

from cart.build.builder import LIBRARY, ROMS
from cart.build.check import findings
from cart.load import load_cart
from tests.asm.analysis.checking import check

PROJECTS = sorted(path.parent for path in ROMS.glob("*/cart.toml"))


@pytest.mark.parametrize("project", PROJECTS, ids=lambda path: path.name)
def test_a_game_is_clean(project):
    assert [str(each) for each in findings(load_cart(project))] == []


@pytest.mark.parametrize("parts", [("world",), ("actors", "3d"), ("text", "system", "sound")])
def test_every_routine_of_the_library_is_clean(parts):
    """Naming a routine keeps its section. All of them at once would not fit in the home bank."""
    files = [path for path in LIBRARY.rglob("*.asm") if {path.parent.name, path.stem} & set(parts)]
    text = "".join(path.read_text() for path in files if path.parent.name != "tests")
    names = re.findall(r"(?m)^ +section (?:home|banked), optional\n(?:;.*\n|\n)*(\w+):", text)
    assert len(names) > 30
    kept = "".join(f"    dw {name} & 0\n" for name in names)
    source = f'    include "lib.asm"\n    section home\nmain: jr $\n    section data\n{kept}'
    assert [str(each) for each in check(source).findings()] == []


def test_there_are_fewer_than_ten_suppressions():
    sources = [path.read_text() for suffix in ("asm", "inc") for path in ROMS.rglob(f"*.{suffix}")]
    assert 0 < sum(text.count("check: ignore") for text in sources) < 10
