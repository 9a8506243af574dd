"""The help for what people write when they know another language."""

import re

import pytest

from cart.memory_map import MEMORY_MAP
from tests.asm.building import build_cart, errors_of, warnings_of

PRELUDE = (
    " struct Ship | x word | angle byte |  ends |  macro fire speed |  endm"
    " |  section ram | lives ds 1 | level ds 1 | grid ds 36 |  section home | draw ret | "
)


def error_of(line):
    (error,) = errors_of(f"{PRELUDE} {line}", memory_map=MEMORY_MAP)
    return error


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("inc (lives)", "ld hl, lives : inc (hl)"),
        ("DEC lives", "ld hl, lives : dec (hl)"),
        ("ld (lives), 5", "ld a, 5 : ld (lives), a"),
        ("ld lives, a", "ld (lives), a"),
        ("ld (lives), b", "ld a, b : ld (lives), a"),
        ("ld (de), (ix + 1)", "ld a, (ix + 1) : ld (de), a"),
        ("ld b, (lives)", "ld a, (lives) : ld b, a"),
        ("cp (lives)", "ld hl, lives : cp (hl)"),
        ("add a, (lives)", "ld hl, lives : add a, (hl)"),
        ("ld de, a", "ld e, a : ld d, 0"),
        ("ld a, hl", "ld a, l"),
        ("add hl, 5", "ld de, 5 : add hl, de"),
        ("add ix, Ship", "ld de, Ship : add ix, de"),
        ("sub hl, d", "ld e, d : ld d, 0 : sub hl, de"),
        ("cp hl, bc", "sub hl, bc : add hl, bc"),
        ("ld iy, (ix + 2)", "ld de, (ix + 2) : ld iy, de"),
        ("ld (iy + 2), 300", "ld de, 300 : ld (iy + 2), de"),
        ("push a", "push af"),
        ("pop e", "pop de"),
    ],
)
def test_a_missing_instruction_gets_lines_that_assemble(line, lines):
    assert re.search("`(.*)`", error_of(line).help)[1] == lines
    assert build_cart(f"{PRELUDE} {lines}").image


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("ld a, lives", "write (lives) for the value"),
        ("db lives", "keep only the low byte"),
        ("ld a, (grid + level)", "this adds the address of level"),
        ("ld a, grid[3]", "write (grid + 3)"),
        ("ld a, (hl + 1)", "only ix and iy take an offset"),
        ("ld a, (ix + angle)", "did you mean Ship.angle?"),
        ("ld a, (iy.angle)", "did you mean (iy + Ship.angle)?"),
        ("if a == 3 : endif", "use cp and then jr"),
        ("jr eq, draw", "z (==), nz (!=)"),
        ("jne draw", "`jp z, label`"),
        ("jr .end | other nop | .end ret", "the nearest .end is other.end"),
        ("ld a, INK_BLUE | INK_RED equ 0 | INK_WHITE equ 1", "there are INK_RED, INK_WHITE"),
        ("ld a, INK_REED | INK_RED equ 0", "did you mean INK_RED?"),
        ("ld a, true", "write 1, or define it: `true equ 1`"),
        ("cp False", "write 0"),
        ("dw NULL", "write 0"),
        ("ld a, true | TRUE equ 1", "did you mean TRUE?"),
        ("return", "write ret"),
        ("-- a comment", "a comment starts with ;"),
        ("lives += 1", "`ld (lives), a`"),
        ("lives = lives + 1", "`ld (lives), a`"),
        ("draw 3", "load its arguments into registers, and write call draw"),
        ("call draw(3)", "takes its arguments in registers"),
        ("ld a, draw(3)", "write call draw, and use what it leaves"),
        ("ld a, grid(3)", "write (grid + 3)"),
        ('ld hl, "You win"', '`words: dz "You win"`'),
        ("enum", "`WALL equ 0`"),
        ("switch a", "jump through a table"),
        ("call fire 3", "fire is a macro"),
    ],
)
def test_an_error_suggests_what_was_meant(line, help):
    assert help in error_of(line).help


def test_a_register_is_not_taken_for_a_misspelt_name():
    error = error_of("ld a, (grid + b) | PAD_B equ 1")
    assert (error.message, error.fixes) == ("b is a register, and cannot stand here", ())


@pytest.mark.parametrize(
    ("condition", "codes"),
    [
        ("(lives)", ["if-variable"]),
        ("lives >= 3", ["if-variable"]),
        ("lives > $c000", []),
        ("lives & 1", []),
        ("draw == 0", []),
    ],
)
def test_an_if_on_a_variables_value_is_a_warning(condition, codes):
    found = warnings_of(f"{PRELUDE} if {condition} |  endif", memory_map=MEMORY_MAP)
    assert [each.code for each in found] == codes


def test_a_while_on_a_variables_value_is_a_warning():
    found = warnings_of(f"{PRELUDE} while lives == 3 |  endw", memory_map=MEMORY_MAP)
    assert [each.code for each in found] == ["if-variable"]
