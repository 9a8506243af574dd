"""RELOCATE_START, RELOCATE_END and RELOCATE_TABLE."""

import pytest

from tests.asm.building import build, errors_of, hex_of, warnings_of


def table_of(body, mode=""):
    """The table for code at $1000, which lies between the fixed labels `before` and `after`."""
    program = build(
        f" org $1000 | before |  relocate_start {mode} | {body} |  relocate_end | after"
        " |  relocate_table $1000"
    )
    return list(program.image[program.debug.symbols["after"] - 0x1000 :: 2])


MOVING_WORDS = {
    "operands, data and $ move": ("a1 jp a1 |  ld ix,z1+2 |  dw $,1,a1 | z1", [1, 5, 7, 11]),
    "distances, outside labels and NOREL stay": (
        "a1 jr a1 |  dw before,after,z1-a1,norel a1 | z1",
        [],
    ),
    "EQU passes movement on": (" dw x,y | x equ z1+1 | y equ x-z1 | z1", [0]),
    "the labels of a DISP stay": ("a1 disp $4000 | b1 jp b1 |  jp a1 |  ent", [4]),
    "a temporary label after an ORG moves": (" nop |  org $1010 | 1 jp 1b", [17]),
    "a structure's values and defaults move": (
        " struct S | x word | y word z1 |  ends |  S z1 | z1",
        [0, 2],
    ),
}


@pytest.mark.parametrize("name", MOVING_WORDS)
def test_table_lists_the_words_that_move(name):
    body, expected = MOVING_WORDS[name]
    assert table_of(body) == expected


def test_high_table_lists_high_bytes():
    body = "a1 jp a1 |  ld h,high a1 |  ld l,low a1 |  dw page_of | page_of equ high a1"
    assert table_of(body, "high") == [2, 4, 7]


def test_the_table_and_its_size_may_come_first():
    source = " db relocate_count,relocate_size |  relocate_table |  relocate_start |  jp $"
    assert hex_of(source + " |  relocate_end") == "01 02 05 00 c3 04 00"


def test_the_directives_may_start_in_the_first_column():
    source = "relocate_start | a1 dw a1,relocate_count | relocate_table | relocate_end"
    assert hex_of(source) == "00 00 01 00 00 00"


def test_a_value_that_no_entry_can_patch_is_a_warning():
    source = " relocate_start | a1 dw a1*2 |  db high a1 |  relocate_end"
    assert [warning.where.line for warning in warnings_of(source)] == [2, 3]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" relocate_start", "no RELOCATE_END"),
        (" relocate_end", "no RELOCATE_START"),
        (" relocate_start low", "only HIGH"),
        (" relocate_start |  relocate_start |  relocate_end", "nest"),
        (" relocate_start |  dw nowhere |  relocate_end", "not defined"),
    ],
)
def test_a_mistake_gives_one_error_that_names_its_cause(source, cause):
    (error,) = errors_of(source)
    assert cause in error.message
