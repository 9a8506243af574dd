"""`koma export`."""

from pathlib import Path

import click

from asm.diagnostics import Location, failure, printable
from console.cli.carts import include_option, open_cart
from console.cli.progress import progress_bar


@click.command("export")
@click.argument("name", metavar="[CART]", default=".")
@click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.html",
    help="The page to write. [default: the cart's name, here]",
)
@include_option
def command(name: str, output: Path | None, include_dirs: tuple[Path, ...]) -> None:
    """Write one web page that plays a cart, with no network."""
    from cart.files import check_outputs, default_output, write_atomically
    from console.ui.bindings import DEFAULTS
    from console.web.page import page
    from console.web.wasm import gzipped_core

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise failure("a page's name ends in .html", Location(str(output)))
    cart = open_cart(name, include_dirs)
    assert cart.origin
    output = output or default_output(Path(f"{cart.origin.stem}.html"))
    check_outputs([output], cart.inputs)
    with progress_bar("Compiling the core, this once") as update:
        core = gzipped_core(update)
    data = page(cart, core, [DEFAULTS["pad1"], DEFAULTS["pad2"]])
    write_atomically(output, data)
    click.echo(printable(f"{output}: {len(data):,} bytes"))
