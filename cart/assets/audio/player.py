"""The cart that `koma run tune.mml` builds round a tune."""

from cart.assets.audio import TUNE_SUFFIXES
from cart.cart import Cart

PLAYER_SOURCE = """\
    include "koma.inc"

    org 0
    ld sp, 0
    im 1
    ld hl, music_tune
    call music_play
    ei
.frame:
    call sound_update
    call music_playing
    halt
    jr nz, .frame
    xor a
    out (PORT_EXIT), a

    org $38
    ei
    ret

    include "sound.asm"
"""


def one_pass(cart: Cart) -> int | None:
    """The frames in which a lone tune plays through once, if it would otherwise never end."""
    if not (cart.origin and cart.origin.suffix.lower() in TUNE_SUFFIXES and cart.debug):
        return None
    symbols = cart.debug.symbols
    return symbols["music_tune_frames"] if symbols.get("music_tune_loop_frames") else None
