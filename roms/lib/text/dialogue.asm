; Dialogue
;
; `say` and `ask` hold the picture, type a text out in a box, and return when the player has closed
; it. They may be used anywhere: in a scene's loop, a script or `on_touch`. The text wraps and is cut
; into pages of three lines; a blank line starts a new page. A, B or start hurries the typing, turns
; the page and closes the box, and the game sees none of those presses. A click or a tap does the
; same, and takes the choice that it is on.
;
;     say "The gate is shut.\n\nThey say that the miller has a key."
;     ask "Rest here?", "Yes\nNot yet"
;     call z, rest

DIALOGUE_BUTTONS    equ PAD_A | PAD_B | PAD_START
DIALOGUE_CANCELLED  equ $ff         ; as `Typist.choice`
DIALOGUE_LINES      equ 3
DIALOGUE_HURRY      equ 6           ; letters a frame, after a press
DIALOGUE_MEASURED   equ 24          ; letters that may be measured in a frame
DIALOGUE_SKIPPED    equ 96          ; and that may be passed over, to find a page of choices
DIALOGUE_PAUSED     equ $80
DIALOGUE_TALLEST    equ 32          ; pixels, of a font
DIALOGUE_PADDING    equ 10          ; pixels, from a panel's side to its text
DIALOGUE_CURSOR     equ 12          ; pixels, before each choice
DIALOGUE_LEFT       equ GLYPH_SIZE + DIALOGUE_PADDING
DIALOGUE_RIGHT      equ SCREEN_WIDTH - DIALOGUE_LEFT - GLYPH_SIZE   ; the arrow is beyond it
DIALOGUE_LINE       equ GLYPH_SIZE + 2 * LINE_GAP                   ; in the built-in font

; How `dialogue` looks. It lasts from scene to scene.
    struct DialogueStyle
at_top      byte            ; not 0 puts the box at the top of the screen
face        Face            ; zeros for the built-in font
effect      word
play        word            ; the routine that starts `effect`, or 0
    ends

    section ram, optional
dialogue:   DialogueStyle

    struct Typist
text        d24             ; the next character, on the bus
bytes       block UTF8_LONGEST
choices     d24
x           word
left        word
top         byte            ; the y of line 0
line        byte
lines       byte            ; on a page
line_height byte
row         byte            ; of the box, in cells
rows        byte
glyph       word            ; the last character's tile or image
bearing     byte            ; and the empty columns to its left
hurry       byte            ; letters left in this frame, or 0 for one a frame
measured    byte            ; letters in this frame, plus DIALOGUE_PAUSED once they took several
choice      byte
count       byte            ; of the choices
page_first  byte            ; the first that is shown
page_size   byte            ; how many are shown at once; 0 until they are offered
may_cancel  byte            ; $ff in `choose`
sprites     word            ; on the screen before the box opened
question_sprites word       ; and before the choices were typed
was_running byte
    ends

    section ram, optional
typist:     Typist

; Show a text: one in quotes, a label in any section, or hl. Uses a, bc, de and hl.
    macro say message
    _load_text message
    call dialogue_say
    endm

; Show a text, and then choices, which are the lines of another. Gives a = the choice from 0, and z
; for the first. There may be up to 255, in pages if they do not fit. Uses bc, de and hl.
    macro ask message, choices
    _load_question message, choices
    call dialogue_ask
    endm

; As `ask`, but B or the right mouse button cancels: for an inventory or a shop. Gives carry if so,
; and otherwise a = the choice from 0, and z for the first. Uses bc, de and hl.
    macro choose message, choices
    _load_question message, choices
    call dialogue_ask_or_cancel
    endm

    macro _load_question message, choices
    push hl
    _load_text choices
    store_address typist.choices
    pop hl
    _load_text message
    endm

; Write dialogue in a font up to 32 pixels high, such as `font_story_face`. Uses bc, de and hl.
    macro dialogue_font font
    _load_face dialogue.face, font
    endm

; Play an effect again and again while text is typed. Uses hl.
    macro dialogue_sound blip
    set_word dialogue.effect, blip
    set_word dialogue.play, sfx_play
    endm

; Load a:hl with a text's bus address. One in quotes lies in `section data`, and takes no home.
    macro _load_text message
    if isstring(message)
        load_address .text
        section data, optional
