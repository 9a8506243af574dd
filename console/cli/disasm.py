"""`koma disasm`: a cart's ROM as source."""

import sys
from pathlib import Path

import click

from console.cli.carts import include_option, open_cart


@click.command("disasm")
@click.argument("cart")
@click.option("--no-symbols", is_flag=True, help="Ignore the cart's debug info.")
@include_option
def command(cart: str, no_symbols: bool, include_dirs: tuple[Path, ...]) -> None:
    """Print source that `koma asm` assembles to the bytes of CART's ROM."""
    from asm.z80.disassembler import Disassembly
    from cart.memory_map import BANK_SIZE

    loaded = open_cart(cart, include_dirs)
    disassembly = Disassembly(loaded.rom, None if no_symbols else loaded.debug, BANK_SIZE)
    sys.stdout.writelines(f"{line}\n" for line in disassembly.lines())
