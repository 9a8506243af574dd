import re

import pytest

from console.testing import run_tests
from tests.cart.projects import write
from tests.commands import run_koma
from tests.manual import example

GAME = """    include "koma.inc"
    im 1
    ld a, 3
    ld (lives), a
loop:
    ei
    halt
    ld a, (PAD1_BUTTONS)
    and PAD_A
.busy: jr nz, .busy
    jr loop
    org $38
    ei
    ret
test_collision: ret
    section ram
lives: ds 1
"""


def outcomes(folder, files, **options):
    write(folder, {"cart.toml": "", "main.asm": GAME, **files})
    return {o.name or o.file.name: o for o in run_tests(folder, **options)}


def test_a_test_that_unbalances_the_stack_does_not_pass_by_luck(tmp_path):
    files = {"main.asm": " halt", "tests/a.asm": "test_pop: pop hl : ret"}
    assert "the stack is out of balance" in str(outcomes(tmp_path, files)["test_pop"].error)


def test_each_test_starts_fresh_after_before_each_and_counts_only_itself(tmp_path):
    body = "ld hl, lives : inc (hl) : expect_byte (hl), 6 : ret"
    source = f"""
before_each: ld a, 5 : ld (lives), a : ret
test_one: {body}
test_two: {body}
test_table: db 1
    section banked, bank 9
test_far: nop : ret
test_waits: im 1 : ei : halt : halt : ret
"""
    found = outcomes(tmp_path, {"tests/a.asm": source})
    assert list(found) == ["test_one", "test_two", "test_far", "test_waits"]
    assert [outcome.error for outcome in found.values()] == [None] * 4
    assert found["test_far"].cost == "14 T-states"
    assert re.fullmatch(r"\d{3},\d{3} T-states", found["test_waits"].cost)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("ld b, 2 : expect_byte b, -1", "found 2 ($02), not 255 or -1 ($ff)"),
        ("ld de, 7 : expect_pair de, (1 + 2) * 3", "found 7 ($0007), not 9"),
        ("expect_word lives, 256", "found 0 ($0000), not 256"),
        ("xor a : expect_flag c", "found the flags z, nc"),
        ("out (PORT_FAIL), a", "assertion failed"),
        ("ld a, 4 : out (PORT_EXIT), a", "exited with code 4"),
        ("jr $", "did not return within 1,000 T-states"),
        ("halt", "halted with interrupts off"),
        ("im 1 : ei : halt : jr $ - 1", "only a replay can press a button"),
    ],
)
def test_a_failure_points_at_its_line(tmp_path, body, words):
    source = f"test_it:\n    nop\n    {body}\n    ret\n"
    error = str(outcomes(tmp_path, {"tests/a.asm": source}, limit_t_states=1000)["test_it"].error)
    assert error.startswith(f"{tmp_path}/tests/a.asm:3:5: error:")
    assert words in error


def test_the_limit_is_exact(tmp_path):
    files = {"tests/a.asm": "test_it: nop : ret"}
    assert outcomes(tmp_path, files, limit_t_states=14)["test_it"].error is None
    assert outcomes(tmp_path, files, limit_t_states=13)["test_it"].error


def test_expectations_keep_registers_and_flags(tmp_path):
    checks = "expect_pair de, 2 : expect_pair hl, 3 : expect_word lives, 0 : expect_byte e, 2\n"
    checks += "    expect_byte a, 9 : expect_flag c : expect_flag nz\n"
    source = f"test_it: ld a, 9 : or a : ld de, 2 : ld hl, 3 : scf\n {checks} {checks} ret"
    assert outcomes(tmp_path, {"tests/a.asm": source})["test_it"].error is None


def test_a_replay_fails_on_a_false_expectation_or_an_overrun(tmp_path):
    files = {
        "tests/good.replay": "9 expect lives == 3",
        "tests/wrong.replay": "\n9 expect lives == 4",
        "replays/slow.replay": "5 a\n9 -",
    }
    found = outcomes(tmp_path, files)
    assert (found["good.replay"].error, found["good.replay"].cost) == (None, "9 frames")
    assert "wrong.replay:2:" in str(found["wrong.replay"].error)
    assert "main.asm:10:1: error: frame 5 overran" in str(found["slow.replay"].error)


def test_a_file_that_is_broken_or_has_no_tests_fails_alone(tmp_path):
    files = {
        "tests/a.asm": "test_a: ld",
        "tests/b.asm": "tset_b: ret",
        "tests/c.asm": "test_c: ret",
    }
    found = outcomes(tmp_path, files)
    assert "a.asm:1:" in str(found["a.asm"].error)
    assert "no tests" in str(found["b.asm"].error)
    assert found["test_c"].error is None


def test_a_library_is_tested_without_a_main_file(tmp_path):
    files = {
        "double.asm": "double: add a, a : ret",
        "tests/cart.toml": '[colours]\nred = "#ff0000"',
        "tests/a.asm": ' include "double.asm"\ntest_it: ld a, colour_red : call double\n'
        " expect_byte a, 2 : ret",
    }
    assert [(o.name, o.error) for o in run_tests(write(tmp_path, files))] == [("test_it", None)]


def test_the_command_chooses_by_word_and_sets_its_status(tmp_path):
    source = "test_good: ret\ntest_bad: ld a, '!' : out (PORT_PRINT), a : jr $"
    write(tmp_path, {"cart.toml": "", "main.asm": GAME, "tests/a.asm": source})

    def run(*options):
        return run_koma("test", str(tmp_path), "--cycles=99", *options)

    assert (run().exit_code, run("-k", "good").exit_code, run("-k", "none").exit_code) == (1, 0, 1)
    assert run().stdout.splitlines()[1:] == [
        "FAIL  tests/a.asm test_bad",
        "      > !",
        "1 passed, 1 failed",
    ]


def test_the_manuals_examples_pass(tmp_path):
    source, replay = example("testing", "z80"), example("testing", "replay")
    found = outcomes(tmp_path, {"tests/a.asm": source, "tests/a.replay": replay})
    assert [outcome.error for outcome in found.values()] == [None, None]
