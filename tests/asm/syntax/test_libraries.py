"""A name that a program defines wins in its own code, and a library keeps its own."""

import pytest

from tests.asm.building import build, errors_of, hex_of

LIBRARY = {
    "lib.asm": " opt --library=lib\n include inner.asm",
    "inner.asm": """
 struct Pos
x byte 7
camera byte 8
 ends
SPEED equ 5
camera: db SPEED
.next Pos
 macro aim target
 db target, camera, Pos.camera
 endm
 macro aim_twice SPEED
 aim SPEED
 endm
 macro variable name
name: db 0
 endm
""",
}


def games_bytes(source):
    return hex_of(f" include lib.asm | {source}", LIBRARY).removeprefix("05 07 08 ")


CLASHES = {
    "a label": ("camera: aim camera", "03 00 01"),
    "a label that is used before it is defined": (
        " aim camera | camera: db lib.camera.next",
        "06 00 01 01",
    ),
    "a constant, as a macro's argument": ("SPEED equ 9 |  aim_twice SPEED", "09 00 01"),
    "a structure": (" struct Pos | y word 2 |  ends |  Pos |  aim Pos", "02 00 02 00 01"),
    "a macro": (" macro aim |  db 99 |  endm |  aim |  aim_twice 4", "63 04 00 01"),
    "a macro with the name of a structure": (" macro Pos |  db 99 |  endm |  Pos", "63"),
    "a structure with the name of a macro": (
        " struct aim | y byte 2 |  ends |  aim |  aim_twice 4",
        "02 04 00 01",
    ),
    "a label that a macro of the library defines": (
        " variable camera |  aim camera",
        "00 03 00 01",
    ),
}


@pytest.mark.parametrize("name", CLASHES)
def test_each_side_keeps_its_own(name):
    source, expected = CLASHES[name]
    assert games_bytes(source) == expected


def test_the_program_may_define_the_name_first():
    assert hex_of("SPEED = 9 |  include lib.asm |  db SPEED", LIBRARY) == "05 07 08 09"


def test_symbols_name_both():
    symbols = build(" include lib.asm | camera: nop", LIBRARY).debug.symbols
    assert (symbols["camera"], symbols["lib.camera"], symbols["SPEED"]) == (3, 0, 5)


def test_a_hook_is_the_programs():
    library = {"lib.asm": " opt --library=lib\n dw main, hook\n if !exist hook\nhook: db 1\n endif"}
    assert hex_of(" include lib.asm | main: nop | hook: ret", library) == "04 00 05 00 00 c9"


def test_the_programs_own_two_definitions_still_clash():
    (error,) = errors_of(" include lib.asm | camera: nop | camera: nop", LIBRARY)
    assert (error.code, error.subject, error.related[0].line) == ("defined-twice", "camera", 2)
