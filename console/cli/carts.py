"""What the commands that take a cart share: -I and -o, and loading with progress and notes."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import click

from cart.cart import Cart
from cart.files import check_outputs, default_output
from console.cli.progress import progress_bar

Command = TypeVar("Command", bound=Callable[..., None])

FILE = click.Path(path_type=Path)
include_option = click.option(
    "-I",
    "include_dirs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    metavar="DIR",
    help="Another folder that the build may read.",
)


def output_option(metavar: str, help: str) -> Callable[[Command], Command]:
    help = f"{help} [default: the cart's name, here]"
    file = click.Path(dir_okay=False, path_type=Path)
    return click.option("-o", "output", type=file, metavar=metavar, help=help)


def own_name(cart: Cart) -> str:
    """That of its folder, or of its file without the ending."""
    assert cart.origin
    return cart.origin.name if cart.origin.is_dir() else cart.origin.stem


def output_for(cart: Cart, given: Path | None, suffix: str) -> Path:
    """What -o gave, or else the name of the cart's folder or file. It is safe to write."""
    output = given or default_output(Path(own_name(cart) + suffix))
    check_outputs([output], cart.inputs)
    return output


def open_cart(name: str, include_dirs: Sequence[Path], defines: Mapping[str, str]) -> Cart:
    from cart.load import load_cart

    with progress_bar("Building") as update:
        cart = load_cart(name, include_dirs, update, defines=defines)
    for note in cart.notes:
        click.echo(note, err=True)
    return cart


def show_findings(cart: Cart) -> Cart:
    from cart.build.check import Checker

    for finding in Checker().warnings_for_author(cart):
        click.echo(finding, err=True)
    return cart
