"""`koma build`."""

from pathlib import Path

import click

from asm.diagnostics import Location, failure, printable
from console.cli.carts import include_option, open_cart


@click.command("build")
@click.argument("project", metavar="[DIR]", default=".")
@click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.koma",
    help="The cart file to write; a .bin gets the ROM alone. [default: the folder's name, here]",
)
@include_option
def command(project: str, output: Path | None, include_dirs: tuple[Path, ...]) -> None:
    """Build a project's assets and code into one cart file."""
    from cart.file import cart_to_bytes
    from cart.files import check_outputs, default_output, write_atomically
    from cart.load import BINARY_SUFFIXES

    cart = open_cart(project, include_dirs)
    assert cart.origin
    name = cart.origin.name if cart.origin.is_dir() else cart.origin.stem
    output = output or default_output(Path(f"{name}.koma"))
    check_outputs([output], cart.inputs)
    suffix = output.suffix.lower()
    if suffix not in (".koma", *BINARY_SUFFIXES):
        raise failure("a cart's name ends in .koma, or .bin for a bare ROM", Location(str(output)))
    data = cart_to_bytes(cart) if suffix == ".koma" else cart.rom
    write_atomically(output, data)
    click.echo(printable(f"{output}: {len(data):,} bytes, with a ROM of {len(cart.rom):,}"))
