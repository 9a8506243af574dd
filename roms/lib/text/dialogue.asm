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

    include "choices.inc"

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
