; A boss that is open for 4 frames in each 50, and takes 200 hits. A press at another time heals it.
    include "lib.asm"

    section ram
clock:      ds 1
health:     ds 1
won:        ds 1

    section home
main:
    set_byte health, 200
.frame:
    call frame_wait
    ld hl, clock
    inc (hl)
    ld a, (hl)
    cp 50
    jr c, .ticked
    ld (hl), 0
.ticked:
    pressed PAD_A
    jr z, .frame
    ld a, (hl)
    cp 46
    jr c, main
    ld (hl), 0
    ld hl, health
    dec (hl)
    jr nz, .frame
    set_byte won, 1
    jr main
