; The dialogue's typist: it reads the text, wraps it, turns pages and draws each letter. These
; routines lie in the section of `dialogue_open`.

; Type the text out to its end, turning pages on the way. Choices stop at the end of their page.
dialogue_type:
    ld hl, (typist.text)
    ld a, (typist.text + 2)
    push af, hl
    ld c, ' ' + 1
    call dialogue_measure
    call dialogue_make_room
    pop hl, af
    store_address typist.text
.letter:
    call dialogue_read
    cp ' ' + 1
    jr c, .between_words
    call dialogue_glyph
    ld l, a
    ld h, 0
    push hl
    call dialogue_make_room
    call dialogue_turn_page
    call dialogue_draw
    pop bc
    call .advance
    call dialogue_pace
    jr .letter
.between_words:
    or a
    ret z
    cp "\n"
    jr z, .new_line
    call dialogue_glyph
    ld c, a
    ld b, 0
    call .advance
    jr dialogue_type
.new_line:
    call dialogue_new_line
    jr z, .blank_line
    ld a, (typist.page_size)
    cp (hl)
    ret z
    jr dialogue_type
.blank_line:
    ld a, (typist.line)     ; a blank line ends the page, unless that is empty too
    or a
    jr z, dialogue_type
    set_byte typist.line, (typist.lines)
    jr dialogue_type
.advance:
    ld hl, (typist.x)
    add hl, bc
    ld (typist.x), hl
    ret

; Go to the next line, unless hl more pixels fit on this one.
dialogue_make_room:
    ld de, (typist.x)
    add hl, de
    ld de, -(DIALOGUE_RIGHT + GLYPH_SIZE + 1)
    ld a, (typist.left)
    cp DIALOGUE_LEFT
    jr nz, .compare         ; the choices have no arrow to leave room for
    ld de, -(DIALOGUE_RIGHT + 1)
.compare:
    add hl, de
    ret nc
    ; falls through

; Go to the next line, and point hl at its number. If this one is empty, stay, and give z.
dialogue_new_line:
    ld hl, (typist.x)
    ld de, (typist.left)
    sub hl, de
    ret z
    ld (typist.x), de
    ld hl, typist.line
    inc (hl)
    ret

; If the page is full, wait for a press and empty it.
dialogue_turn_page:
    ld a, (typist.line)
    ld hl, typist.lines
    cp (hl)
    ret c
    call dialogue_wait
    set_word VIDEO_SPRITE_COUNT, (typist.sprites)
    ld hl, DIALOGUE_RIGHT
    ld de, DIALOGUE_LEFT
    call dialogue_erase_lines
    xor a
    ld (typist.line), a
    ld (typist.hurry), a
    ret

; Erase all of the page's lines, from x = de up to x = hl.
dialogue_erase_lines:
    sub hl, de
    push de
    ex de, hl
    ld a, (typist.lines)
    call dialogue_line_y
    ld hl, typist.top
    sub (hl)
    ld c, a
    ld a, (hl)
    pop hl
    jp panel_erase

; Blink the arrow until a button is pressed.
dialogue_wait:
    call frame_hold
    call .arrow
    call dialogue_erase_mark
    call dialogue_pressed
    ret nz
    ld a, (frame_count)
    and %11000
    jr z, dialogue_wait
    call .arrow
    call dialogue_draw_arrow
    jr dialogue_wait
.arrow:                     ; (hl, a) = where it goes
    ld a, DIALOGUE_LINES - 1
    call dialogue_mark_y
    ld hl, DIALOGUE_RIGHT + 2
    ret

; Draw the arrow at (hl, a).
dialogue_draw_arrow:
    push af, hl
    ld de, FONT_ARROW
    ld a, INK_GOLD
    call font_tile
    ld e, a
    ld d, INK_GOLD
    pop hl, af
    jp panel_stamp

; Erase the arrow or the cursor at (hl, a).
dialogue_erase_mark:
    ld de, GLYPH_SIZE
    ld c, e
    jp panel_erase

; a = the y of a built-in glyph in the middle of line a. Uses b and hl.
dialogue_mark_y:
    call dialogue_line_y
    ld b, a
    ld a, (typist.line_height)
    sub GLYPH_SIZE
    sra a
    add a, b
    ret

