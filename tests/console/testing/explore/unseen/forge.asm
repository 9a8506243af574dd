; A forge: 200 blows with X, each while a swinging marker is in the middle 6 of its 40 places. A miss
; stuns the smith, and 50 frames later costs one of three hammers.
    include "lib.asm"

    section ram
swing:      ds 1
blows_left: ds 1
stunned:    ds 1
hammers:    ds 1
won:        ds 1

    section home
main:
    set_byte blows_left, 200
    set_byte hammers, 3
.frame:
    call frame_wait
    ld a, (swing)
    inc a
    cp 40
    jr c, .swung
    xor a
.swung:
    ld (swing), a
    ld hl, stunned
    ld a, (hl)
    or a
    jr z, .awake
    dec (hl)
    jr nz, .frame
    ld hl, hammers
    dec (hl)
    jr nz, .frame
    jr main
.awake:
    pressed PAD_X
    jr z, .frame
    ld a, (swing)
    sub 17
    cp 6
    jr c, .struck
    set_byte stunned, 50
    jr .frame
.struck:
    set_byte swing, 23
    ld hl, blows_left
    dec (hl)
    jr nz, .frame
    set_byte won, 1
    jr main
