; Text and numbers
;
; Text is a map of 40 by 30 cells on layer 3, in palette 3, in front of everything but sprites of
; depth 0. It stays until it is overwritten or the scene ends. A scene's first text turns it on.
; Strings are UTF-8. A character that the built-in font lacks shows as a question mark.

TEXT_COLUMNS    equ SCREEN_WIDTH / GLYPH_SIZE
TEXT_ROWS       equ SCREEN_HEIGHT / GLYPH_SIZE

    struct TextPen
row         byte
column      byte
margin      byte            ; the column that a new line starts at
ink         byte
shown       byte            ; 1 once the layer is on
put_away    word            ; the routine that gives palette 3 back, once text has taken it
palette     d24             ; what palette 3 was before
    ends

    section ram
text_pen:   TextPen

    section ram, optional
text_cells: ds TEXT_COLUMNS * TEXT_ROWS * Cell
font_built: ds 1

    section ram, optional
text_bytes: ds UTF8_LONGEST + 1 ; what has come so far of the last character beyond ASCII

; Move the pen to a cell, and choose its ink. Uses a and de.
    macro pen column, row, ink
    _load_pen column, row, ink
    call text_goto
    endm

; Choose an ink, and load d and e with a cell. Brackets round a constant only group it.
    macro _load_pen column, row, ink
    if (isnumber(column) || 0 <= addressof(column) && addressof(column) < WINDOW_START) && \
        (isnumber(row) || 0 <= addressof(row) && addressof(row) < WINDOW_START)
        _load a, ink
        call text_ink
        ld de, (column) << 8 | (row)
    else
        _store_byte text_pen.ink, ink
        _load_bytes column, row
    endif
    endm

; Write a string at the pen: text in quotes, or the one that hl points at. Uses a and hl.
    macro write message
    if !isregister(message, hl)
        ld hl, .text
        section home, optional
.text:
        db message, 0
        endsection
    endif
    call text_write
    endm

; Write a byte in decimal at the pen, at the right of some cells, as in `write_byte (lives), 2`.
; Uses a, bc, de and hl.
    macro write_byte number, width
    _load a, number
    ld l, a
    ld h, 0
    write_word hl, width
    endm

; Write an unsigned word in the same way, as in `write_word (coins), 5`. Uses a, bc, de and hl.
    macro write_word number, width
    _constant width
    _load hl, number
    ld bc, (width) << 8 | ' '
    call text_number
    endm

; Write a signed word in the same way, as in `write_signed (wind), 4`. Uses a, bc, de and hl.
    macro write_signed number, width
    _constant width
    _load hl, number
    ld b, width
    call text_signed
    endm

; Write a string at a cell. Uses a, de and hl.
    macro text column, row, ink, message
    pen column, row, ink
    write message
    endm

; Write a string in the middle of a row. Uses a, de and hl.
    macro centred row, ink, message
    if isnumber(row)
        _load a, ink
        call text_ink
        ld e, row
    else
        _load_pen 0, row, ink
    endif
    if !isregister(message, hl)     ; as in `write`: another macro would split a list of bytes
        ld hl, .text
        section home, optional
.text:
        db message, 0
        endsection
    endif
    call text_centre
    endm

; Entries for a line list that show a row's middle 20 cells at twice the size, over the next row.
    macro headline_row row
    _text_zoom (row) * GLYPH_SIZE, $8000, SCREEN_WIDTH / 4, (row) * GLYPH_SIZE / 2
    _text_zoom ((row) + 2) * GLYPH_SIZE, $10000, 0, 0
    endm

    macro _text_zoom line, step, left, top
    line_value line, LAYER3_PIXEL_STEP_X, 3, step
    line_value line, LAYER3_LINE_STEP_Y, 3, step
    line_value line, LAYER3_ORIGIN_X + 2, 2, left
    line_value line, LAYER3_ORIGIN_Y + 2, 2, top
    endm

    section home, optional
; Move the pen.
; in:  d = column, e = row
text_goto:
    ld (text_pen.row), de
    set_byte text_pen.margin, d
    ret

    section home, optional
; Choose the ink.
; in:  a = INK_WHITE, INK_GOLD, INK_CYAN, INK_RED, INK_GREEN or INK_GREY
text_ink:
    ld (text_pen.ink), a
    ret

    section home, optional
; Write one byte of UTF-8 and move on. Code 10 starts a new line; text off the screen is dropped.
; in:  a = the byte, or FONT_HEART
text_char:
    cp FONT_ASCII
    jr c, text_tile
    push de, hl
    ld hl, text_bytes
    cp UTF8_FIRST
    jr nc, .keep
    ld e, a                 ; a further byte, so its character is written again
    ld hl, text_pen.column
    dec (hl)
    ld hl, text_bytes
.find_end:
    inc hl
    ld a, l
    cp low (text_bytes + UTF8_LONGEST - 1)
    jr z, .found
    ld a, (hl)
    or a
    jr nz, .find_end
.found:
    ld a, e
.keep:
    ldi (hl), a
    ld (hl), 0
    ld hl, text_bytes
    call text_next
    pop hl, de
    ret

    section home, optional
; Write the character at hl, and move hl on.
text_next:
    push de
    call utf8_read_letter
    ld a, e
    and FONT_ASCII
    or d
    ld a, e
    jr z, .tile_known       ; ASCII is its own tile, and is worth keeping from a far call
    ld a, (text_pen.ink)
    farcall font_tile
.tile_known:
    pop de
    ; falls through

