"""The cart that `koma run tune.mml` builds round a tune."""

from pathlib import Path

from cart.assets.audio import TUNE_SUFFIXES
from cart.cart import Cart

PLAYER_SOURCE = Path(__file__).with_name("player.asm").read_text()


def one_pass(cart: Cart) -> int | None:
    """The frames in which a lone tune plays through once, if it would otherwise never end."""
    if not (cart.origin and cart.origin.suffix.lower() in TUNE_SUFFIXES and cart.debug):
        return None
    symbols = cart.debug.symbols
    return symbols["music_tune_frames"] if symbols.get("music_tune_loop_frames") else None
