"""What a frame ran: its profile and its trace."""

import pytest

from cart.cart import Cart
from console import Machine
from console.debug import Debugger
from tests.commands import run_koma
from tests.console.debug.toy import START, TOY, build, debug, tag_at


def test_a_profile_gives_each_routine_its_t_states():
    debugger = debug(frames=10)
    profile = debugger.profile(5)
    age, update = profile["age"], profile["update"]
    assert (age.calls, age.self_t_states) == (3, 3 * (10 + 11 + 10))
    assert update.total_t_states == update.self_t_states + age.self_t_states
    assert profile["tick"].self_t_states == 13 + 11 + 13 + 7 + 13 + 10 + 4 + 10
    assert profile["wait"].total_t_states == 10 + 4 + 4
    busy = sum(routine.self_t_states for routine in profile.routines)
    assert abs(busy - debugger.history.busy_t_states[5]) < 4  # HALT runs over a frame's end


def test_a_routine_that_is_jumped_to_counts_as_called():
    source = "main: call head\n  call head\n  halt\nhead: jr tail\ntail: ret"
    assert debug(START + source, 1).profile()["tail"].calls == 2


def test_each_instruction_has_its_cost():
    debugger = debug(frames=3)
    costs = {tag_at(debugger, pc): cost for pc, cost in debugger.instruction_costs(2).items()}
    assert (costs["djnz"], costs["ldir"]) == ((3, 13 + 13 + 8), (8, 7 * 21 + 16))


def test_the_overall_profile_follows_the_history():
    debugger = debug(frames=10)
    assert debugger.profile()["age"].calls == 30
    debugger.run(2)
    assert debugger.profile()["age"].calls == 36
    debugger.go_to(4)
    debugger.run(1)
    profile = debugger.profile()
    assert (profile.frames, profile["age"].calls, profile["far"].worst_frame) == (5, 15, 3)


def test_a_cart_without_source_is_profiled_by_what_it_calls():
    debugger = Debugger(Machine(Cart(rom=build().rom)))
    debugger.run(10)
    age = debugger.profile()[f"${build().debug.bus_addresses['age']:06X}"]
    assert (age.calls, age.self_t_states) == (30, 30 * 31)


def run(tmp_path, source, *options):
    (tmp_path / "toy.asm").write_text(source)
    return run_koma("run", tmp_path / "toy.asm", *options)


def test_a_headless_run_prints_its_profile(tmp_path):
    result = run(tmp_path, TOY, "--headless", "--frames", "100", "--profile")
    row = next(line.split() for line in result.output.splitlines() if line.endswith(" age"))
    assert row == ["93", "0.0%", "93", "3.00", "93", "0", "age"]


def test_a_headless_trace_ends_at_a_failed_assertion(tmp_path):
    source = START + "go: ld a,9\n  out (PORT_FAIL),a\n  halt"
    result = run(tmp_path, source, "--headless", "--trace")
    lines = result.stdout.splitlines()
    assert (result.exit_code, len(lines)) == (1, 3)
    assert lines[2].split()[:5] == ["0:000017", "000005", "out", "(PORT_FAIL),a", "af=09FF"]
    assert lines[2].endswith("go+2 (toy.asm:5)")


@pytest.mark.parametrize("option", ["--profile", "--trace"])
def test_a_profile_or_a_trace_needs_headless(tmp_path, option):
    assert "need --headless" in run(tmp_path, TOY, option).output


def test_frames_outside_the_history_have_no_trace():
    debugger = debug(frames=3)
    assert list(debugger.trace(2)) and debugger.instruction_costs(2)
    for frame in (-1, 4):
        assert (list(debugger.trace(frame)), debugger.instruction_costs(frame)) == ([], {})
