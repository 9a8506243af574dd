"""History: going to any moment, new futures, edits, prints and the memory cap."""

import random
from dataclasses import replace

import pytest

from asm.diagnostics import Failure
from cart.cart import Cart
from cart.hardware import NAMES
from console import Machine, Pad
from console.core._koma import ffi, lib
from console.debug import Debugger, Position
from console.debug.comparison import Comparison
from console.debug.history import history
from console.debug.history.tracer import Mark, Tracer
from tests.console.debug.toy import START, TOY, build, debug


def fresh_state(debugger, pads):
    """A new machine run straight to the same T-state, with none of the debugger's Python."""
    machine, (frame, t_state) = Machine(debugger.machine.cart), debugger.position
    tally = ffi.new("struct frame_tally *")
    for number in range(frame + debugger.machine.in_frame):
        until = t_state if number == frame else 1 << 30
        pad = pads[min(number, len(pads) - 1)]
        while lib.debug_run(machine.core, until, pad, 0, 0, tally, ffi.NULL) in (
            lib.STOP_FAILED,
            lib.STOP_PRINT_FULL,
        ):
            lib.koma_take_printed(machine.core)
    return machine.save_state()


def random_cart(seed):
    """Random code that also banks, starts coprocessors and stalls, but does not exit."""
    rom = bytearray(random.Random(seed).randbytes(0x10000).replace(b"\xf2", b"\x20"))
    return Cart(rom=bytes(rom.replace(b"\x76", b"\xd3").replace(b"\xed", b"\xfb")))


@pytest.mark.parametrize("seed", range(4))
def test_on_a_random_walk_the_state_equals_a_fresh_run(seed):
    rng = random.Random(seed)
    cart, frames = (build(), 140) if seed < 2 else (random_cart(seed), 6)
    debugger, pads = Debugger(Machine(cart)), [rng.randrange(1024) for _ in range(frames)]
    debugger.stop_on_rom_writes, debugger.patience_seconds = False, 0.01
    while debugger.position.frame < frames:
        debugger.run_frame(pads[debugger.position.frame])
    for _ in range(60):
        if rng.random() < 0.15:
            debugger.go_to(Position(rng.randrange(frames), rng.choice([0, rng.randrange(900)])))
        kind = rng.choice(["instruction", "line", "over", "out", "frame"])
        backwards, before = rng.random() < 0.5, debugger.position
        if debugger.step(kind, backwards=backwards).reason == "step":
            assert debugger.position < before if backwards else debugger.position > before
        assert debugger.machine.save_state() == fresh_state(debugger, pads)


@pytest.mark.parametrize("seed", range(6))
def test_the_traced_interpreter_equals_the_plain_one(seed):
    debugger = Debugger(Machine(random_cart(seed)))
    debugger.stop_on_rom_writes = False
    while debugger.position.frame < 4:
        debugger.run_frame()
    tracer = Tracer(debugger.machine.cart, debugger.history)
    tracer.mark([Mark(lib.EVENT_WRITE, range(0x400000, 0x410000))])
    assert sum(len(trace.steps) for trace in tracer.traces(range(4))) > 100
    assert tracer.machine.save_state() == debugger.machine.save_state()


def test_a_tampered_state_can_be_debugged():
    for seed in range(12):
        machine = Machine(build())
        chips = ffi.buffer(lib.koma_chips(machine.core), lib.koma_chips_size())
        chips[:] = random.Random(seed).randbytes(len(chips))
        board = lib.koma_board(machine.core)
        board.frame, board.exited = 7, 0
        debugger = Debugger(machine)
        debugger.patience_seconds = 0.01
        debugger.step("frame")
        assert debugger.position > debugger.history.start
        debugger.step("over")
        debugger.call_stack()
        debugger.profile()
        debugger.go_to(0)
        assert debugger.position == debugger.history.start


def test_playing_through_the_debugger_equals_playing_without():
    debugger, machine = debug(), Machine(build())
    debugger.add_breakpoint("far", condition="ticks == 5")
    while debugger.position.frame < 20:
        debugger.run_frame(Pad.A)
    machine.run_frames(20, Pad.A)
    assert debugger.machine.save_state() == machine.save_state()
    assert debugger.machine.output == machine.output == "....."


def test_rewinding_a_frame_at_a_time_gives_each_earlier_state():
    debugger, states = debug(), []
    for frame in range(260):
        states.append(hash(debugger.machine.save_state()))
        debugger.run_frame(frame)
    while states:
        debugger.step("frame", backwards=True)
        assert hash(debugger.machine.save_state()) == states.pop()
    assert debugger.step("frame", backwards=True).reason == "start"


