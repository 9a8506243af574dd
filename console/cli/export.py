"""`koma export`."""

from pathlib import Path

import click

from asm.diagnostics import Location, failure, printable
from console.cli.carts import include_option, open_cart, output_for, output_option
from console.cli.defines import define_option
from console.cli.progress import progress_bar


@click.command("export")
@click.argument("name", metavar="[CART]", default=".")
@output_option("OUT", "The .html page to write, or a .zip of it for itch.io.")
@include_option
@define_option
def command(
    name: str, output: Path | None, include_dirs: tuple[Path, ...], defines: dict[str, str]
) -> None:
    """Write one web page that plays a cart, with no network."""
    from cart.files import check_replaceable, write_atomically
    from console.ui.host.bindings import DEFAULTS
    from console.web.page import MARK, is_zipped_page, page, zipped_page
    from console.web.wasm import gzipped_core

    if output and output.suffix.lower() not in (".html", ".htm", ".zip"):
        raise failure("a page's name ends in .html or .zip", Location(str(output)))
    cart = open_cart(name, include_dirs, defines)
    output = output_for(cart, output, ".html")
    is_zip = output.suffix.lower() == ".zip"
    check_replaceable(
        output, "an exported page", lambda data: is_zipped_page(output) if is_zip else MARK in data
    )
    with progress_bar("Compiling the core, this once") as update:
        core = gzipped_core(update)
    data = page(cart, core, [DEFAULTS["pad1"], DEFAULTS["pad2"]])
    data = zipped_page(data) if is_zip else data
    write_atomically(output, data)
    click.echo(printable(f"{output}: {len(data):,} bytes"))
