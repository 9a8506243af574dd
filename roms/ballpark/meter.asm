; X changes the rule of detail, and Y tints people by form and shows the count of vertices. While
; either is on, the top of the screen says what it does and how to undo it.

CLASSIC_ROW     equ 1
TINT_ROW        equ 3
COUNT_ROW       equ 5
METER_ROWS      equ 3

    section ram
meter_stale:    ds 1        ; rows that must be written again

    section banked, bank 1
; Read X and Y, and keep the meter true.
; uses: bc, de, hl
meter_update:
    ld a, (pad_1.pressed)
    ld c, a
    and PAD_X
    ld hl, detail_classic
    xor (hl)
    ld (hl), a
    ld a, c
    and PAD_Y
    ld hl, figures_tinted
    xor (hl)
    ld (hl), a

    ld a, c
    and PAD_X | PAD_Y
    ld hl, meter_stale
    call nz, meter_erase
    ld a, (hl)
    or a
    call nz, meter_write_row
    ld a, (detail_classic)
    or a
    jr z, .steady
    bar_behind CLASSIC_ROW
.steady:
    ld a, (figures_tinted)
    or a
    ret z
    bar_behind TINT_ROW
    bar_behind COUNT_ROW
    pen 1, COUNT_ROW, INK_WHITE
    ld hl, (detail_vertices)
    ld bc, pair(3, ' ')
    call text_number
    pen 19, COUNT_ROW, INK_WHITE
    ld a, (detail_in_view)
    ld b, 2
    jp text_byte

; out: hl = meter_stale
; uses: bc, de
meter_erase:
    ld e, CLASSIC_ROW
    ld b, COUNT_ROW - CLASSIC_ROW + 1
    call text_clear_rows
    ld hl, meter_stale
    ld (hl), METER_ROWS
    ret

; A busy frame has time for only one row.
; in:  hl = meter_stale
meter_write_row:
    dec (hl)
    jr nz, .tinted
    ld a, (detail_classic)
    or a
    ret z
    text 1, CLASSIC_ROW, INK_WHITE, "CLASSIC DETAIL IS BOXIER.  X UNDOES IT"
    ret
.tinted:
    ld a, (figures_tinted)
    or a
    ret z
    ld a, (hl)
    dec a
    jr z, .legend
    assert DETAIL_BUDGET == 700
    text 4, COUNT_ROW, INK_WHITE, "/700 VERTICES     SEEN  Y UNDOES IT"
    ret
.legend:
    text 1, TINT_ROW, INK_WHITE, "DETAIL TINTS:"
    text 16, TINT_ROW, INK_RED, "FULL"
    text 21, TINT_ROW, INK_GOLD, "MATCHBOX"
    text 30, TINT_ROW, INK_CYAN, "BILLBOARD"
    ret
