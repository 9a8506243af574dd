; Sprites that are not actors: swatches and headlines, drawn with the library's brush

SWATCH_DARK     equ 0       ; frames of img_swatch
SWATCH_FLASH    equ 1
SWATCH_GAUGE    equ 2
SWATCH_GOAL     equ 3
PROMPT_ROW      equ 1

; Draw large letters in the middle of the screen, for a frame. Uses bc, de and hl.
    macro headline y, message
    ld hl, .text
    ld e, y
    call headline_draw
    section home
.text:
    db message, 0
    endsection
    endm

; Darken a band of the screen, for a frame. Uses bc, de and hl.
    macro strap y, lines
    ld de, pair(lines, y)
    call strap_draw
    endm

; Say which buttons lead on from this screen, at its top. Uses a, de and hl.
    macro prompt message
    centred PROMPT_ROW, INK_WHITE, message
    endm

; Darken the screen behind the prompt, for a frame. Uses bc, de and hl.
    macro prompt_strap
    strap 0, (PROMPT_ROW + 1) * GLYPH_SIZE + 6
    endm

    section home
; Stretch one of the 8 x 8 swatches over a rectangle, and draw it.
; in:  hl = width, de = height
; uses: hl
brush_fill:
    .5 add hl, hl
    ld (brush.scale_x), hl
    ld hl, de
    .5 add hl, hl
    ld (brush.scale_y), hl
    jp brush_draw

; in:  e = top, d = lines
; uses: de, hl
strap_draw:
    ld hl, .shade
    call brush_load
    set_byte brush.y, e
    ld e, d
    ld d, 0
    ld hl, SCREEN_WIDTH
    call brush_fill
    jp brush_draw                           ; twice is three quarters dark
.shade:
    upright img_swatch + SWATCH_DARK, 0, 0, SPRITE_BLEND_HALF | SPRITE_ON_SCREEN, DEPTH_PANEL

; Draw large letters in the middle of the screen.
; in:  hl = string, e = top
; uses: bc, de, hl
headline_draw:
    push hl
    ld hl, letter_sprite
    call brush_load
    set_byte brush.y, e
    pop hl
    push hl
    ld de, SCREEN_WIDTH
.measure:
    ldi a, (hl)
    or a
    jr z, .measured
    call letter_width
    ex de, hl
    sub hl, bc
    ex de, hl
    jr .measure
.measured:
    sra de
    ld (brush.x), de
    pop hl
    ; falls through

; Write large letters with the brush, and move it on.
; in:  hl = string
; uses: bc, hl
letters_draw:
    ldi a, (hl)
    or a
    ret z
    push hl
    push af
    ld hl, img_font_large
    call add_hl_a
    ld (brush.image), hl
    call brush_draw
    pop af
    call letter_width
    ld hl, (brush.x)
    add hl, bc
    ld (brush.x), hl
    pop hl
    jr letters_draw

; bc = the width of letter a. Neighbours share their outlines, and digits are all alike.
letter_width:
    push hl
    cp '9' + 1
    jr nc, .look_up
    cp '0'
    jr c, .look_up
    ld a, '0'
.look_up:
    ld hl, font_large_advances
    call add_hl_a
    ld c, (hl)
    dec c
    dec c
    ld b, 0
    pop hl
    ret

letter_sprite:
    upright 0, 0, 0, SPRITE_ON_SCREEN, DEPTH_HEADLINE

; in:  hl = number
; out: hl = its tens, bc = its units
; uses: de
divide_by_ten:
    ld de, 0
    ld bc, 10
    jp divide

; in:  hl = number
; out: hl = its digits, as a string, b = how many
; uses: c, de
number_text:
    ld de, 0
    jp decimal_string
