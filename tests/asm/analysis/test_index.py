from pathlib import Path

from asm.assembler import analyse
from cart.memory_map import MEMORY_MAP
from tests.asm.directives.language import mutations

SOURCE = """\
 struct Pos
x byte ; in pixels
 ends
; Store a value.
 macro put value
.at db value, "value"
 endm
hero Pos
; Move it.
; in: a
move: ld a,(hero.x) ; move
.next: djnz .next
 put Pos.x
other:
.next: jp move.next
"""


def analysed(source, **options):
    data = source.encode() if isinstance(source, str) else source
    return analyse(Path("main.asm"), read=lambda path: data, **options)


def places(index, line, column):
    found = index.references(index.at("main.asm", line, column).definition)
    return [(each.where.line, each.where.column, each.where.length) for each in found]


def test_definitions_have_kinds_comments_and_values():
    index = analysed(SOURCE).index
    move, field, put = index.symbols["move"], index.symbols["Pos.x"], index.macros["put"]
    assert (move.kind, move.comment, index.value(move)) == ("label", "Move it.\nin: a", 1)
    assert (field.kind, field.comment) == ("field", "in pixels")
    assert (put.parameters, put.comment) == (("value",), "Store a value.")


def test_references_have_exact_columns():
    index = analysed(SOURCE).index
    assert places(index, 2, 1) == [(2, 1, 1), (11, 18, 1), (13, 10, 1)]
    assert places(index, 12, 14) == [(12, 2, 4), (12, 14, 4), (15, 16, 4)]
    assert places(index, 6, 8) == [(5, 12, 5), (6, 8, 5)]
    assert places(index, 13, 2) == [(5, 8, 3), (13, 2, 3)]


def test_a_line_sees_its_own_locals():
    assert analysed(SOURCE).index.visible("main.asm", 15)[".next"].name == "other.next"


def test_a_call_expands():
    (statement,) = analysed(SOURCE).index.expansion("main.asm", 13)
    assert (statement.text, statement.data) == ('db Pos.x, "value"', b"\0value")


def test_a_routine_that_nothing_calls_yet_expands_with_its_constants():
    source = "FLAG equ 3\n section home, optional\nlater: bit FLAG, a : ld b, FLAG"
    made = analysed(source, memory_map=MEMORY_MAP).index.expansion("main.asm", 3)
    assert [each.data.hex() for each in made if each.bus_address is None] == ["cb5f", "0603"]


def test_lines_after_a_fatal_error_are_indexed():
    analysis = analysed(" define x x\n db x\nlater: ret")
    assert analysis.program is None and analysis.diagnostics[0].code == "limit"
    assert analysis.index.symbols["later"].where.line == 3


def test_damaged_source_raises_nothing():
    found = 0
    for source in mutations(150, seed=2):
        index = analysed(source).index
        for each in index.symbols.values():
            index.value(each), each.comment, index.expansion("main.asm", each.where.line)
            found += len(index.references(each))
    assert found > 100
