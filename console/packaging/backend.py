"""The build backend that pyproject.toml names: setuptools, with what has to be compiled added.

An editable install compiles the core in place. A wheel also gets the page's WebAssembly, the
bundled games already built, the manual, and the VS Code extension's npm packages.
`--config-settings platform=TAG` builds it for another platform.
"""

import os
import shutil
import tomllib
from contextlib import nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import build_sdist, prepare_metadata_for_build_wheel

from asm.diagnostics import Failure
from console.core.codegen.compiler import system_compiler
from console.core.codegen.library import build_in_place, build_library, host_platform
from console.core.codegen.sources import BUILT, CORE
from console.ide.vscode import client

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

Settings = dict[str, Any] | None
ROOT = CORE.parents[1]
ZIG_PACKAGE = "ziglang>=0.14; sys_platform in 'linux darwin win32'"


def get_requires_for_build_editable(config_settings: Settings = None) -> list[str]:
    return [] if system_compiler() else [ZIG_PACKAGE]


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    """Building the games takes the importers' libraries, but not the debugger's."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [ZIG_PACKAGE, *(each for each in project["dependencies"] if "imgui" not in each)]


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    build_in_place()
    return build_meta.build_editable(wheel_directory, config_settings, metadata_directory)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    """setuptools adds the sources to a folder that already holds everything else."""
    from console.web import wasm  # the rest of this module must load before any requirement is in

    platform = (config_settings or {}).get("platform")
    with TemporaryDirectory() as folder:
        packages = Path(folder, "lib")
        build_library(packages / BUILT.relative_to(ROOT), platform)
        if find_spec("ziglang"):
            (packages / wasm.SHIPPED.relative_to(ROOT)).write_bytes(wasm.compile_core())
        _ship_language_client(packages, is_required=bool(platform))
        _prebuild_games(packages / "roms", Path(folder, "cache"))
        manual = packages / "console" / "manual"
        shutil.copytree(ROOT / "docs", manual, ignore=shutil.ignore_patterns("*.gif"))
        options = ["--plat-name", platform or host_platform()]
        options += ["build", "--build-base", folder, "--build-lib", str(packages)]
        return build_meta.build_wheel(
            wheel_directory, {"--build-option": options, "quiet": "true"}, metadata_directory
        )


def _ship_language_client(packages: Path, is_required: bool) -> None:
    """An install from source goes on without npm, and `koma vscode` then asks for it."""
    path = packages / client.SHIPPED_CLIENT.relative_to(ROOT)
    path.parent.mkdir(parents=True, exist_ok=True)
    with nullcontext() if is_required else suppress(Failure):
        path.write_bytes(client.fetch_client())


def _prebuild_games(installed_roms: Path, cache: Path) -> None:
    from cart.build.builder import Builder
    from cart.load import bundled_carts

    os.environ.setdefault("KOMA_CACHE", str(cache))  # an install leaves the user's own alone
    builder = Builder()
    for project in bundled_carts().values():
        builder.prebuild(project, installed_roms)
