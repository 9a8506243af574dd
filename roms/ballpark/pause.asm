; The pause, and quitting from it.

PAUSE_ROW       equ 14
PAUSE_ROWS      equ 3

    section banked, bank 1
; During a game, start stops everything until it is pressed again.
; uses: bc, de, hl
pause_if_asked:
    ld a, (hud_shown)
    or a
    ret z
    pressed PAD_START
    ret z
    call music_pause
    call sprites_reopen
    notice img_strip, SCREEN_WIDTH / 2, (2 * PAUSE_ROW + PAUSE_ROWS) * GLYPH_SIZE / 2
    call sprites_show
.show:
    call .erase
    centred PAUSE_ROW, INK_GOLD, "PAUSED"
    centred PAUSE_ROW + 2, INK_WHITE, "START: GO ON   SELECT: QUIT"
.wait:
    call frame_hold
    pressed PAD_SELECT
    jr nz, .ask
    pressed PAD_START
    jr z, .wait
    call music_resume
    call frame_hold         ; so that the game does not see this press too
.erase:
    ld e, PAUSE_ROW
    ld b, PAUSE_ROWS
    jp text_clear_rows
.ask:
    call .erase
    centred PAUSE_ROW, INK_RED, "QUIT THIS GAME?"
    centred PAUSE_ROW + 2, INK_WHITE, "A: YES   B: NO"
.answer:
    call frame_hold
    pressed PAD_B | PAD_START
    jr nz, .show
    pressed PAD_A
    jr z, .answer
    next_scene title
