"""`koma build`."""

from pathlib import Path

import click

from asm.diagnostics import Location, failure, printable
from console.cli.carts import include_option, open_cart, output_for, output_option, show_findings
from console.cli.defines import define_option


@click.command("build")
@click.argument("project", metavar="[DIR]", default=".")
@output_option("OUT.koma", "The cart file to write; a .bin gets the ROM alone.")
@include_option
@define_option
def command(
    project: str, output: Path | None, include_dirs: tuple[Path, ...], defines: dict[str, str]
) -> None:
    """Build a project's assets and code into one cart file."""
    from cart.files import write_atomically
    from cart.koma_file import cart_to_bytes
    from cart.load import BINARY_SUFFIXES

    cart = show_findings(open_cart(project, include_dirs, defines))
    output = output_for(cart, output, ".koma")
    suffix = output.suffix.lower()
    if suffix not in (".koma", *BINARY_SUFFIXES):
        raise failure("a cart's name ends in .koma, or .bin for a bare ROM", Location(str(output)))
    data = cart_to_bytes(cart) if suffix == ".koma" else cart.rom
    write_atomically(output, data)
    click.echo(printable(f"{output}: {len(data):,} bytes, with a ROM of {len(cart.rom):,}"))