def test_playing_from_the_past_starts_a_new_future_and_the_recording_follows():
    debugger = debug()
    debugger.run(300, Pad.A)
    debugger.go_to(10)
    debugger.run(200, Pad.UP)
    assert debugger.history.end.frame == len(debugger.history.pad1) == 210
    debugger.go_to(0)
    debugger.go_to(1000)
    machine = Machine(build())
    machine.play(debugger.recording())
    assert machine.save_state() == debugger.machine.save_state()
    assert debugger.evaluate("total") == 10 * Pad.A + 200 * Pad.UP


def test_replaying_keeps_the_future_and_prints_nothing_again():
    debugger = debug()
    debugger.run(12, Pad.B)
    state = debugger.machine.save_state()
    assert debugger.machine.take_output() == "..."
    debugger.go_to(0)
    for _ in range(12):
        debugger.replay_frame()
    assert (debugger.machine.save_state(), debugger.machine.output) == (state, "")
    assert debugger.prints() == [(3, "."), (7, "."), (11, ".")]


def test_a_new_future_in_mid_frame_drops_only_the_prints_after_it():
    debugger = debug(START + '  ld a,"a"\n  out (PORT_PRINT),a\nmid: out (PORT_PRINT),a\n  halt', 2)
    debugger.run_to("mid", backwards=True)
    debugger.set_register("a", ord("b"))
    assert debugger.prints() == [(0, "a")]
    debugger.run_frame()
    assert (debugger.prints(), debugger.machine.output) == ([(0, "ab")], "aab")


def test_edits_are_part_of_the_history():
    debugger = debug(frames=120)
    debugger.write_memory("once", b"\x01")  # just after a snapshot of this moment
    debugger.run_to("age")
    debugger.write_memory("held", b"\x80")
    debugger.set_register("B", 1)
    edited = debugger.position
    debugger.run(130)
    state = debugger.machine.save_state()
    debugger.go_to(119)
    assert debugger.evaluate("once") == 7
    debugger.go_to(edited)
    assert [debugger.evaluate(name) for name in ("once", "held", "b")] == [1, 0x80, 1]
    debugger.step(backwards=True)
    assert debugger.evaluate("b") == 3
    debugger.go_to(debugger.history.end)
    assert debugger.machine.save_state() == state


def test_a_refused_edit_keeps_the_future():
    debugger = debug(frames=5)
    debugger.go_to(2)
    with pytest.raises(Failure, match="not RAM"):
        debugger.write_memory("main", b"\0")
    with pytest.raises(Failure, match="holds 0 to 255"):
        debugger.set_register("a", 256)
    assert debugger.history.end.frame == 5


def test_the_timeline_has_each_frames_load():
    debugger = debug(START + "  ld a,(SYSTEM_FRAME)\n  cp 2\n  jr nz,$-5\n  halt", 4)
    assert list(debugger.history.busy_t_states[:2]) == [NAMES["FRAME_T_STATES"]] * 2
    assert 0 < debugger.history.busy_t_states[2] < 100
    assert debugger.history.busy_t_states[3] == 0


def test_a_cart_that_churns_memory_stays_under_the_cap(monkeypatch):
    monkeypatch.setattr("console.debug.history.history.SNAPSHOT_SECONDS", 1000)
    source = START + "fill: ld a,r\n  rlca\n  add a,(hl)\n  xor l\n  ld (hl),a\n  inc hl\n"
    debugger = debug(source + "  set 7,h\n  jr fill", history_bytes=100_000)
    debugger.stop_on_rom_writes = False
    debugger.run(700)
    state = debugger.machine.save_state()
    debugger.run(1500)
    assert debugger.history.size_bytes < 102_000
    frames = debugger.history.snapshots.frames
    assert frames[1] > 120 >= frames[-1] - frames[-2]  # the old ones are thinned first
    debugger.go_to(700)
    assert debugger.machine.save_state() == state


def test_a_cart_that_prints_every_frame_keeps_only_its_latest_prints(monkeypatch):
    monkeypatch.setattr(history, "PRINT_LIMIT_BYTES", 3 * (1 + history.PRINT_OVERHEAD_BYTES))
    debugger = debug(TOY.replace("and 3", "xor a"), 6)
    debugger.run_to("other")  # so that frame 6 is recorded in two parts
    debugger.run_frame()
    assert debugger.prints() == [(4, "."), (5, "."), (6, ".")]


