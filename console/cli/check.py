"""`koma check`."""

import sys
from pathlib import Path

import click

from asm.diagnostics import Location, counted, failure
from console.cli.carts import include_option, open_cart
from console.cli.defines import define_option


@click.command("check")
@click.argument("name", metavar="[CART]", default=".")
@include_option
@define_option
def command(name: str, include_dirs: tuple[Path, ...], defines: dict[str, str]) -> None:
    """Find mistakes with registers, flags, the stack and banks, without running the cart.

    The exit status is 1 if there is a finding, or the build fails.
    """
    from cart.build.check import findings

    cart = open_cart(name, include_dirs, defines)
    if not cart.source_paths and not (cart.debug and cart.debug.references):
        message = "this cart does not hold enough of its source to be checked"
        raise failure(message, Location(name), help="name its project's folder")
    found = findings(cart)
    for each in found:
        click.echo(each)
    if not found:
        click.echo("No findings.")
        return
    count = counted(len(found), "finding")
    click.echo(f"{count}. `koma docs {found[0].code}` explains the first.")
    sys.exit(1)
