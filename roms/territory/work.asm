; Spreading a claim over frames
;
; A claim is plain straight-line code, and the world stands still while it runs. Its loops say what
; they are about to cost. When a frame's allowance is spent, `work_spend` shows that frame and
; returns in the next, so no claim drops a frame however many corners it has.

WORK_UNIT       equ 4                       ; T-states
WORK_ALLOWANCE  equ 120000 / WORK_UNIT      ; the rest of a frame is for the actors, sound and panel

    section ram
work_left:  ds 2

; What follows takes up to this many T-states. Uses af, and the blitter's and math unit's registers.
    macro spend t_states
    push de
    ld de, (t_states) / WORK_UNIT
    call work_spend
    pop de
    endm

    section home
; in:  de = WORK_UNITs, at most WORK_ALLOWANCE
work_spend:
    push hl
.try:
    ld hl, (work_left)
    or a
    sbc hl, de
    jr nc, .afforded
    call work_rest
    jr .try
.afforded:
    ld (work_left), hl
    pop hl
    ret

; Show a frame of the still world, and begin a new allowance.
work_rest:
    push bc, de, hl, ix, iy
    call still_frame
    call work_begin
    pop iy, ix, hl, de, bc
    ret

; uses: hl
work_begin:
    set_word work_left, WORK_ALLOWANCE
    ret
