"""A command loads only what it needs."""

import subprocess
import sys

import pytest

REPORT = """
import atexit, sys, console.cli
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
console.cli.main()
"""


def modules_of(*arguments, folder):
    command = [sys.executable, "-c", REPORT, *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    modules = set(result.stderr.split())
    assert "console.cli" in modules
    return modules


@pytest.mark.parametrize("arguments", [["--help"], ["new", "game"], ["docs", "tutorial"]])
def test_a_command_that_builds_nothing_loads_no_builder(tmp_path, arguments):
    unwanted = {"asm.assembler", "cart.build.builder", "subprocess", "importlib.metadata"}
    assert not unwanted & modules_of(*arguments, folder=tmp_path)


def test_running_a_built_cart_loads_nothing_of_the_assembler(tmp_path, monkeypatch):
    monkeypatch.setenv("KOMA_CACHE", str(tmp_path / "cache"))
    (tmp_path / "main.asm").write_text("main: jr main\n")
    arguments = "run", "main.asm", "--headless", "--frames", "1"
    wanted_once = {"asm.expression", "asm.debuginfo", "asm.z80.instructions"}
    assert wanted_once <= modules_of(*arguments, folder=tmp_path)
    assert not wanted_once & modules_of(*arguments, folder=tmp_path)


def test_a_flat_program_loads_no_debug_info_and_no_hardware(tmp_path):
    (tmp_path / "main.asm").write_text(" org 0\nmain: jr main\n")
    unwanted = {"asm.debuginfo", "asm.link.banks", "cart.hardware"}
    assert not unwanted & modules_of("asm", "main.asm", folder=tmp_path)
