; The choices of `ask` and `choose`: their panel, its pages and its cursor. Part of dialogue.asm.

; Open a panel beside the box that fits the choices, and set the typist to write them there.
dialogue_offer:
    set_byte typist.measured, 0
    call dialogue_rewind
    ld b, 0                 ; b = choices
    ld de, 0                ; de = the widest
.choice:
    inc b
    ensure nz, "there are more than 255 choices"
    push bc, de
    ld c, ' '
    call dialogue_measure
    ld a, h
    or l
    ld a, e
    pop de, bc
    jr nz, .measured
    or a                    ; the last choice may end with a line break, as the others do
    jr nz, .empty
    djnz .counted
.empty:
    fail "a choice is empty: write them as in \"Yes\\nNo\""
.measured:
    push af
    call compare_signed
    jr c, .narrower
    ex de, hl
.narrower:
    pop af
    or a
    jr nz, .choice
.counted:
    ld a, (typist.measured)
    and DIALOGUE_PAUSED
    push bc, de
    call nz, frame_hold     ; a wide panel needs most of a frame
    pop de, bc
    call dialogue_rewind

    ld hl, DIALOGUE_RIGHT - DIALOGUE_LEFT - DIALOGUE_CURSOR
    sub hl, de
    ensure nc, "a choice is wider than the screen"
    .3 srl hl
    inc l
    ld d, l                 ; d = the panel's column
    .3 add hl, hl
    ld a, DIALOGUE_PADDING + DIALOGUE_CURSOR
    call add_hl_a
    push hl
    call .fit_page
    pop hl
    ld a, (dialogue.at_top)
    or a
    ld a, (typist.rows)
    jr nz, .below
    ld a, TEXT_ROWS - 2
    sub e
.below:
    inc a
    ld e, a
    set_byte typist.hurry, DIALOGUE_HURRY
    jp dialogue_panel
.fit_page:                  ; to b choices. Gives c = the panel's rows, and e = those with the box's.
    set_word typist.question_sprites, (VIDEO_SPRITE_COUNT)
    set_byte typist.page_first, 0
    set_byte typist.count, b
    ld (typist.page_size), a
    call .fits
    ret c
    ld a, TEXT_ROWS
.shorter:
    dec a
    ld (typist.page_size), a
    inc a                   ; the last line is the arrow's
    call .fits
    ld a, (typist.page_size)
    jr nc, .shorter
    ret
.fits:                      ; carry if a lines do
    call dialogue_rows
    ld a, (typist.rows)
    add a, c
    ccf
    ret nc
    ld e, a
    cp TEXT_ROWS - 1
    ret

; Read the choices from their start. Uses hl.
dialogue_rewind:
    ld hl, (typist.choices)
    ld a, (typist.choices + 2)
    store_address typist.text
    ret

; Show the page that has `typist.choice`, unless it is showing.
dialogue_find_page:
    ld a, (typist.page_size)
    ld c, a
    ld a, (typist.choice)
    push af
    call divide_byte
    pop af
    sub c
    ld hl, typist.page_first
    cp (hl)
    ret z
    ld (hl), a
    call dialogue_rewind
    ld a, (typist.page_first)
    or a
    call nz, .skip
    call frame_hold
    set_word VIDEO_SPRITE_COUNT, (typist.question_sprites)
    ld hl, DIALOGUE_RIGHT + GLYPH_SIZE
    ld de, (typist.left)
    ld (typist.x), de
    call dialogue_erase_lines
    set_byte typist.line, 0
    call frame_hold
    jr dialogue_type_choices
.skip:                      ; a lines
    ld b, a
.frame:
    push bc
    call frame_hold
    pop bc
    ld c, DIALOGUE_SKIPPED
.letter:
    dec c
    jr z, .frame
    push bc
    call dialogue_read
    pop bc
    cp "\n"
    jr nz, .letter
    djnz .letter
    ret

; Type a page of choices, and under it an arrow if there are other pages.
dialogue_type_choices:
    call dialogue_type
    ld a, (typist.page_size)
    ld hl, typist.lines
    cp (hl)
    ret z
    call dialogue_mark_y
    ld hl, (typist.left)
    jp dialogue_draw_arrow

; Let the player move the cursor through the choices, until A, start or a click takes one. Left, right
; and a click on the arrow turn the page.
dialogue_choose:
    call pointer_forget
    xor a
.moved:
    ld (typist.choice), a
    call dialogue_find_page
    call .cursor
    ld de, INK_GOLD << 8 | '>'
    call panel_stamp
.frame:
    call frame_hold
    pressed PAD_A | PAD_START
    ret nz
    pressed PAD_B
    ld b, a
    ld a, (pointer.pressed)
    and POINTER_RIGHT
    or b
    ld hl, typist.may_cancel
    and (hl)
    jr nz, .cancelled
    call dialogue_steer
    jr c, .steered
    call dialogue_pointed
    jr nc, .frame
    jr z, .steered
    ld (typist.choice), a
    ret
.steered:
    push af
    call .cursor
    call dialogue_erase_mark
    pop af
    jr .moved
.cancelled:
    set_byte typist.choice, DIALOGUE_CANCELLED
    ret
.cursor:                    ; (hl, a) = where it goes
    ld a, (typist.choice)
    ld hl, typist.page_first
    sub (hl)
    call dialogue_mark_y
    ld hl, (typist.left)
    ld de, -DIALOGUE_CURSOR
    add hl, de
    ret

; Set carry if the pad moves the cursor, and then a = the choice that it goes to.
dialogue_steer:
    ld bc, (typist.choice)  ; c = choice, b = count
    repeated PAD_UP | PAD_DOWN
    jr z, .sideways
    and PAD_DOWN
    ld a, c
    call menu_step
    scf
    ret
.sideways:
    ld a, (typist.page_size)
    sub b
    ret z                   ; there is only one page
    repeated PAD_LEFT | PAD_RIGHT
    ret z
    and PAD_RIGHT
    jr nz, dialogue_next_page
    ld a, (typist.page_first)
    call menu_step
    scf
    ret

; Set carry and z, and a = the first choice of the next page.
dialogue_next_page:
    ld a, (typist.page_size)
    call dialogue_choice_on_line
    jr c, .found
    xor a
.found:
    cp a
    scf
    ret

; Set carry if line a of the page, or a line past it, has a choice, and then a = which. Uses hl.
dialogue_choice_on_line:
    ld hl, typist.page_first
    add a, (hl)
    ccf
    ret nc
    ld hl, typist.count
    cp (hl)
    ret

; Set carry if the pointer moves the cursor, and then a = the choice that it goes to, and nz if it
; also takes that one. Uses every pair.
dialogue_pointed:
    ld a, (typist.top)
    ld e, a
    ld d, 0
    ld a, (typist.lines)
    call dialogue_line_y
    sub e
    ld hl, (typist.left)
    ld bc, -(DIALOGUE_CURSOR + DIALOGUE_PADDING)
    add hl, bc
    ld bc, SCREEN_WIDTH
    call pointer_stirs_in
    ret nc
    ld hl, typist.line_height
    ld b, -1
.line:
    inc b
    sub (hl)
    jr nc, .line
    ld a, (pointer.released)
    and POINTER_LEFT
    ld c, a
    ld a, (typist.page_size)
    cp b
    jr z, .on_arrow
    ld a, b
    call dialogue_choice_on_line
    inc c
    dec c
    ret
.on_arrow:
    ld a, c
    or a
    ret z
    jr dialogue_next_page
