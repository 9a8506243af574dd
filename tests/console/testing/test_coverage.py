from hypothesis import given, settings
from hypothesis import strategies as st

from cart.cart import Cart
from console import Machine, Pad
from console.board.coverage import Coverage, Covered
from console.debug import Debugger
from console.debug.queries.never_ran import HistoryCoverage
from console.machine import CartAssertion
from tests.commands import run_koma

MAIN = """    include "lib.asm"
    section home
main:
    call frame_wait
    pressed PAD_A
    jr z, main
    ld a, 1
    call sign
    jr main
sign:
    or a
    ret z
    ret p
    neg
    ret
unused:
    ret
"""


def test_replays_and_routines_add_up_by_line_and_branch(tmp_path):
    (tmp_path / "cart.toml").touch()
    (tmp_path / "main.asm").write_text(MAIN)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/press.replay").write_text("5 a\n9 -\n")
    (tmp_path / "tests/sign.asm").write_text("test_zero:\n    xor a\n    jp sign\n")
    result = run_koma("test", tmp_path, "--coverage")
    assert result.exit_code == 0
    assert "main.asm 9/12 75% 5/6 83% 14-17" in " ".join(result.output.split())
    lcov = (tmp_path / "lcov.info").read_text().split()
    assert [line for line in lcov if line.startswith("SF:")] == ["SF:main.asm"]
    assert {"DA:4,1", "DA:14,0", "BRDA:13,0,0,1", "BRDA:13,0,1,0", "LF:12", "LH:9"} <= set(lcov)
    assert run_koma("test", tmp_path, "--coverage").output == result.output  # from the cache
    (tmp_path / "lcov.info").write_text("mine")
    assert "would replace" in run_koma("test", tmp_path, "--coverage").output


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True))
def test_on_random_code_it_marks_what_the_tracer_saw_and_changes_nothing(chance):
    cart = Cart(bytes(byte for byte in chance.randbytes(0x8000) if byte not in (0x76, 0xD3, 0xED)))
    plain, marked, coverage = Machine(cart), Machine(cart), Coverage()
    marked.runner = coverage.runner
    debugger = Debugger(Machine(cart))
    debugger.run(1)
    try:
        plain.run_frames(1)
    except CartAssertion:
        return
    marked.run_frames(1)
    assert marked.save_state() == plain.save_state()
    ran = {mark & 0xFFFFFF for mark in coverage.take_new() if mark >> 24 == Covered.RAN}
    assert ran == set(debugger.instruction_costs(0))


def test_a_history_s_coverage_follows_its_buttons_and_its_edits(tmp_path):
    (tmp_path / "main.asm").write_text(MAIN)
    debugger = Debugger(Machine(tmp_path / "main.asm"))
    coverage = HistoryCoverage(debugger.history, debugger.instruction_costs)

    def lines_run():
        assert coverage.catch_up(60)
        debug = debugger.machine.cart.debug
        return {
            n for n in (4, 8, 12, 14, 17) if coverage.has_run(debug.addresses("main.asm", n)[0])
        }

    debugger.run(20)
    assert lines_run() == {4}
    debugger.add_breakpoint("sign")
    debugger.run(5, Pad.A)
    debugger.step()
    assert lines_run() >= {4, 8}
    debugger.set_register("f", 0x80)
    debugger.run(20)
    assert lines_run() == {4, 8, 12, 14}
