"""A small cart for the debugger's tests, and ways to build others."""

import functools
import tempfile
from pathlib import Path

from cart.load import load_cart
from console import Machine
from console.debug import Debugger
from tests.asm.analysis import checking

TOY = """\
    include "koma.inc"
    struct Actor
x       dw 0
life    db 0
    ends
    macro add_to variable, amount
    ld a,(variable)
    add a,amount
    ld (variable),a
    endm

    org 0
    ld sp,0
    im 1
    jp start
    org $38
tick:
    push af
    add_to ticks, 1
    pop af
    ei
    ret

    section ram
ticks:  ds 1
held:   ds 1
once:   ds 1
total:  ds 2
actors: ds Actor * 3
buffer: ds 40

    section home
start:
    add_to once, 7          ; @once
main:
    call wait               ; @wait
    call update             ; @update
    ld a,bank(far)          ; @after_update
    out (PORT_BANK),a
    call far
    ld a,bank(other)
    out (PORT_BANK),a
    call other
    jr main
wait:
    ei
    halt                    ; @halt
    ret
update:
    ld a,(PAD1_BUTTONS)     ; @read_pad
    add_to held, 3          ; @macro
    ld hl,(total)           ; @after_macro
    ld de,(PAD1_BUTTONS)
    add hl,de
    ld (total),hl           ; @total
    ld b,3
.each:
    call age                ; @call_age
    djnz .each              ; @djnz
    ld hl,ticks
    ld de,buffer
    ld bc,8
    ldir                    ; @ldir
    ret                     ; @ret
age:
    ld hl,actors + Actor + Actor.life ; @age
    inc (hl)                ; @life
    ret

    section banked, bank 2
far:
    ld a,(ticks)            ; @far
    and 3
    ret nz
    ld a,"."
    out (PORT_PRINT),a
    ret
    section banked, bank 3
other:
    nop
    ret
"""
START = '    include "koma.inc"\n    org 0\n    ld sp,0\n'


@functools.cache
def build(source=TOY):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "toy.asm")
        path.write_text(source)
        return load_cart(path)


def debug(source=TOY, frames=0, **options):
    debugger = Debugger(Machine(build(source)), **options)
    assert debugger.run(frames) is None
    return debugger


def line_of(tag, source=TOY):
    """The number of the line that ends in `; @tag`."""
    return next(n for n, text in enumerate(source.split("\n"), 1) if text.endswith(f"; @{tag}"))


def tag_at(debugger, pc=None):
    """The tag of the line that the machine stands on, or else the line."""
    line = debugger.names.line(debugger.pc if pc is None else pc)
    return debugger.machine.cart.debug.source_line(line.file, line.line).rpartition("@")[2]


def stopped_at_here(source):
    """A game on the library, with `source` as its main, run to its label `here`."""
    debugger = Debugger(Machine(checking.build(f"{checking.PRELUDE}main:\n{source}\n")))
    debugger.add_breakpoint("here")
    assert debugger.run(10).reason == "breakpoint"
    return debugger
