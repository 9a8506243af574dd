"""Checking small games on the library, with one assembler for all of them."""

import tomllib
from pathlib import Path

from asm.diagnostics import Failure
from cart.build.builder import Builder, Recipe
from cart.build.check import check_of
from cart.build.manifest import Manifest

PRELUDE = """\
    include "lib.asm"
    section ram
lives:  ds 1
coins:  ds 1
total:  ds 2
row:    ds 32
    section home
"""
MAIN = Path("main.asm").absolute()
_builder = Builder()


def build(source):
    """`source` is the whole of main.asm."""
    recipe = Recipe(Manifest(MAIN), MAIN, main=MAIN, unsaved={MAIN: source.encode()})
    return _builder.build(recipe, fresh=True)


def check(source):
    return check_of(build(source))


def findings(source):
    """Or the errors, if it does not build."""
    try:
        return check(source).findings()
    except Failure as error:
        return list(error.diagnostics)


def cases(table):
    """The sources under that heading in cases/, by name. Each follows the prelude."""
    files = sorted((Path(__file__).parent / "cases").glob("*.toml"))
    tables = [tomllib.loads(path.read_text("utf-8")).get(table, {}) for path in files]
    return [(name, text) for each in tables for name, text in each.items()]
