"""Small carts for tests, from source text."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from asm.assembler import Assembler
from cart.build.builder import Builder
from cart.load import load_cart

ASSEMBLER = Assembler()  # shared, so that the library is parsed once
BUILDER = Builder(ASSEMBLER)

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

# Shows the pointer's x, y and buttons as the backdrop, and sums them.
POINTED = """
    im 1
    ld a,POINTER_ON
    out (PORT_POINTER),a
loop:
    ei
    halt
    ld hl,VIDEO_BACKDROP
    ld a,(POINTER_X)
    call show
    ld a,(POINTER_Y)
    call show
    ld a,(POINTER_BUTTONS)
    call show
    jr loop

    org $38
    ret
show:
    ldi (hl),a
    add a,c
    ld c,a
    ret
"""


def cart_of(source):
    """`source` follows an include of koma.inc, so its first line is line 2."""
    with TemporaryDirectory() as folder:
        return load_cart(write_source(Path(folder), source), builder=BUILDER)


def write_source(folder, source):
    path = folder / "main.asm"
    path.write_text(f'    include "koma.inc"\n{source}')
    return path


def edit_file(path, old, new):
    """The file's date always changes, though a file system's clock may tick only every 10 ms."""
    text, before_ns = path.read_text("utf-8"), path.stat().st_mtime_ns
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    if path.stat().st_mtime_ns == before_ns:
        os.utime(path, ns=(before_ns, before_ns + 1000))
