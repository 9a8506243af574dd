"""Small games on the library, written by a test."""

from cart.load import load_cart
from console import Machine
from tests.carts import BUILDER


def machine_of(folder, source, above=""):
    """`source` follows `main:`, and `above` comes before the include."""
    (folder / "cart.toml").touch()
    (folder / "main.asm").write_text(
        f'{above}\n    include "lib.asm"\n    section home\nmain:\n{source}'
    )
    return Machine(load_cart(folder, builder=BUILDER))
