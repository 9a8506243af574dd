; A safe: turn the dial to each of twelve numbers with left and right, and set it with A.
    include "lib.asm"

    section ram
dial:       ds 1
tumblers:   ds 1
won:        ds 1

    section home
main:
    set_byte tumblers, 0
.frame:
    call frame_wait
    ld hl, dial
    pressed PAD_LEFT  : jr z, 1f : dec (hl)
1:  pressed PAD_RIGHT : jr z, 1f : inc (hl)
1:  ld a, (hl)
    and 7
    ld (hl), a
    ld b, a
    pressed PAD_A
    jr z, .frame
    ld a, (tumblers)
    ld hl, numbers
    call add_hl_a
    ld a, (hl)
    cp b
    jr nz, main
    ld hl, tumblers
    inc (hl)
    ld a, (hl)
    cp 12
    jr nz, .frame
    set_byte won, 1
    jr main

numbers: db 3, 1, 6, 5, 0, 2, 7, 7, 4, 6, 1, 3
