"""Without the outside data or a program, a run passes and says what it left out."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
from tests.programs import program

def test_with_data(shared): ...
def test_with_a_program(): program("no-such-program")
def test_with_neither(): ...
"""


@pytest.fixture
def run_pytest(tmp_path):
    folder = tmp_path / "checkout" / "tests"
    folder.mkdir(parents=True)
    for name in ("conftest.py", "programs.py", "user_folders.py"):
        shutil.copy(Path(__file__).parent / name, folder)
    (folder / "test_it.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "tests"]
    return lambda *options: subprocess.run(
        [*command, *options], cwd=folder.parent, capture_output=True, text=True
    )


def test_the_run_passes_and_lists_what_it_left_out(run_pytest):
    done = run_pytest()
    left_out = done.stdout.partition(" left out ")[2]
    assert done.returncode == 0
    assert "no-such-program is not installed: 1 in tests/test_it.py" in left_out
    assert "outside test data is not at" in left_out


def test_no_skips_makes_them_failures(run_pytest):
    assert run_pytest("--no-skips").returncode == 1
