import json
import pickle
import random
from contextlib import suppress
from pathlib import Path

import pytest

from asm.assembler import analyse
from asm.debuginfo import DebugInfo, Frame, StructField, Variable
from asm.diagnostics import Failure
from asm.link.listing import listing
from cart.memory_map import MEMORY_MAP
from tests.asm.building import build_cart

SOURCE = """\
    include "lib/wait.asm"
start:
    wait 3 : nop
    wait 4
    section ram
hero Actor
pool: ds 8 * Actor
score:
    dw ?
"""
LIBRARY = """\
    struct Point
x   word
    ends
    struct Actor
hp  byte
at  Point
    ends
    macro wait n
    ld b,n
.l  djnz .l
    endm
"""


@pytest.fixture(params=["built", "stored"])
def debug(request):
    built = build_cart(SOURCE, {"lib/wait.asm": LIBRARY}).debug
    return built if request.param == "built" else pickle.loads(pickle.dumps(built))


def test_every_byte_has_its_line_and_macro_chain(debug):
    assert debug.location(3).chain == (Frame("lib/wait.asm", 10, "wait"), Frame("main.asm", 3, ""))
    assert debug.location(4).chain == (Frame("main.asm", 3, ""),)
    assert debug.location(9) is None
    assert debug.source_line("lib/wait.asm", 9) == "    ld b,n"


def test_a_line_gives_its_addresses_and_t_states(debug):
    assert debug.addresses("main.asm", 4) == [5]
    assert debug.addresses("lib/wait.asm", 10) == [2, 7]
    assert debug.t_states("main.asm", 3) == (19, 19)
    assert debug.t_states("main.asm", 4) == (15, 20)
    assert debug.label_before(6) == ("start", 6)


TIMED = """\
    macro leave
    ret z ; 5/11
    endm
    macro say
    ld hl, .text ; 10
    section data
.text: db "hi"
    endsection
    leave ; 5/11
    endm
    section home
main: jr z, main : jr c, main ; 14/19
    ret z : nop ; 9
    leave : leave ; 10/16
    say ; 15/21
    say ; 15/21
    dup 2
    nop ; 8
    inc hl ; 12
    edup
"""


def test_the_debugger_the_editor_and_the_listing_give_a_line_the_same_t_states():
    program = build_cart(TIMED)
    analysis = analyse(Path("main.asm"), read=lambda _: TIMED.encode(), memory_map=MEMORY_MAP)
    rows = listing(program).split("\n")
    for number, line in enumerate(TIMED.split("\n"), 1):
        written = line.partition("; ")[2]
        plain, _, taken = (written or "0").partition("/")
        wanted = int(plain), int(taken or plain)
        assert program.debug.t_states("main.asm", number) == wanted, line
        assert analysis.index.lines("main.asm").t_states(number) == wanted, line
        if written and number > 10:
            assert any(row.endswith(f" {written}  {line}") for row in rows), line


def test_variables_have_types(debug):
    assert debug.variables["hero"] == Variable(3, 3, "Actor")
    assert debug.variables["hero.at.x"] == debug.variables["score"] == Variable(2, 2)
    assert debug.variables["pool"] == Variable(24, 3, "Actor")
    assert debug.structs["Actor"].fields == (StructField("hp", 0, 1), StructField("at.x", 1, 2))
    assert [(each.kind, each.name, each.size) for each in debug.sections] == [
        ("org", "start", 9),
        ("ram", "hero", 29),
    ]


def test_a_newer_version_is_refused_by_name():
    with pytest.raises(Failure, match="version 99"):
        DebugInfo.from_bytes(json.dumps({"version": 99}).encode())


@pytest.mark.parametrize(
    ("good", "bad"),
    [(b'"hero":[3,', b'"hero":[-3,'), (b'"bus_address":0', b'"bus_address":' + b"9" * 30)],
)
def test_a_number_that_no_program_has_is_damage(debug, good, bad):
    with pytest.raises(Failure, match="damaged"):
        DebugInfo.from_bytes(debug.to_bytes().replace(good, bad))


@pytest.mark.parametrize(
    ("good", "bad", "count"),
    [(b'"score"', b'"scare"', 1), (b'"score":[', b'"scare":[', 1), (b'"score"', b'"sc{re"', -1)],
)
def test_a_name_that_no_program_has_is_damage(debug, good, bad, count):
    with pytest.raises(Failure, match="damaged"):
        DebugInfo.from_bytes(debug.to_bytes().replace(good, bad, count))


def test_damage_raises_only_failure(debug):
    pick, data, refused = random.Random(1), debug.to_bytes(), 300
    for _ in range(300):
        damaged = bytearray(data)
        damaged[pick.randrange(len(data))] = pick.choice(b'0159-"[]{},e\xff')
        with suppress(Failure):
            loaded = DebugInfo.from_bytes(bytes(damaged))
            refused -= 1
            loaded.location(3), loaded.addresses("main.asm", 3)
    assert 0 < refused < 300
