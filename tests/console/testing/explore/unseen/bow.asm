; Draw the bow for between 150 and 170 frames, eight times running.
    include "lib.asm"

    section ram
drawn:  ds 2
hits:   ds 1
won:    ds 1

    section home
main:
    set_byte hits, 0
.nock:
    set_word drawn, 0
.frame:
    call frame_wait
    ld hl, (drawn)
    held PAD_B
    jr z, .let_go
    inc hl
    ld (drawn), hl
    jr .frame
.let_go:
    ld a, h
    or l
    jr z, .frame
    ld de, -150
    add hl, de
    ld de, -21
    add hl, de
    jr c, main
    ld hl, hits
    inc (hl)
    ld a, (hl)
    cp 8
    jr nz, .nock
    set_byte won, 1
    jr main
