from contextlib import suppress

import pytest

from asm.diagnostics import Failure
from cart.memory_map import MEMORY_MAP
from tests.asm.building import build, errors_of
from tests.asm.directives.language import mutations


def test_error_quotes_the_line_with_carets_and_help():
    (error,) = errors_of("    jr game_over |  ds 143 | game_over")
    assert str(error) == (
        "main.asm:1:8: error: jump is too far for jr\n"
        "     1 |     jr game_over\n"
        "       |        ^^^^^^^^^ 143 bytes ahead; jr reaches -128 to 127\n"
        "  help: use jp"
    )


def test_error_gives_the_macro_and_include_chain():
    files = {"part.asm": " macro put n\n ld a,n\n endm\n put 300"}
    (error,) = errors_of(" nop |  include part.asm", files)
    assert (error.where.file, error.where.line) == ("part.asm", 2)
    assert error.notes == (
        "expands to: ld a,300",
        "in macro put, called at part.asm:4",
        "included from main.asm:2",
    )


def test_a_fault_in_another_files_macro_is_shown_once_at_the_call():
    files = {"lib.asm": " macro put n\n db low n\n db high n\n endm"}
    (error,) = errors_of(" include lib.asm |  put plyer | player", files)
    assert (str(error.where), error.help) == ("main.asm:2:6", "did you mean player?")
    assert error.notes == ("in macro put, at lib.asm:3: db high plyer",)


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("draw ret |  draw", "write call draw"),
        (
            " macro hide |  endm |  call hide",
            "hide is a macro: write it as a statement, without call",
        ),
        ("img_ship dw ship", "did you mean img_ship?"),
        ("ScoreRow dw score", ""),
    ],
)
def test_an_error_suggests_its_remedy(source, hint):
    assert errors_of(source)[0].help == hint


def test_a_long_line_is_quoted_round_the_fault():
    (error,) = errors_of(" db " + "1," * 500 + "256" + ",1" * 500)
    _, quoted, carets, _ = str(error).splitlines()
    assert len(quoted) < 140
    assert quoted[carets.index("^") :].startswith("256")


def test_errors_come_together_in_source_order_with_suggestions():
    errors = errors_of("player: call plyer |  djzn 0 |  dup 9 |  db 256 |  edup")
    assert [(error.where.line, error.help.split()[-1]) for error in errors] == [
        (1, "player?"),
        (2, "djnz?"),
        (4, "byte"),
    ]


def test_a_bad_line_still_defines_its_label():
    assert len(errors_of("x: ld q,1 | y equ 1+ | z frob |  dw x,y,z")) == 3


def test_many_notes_do_not_hide_an_error():
    assert errors_of(" dup 1100,i |  display i |  edup |  db missing")[0].where.line == 4


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" macro m |  m |  m |  endm |  m", "nest more than"),
        (" dup 1<<30 |  edup", "statements"),
        (" dup 1000 |  ds 60000 |  edup", "MiB"),
        (" while 1, 50 |  endw", "still going"),
        (" define x x |  db x", "never stops"),
        (" macro m a1 |  m a1+a1 |  endm |  m 1", "characters"),
        ("".join(f" define d{n} d{n + 1} d{n + 1} | " for n in range(30)) + " db d0", "characters"),
    ],
)
def test_what_exceeds_a_limit_is_refused_by_name(source, cause):
    assert cause in errors_of(source)[0].message


def test_damaged_source_raises_only_failure():
    built = 0
    for source in mutations(800, seed=1):
        with suppress(Failure):
            built += bool(build(source, memory_map=MEMORY_MAP, flat=True).debug.to_bytes())
    assert 30 < built < 700


@pytest.mark.parametrize(
    ("source", "mended"),
    [
        ("score nop |  ld a,(scoer)", " ld a,(score)"),
        ("draw | .again nop |  jr .agian", " jr .again"),
        (" djzn $", " djnz $"),
        ("top ds 200 | back: jr nz,top ; jr", "back: jp nz,top ; jr"),
    ],
)
def test_an_error_carries_its_fix(source, mended):
    ((edit,),) = [fix.edits for fix in errors_of(source)[0].fixes]
    line, start = edit.where.text, edit.where.column - 1
    assert line[:start] + edit.text + line[start + edit.where.length :] == mended


def test_end_excuses_only_the_lines_after_it():
    assert [each.where.line for each in errors_of(" nop | neg |  nop |  nop |  end | /*")] == [2]
