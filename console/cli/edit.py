"""`koma edit`."""

from pathlib import Path
from typing import Any

import click

from cart.load import find_cart
from console.cli.carts import include_option
from console.cli.defines import define_option
from console.cli.progress import progress_bar
from console.session.options import RunOptions


@click.command("edit")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@include_option
@define_option
def command(folder: Path, **given: Any) -> None:
    """Draw, map and compose beside the running game."""
    from console.ui.launch import edit

    edit(find_cart(folder), RunOptions(watch=True, **given), progress_bar)
