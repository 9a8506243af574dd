"""What a target is, and one round of fuzzing it."""

import random
import re
import shutil
import warnings
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from asm.diagnostics import Failure, printable
from cart.build.builder import ROMS
from console.cli.group import koma
from tests.cart.projects import write

SAMPLES = Path(__file__).parent / "samples"


class Target(NamedTuple):
    files: dict[str, bytes]
    mutators: dict[str, Callable]  # how each file may be damaged
    use: Callable[..., bool]  # in the files' folder; says whether they were accepted
    steps: int = 0  # of a target that gives random commands, whose `use` takes a Random and this


def play_round(target, folder, seed=None):
    """Whether the target's files are accepted with one damaged, or with none if there is no seed.

    Half of the rounds of random commands keep the good files, on which more of them get far.
    """
    given, chance = dict(target.files), random.Random(seed or 0)
    if seed is not None and not (target.steps and seed % 2):
        name, mutate = chance.choice(list(target.mutators.items()))
        given[name] = mutate(chance, given[name])
    shutil.rmtree(folder, ignore_errors=True)
    with chdir(write(folder / "game", given)), warnings.catch_warnings(action="error"):
        return target.use(chance, target.steps) if target.steps else target.use()


def command(line):
    result = CliRunner().invoke(koma, line.split(), catch_exceptions=False, color=True)
    assert result.output == printable(result.output), "control characters reach the terminal"
    assert not re.search(r"(?m)^\S*<cart.toml>:\d+.*error", result.output), "blames generated code"
    return result.exit_code == 0


def reading(read):
    def use():
        with suppress(Failure):
            read()
            return True
        return False

    return use


def files(folder, *names):
    return {name: (ROMS / folder / name).read_bytes() for name in names}


def as_bytes(files):
    return {name: v.encode() if isinstance(v, str) else v for name, v in files.items()}