; a = the y of line a. Uses b and hl.
dialogue_line_y:
    ld b, a
    inc b
    ld hl, typist.line_height
    ld a, (typist.top)
    sub (hl)
.line:
    add a, (hl)
    djnz .line
    ret

; Wait for the next letter's turn.
dialogue_pace:
    ld hl, typist.hurry
    ld a, (hl)
    or a
    jr z, .next_frame
    dec (hl)
    ret nz
    ld (hl), DIALOGUE_HURRY
.next_frame:
    ld a, (frame_count)
    and %11
    jr nz, dialogue_frame
    ld hl, (dialogue.play)
    ld a, h
    or l
    jr z, dialogue_frame
    ld de, dialogue_frame
    push de, hl
    ld hl, (dialogue.effect)
    ret                     ; to the routine, and from there to `dialogue_frame`

; End a frame of typing. A press hurries the rest of the page.
dialogue_frame:
    call frame_hold
    set_byte typist.measured, 0
    call dialogue_pressed
    ret z
    set_byte typist.hurry, DIALOGUE_HURRY
    ret

; Read on to a character below c, or until more than a line has been read. Gives hl = the width of
; what came before it, and e = that character.
dialogue_measure:
    ld hl, 0
.letter:
    push bc, hl
    call dialogue_read
    pop hl, bc
    cp c
    ret c
    push bc, hl
    push de
    call .pace
    pop de
    call dialogue_glyph
    pop hl, bc
    call add_hl_a
    push hl
    ld de, -(DIALOGUE_RIGHT - DIALOGUE_LEFT + 1)
    add hl, de
    pop hl
    jr nc, .letter
    ret
.pace:                      ; a long list, or a long word, takes more than a frame
    ld hl, typist.measured
    inc (hl)
    ld a, (hl)
    and DIALOGUE_PAUSED - 1
    cp DIALOGUE_MEASURED + 1
    ret c
    ld (hl), DIALOGUE_PAUSED
    jp frame_hold

; Take the next character. Gives de = its code point, and a = that or 255, whichever is less.
; It skips \r and combining accents, and gives a space for any other control code but \n.
dialogue_read:
    ld hl, (typist.text)
    ld a, (typist.text + 2)
    push af, hl
    ld de, typist.bytes
    ld bc, UTF8_LONGEST
    call bus_read
    ld hl, typist.bytes
    call utf8_read
    ld a, l
    sub low typist.bytes
    ld c, a
    pop hl, af
    add hl, bc
    adc a, b
    store_address typist.text
    call utf8_is_accent
    jr c, dialogue_read
    ld a, d
    add a, $ff
    sbc a, a
    or e
    ret z
    cp ' '
    ret nc
    cp "\n"
    ret z
    cp "\r"
    jr z, dialogue_read
    ld e, ' '
    ld a, e
    ret

; Look up code point de for `dialogue_draw`. Gives a = its advance.
dialogue_glyph:
    ld a, (dialogue.face.height)
    or a
    jr z, .built_in
    ld hl, dialogue.face
    call face_glyph
    ld (typist.glyph), bc
    ret
.built_in:
    assert INK_WHITE == 0
    call font_tile
    ld e, a
    ld d, INK_WHITE
    ld (typist.glyph), de
    call panel_measure
    ld hl, typist.bearing
    ld (hl), c
    ret

; Draw that glyph where the typist is.
dialogue_draw:
    ld a, (dialogue.face.height)
    or a
    ld a, (typist.line)
    jr nz, .sprite
    call dialogue_mark_y
    ld hl, (typist.bearing)
    ld e, l
    ld d, 0
    ld hl, (typist.x)
    sub hl, de
    ld de, (typist.glyph)
    jp panel_stamp
.sprite:                    ; It joins the table on the screen, and leaves the game's next one alone.
    call dialogue_line_y
    assert LINE_GAP / 2 == 1
    inc a
    ld l, a
    ld h, 0
    ld (face_letter.y), hl
    set_word face_letter.x, (typist.x)
    ld hl, (sprites_drawn)
    push hl
    call sprites_reopen
    ld bc, (typist.glyph)
    ld hl, dialogue.face
    call face_draw
    call sprites_show
    pop hl
    ld (sprites_drawn), hl
    ret
