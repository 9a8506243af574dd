"""What the commands that take a cart share: the -I option, and loading with progress and notes."""

from collections.abc import Sequence
from pathlib import Path

import click

from cart.model import Cart
from console.cli.progress import progress_bar

include_option = click.option(
    "-I",
    "include_dirs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    metavar="DIR",
    help="Another folder that the build may read.",
)


def open_cart(name: str, include_dirs: Sequence[Path] = ()) -> Cart:
    from cart.load import load_cart

    with progress_bar("Building") as update:
        cart = load_cart(name, include_dirs, update)
    for note in cart.notes:
        click.echo(note, err=True)
    return cart
