"""What an install needs of the system. `.ci/wheel` and `.ci/platforms` run whole installs."""

import subprocess
import sys

import pytest

from console.core.codegen.library import PLATFORMS
from console.packaging import backend
from tests.platforms.requirements import SYSTEMS, requirements

BARE_PYTHON = """
import sys
class Bare:
    def find_spec(name, path, target=None):
        ours = {"asm", "cart", "console", "cffi", "_cffi_backend", "pycparser"}
        asker = sys._getframe(1)
        while "importlib" in asker.f_code.co_filename:
            asker = asker.f_back
        if asker.f_globals["__name__"].split(".")[0] in ("asm", "cart", "console"):
            assert name.split(".")[0] in {*ours, "setuptools", *sys.stdlib_module_names}, name
sys.meta_path.insert(0, Bare)
import console.packaging.backend
"""


def test_the_backend_loads_with_only_the_build_requirements():
    subprocess.run([sys.executable, "-c", BARE_PYTHON], cwd=backend.ROOT, check=True)


@pytest.mark.parametrize("compiler", ["no-such-compiler", "false"])
def test_without_a_working_compiler_an_install_asks_for_zig(monkeypatch, compiler):
    monkeypatch.setenv("CC", compiler)
    assert backend.get_requires_for_build_editable() == [backend.ZIG_PACKAGE]


def test_the_widgets_are_required_only_where_they_have_wheels():
    lacking = {
        name
        for name, system in SYSTEMS.items()
        if not any("imgui" in each for each in requirements(system, "3.12"))
    }
    assert lacking == {"macosx_11_0_arm64", "macosx_11_0_x86_64"}
    assert set(PLATFORMS) <= set(SYSTEMS)