.text:
        db message, 0
        endsection
    elseif isnumber(message)
        load_address message
    else
        _load hl, message
        call bus_address
    endif
    endm

    section home, optional
; Show a text, and wait until the player has closed it.
; in:  a:hl = the text's bus address
; uses: bc, de, hl
dialogue_say:
    _go_far dialogue_say_far
    call dialogue_open
    call dialogue_type
    call dialogue_wait
    jp dialogue_close

    section home, optional
; Show a text, and wait for a choice or for B. Use it through `choose`.
; in:  a:hl = the text's bus address
; out: carry if it was cancelled; a = the choice from 0, z for the first
; uses: bc, de, hl
dialogue_ask_or_cancel:
    _store_byte typist.may_cancel, $ff
    call dialogue_ask
    ld b, a
    set_byte typist.may_cancel, 0
    ld a, DIALOGUE_CANCELLED - 1
    cp b
    inc b
    dec b
    ld a, b
    ret

    section home, optional
; Show a text, and wait for a choice. Use it through `ask`.
; in:  a:hl = the text's bus address
; out: a = the choice from 0, z for the first
; uses: bc, de, hl
dialogue_ask:
    _go_far dialogue_ask_far
    call dialogue_open
    call dialogue_type
    call frame_hold
    call dialogue_offer
    call dialogue_type_choices
    call dialogue_choose
    call dialogue_close
    ld a, (typist.choice)
    or a
    ret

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

    section banked, optional, together
; Set nz if a button or the pointer has been pressed in this frame.
dialogue_pressed:
    pressed DIALOGUE_BUTTONS
    ret nz
    clicked POINTER_LEFT
    ret

    section banked, optional, together
; Begin on the text at a:hl. The box is drawn in frames of its own, however full this one is.
dialogue_open:
    store_address typist.text
    call pointer_forget
    set_byte typist.was_running, (frame_running)
    set_word typist.sprites, (VIDEO_SPRITE_COUNT)
    call frame_hold
    call panels_begin
    call frame_hold
    ld a, (dialogue.face.height)
    cp DIALOGUE_TALLEST + 1
    ensure c, "a dialogue's font is at most 32 pixels high"
    or a
    jr nz, .has_height
    ld a, DIALOGUE_LINE - LINE_GAP
.has_height:
    add a, LINE_GAP
    ld (typist.line_height), a
    ld a, DIALOGUE_LINES
    call dialogue_rows
    ld de, 1 << 8 | 1
    ld a, (dialogue.at_top)
    or a
    jr nz, .placed
    ld a, TEXT_ROWS - 1
    sub c
    ld e, a
.placed:
    set_byte typist.row, e
    set_byte typist.rows, c
    set_byte typist.hurry, 0
    ld (typist.page_size), a
    ld hl, DIALOGUE_LEFT
    ; falls through

; Open a panel from column d and row e to the right, c rows high, for text from x = hl. The next
; frame begins.
dialogue_panel:
    ld (typist.left), hl
    ld (typist.x), hl
    set_byte typist.line, 0
    ld a, e
    .3 add a, a
    ld hl, typist.top
    add a, (hl)
    ld (hl), a
    ld a, TEXT_COLUMNS - 1
    sub d
    ld b, a
    call panel_open
    jp dialogue_frame

; Make a page a lines long. Gives c = the rows that it needs, and `typist.top` = the space above it.
dialogue_rows:
    push de, hl
    ld (typist.lines), a
    ld l, a
    ld h, 0
    ld d, h
    ld a, (typist.line_height)
    ld e, a
    call multiply
    ld b, l
    ld a, DIALOGUE_PADDING + GLYPH_SIZE - 1
    call add_hl_a
    .3 srl hl
    ld c, l
    ld a, h
    or a
    jr z, .counted
    ld c, TEXT_ROWS
.counted:
    ld a, c
    .3 add a, a
    sub b
    srl a
    ld (typist.top), a
    pop hl, de
    ret

; Put back what the box covered, once the press that closed it is over.
dialogue_close:
    call frame_hold
    held DIALOGUE_BUTTONS
    jr nz, dialogue_close
    ld a, (pointer.held)
    and POINTER_LEFT
    jr nz, dialogue_close
    call pointer_forget
    call panels_end
    set_word VIDEO_SPRITE_COUNT, (typist.sprites)
    ld a, (typist.was_running)
    or a
    jp z, frame_load
    ret

    include "typing.inc"
