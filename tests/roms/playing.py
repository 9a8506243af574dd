"""What the games' tests share: reading variables, and running a project's own tests."""

from click.testing import CliRunner

from cart.build import ROMS
from console.cli.test import command
from console.conditions import Condition


def value(machine, expression):
    return Condition(expression).value(machine)


def assert_koma_test_passes(project):
    result = CliRunner().invoke(command, [str(ROMS / project)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert " 0 failed" in result.output
