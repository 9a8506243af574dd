"""What the games' tests share: reading variables, and running a project's own tests."""

from cart.build.builder import ROMS
from console.board.conditions import Condition
from tests.commands import run_koma


def value(machine, expression):
    return Condition(expression).value(machine)


def assert_koma_test_passes(project):
    result = run_koma("test", ROMS / project)
    assert result.exit_code == 0, result.output
    assert " 0 failed" in result.output
