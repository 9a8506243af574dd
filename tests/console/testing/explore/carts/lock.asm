; A lock of a dozen presses. A wrong one starts it again.
    include "lib.asm"

    section ram
matched:    ds 1
won:        ds 1

    section home
main:
    call frame_wait
    ld de, (pad_1.pressed)
    ld a, d
    or e
    jr z, main
    ld a, (matched)
    ld hl, code
    call table_word
    sub hl, de
    ld a, 0
    jr nz, .keep
    ld a, (matched)
    inc a
    cp 12
    jr z, .open
.keep:
    ld (matched), a
    jr main
.open:
    set_byte won, 1
.rest:
    call frame_wait
    jr .rest

code:
    dw PAD_Y, PAD_UP, PAD_UP, PAD_B, PAD_LEFT, PAD_SELECT
    dw PAD_A, PAD_DOWN, PAD_X, PAD_X, PAD_RIGHT, PAD_START
