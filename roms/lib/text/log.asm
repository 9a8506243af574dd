; A message log
;
; A log is some rows of text, in which each new line pushes the older ones up.
;
;     log_text 26, 4, INK_WHITE, "The door creaks open."

; Add a message to the log that begins at a row. It may be text in quotes, a label or hl, and it
; wraps between words. Uses a, bc, de and hl.
    macro log_text row, rows, ink, message
    _constant row
    _constant rows
    assert 0 < (rows) && (row) + (rows) <= TEXT_ROWS, "a log's rows must all be on the screen"
    _load a, ink
    call text_ink
    _load_string message
    ld e, row
    ld b, rows
    call text_log
    endm

    section home, optional
; Add a message to a log, in the pen's ink.
; in:  hl = string, e = the log's first row, b = its rows
; uses: c, d, hl
text_log:
    push bc, de, hl
    call text_scroll
    pop hl, de, bc
.word:
    push de, hl
    ld a, (text_pen.column)
    ld c, a
.measure:
    ld a, (hl)
    cp ' ' + 1
    jr c, .measured
    call utf8_read_letter
    inc c
    ld a, TEXT_COLUMNS
    cp c
    jr nc, .measure
.measured:
    pop hl, de
    ld a, (text_pen.column)
    or a
    jr z, .letter           ; a word that is longer than a row is split
    ld a, TEXT_COLUMNS
    cp c
    jr c, text_log
.letter:
    ldi a, (hl)
    or a
    ret z
    cp "\n"
    jr z, text_log
    cp ' '
    ld a, (text_pen.column)
    jr z, .space
    dec hl
    cp TEXT_COLUMNS
    jr nc, text_log
    call text_next
    jr .letter
.space:
    cp TEXT_COLUMNS
    ld a, ' '
    call c, text_char
    jr .word

; Move b rows from row e up by one, and put the pen at the start of the last, which is left empty.
text_scroll:
    ld d, 0
    call text_cell
    ensure c, "a log's rows must all be on the screen"
    dec b
    jr z, .last
    push bc, de
    inc e
    push hl
    call text_cell
    pop de
    ld bc, TEXT_COLUMNS * Cell
    call c, bytes_copy
    pop de, bc
    inc e
    jr text_scroll
.last:
    call text_goto
    inc b
    jp text_clear_rows
