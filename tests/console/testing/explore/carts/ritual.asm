; A lock with no variable: how far the player has come is only in the code.
    include "lib.asm"

    macro then buttons
    call next_press
    ld hl, buttons
    sub hl, de
    jp nz, main
    endm

    section ram
won:    ds 1

    section home
main:
    then PAD_B : then PAD_B : then PAD_RIGHT : then PAD_X : then PAD_DOWN : then PAD_A
    then PAD_START : then PAD_LEFT : then PAD_Y : then PAD_UP : then PAD_A : then PAD_SELECT
    set_byte won, 1
    jp main

next_press:
    call frame_wait
    ld de, (pad_1.pressed)
    ld a, d
    or e
    jr z, next_press
    ret
