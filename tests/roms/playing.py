"""What the games' tests share: reading variables and text, pressing buttons, and
running a project's own tests.
"""

import pytest

from cart.build.builder import ROMS
from cart.hardware import NAMES
from console.board.conditions import Condition
from console.core._koma import lib
from tests.commands import run_koma

FRAME_T_STATES = NAMES["FRAME_T_STATES"]


def value(machine, expression):
    return Condition(expression).value(machine)


def text_rows(machine):
    start = machine.symbols["text_cells"]
    text = bytes(code & 127 or 32 for code in machine.memory[start : start + 2400][::2]).decode()
    return [text[at : at + 40] for at in range(0, len(text), 40)]


def text_on(machine):
    return "".join(text_rows(machine))


def run_until(machine, done, buttons=0, seconds=60):
    for _ in range(seconds * 10):
        if done():
            return
        machine.run_frames(6, buttons)
    pytest.fail(f"still waiting at frame {machine.frame}: {text_on(machine).split()}")


def tap(machine, buttons):
    machine.run_frames(2, buttons)
    machine.run_frames(2)


def assert_koma_test_passes(project, *options):
    result = run_koma("test", ROMS / project, *options)
    assert result.exit_code == 0, result.output
    assert " 0 failed" in result.output


def t_states_spent(machine):
    """So far in this frame."""
    return FRAME_T_STATES - lib.koma_board(machine.core).t_states_left
