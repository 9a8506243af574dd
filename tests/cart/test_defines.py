"""-D reaches the build from each command."""

import subprocess
import sys

import pytest

from tests.cart.projects import write

GAME = {
    "cart.toml": "",
    "main.asm": '    include "lib.asm"\n    assert LIVES == 9\n    section home\nmain: jr main',
    "tests/a.asm": "    section home\ntest_nothing:\n    ret",
}


@pytest.mark.parametrize("command", ["build", "info", "test", "run . --headless --frames 1"])
def test_a_command_builds_with_a_define(tmp_path, command):
    line = [sys.executable, "-m", "console.cli", *command.split(), "-D", "LIVES=9"]
    result = subprocess.run(line, cwd=write(tmp_path, GAME), capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
