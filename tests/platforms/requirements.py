"""The requirements on other systems, whose markers pip would judge by this one.

`python -m tests.platforms.requirements` checks that every system gets them all as wheels, and so
needs no compiler. With `PLATFORM PYTHON_VERSION FOLDER` it installs them there, with pytest.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from packaging.requirements import Requirement

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
PYTHONS = ("3.11", "3.14")  # the oldest and the newest
FOR_TESTS = ("pytest", "hypothesis", "colorama")


class System(NamedTuple):
    tags: list[str]  # of the wheels that it takes; pip adds those of older Macs
    sys_platform: str
    platform_machine: str
    platform_version: str = ""


def linux(machine):
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(17, 36)]  # Ubuntu 22.04
    return System([*tags, f"manylinux2014_{machine}"], "linux", machine)


def mac(version, machine):
    kernel = f"Darwin Kernel Version {version + 9}.0.0"
    return System([f"macosx_{version}_0_{machine}"], "darwin", machine, kernel)


SYSTEMS = {
    "manylinux_2_17_aarch64": linux("aarch64"),
    "manylinux_2_17_x86_64": linux("x86_64"),
    "macosx_11_0_arm64": mac(11, "arm64"),
    "macosx_14_0_arm64": mac(14, "arm64"),
    "macosx_11_0_x86_64": mac(11, "x86_64"),
    "win_amd64": System(["win_amd64"], "win32", "AMD64"),
}


def requirements(system, python):
    markers = system._asdict() | {"python_version": python}
    del markers["tags"]
    listed = map(Requirement, tomllib.loads(PROJECT.read_text())["project"]["dependencies"])
    wanted = [each for each in listed if not each.marker or each.marker.evaluate(markers)]
    return [f"{each.name}{each.specifier}" for each in wanted]


def pip_install(system, python, folder, *words):
    options = ["--only-binary=:all:", f"--python-version={python}", f"--target={folder}"]
    options += [f"--platform={tag}" for tag in system.tags]
    command = [sys.executable, "-m", "pip", "install", *options, *words]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{system.tags[0]}, Python {python}:\n{result.stderr}")


def install(platform, python, folder):
    system, note = SYSTEMS[platform], Path(folder, "requirements.txt")
    wanted = [*requirements(system, python), *FOR_TESTS]
    if not note.exists() or note.read_text().split() != wanted:
        pip_install(system, python, folder, "--no-compile", "--upgrade", *wanted)
        note.write_text("\n".join(wanted))


def check():
    with TemporaryDirectory() as folder:
        for system in SYSTEMS.values():
            for python in PYTHONS:
                pip_install(system, python, folder, "--dry-run", *requirements(system, python))
    print(f"Every requirement has a wheel on {len(SYSTEMS)} systems.")


if __name__ == "__main__":
    install(*sys.argv[1:]) if sys.argv[1:] else check()
