"""The routines that are running, and their calls."""

import pytest

from console import Machine, Pad
from console.board.backtrace import guess_calls
from console.debug import Debugger
from tests.console.debug.toy import START, debug, tag_at


def test_the_call_stack_names_each_routine_and_its_call():
    debugger = debug(frames=9)
    debugger.run_to("age")
    calls = debugger.call_stack()
    assert [call.routine for call in calls] == ["age", "update", "main"]
    assert [tag_at(debugger, call.pc) for call in calls] == ["age", "call_age", "update"]
    debugger.run_to("tick")
    calls = debugger.call_stack()
    assert [(call.routine, call.is_interrupt) for call in calls] == [
        ("tick", True),
        ("wait", False),
        ("main", False),
    ]


def test_a_call_made_long_ago_is_found_on_the_stack_among_data():
    source = "main: call scene\nscene: ld hl,2\n  push hl\n  call idle\nidle: jr idle"
    calls = debug(START + source, 9).call_stack()
    assert [(call.routine, call.pushed_bytes) for call in calls] == [
        ("idle", 0),
        ("scene", 2),
        ("main", 0),
    ]
    assert not any(call.is_guess for call in calls)


def test_an_old_call_that_went_to_another_routine_is_marked_as_a_guess():
    assert (
        debug(START + "main: call scene\nscene: jp idle\nidle: jr idle", 9).call_stack()[0].is_guess
    )


@pytest.mark.parametrize("frames", [1, 9])
def test_the_call_stack_reaches_through_farcalls_into_other_banks(frames):
    source = (
        '  include "lib.asm"\n  section home\nmain: farcall outer\n  jr main\n'
        "  section banked, bank 2\nouter: farcall inner\n  ret\n"
        "  section banked, bank 3\ninner: jr inner"
    )
    calls = debug(source, frames).call_stack()
    assert [call.routine for call in calls][:5] == [
        "inner",
        "far_call",
        "outer",
        "far_call",
        "main",
    ]
    assert all(call.is_intact for call in calls)


def test_an_overwritten_return_address_is_flagged():
    debugger = debug(START + "  call wreck\nwreck: ex (sp),hl\nidle: jr idle", 1)
    assert not debugger.call_stack()[0].is_intact


def test_an_old_call_through_a_pointer_is_no_guess():
    source = "main: ld hl,idle\n  call by_hl\n  halt\nby_hl: jp (hl)\nidle: jr idle"
    assert [call.is_guess for call in debug(START + source, 9).call_stack()] == [False, False]


def test_a_kind_of_actor_is_a_routine_though_it_begins_with_data():
    debugger = Debugger(Machine("starter"))
    debugger.add_breakpoint("rock")
    assert debugger.run(300, Pad.A).reason == "breakpoint"
    assert debugger.call_stack()[0].routine == "rock"
    debugger.breakpoints.clear()
    debugger.run(10)
    names = [routine.name for routine in debugger.profile().routines]
    assert {"rock", "ship"} <= set(names)


WITH_DATA = f"""{START}
main:   call scene          ; @main
scene:  call inner          ; @scene
other:  call small          ; @other
.after: ret
small:  jr nz, tiny
tiny:   ret
inner:  ld hl, other.after
        .WORDS push hl
        jp idle
idle:   jr idle
"""


@pytest.mark.parametrize("words", [1, 3])
def test_data_that_looks_like_a_return_address_is_left_out(words):
    debugger = debug(WITH_DATA.replace("WORDS", str(words)), 9)
    sites = [tag_at(debugger, call["site"]) for call in guess_calls(debugger.machine)]
    assert sites == ["main", "scene"]
    assert [call.routine for call in debugger.call_stack()] == ["idle", "scene", "main"]


def test_calls_are_found_after_a_halt_at_the_last_address():
    debugger = debug(WITH_DATA.replace("WORDS", "0"), 9)
    debugger.machine.cpu.pc, debugger.machine.cpu.halted = 0, True
    sites = [tag_at(debugger, call["site"]) for call in guess_calls(debugger.machine)]
    assert sites == ["main", "scene"]
