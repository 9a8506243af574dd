"""`koma disasm`: a cart's ROM as source."""

import sys
from pathlib import Path

import click

from asm.disassembler import Disassembly
from cart.load import load_cart
from cart.memory_map import BANK_SIZE


@click.command("disasm")
@click.argument("cart")
@click.option(
    "-I",
    "include_dirs",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also look here for included files, if CART has to be built.",
)
@click.option("--no-symbols", is_flag=True, help="Ignore the cart's debug info.")
def command(cart: str, include_dirs: tuple[Path, ...], no_symbols: bool) -> None:
    """Print source that `koma asm` assembles to the same bytes as CART's ROM."""
    loaded = load_cart(cart, include_dirs)
    disassembly = Disassembly(loaded.rom, None if no_symbols else loaded.debug, BANK_SIZE)
    sys.stdout.writelines(f"{line}\n" for line in disassembly.lines())
