; How to claim, shown until a game's first claim, with the step that is due in gold

LESSON_ROW      equ 4
LESSON_ROWS     equ 3

    section ram
lesson_wanted:  ds 1
lesson_step:    ds 1        ; the one that is lit, or 0 if the lesson is not on the screen

    section banked, bank 1
; uses: bc, de, hl
lesson_update:
    ld a, (lesson_wanted)
    or a
    ret z
    ld a, (player_state)
    cp DRAWING
    ld a, 1
    ld bc, pair(INK_GOLD, INK_WHITE)
    jr nz, .due
    inc a
    ld bc, pair(INK_WHITE, INK_GOLD)
.due:
    ld hl, lesson_step
    cp (hl)
    ret z
    ld (hl), a
    text 3, LESSON_ROW, b, "1. HOLD A, AND STEP OFF THE EDGE"
    text 3, LESSON_ROW + 2, c, "2. STEER THE LINE BACK TO THE EDGE"
    ret

; uses: bc, de, hl
lesson_end:
    ld hl, lesson_wanted
    ld a, (hl)
    or a
    ret z
    ld (hl), 0
    ; falls through

; uses: bc, de, hl
lesson_erase:
    ld e, LESSON_ROW
    ld b, LESSON_ROWS
    jp text_clear_rows
