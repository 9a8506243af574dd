"""Last writes, call stacks, watches, profiles and traces."""

import pytest
from click.testing import CliRunner

from asm.debuginfo import DebugInfo
from cart.cart import Cart
from console import Machine, Pad
from console.cli import koma
from console.debug import Debugger
from console.debug.queries.last_write import SearchTooLong
from tests.carts import cart_of
from tests.console.debug.toy import START, TOY, build, debug, line_of, tag_at


def test_the_last_write_is_found_however_old_and_nothing_moves():
    debugger = debug(frames=400)
    state = debugger.machine.save_state()
    write = debugger.last_write("once")
    assert (write.position.frame, write.line.line) == (0, line_of("once"))
    assert (write.by, write.before, write.after) == ("cpu", 0, 7)
    assert debugger.machine.save_state() == state
    debugger.go_to(write.position)
    assert (debugger.pc, debugger.evaluate("once")) == (write.pc, 0)
    assert debugger.last_write("once") is None


def test_a_write_of_a_word_gives_the_byte_that_changed_and_the_whole():
    debugger = debug()
    debugger.run(3, 2)
    write = debugger.last_write("total")
    assert (debugger.names.place(write.address), write.before, write.after) == ("total", 4, 6)
    assert (write.old, write.new) == (b"\4\0", b"\6\0")


def test_a_write_of_the_same_value_counts():
    assert debug(frames=9).last_write("total").position.frame == 8


def test_an_edit_is_a_write_until_the_cart_writes_again():
    debugger = debug(frames=3)
    debugger.write_memory("held", b"\x05")
    assert debugger.last_write("held").by == "edit"
    debugger.run_frame()
    assert debugger.last_write("held").by == "cpu"


def test_a_coprocessors_write_is_traced_to_its_out():
    source = START + "  ld a,6\n  ld (MATH_A),a\n  ld (MATH_B),a\n  ld a,MATH_MULTIPLY\n"
    debugger = debug(source + "  out (PORT_MATH),a ; @out\n  halt", 2)
    write = debugger.last_write("MATH_PRODUCT")
    assert (write.by, write.after, tag_at(debugger, write.pc)) == ("coprocessor", 36, "out")


def test_a_copy_is_seen_though_it_changes_nothing_and_names_its_source():
    debugger = debug(frames=5)
    assert debugger.names.place(debugger.last_write("buffer + 1").copied_from) == "held"
    assert debugger.last_write("held").copied_from is None

    debugger = Debugger(Machine("starter"))
    debugger.run(30, Pad.A)
    table = debugger.evaluate("VIDEO_SPRITES")
    for address in range(table, table + 48):
        write = debugger.last_write(address)
        assert (write.by, write.position.frame) == ("coprocessor", 29)
        assert "main" in [call.routine for call in debugger.call_stack(write.position)]
        debugger.go_to(write.position)
        assert debugger.machine.bus[write.copied_from] == write.after
        debugger.go_to(30)


def test_a_search_that_runs_out_of_patience_can_be_taken_up_again():
    debugger = debug(frames=50)
    debugger.patience_seconds, before, tries = 0, None, 0
    while True:
        tries += 1
        try:
            write = debugger.last_write("once", before=before)
            break
        except SearchTooLong as error:
            before = error.reached
    assert (tries > 1, write.position.frame) == (True, 0)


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


def test_watches_show_arrays_and_fields():
    debugger = debug(frames=3)
    debugger.machine.cpu.ix = debugger.machine.symbols["actors"] + 3
    actors = debugger.watch("actors")
    assert [(field.name, field.value) for field in actors[1].children] == [("x", 0), ("life", 9)]
    assert len(actors.children) == 3
    assert debugger.watch("actors[2 - 1].life").value == 9
    assert debugger.watch("ix as Actor")["life"] == actors[1]["life"]
    assert (debugger.watch("held * 2").value, debugger.watch("total").size) == (18, 2)


def test_a_short_list_is_an_array_and_a_short_ds_is_a_number_that_opens():
    cart = cart_of("    jr $\n    section ram\nkeys: db ?, ?, ?\nscore: ds 2\nspeed: dw ?\n")
    assert DebugInfo.from_bytes(cart.debug.to_bytes()).variables == cart.debug.variables
    debugger = Debugger(Machine(cart))
    for name in ("keys", "score", "speed"):
        debugger.write_number(debugger.machine.bus_address(name), 2, "$0201")
    keys, score, speed = map(debugger.watch, ("keys", "score", "speed"))
    assert (keys.value, keys.summary()) == (None, "[1, 2, 0]")
    assert (score.value, score.summary()) == (0x201, "[1, 2]")
    assert (speed.value, speed.children) == (0x201, ())
    assert debugger.evaluate("keys == $201 && score == $201")


def test_a_long_array_gives_its_true_length():
    rows = Debugger(Machine("starter")).watch("text_cells")
    assert len(rows.children) < rows.length == rows.size // rows[0].size


def test_disassembly_names_its_operands():
    debugger = debug(frames=1)
    lines = debugger.disassemble(debugger.machine.bus_address("main"), 4)
    assert [line.text for line in lines] == [
        "call wait",
        "call update",
        "ld a,$02",
        "out (PORT_BANK),a",
    ]
    assert (lines[0].label, lines[0].t_states) == ("main", 17)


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
    return CliRunner().invoke(koma, ["run", str(tmp_path / "toy.asm"), *options])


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
def test_they_need_headless(tmp_path, option):
    assert "need --headless" in run(tmp_path, TOY, option).output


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


def test_frames_outside_the_history_have_no_trace():
    debugger = debug(frames=3)
    assert list(debugger.trace(2)) and debugger.instruction_costs(2)
    for frame in (-1, 4):
        assert (list(debugger.trace(frame)), debugger.instruction_costs(frame)) == ([], {})


def test_a_replay_is_played_or_followed_from_its_path(tmp_path):
    (path := tmp_path / "a.replay").write_text("1 down\n2 left\n3 -\n")
    debugger = Debugger(Machine("starter"))
    debugger.play(str(path), 2)
    debugger.follow(path)
    debugger.step("frame")
    assert list(debugger.history.pad1) == [0, Pad.DOWN, Pad.LEFT]


def test_the_bytes_after_a_far_call_are_shown_as_data():
    source = " farcall far\nfar_call: ret\n section banked, bank 5\nfar: ret"
    lines = Debugger(Machine(cart_of(source))).disassemble(0, 4)
    assert [line.text for line in lines] == ["call far_call", "db $05", "dw $4000", "ret"]
