"""The lines in cases/, each with sjasmplus's bytes or the line of its error."""

import tomllib
from pathlib import Path

import pytest

from asm.diagnostics import Failure
from tests.asm.building import build, hex_of, warnings_of

CASES = [
    case
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def outcome(case):
    try:
        source = case["source"].encode(case.get("encoding", "utf-8"))
        return build(source, case.get("files")).image.hex(" ")
    except Failure as failure:
        return failure.diagnostics[0].where.line if "error" in case else str(failure)


def test_lines_that_assemblers_get_wrong():
    assert len(CASES) > 80
    outcomes = {case["source"]: outcome(case) for case in CASES}
    assert outcomes == {case["source"]: case.get("bytes", case.get("error")) for case in CASES}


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


def test_lenient_takes_an_unsigned_index_offset_and_a_wide_fill():
    source = " ld a,(ix+214) |  ds 2,$1234"
    assert hex_of(source, lenient=True) == "dd 7e d6 34 34"
    assert len(warnings_of(source, lenient=True)) == 2


def test_a_global_name_is_found_before_an_enclosing_modules():
    source = "x equ 1 |  module a1 | x equ 2 |  module b1 |  db x |  endmodule |  endmodule"
    assert hex_of(source) == "01"
