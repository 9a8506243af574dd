; A giant with 600 health, who opens for 6 frames after a random wait. A hit takes 3, and a miss
; costs one of three lives.
    include "lib.asm"

    section ram
giant_health:   ds 2
countdown:      ds 1
lives:          ds 1
won:            ds 1

    section home
main:
    set_word giant_health, 600
    set_byte lives, 3
.guard:
    ld a, 40
    call random_below
    add a, 20
    ld (countdown), a
.frame:
    call frame_wait
    ld hl, countdown
    dec (hl)
    jr z, .guard
    pressed PAD_B
    jr z, .frame
    ld a, (hl)
    cp 7
    jr nc, .miss
    ld hl, (giant_health)
    ld de, 3
    sub hl, de
    ld (giant_health), hl
    jr nz, .guard
    set_byte won, 1
    jr main
.miss:
    ld hl, lives
    dec (hl)
    jr nz, .guard
    jr main
