"""The rules of the language. Most are in cases/; the rest need more than a source and its bytes."""

import pytest

from tests.asm.building import build, errors_of, hex_of, warnings_of
from tests.asm.directives.language import RIGHT, WRONG


@pytest.mark.parametrize("name", RIGHT)
def test_source_gives_its_bytes(name):
    assert hex_of(RIGHT[name]["source"]) == RIGHT[name]["bytes"]


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_gives_one_error_with_its_line_and_cause(name):
    (error,) = errors_of(WRONG[name]["source"])
    assert error.where.line == WRONG[name]["line"]
    assert WRONG[name]["error"] in error.message


def test_a_file_included_by_a_macro_sees_its_arguments():
    assert hex_of(" macro m v |  include part |  endm |  m 1 |  m 2", {"part": " db v"}) == "01 02"


def test_a_lone_unindented_instruction_is_refused():
    (error,) = errors_of(" nop | " * 60 + "SCF")
    assert (error.code, error.where.line) == ("label-or-instruction", 61)


def test_writing_over_filled_padding_warns():
    program = build(" ds 3,32 |  org 0 |  db 'a'")
    assert program.image == b"a  "
    assert [each.severity for each in program.diagnostics] == ["warning"]


def test_encoding_reaches_every_string_that_is_stored():
    source = (
        ' encoding "DOS" | x equ "я" |  db x |  ds 1,"я" |  struct S | a1 byte "я"'
        ' | b1 text 1,{"я"} |  ends |  S |  S "ю",{"ю"}'
    )
    assert hex_of(source.replace(" | ", "\n").encode("cp1251")) == "ef ef ef ef ee ee"


def test_a_nested_disp_is_ignored_with_a_warning():
    source = " disp 8 |  disp 16 |  db $ |  ent |  db $"
    assert (hex_of(source), len(warnings_of(source))) == ("08 01", 1)


def test_display_shows_final_values():
    (note,) = build(' display "at ",x,/d," ",x,/b,x |  ds 17 | x').diagnostics
    assert note.message == "at 0x0011 17%00010001"


def test_dos_encoding_converts_strings():
    assert hex_of(' encoding "DOS"\n db "Яя"'.encode("cp1251")) == "9f ef"


def test_flat_image_starts_at_the_lowest_address_written():
    program = build(" org $9000 |  ret |  org 5 | x |  org $8fff |  nop")
    assert (program.origin, program.image) == (0x8FFF, b"\0\xc9")


@pytest.mark.parametrize(
    ("string", "data", "warnings"),
    [
        (r'"\33["', b"\\33[", 1),
        (r'"a\012"', b"a\x0012", 1),
        (r'"a\0b\\1"', b"a\0b\\1", 0),
        (r"'\33'", b"\\33", 0),
    ],
)
def test_an_escape_that_pasmo_reads_as_octal_warns(string, data, warnings):
    program = build(f" db {string}")
    assert (program.image, len(program.diagnostics)) == (data, warnings)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r' db "a\q"', [("unknown-escape", 7)]),
        (r""" db "\\q\x41\N", '\q'""", []),
        ("FAST equ 1 |  ifdef FAST |  endif", [("ifdef-symbol", 8)]),
        (" and not 4", [("logical-not", 6)]),
        (" db 7 & not 4", [("logical-not", 9)]),
        (' db 1 && not 0, "and not x"', []),
    ],
)
def test_doubtful_lines_are_warned_of(source, expected):
    assert [(each.code, each.where.column) for each in warnings_of(source)] == expected


def test_displaced_code_may_end_at_the_last_address():
    assert hex_of(" disp $ffff |  nop |  ent") == "00"