def test_only_the_whole_states_nearest_the_present_are_kept():
    kept = debug(frames=1).history
    for frame in range(1, 100):
        kept.keep_state(frame, b"state", present=frame)
    first = 100 - history.KEPT_STATES
    assert (kept.nearest_state(first), kept.nearest_state(first - 1)) == (first, 0)


def test_old_builds_are_packed_and_can_still_be_gone_back_to():
    debugger, roms = debug(), []
    for number in range(history.KEPT_BUILDS + 3):
        debugger.run(2)
        roms.append(debugger.machine.cart.rom)
        after = debugger.machine.copy()
        after.insert(replace(after.cart, rom=build().rom + bytes([number + 1])))
        debugger.reload(after, moves_things=False)
    builds = list(debugger.history.latest_builds())
    assert [bool(each._pages) for each in builds] == [False] * history.KEPT_BUILDS + [True] * 4
    for number, rom in enumerate(roms):
        debugger.go_to(2 * number + 1)
        assert debugger.machine.cart.rom == rom


def test_the_history_can_start_from_a_running_machine():
    machine = Machine(build())
    machine.run_frames(50)
    debugger = Debugger(machine)
    debugger.run(3)
    assert debugger.continue_back().reason == "start"
    assert machine.frame == 50
    assert debugger.last_write("once") is None


def test_an_exit_can_be_stepped_back_from():
    debugger = debug(START + "  ld a,3\nend: out (PORT_EXIT),a\n  jr end")
    assert [debugger.run_frame().reason for _ in range(2)] == ["exit", "exit"]
    assert debugger.step().reason == "exit"
    debugger.step(backwards=True)
    assert (debugger.machine.exit_code, debugger.names.label(debugger.pc)) == (None, "end")
    assert (debugger.step().reason, debugger.machine.exit_code) == ("exit", 3)


@pytest.mark.parametrize(("change", "frame"), [("nop", None), ("ld (VIDEO_BACKDROP),a", 31)])
def test_a_new_build_is_compared_by_its_pictures(change, frame):
    debugger = debug(frames=30)
    debugger.run(10, Pad.A)
    new = build(TOY.replace("; @read_pad", f"\n    {change}"))
    assert Comparison(debugger, new).run() == (frame and Position(frame))


def test_stepping_back_across_a_wide_gap_finds_a_state_nearby(monkeypatch):
    monkeypatch.setattr("console.debug.history.prefetch.SLICE_SECONDS", 1000)
    monkeypatch.setattr("console.debug.history.history.SNAPSHOT_SPACING_FRAMES", range(300, 300))
    debugger = debug(frames=650)
    for frame in range(649, 250, -1):
        debugger.go_to(frame)
        assert frame - debugger.history.nearest_state(frame - 1) <= 26
    assert debugger.machine.save_state() == debug(frames=251).machine.save_state()


def test_a_future_begun_by_an_edit_holds_the_buttons_of_its_own_past():
    debugger = debug(frames=5)
    debugger.run(5, Pad.A)
    debugger.go_to(3)
    debugger.set_register("e", 1)
    debugger.step("frame")
    assert debugger.history.inputs(3) == (0, 0, None)


@pytest.mark.parametrize("start", ["save", "edit"])
def test_a_recording_plays_back_from_the_save_or_the_edit_that_it_began_with(start):
    first = Debugger(Machine(build(), b"progress"))
    first.run(3, 1)
    if start == "edit":
        first.write_memory("total", b"\x10\x20")
    first.run(4, 2)
    first.run(1)
    second = Debugger(Machine(build()))
    second.play(first.recording(), until=8)
    second.go_to(5), second.go_to(8)
    assert second.machine.save_state() == first.machine.save_state()


def test_questions_asked_before_a_replay_brings_its_save_leave_no_stale_answers():
    first = Debugger(Machine(build(), b"progress"))
    first.run(4, 1)
    second = Debugger(Machine(build()))
    list(second.trace(0)), second.profile()
    second.play(first.recording())
    assert list(second.trace(2)) == list(first.trace(2))
    assert second.profile() == first.profile()


def test_a_replay_is_played_or_followed_from_its_path(tmp_path):
    (path := tmp_path / "a.replay").write_text("1 down\n2 left\n3 -\n")
    debugger = Debugger(Machine("starter"))
    debugger.play(str(path), 2)
    debugger.follow(path)
    debugger.step("frame")
    assert list(debugger.history.pad1) == [0, Pad.DOWN, Pad.LEFT]
