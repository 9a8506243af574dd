; Three presses of up, and then another button, bring on one of four faults.
    include "lib.asm"

    section ram
ups:    ds 1

    section home
main:
    call frame_wait
    ld hl, ups
    pressed PAD_UP
    jr z, .counted
    inc (hl)
.counted:
    ld a, (hl)
    cp 3
    jr nz, main
    pressed PAD_X
    ensure z, "the trap is sprung"
    pressed PAD_Y
    call nz, dawdle
    pressed PAD_A
    jr z, .kept
    ld h, 0
    ld (hl), a
.kept:
    pressed PAD_B
    jr z, main
stuck:
    ld b, 9
    call dawdle.briefly
    jr stuck

dawdle:
    ld bc, 12000
.spin:
    dec bc
    ld a, b
    or c
    jr nz, .spin
    ret
.briefly:
    djnz .briefly
    ret
