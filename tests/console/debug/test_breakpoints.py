"""Every stop leaves the machine just before the instruction concerned."""

import contextlib
import random

import pytest

from asm.diagnostics import Failure
from console import Machine, Pad
from console.debug import Debugger
from tests.console.debug.toy import START, TOY, build, debug, line_of, tag_at


@pytest.mark.parametrize(
    ("place", "kind", "tag", "text"),
    [
        ("age", "execute", "age", "reached age (toy.asm:"),
        (f"TOY.asm : {line_of('age') - 1}", "execute", "age", "reached age"),
        ("total", "write", "total", "writes total: $00 becomes $00"),
        ("total + 1", "write", "total", "writes total+1"),
        ("actors", "write", "life", "writes actors[1].life: $00 becomes $01"),
        ("buffer + 5", "write", "ldir", "writes buffer+5"),
        ("PAD1_BUTTONS", "read", "read_pad", "reads $00 from PAD1_BUTTONS"),
        ("$A030", "read", "read_pad", "from PAD1_BUTTONS"),
        ("PORT_PRINT", "out", "    out (PORT_PRINT),a", "writes $2E to PORT_PRINT"),
    ],
)
def test_a_breakpoint_stops_at_its_line(place, kind, tag, text):
    debugger = debug()
    point = debugger.add_breakpoint(place, kind)
    stop = debugger.run(10)
    assert (stop.reason, stop.breakpoint, point.hits) == ("breakpoint", point, 1)
    assert tag_at(debugger) == tag
    assert text in stop.text


def test_a_breakpoint_tells_banks_apart():
    debugger = debug()
    assert debugger.machine.symbols["far"] == debugger.machine.symbols["other"]
    debugger.add_breakpoint("other")
    for frame in (0, 1):
        assert debugger.run(10).position.frame == frame
        assert debugger.pc == debugger.machine.bus_address("other")


def test_a_line_in_a_macro_stops_in_each_use():
    debugger = debug()
    debugger.add_breakpoint("toy.asm:8")
    routines = [debugger.run(5) and debugger.names.routine(debugger.pc) for _ in range(4)]
    assert routines == ["start", "tick", "update", "tick"]


def test_continuing_meets_the_same_stops_both_ways():
    debugger = debug()
    debugger.add_breakpoint("age", condition="b == 2 && ticks % 50 == 0")
    stops = [debugger.run(100).position for _ in range(4)]
    assert [position.frame for position in stops] == [49, 99, 149, 199]
    debugger.run(20)
    assert [debugger.continue_back().position for _ in range(4)] == stops[::-1]
    assert debugger.continue_back().reason == "start"


def test_a_condition_on_a_write_sees_the_new_value():
    debugger = debug()
    debugger.add_breakpoint("held", "write", condition="held == 12")
    assert "$09 becomes $0C" in debugger.run(10).text


def test_a_disabled_breakpoint_does_not_stop():
    debugger = debug()
    debugger.add_breakpoint("age").enabled = False
    assert debugger.run(5) is None


def test_the_very_first_instruction_can_have_one():
    debugger = debug()
    debugger.add_breakpoint(0)
    assert debugger.run_frame().position == (0, 0)
    assert debugger.run_frame() is None


def test_a_failed_assertion_stops_with_the_history_before_it():
    source = TOY.replace("and 3\n", 'sub 5\n ret nz\n ld a,"!"\n out (PORT_PRINT),a\n')
    source = source.replace('ld a,"."', "out (PORT_FAIL),a ; @fail")
    debugger = debug(source)
    stop = debugger.run(10)
    assert (stop.reason, tag_at(debugger), debugger.machine.output) == ("assertion", "fail", "!")
    assert stop.text.startswith("assertion failed: ! at far+")
    assert debugger.history.end == stop.position
    assert debugger.run(10) is None
    assert debugger.continue_back() == stop


@pytest.mark.parametrize("write", ["ld (hl),a", "ld ($1234),hl", "ldir", "ld sp,hl : push bc"])
def test_a_write_to_rom_stops_at_its_line(write):
    source = START + f"  ld hl,$1236\n  ld de,$1234\n  ld bc,50\n  {write} ; @write\n  halt"
    debugger = debug(source)
    assert (debugger.run_frame().reason, tag_at(debugger)) == ("rom_write", "write")
    debugger = debug(source)
    debugger.stop_on_rom_writes = False
    assert debugger.run_frame() is None


def test_a_stack_breakpoint_finds_an_unbalanced_return_but_not_a_jump_by_ret():
    source = START + (
        "  call good\n  call bad\n  halt\n"
        "good: ld hl,on\n  push hl\n  ret\non: ret\n"
        "bad: ld bc,$2345\n  push bc\n  ret ; @bad\n"
    )
    debugger = debug(source)
    debugger.add_breakpoint(kind="stack")
    assert "unbalanced stack" in debugger.run_frame().text
    assert tag_at(debugger) == "bad"
    assert debugger.call_stack()[0].pushed_bytes == 2


@pytest.mark.parametrize("name", ["starter", "spin"])
def test_correct_code_does_not_trip_a_stack_breakpoint(name):
    debugger = Debugger(Machine(name))
    debugger.add_breakpoint(kind="stack")
    assert [debugger.run(60, pad) for pad in (0, Pad.START, Pad.RIGHT)] == [None] * 3


def test_breakpoints_follow_their_labels_into_a_new_build():
    old = debug()
    old.add_breakpoint("age")
    gone = old.add_breakpoint("once", "write")
    new = Debugger(Machine(build(TOY.replace("once", "first").replace("ld b,3", "nop : ld b,3"))))
    assert new.adopt_breakpoints(old.breakpoints) == [gone]
    new.run(5)
    assert tag_at(new) == "age"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"place": "updat"}, "did you mean update"),
        ({"place": "tox.asm:3"}, "did you mean toy.asm"),
        ({"place": "toy.asm:500"}, "no instruction from toy.asm:500"),
        ({"place": "age", "condition": "tick_s == 1"}, "tick_s is not defined"),
        ({"place": 0xA400, "kind": "write"}, "an int is a bus address"),
        ({"place": 256, "kind": "out"}, "a port runs from 0 to \\$FF"),
    ],
)
def test_a_bad_breakpoint_is_refused_with_its_cause(arguments, message):
    with pytest.raises(Failure, match=message):
        debug().add_breakpoint(**arguments)


def test_any_text_gives_an_answer_or_a_failure():
    rng, debugger, answers = random.Random(1), debug(frames=2), 0
    words = "actors total far hl Actor as toy.asm .life $ 0 -1 99999999999 1.5 : [ ] { } ( ) + / \0"
    for _ in range(1500):
        text = rng.choice(["", " "]).join(rng.choices(words.split(), k=rng.randrange(6)))
        for ask in (debugger.watch, debugger.add_breakpoint, debugger.last_write):
            with contextlib.suppress(Failure):
                ask(text)
                answers += 1
    assert answers > 100


def test_an_offset_from_a_label_in_bank_1_stays_in_that_bank():
    debugger = debug(TOY.replace("bank 2", "bank 1"), frames=3)
    point = debugger.add_breakpoint("far + 3")
    assert point.addresses[0].start == debugger.machine.bus_address("far") + 3
