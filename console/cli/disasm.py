"""`koma disasm`: a cart's ROM as source."""

from pathlib import Path

import click

from console.cli.carts import include_option, open_cart
from console.cli.defines import define_option
from console.cli.text_output import put_text, text_option


@click.command("disasm")
@click.argument("cart")
@click.option("--no-symbols", is_flag=True, help="Ignore the cart's debug info.")
@text_option
@include_option
@define_option
def command(
    cart: str,
    no_symbols: bool,
    output: Path | None,
    include_dirs: tuple[Path, ...],
    defines: dict[str, str],
) -> None:
    """Print source that `koma asm` assembles to the bytes of CART's ROM."""
    from asm.disassembler import Disassembly
    from cart.memory_map import BANK_SIZE

    loaded = open_cart(cart, include_dirs, defines)
    disassembly = Disassembly(loaded.rom, None if no_symbols else loaded.debug, BANK_SIZE)
    text = "".join(f"{line}\n" for line in disassembly.lines())
    # A disassembly is source, which people edit, so one that differs is kept.
    put_text(text, output, "this disassembly", lambda old: old == text.encode(), loaded.inputs)
