"""Where each kind of step lands, both ways."""

import pytest

from cart.cart import Cart
from console import Machine
from console.debug import Debugger, Position
from tests.console.debug.toy import START, build, debug, line_of, tag_at


def at(tag):
    debugger = debug(frames=3)
    assert debugger.run_to(f"toy.asm:{line_of(tag)}").reason == "step"
    assert tag_at(debugger) == tag
    return debugger


@pytest.mark.parametrize(
    ("start", "kind", "end"),
    [
        ("update", "instruction", "read_pad"),
        ("update", "line", "read_pad"),
        ("update", "over", "after_update"),
        ("macro", "line", "after_macro"),
        ("ldir", "line", "ret"),
        ("call_age", "over", "djnz"),
        ("wait", "over", "update"),  # through HALT, a frame's end and an interrupt
        ("ret", "over", "after_update"),
    ],
)
def test_a_step_and_its_way_back(start, kind, end):
    debugger = at(start)
    before = debugger.position
    assert debugger.step(kind).reason == "step"
    assert tag_at(debugger) == end
    if start != "ret":  # from the caller's side, that was part of the call
        debugger.step(kind, backwards=True)
        assert debugger.position == before


@pytest.mark.parametrize(
    ("start", "forwards", "backwards"), [("life", "djnz", "call_age"), ("halt", "update", "wait")]
)
def test_out_goes_to_after_the_call_or_back_to_it(start, forwards, backwards):
    debugger = at(start)
    here = debugger.position
    debugger.step("out")
    assert tag_at(debugger) == forwards
    debugger.go_to(here)
    debugger.step("out", backwards=True)
    assert tag_at(debugger) == backwards


def test_out_of_the_outermost_routine_goes_nowhere():
    debugger = at("update")
    assert (debugger.step("out").reason, tag_at(debugger)) == ("limit", "update")


def test_an_instruction_step_goes_from_halt_to_the_handler():
    debugger = at("halt")
    debugger.step()
    assert debugger.names.label(debugger.pc) == "tick"
    debugger.step(backwards=True)
    assert tag_at(debugger) == "halt"


def test_over_stays_at_its_level_in_a_recursive_routine():
    source = (
        "  ld b,4\n  call down\n  halt\ndown: dec b\n  ret z\nagain: call down\n  inc c\n  ret\n"
    )
    debugger = debug(START + source)
    debugger.run_to("again")
    debugger.step("over")
    assert (debugger.machine.cpu.sp, debugger.machine.cpu.c) == (0xFFFE, 2)


def test_a_breakpoint_inside_ends_a_step_over():
    debugger = at("update")
    debugger.add_breakpoint("age")
    assert (debugger.step("over").reason, tag_at(debugger)) == ("breakpoint", "age")


def test_run_to_goes_back_to_the_last_time():
    debugger = debug(frames=200)
    debugger.run_to(f"toy.asm:{line_of('once')}", backwards=True)
    assert (debugger.position.frame, tag_at(debugger)) == (0, "once")


def test_a_step_that_never_ends_gives_up():
    debugger = debug(START + "  halt", 1)
    assert debugger.step().reason == "limit"


def test_a_cart_without_source_steps_by_instruction():
    debugger = Debugger(Machine(Cart(rom=build().rom)))
    debugger.run(3)
    call = at("wait").pc
    debugger.run_to(call)
    debugger.step("over")
    assert (debugger.pc, debugger.position.frame) == (call + 3, 4)
    debugger.step("over", backwards=True)
    assert debugger.pc == call


@pytest.mark.parametrize("backwards", [True, False])
@pytest.mark.parametrize("kind", ["instruction", "line", "over"])
@pytest.mark.parametrize("place", [Position(2), Position(2, 50_000)], ids=["interrupt", "halt"])
def test_a_step_from_where_no_instruction_is_can_be_undone(place, kind, backwards):
    debugger = debug(frames=4)
    debugger.go_to(place)
    start = debugger.position
    debugger.step(kind, backwards=backwards)
    assert debugger.position != start
    debugger.step(kind, backwards=not backwards)
    assert debugger.position == start
