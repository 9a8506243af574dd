"""`koma debug`."""

import sys
from typing import Any

import click

from console.cli.carts import FILE, include_option
from console.cli.defines import define_option
from console.cli.progress import progress_bar
from console.session.options import RunOptions


@click.command("debug")
@click.argument("cart", default=".")
@click.option("--input", type=FILE, metavar="FILE", help="Fill the timeline from this replay.")
@click.option("--record", type=FILE, metavar="FILE", help="Write a replay of the run.")
@click.option("--watch", is_flag=True, help="Rebuild on save, and carry on from the same frame.")
@include_option
@define_option
def command(**given: Any) -> None:
    """Open a cart in the debugger, stopped at power-on."""
    from console.ui.launch import play

    sys.exit(play(RunOptions(**given), debug=True, progress_bar=progress_bar))
