; A drum: 200 beats, on A and B in turn, each in the last 5 of 36 frames. A slip loses ten.
    include "lib.asm"

    section ram
beat:   ds 1
combo:  ds 1
won:    ds 1

    section home
main:
    set_byte beat, 36
.frame:
    call frame_wait
    ld hl, beat
    dec (hl)
    jr z, main
    pressed PAD_A | PAD_B
    jr z, .frame
    ld b, a
    ld a, (hl)
    cp 6
    ld hl, combo
    jr nc, .slip
    ld a, PAD_A
    bit 0, (hl)
    jr z, .wanted
    ld a, PAD_B
.wanted:
    cp b
    jr nz, .slip
    inc (hl)
    ld a, (hl)
    cp 200
    jr nz, main
    set_byte won, 1
    jr main
.slip:
    ld a, (hl)
    sub 10
    jr nc, .lost
    xor a
.lost:
    ld (hl), a
    jr main
