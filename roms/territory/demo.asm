; The demonstration: a real stage, played from a list of buttons

DEMO_STAGE  equ 1
DEMO_SEED   equ 80

    section ram
demo_running:   ds 1
demo_next:      ds 2
demo_frames:    ds 1        ; for which the present buttons are still held

    section banked, bank 1
demo:
    xor a
    ld hl, DEMO_SEED
    call game_begin
    set_byte stage_number, DEMO_STAGE
    set_word demo_next, data_demo - 2
    ld a, 1
    ld (demo_frames), a
    ld (demo_running), a
    centred 28, INK_WHITE, "DEMONSTRATION   START: MENU"
    jp play

; The list is pairs of bytes, frames and buttons, and ends with 0 frames.
; out: de = this frame's buttons. It does not return if the list is over or a button is pressed.
; uses: hl
demo_buttons:
    pressed PAD_DRAW | PAD_START
    jr nz, demo_end
    ld hl, demo_frames
    dec (hl)
    ld hl, (demo_next)
    jr nz, .read
    inc hl
    inc hl
    ld (demo_next), hl
    ld a, (hl)
    ld (demo_frames), a
    or a
    jr z, demo_end
.read:
    inc hl
    ld e, (hl)
    ld d, 0
    ret

demo_end:
    set_byte demo_running, 0
    next_scene title
