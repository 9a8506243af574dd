"""`koma edit`."""

import os
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import click

from asm.diagnostics import Location, failure
from cart.sources import ROMS
from console.cli.carts import include_option
from console.cli.defines import define_option
from console.cli.new import TEMPLATES, make_project
from console.cli.progress import progress_bar
from console.session.options import RunOptions


@click.command("edit")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@include_option
@define_option
def command(folder: Path, **given: Any) -> None:
    """Draw, map and compose beside the running game.

    If DIR is in no project, it offers the templates.
    """
    from cart.build.manifest import MANIFEST, project_of
    from console.ui.launch import edit

    project = project_of(folder.resolve()) if folder.exists() else None
    if not project and folder.is_file():
        message = f"this file is in no project, which is a folder with a {MANIFEST}"
        raise failure(message, Location(str(folder)), help="make one with koma edit DIR")
    templates = {ROMS / name: partial(_start, folder, name) for name in TEMPLATES}
    edit(project, templates, RunOptions(watch=True, is_edited=True, **given), progress_bar)


def _start(folder: Path, template: str) -> Path:
    """In the folder if it is empty, and otherwise in a new one inside it."""
    if folder.exists() and any(name[0] != "." for name in os.listdir(folder)):
        names = (template + f"-{number}" * (number > 1) for number in count(1))
        folder /= next(name for name in names if not os.path.lexists(folder / name))
    make_project(folder, template)
    return folder