; Write tile a of the ink, or start a new line for 10.
text_tile:
    push de
    push hl
    ld de, (text_pen.row)
    cp "\n"
    jr z, .new_line
    push af
    call text_cell
    pop de                  ; d = the tile
    jr nc, .advance
    ld (hl), d
    inc hl
    ld a, (text_pen.ink)
    add a, high FONT_TILE
    ld (hl), a
.advance:
    ld hl, text_pen.column
    inc (hl)
    jp po, .done
    dec (hl)                ; it stops at 127, as those above are left of the screen
.done:
    pop hl
    pop de
    ret
.new_line:
    inc e
    ld a, (text_pen.margin)
    ld d, a
    call text_goto
    jr .done

    section home, optional
; Write a zero-terminated string in the middle of a row, and any further lines in the rows below.
; in:  hl = string, e = row
; out: hl = the byte after its zero, d = the column and e = the row of its last line
text_centre:
    call .spare_columns
    sra d
    call text_goto
.character:
    ld a, (hl)
    inc hl
    or a
    ret z
    cp "\n"
    jr z, .new_line
    dec hl
    call text_next
    jr .character
.new_line:
    inc e
    jr text_centre

.spare_columns:             ; d = the columns that the line at hl leaves empty
    push bc, de, hl
    ld b, TEXT_COLUMNS + 1
.count:
    dec b
    jp po, .in_range
    ld b, -127              ; so long a line loses a letter from each end, far off the screen
    ex (sp), hl
    call utf8_read_letter
    ex (sp), hl
.in_range:
    ld a, (hl)
    or a
    jr z, .counted
    cp "\n"
    jr z, .counted
    call utf8_read_letter
    jr .count
.counted:
    pop hl, de
    ld d, b
    pop bc
    ret

    section home, optional
; Write a zero-terminated string.
; in:  hl = string
; out: hl = the byte after its zero
text_write:
    ld a, (hl)
    inc hl
    or a
    ret z
    jp m, .beyond_ascii
    call text_tile
    jr text_write
.beyond_ascii:
    dec hl
    call utf8_skip_accent
    call nc, text_next
    jr text_write

    section home, optional
; Write an unsigned word in decimal.
; in:  hl = number, b = least width, c = what to pad it with on the left, such as ' ' or '0'
; uses: b, de, hl
text_number:
    ld de, 0
    ; falls through

; Write an unsigned 32-bit number in decimal.
; in:  de:hl = number, b = least width, c = what to pad it with on the left
; uses: b, de, hl
text_long:
    push bc
    call decimal_string
    ld a, b
    pop bc
    ; falls through

text_padded:                ; the string at hl, which has a characters
    ld e, a
.pad:
    ld a, e
    cp b
    jp nc, text_write
    ld a, c
    call text_char
    dec b
    jr .pad

    section home, optional
; Write a signed word in decimal, with spaces to its left.
; in:  hl = number, b = least width
; uses: bc, de, hl
text_signed:
    ld c, ' '
    bit 7, h
    jp z, text_number
    push bc
    call negate_hl
    ld de, 0
    call decimal_string
    dec hl                  ; a word leaves half of the digits' room free
    ld (hl), '-'
    ld a, b
    inc a
    pop bc
    jp text_padded

    section home, optional
; Erase all text.
; uses: bc, de, hl
text_clear:
    ld e, 0
    ld b, TEXT_ROWS
    ; falls through

; Erase some rows.
; in:  e = first row, b = rows
; uses: bc, de, hl
text_clear_rows:
    ld a, b
    or a
    ret z
    ld d, 0
    call text_cell
    ret nc
    push bc
    ld bc, TEXT_COLUMNS * Cell
    call ram_clear
    pop bc
    inc e
    djnz text_clear_rows
    ret

    section home, optional
; Carry, and hl = the cell at column d and row e, if that is on the screen.
text_cell:
    ld a, (text_pen.shown)
    or a
    call z, text_show
    ld a, d
    cp TEXT_COLUMNS
    ret nc
    ld a, e
    cp TEXT_ROWS
    ret nc
    assert TEXT_COLUMNS == 5 * 8
    add a, a
    add a, a
    add a, e
    ld l, a
    ld h, 0
    .3 add hl, hl
    ld a, d
    call add_hl_a
    add hl, hl
    push de
    ld de, text_cells
    add hl, de
    pop de
    scf
    ret

; Turn the layer on, empty. Uses hl.
text_show:
    push bc
    push de
    ld a, (font_built)
    or a
    jr nz, .built
    farcall font_build
.built:
    ld a, 1
    ld (font_built), a
    ld (text_pen.shown), a
    clear text_cells, TEXT_COLUMNS * TEXT_ROWS * Cell
    call .is_ours
    jr z, .taken
    set_word text_pen.palette, (VIDEO_PALETTE_3)
    set_byte text_pen.palette + 2, (VIDEO_PALETTE_3 + 2)
    set_word text_pen.put_away, .put_away
    set_address VIDEO_PALETTE_3, font_palette
.taken:
    show_layer LAYER3, .layer, LAYER_PALETTE_3, 0
    pop de
    pop bc
    ret
.put_away:
    call .is_ours
    ret nz                  ; the game has chosen another since
    set_word VIDEO_PALETTE_3, (text_pen.palette)
    set_byte VIDEO_PALETTE_3 + 2, (text_pen.palette + 2)
    ret
.is_ours:                   ; z if palette 3 is the font's
    load_address font_palette
    ld de, (VIDEO_PALETTE_3)
    sub hl, de
    ret nz
    ld hl, VIDEO_PALETTE_3 + 2
    cp (hl)
    ret
.layer:
    db LAYER_KIND_TILES_8, 0
    d24 bus(text_cells), RAM_START, 0
    dw TEXT_COLUMNS, TEXT_ROWS, 0
