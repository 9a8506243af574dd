import math

import pytest

from asm.diagnostics import Failure
from asm.expression import Expression
from tests.asm.building import build, errors_of, hex_of

VALUES = {
    "a decimal suffix": ("12d", 12),
    "four spellings of octal": ("0q14 + 14o + 14q + &o14", 48),
    "hexadecimal and binary after &": ("&hC + &x1100", 24),
    "digits may be grouped": ("$CB'38 + 4_5_6 + 1$0 + 1'2", 0xCB38 + 478),
    "& binds before ^": ("1^1&0", 1),
    "^ binds before |": ("1|1^1", 1),
    "* binds before +, and + before a shift": ("2+3*4<<1", 28),
    "division truncates toward zero": ("-7/2*10 + -7%2", -31),
    ">>> is unsigned": ("-1>>>28", 15),
    "shr keeps the sign": ("-16 shr 2", -4),
    "a sum wraps at 32 bits": ("$7FFFFFFF+1 == -$7FFFFFFF-1", -1),
    "a product wraps at 32 bits": ("$10001*$10001", 0x20001),
    "<? and >? are the minimum and maximum": ("3<?2>?1", 2),
    "logical operators give -1 or 0": ("(1 && 2) + (0 || 0) + not 0", -2),
    "comparisons give -1 or 0": ("(1 != 2) + (3 ge 4) + (1 <> 1)", -1),
    "abs, low and high bind before +": ("abs -4 + low $1FF + HIGH(-1)", 514),
    "pair and u16 make words": ("pair(1, 2) + u16(-1)", 0x102 + 0xFFFF),
    "a short string is a number": ("'ab' + \"\\e\" + 'A'C", 0x6162 + 27 + 0xC1),
    "whole numbers divide to a whole number": ("7/2*2", 6),
    "a fraction stays one": ("7/2.0*2", 7),
    "a fraction is stored as the nearest whole number": ("0.29*100", 29),
    "round goes away from zero, and floor down": ("round(2.5) - round(-2.5) + floor(-0.5)", 5),
    "a square root is a fraction": ("sqrt(2)*1000", 1414),
    "a turn is 256 steps": ("(sin(64) == 1) + (cos(128) == -1) + (sin(128) == 0)", -3),
}


@pytest.mark.parametrize("name", VALUES)
def test_an_expression_has_its_value(name):
    text, value = VALUES[name]
    assert build(f"x equ {text}".encode()).debug.symbols["x"] == value


def test_sine_table_equals_the_hosts():
    image = build(" dup 512,i |  dd sin(i/2.0-64)*1000000000 |  edup").image
    table = [int.from_bytes(image[i : i + 4], "little", signed=True) for i in range(0, 2048, 4)]
    assert table == [round(math.sin((i / 2 - 64) * math.pi / 128) * 1e9) for i in range(512)]


def test_operator_and_function_words_serve_as_names():
    assert hex_of("sin = 1 | Low = 2 | bank = 3 | high = 4 |  db sin, Low+1, bank*2, high*2") == (
        "01 03 06 08"
    )


def test_braces_read_what_has_been_assembled():
    source = " dw later | sum = {b 0} + {0} | later: db sum |  if {b 2} == 4 |  nop |  endif"
    assert hex_of(source) == "02 00 04 00"


def test_braces_read_a_later_byte_that_depends_on_a_symbol():
    source = "k equ {b 2} |  db k, {b 3} |  db end, {b 4} |  db end+1 | end:"
    assert hex_of(source) == "05 06 05 06 06"


def test_braces_may_not_read_their_own_result():
    assert errors_of(" db {b 0} + 1")[0].code == "circular"


def test_braces_read_across_orgs_and_pages():
    source = " org $fe |  db 1, 2, 3 |  org $102 |  dw {$ff} |  db {b $101} |  ds {b $fe}, 9"
    assert hex_of(source) == "01 02 03 00 02 03 00 09"


@pytest.mark.parametrize("order", [list, reversed])
def test_a_long_chain_of_symbols_may_be_used_before_it_is_defined(order):
    chain = [f"v{n + 1} equ v{n}+1" for n in range(3000)]
    assert hex_of(" | ".join([" dw v3000", "v0", *order(chain)])) == "ba 0b"


def test_a_long_ring_of_symbols_is_one_error():
    ring = [f"v{n} equ v{(n + 1) % 3000}+1" for n in range(3000)]
    (error,) = errors_of(" | ".join([" dw v0", *ring]))
    assert error.message == "v0 depends on itself"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1+", "missing"),
        ("(1", "expected )"),
        ("1 2", "unexpected 2"),
        ("$100000000", "32 bits"),
        ("1<<-1", "shift"),
        ("sqrt(-1)", "square root"),
        ("'abcde'", "four bytes"),
        ("12ab", "not a number"),
        ("(" * 70 + "1" + ")" * 70, "nest"),
        ("y+" * 300 + "1", "operators"),
        ("x+1", "depends on itself"),
    ],
)
def test_bad_expression_names_its_cause(text, cause):
    assert cause in errors_of(f"x equ {text}")[0].message


def test_expression_reads_a_machine():
    memory = {(0x10, 1): 0x34, (0x10, 2): 0x1234}
    expression = Expression("lives == 3 && [lives] == $34 && {lives} == $1234 && bank(lives) == 2")
    assert expression.names == {"lives"}
    lookups = ({"lives": 3}.get, lambda *at: memory[at], {"lives": 0x10}.get, {"lives": 0x8000}.get)
    assert expression.evaluate(*lookups) == -1


def test_expression_raises_only_failure():
    with pytest.raises(Failure, match="missing"):
        Expression("1 +")
    with pytest.raises(Failure, match="hp is not defined"):
        Expression("hp").evaluate({}.get, abs)
    with pytest.raises(Failure, match="division by zero"):
        Expression("1/hp").evaluate({"hp": 0}.get, abs)


@pytest.mark.parametrize(
    ("operand", "answers"),
    [
        ("a", "ff 00 00 00 ff"),
        ("HL", "ff ff 00 00 ff"),
        ("(hl)", "00 00 ff 00 ff"),
        ("(ix+later)", "00 00 ff 00 ff"),
        ("[later]", "00 00 ff 00 05"),
        ("(later+1)", "00 00 ff 00 06"),
        ("(1)+(2)", "00 00 00 ff ff"),
        ("')'", "00 00 00 ff ff"),
        ("later", "00 00 00 ff ff"),
    ],
)
def test_a_macro_can_ask_what_its_argument_is(operand, answers):
    tests = "isregister(x), isregister(x, de, hl), ismemory(x), isnumber(x), addressof(x)"
    assert hex_of(f" macro m x |  db {tests} |  endm |  m {operand} | later") == answers


@pytest.mark.parametrize(
    ("operand", "answer"), [("(hl)", "ff"), ("(iy-1)", "ff"), ("(0-1)", "00"), ("hl", "00")]
)
def test_a_macro_can_tell_a_pointer_from_any_address(operand, answer):
    assert hex_of(f" macro m x |  db ispointer(x) |  endm |  m {operand}") == answer
