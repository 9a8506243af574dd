"""A game may define any name that the library has, and the library goes on using its own."""

import re
import shutil

import pytest

from cart.build.builder import ROMS
from cart.hardware.emit import koma_inc
from console import Machine
from roms.lib import manual
from tests.manual import examples

GAME = examples("library", "z80")[2]
DEFINITIONS = {
    "label": "{0}: db 77",
    "constant": "{0} equ 77",
    "struct": "    struct {0}\nown block 77\n    ends",
    "macro": "    macro {0}\n    db 77\n    endm",
}


def library_source():
    return koma_inc() + "".join(
        path.read_text() for path in manual.LIBRARY.rglob("*.asm") if path.parent.name != "tests"
    )


def library_names():
    text = library_source()
    found = re.findall(r"(?m)^(\w+)(?::| +equ )|^ +(?:struct|macro) (\w+)", text)
    return {label or other for label, other in found}


def play(folder, source):
    shutil.copytree(ROMS / "starter", folder)
    (folder / "main.asm").write_text(source)
    machine = Machine(folder)
    machine.run_frames(160)
    return machine


@pytest.fixture(scope="module")
def usual_picture(tmp_path_factory):
    return play(tmp_path_factory.mktemp("names") / "plain", GAME).render()


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_a_game_may_define_every_name_of_the_library(tmp_path, kind, usual_picture):
    names = sorted(library_names())
    assert len(names) > 800
    # A macro and a symbol may share a name, and a structure is both.
    macros = set(re.findall(r"macro (\w+)", library_source()))
    taken = {"macro": macros, "struct": set(names)}.get(kind, set(names) - macros)
    used = "|".join(taken & set(re.findall(r"\w+", GAME)))
    game = re.sub(rf"(?<![.\w])({used})\b(?!\.asm)", r"lib.\1", GAME)
    own = "\n".join(DEFINITIONS[kind].format(name) for name in names)
    check = {"macro": "    camera", "label": "    db {b camera}"}.get(kind, "    db camera")
    machine = play(tmp_path / "own", f"{game}\n    section banked\n{own}\nmine:\n{check}\n")
    assert machine.cart.rom[machine.bus_address("mine")] == 77
    assert (machine.render() == usual_picture).all()
