"""Small carts for tests, from source text."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cart.load import load_cart

# Counts frames, remembers the pads, and moves a colour about, so that state and picture change.
COUNTER = """
    di
    ld sp,0
    im 1
    ld a,3
    ld (lives),a
loop:
    ei
    halt
    ld hl,(ticks)
    inc hl
    ld (ticks),hl
    ld a,l
    ld (VIDEO_BACKDROP),a
    ld a,(PAD1_BUTTONS)
    ld hl,total
    add a,(hl)
    ld (hl),a
    ld (VIDEO_BACKDROP+1),a
    jr loop

    org $38
    ret

    struct Ship
x   word
fuel byte
    ends
    section ram
lives: ds 1
total: ds 1
ticks: ds 2
ship: Ship
table: ds 40
"""


def cart_of(source):
    """`source` follows an include of koma.inc, so its first line is line 2."""
    with TemporaryDirectory() as folder:
        return load_cart(write_source(Path(folder), source))


def write_source(folder, source):
    path = folder / "main.asm"
    path.write_text(f'    include "koma.inc"\n{source}')
    return path
