; The built-in font
;
; The built-in font has ASCII, with a copyright sign for `@`, and the letters and punctuation of
; Western European languages. The blitter paints its shapes in each ink, shaded from top to bottom
; over a shadow, as 96 KiB of tiles in far RAM. The inks have a palette of their own, so they suit
; any game's art.

; The inks.
INK_WHITE   equ 0
INK_GOLD    equ 1
INK_CYAN    equ 2
INK_RED     equ 3
INK_GREEN   equ 4
INK_GREY    equ 5
INK_COUNT   equ 6

FONT_CODES          equ 256         ; tiles for each ink: ASCII by code, and then `font_letters`
FONT_ASCII          equ 128
FONT_FIRST          equ ' '
FONT_GLYPHS         equ FONT_ASCII - FONT_FIRST
FONT_HEART          equ 127
GLYPH_SIZE          equ 8
GLYPH_BYTES         equ GLYPH_SIZE * GLYPH_SIZE
GLYPH_INKED_ROWS    equ 7
FONT_SHEET_WIDTH    equ 8 * GLYPH_SIZE
FONT_SHADOW         equ 1           ; in the palette; each ink's shades follow it
FONT_PANEL_SHADES   equ FONT_SHADOW + 1 + INK_COUNT * GLYPH_INKED_ROWS

    include "font_sheet.inc"
    include "font_letters.inc"

; The text layer's tiles are counted from the start of RAM, so that it can show a panel's too.
    section far_ram, optional, align FONT_CODES * GLYPH_BYTES
font_tiles:     ds INK_COUNT * FONT_CODES * GLYPH_BYTES
FONT_TILE       equ (font_tiles - RAM_START) / GLYPH_BYTES

    section far_ram, optional
font_shapes:    ds FONT_GLYPHS * GLYPH_BYTES

    section banked, optional, together
; Paint ASCII in every ink. Uses bc, de and hl.
font_build:
    call font_ready_to_cut
    ld b, FONT_GLYPHS
.glyph:
    ld h, 0
    ld l, b
    dec l
    ld a, l
    .3 add hl, hl
    ld (BLIT_Y), hl
    ld c, BLIT_IMAGE
    call font_cut
    djnz .glyph
    ld a, FONT_GLYPHS
    call font_ready_to_paint
    ld de, FONT_FIRST
.ink:
    call font_paint
    inc d
    ld a, d
    cp INK_COUNT
    jr nz, .ink
    ret

; Find a character's tile. One beyond ASCII is painted now, as few games write more than a few.
; Takes de = code point and a = ink, and gives a = the tile's number within that ink.
font_tile:
    push bc, de, hl
    ld c, a
    ld a, e
    and FONT_ASCII
    or d
    ld a, e
    call nz, .beyond_ascii
    pop hl, de, bc
    ret
.beyond_ascii:
    call font_find_letter
    ld a, '?'
    ret nz
    push bc
    call font_ready_to_cut
    set_word BLIT_Y, 0
    ld a, e
    sub FONT_FIRST
    ld c, BLIT_IMAGE
    call font_cut
    ld a, d
    sub FONT_FIRST
    ld c, BLIT_IMAGE | BLIT_KEYED
    call font_cut
    ld a, 1
    call font_ready_to_paint
    pop hl
    ld d, l
    ld e, h
    call font_paint
    ld a, e
    ret

; Look for code point de in `font_letters`. If it is there: z, b = its tile, e = its shape and
; d = its accent. Uses hl.
font_find_letter:
    call window_page
    push hl
    load_address font_letters
    call window_open
    push de
    ld a, e
    ld b, FONT_LETTERS
    ld de, FontLetter
.letter:
    cp (hl)
    jr z, .may_be
.other:
    add hl, de
    djnz .letter
    pop de
    or FONT_ASCII
    jr .close
.may_be:
    ex (sp), hl             ; hl = the code point
    ld a, h
    ex (sp), hl
    inc hl
    cp (hl)
    dec hl
    ld a, (hl)
    jr nz, .other
    pop de
    .(FontLetter.shape) inc hl
    ld de, (hl)
    ld a, FONT_ASCII + FONT_LETTERS
    sub b
    ld b, a
    xor a
.close:
    pop hl
    jp window_restore

; Set the blitter to copy shapes from the sheet into `font_shapes`, one below another. Uses hl.
font_ready_to_cut:
    set_address BLIT_SOURCE, font_sheet
    set_address BLIT_TARGET, font_shapes
    set_word BLIT_SOURCE_STRIDE, FONT_SHEET_WIDTH
    set_word BLIT_TARGET_HEIGHT, INK_COUNT * FONT_CODES
    set_word BLIT_X, 0
    ld l, GLYPH_SIZE
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    ld (BLIT_WIDTH), hl
    ld (BLIT_HEIGHT), hl
    ret

; Copy the shape at place a of the sheet, with blitter command c. Uses hl.
font_cut:
    push af
    and -8
    ld l, a
    ld h, 0
    ld (BLIT_SOURCE_Y), hl
    pop af
    .3 add a, a
    and FONT_SHEET_WIDTH - 1
    ld l, a
    ld (BLIT_SOURCE_X), hl
    ld a, c
    out (PORT_BLIT), a
    ret

; Set the blitter to paint the first a shapes. A row of these bitmaps is a whole glyph. Uses hl.
font_ready_to_paint:
    ld (BLIT_HEIGHT), a
    set_address BLIT_SOURCE, font_shapes
    set_address BLIT_TARGET, font_tiles
    set_word BLIT_SOURCE_Y, 0
    ld l, GLYPH_BYTES
    ld (BLIT_SOURCE_STRIDE), hl
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    ret

; Paint the shapes in ink d, from its tile e on. Uses bc and hl.
font_paint:
    ld (BLIT_Y), de
    set_byte BLIT_COLOUR, FONT_SHADOW
    set_word BLIT_SOURCE_X, 0
    ld l, GLYPH_BYTES
    ld (BLIT_WIDTH), hl
    ld l, 1                                     ; the shadow falls right, down, and both
    call .paint
    ld l, GLYPH_SIZE
    call .paint
    inc l
    call .paint
    ld l, GLYPH_SIZE
    ld (BLIT_WIDTH), hl
    assert GLYPH_INKED_ROWS == 8 - 1
    ld a, d
    .3 add a, a
    sub d
    add a, FONT_SHADOW + 1
    ld c, a                                     ; c = the row's shade
    ld l, 0
    ld b, GLYPH_INKED_ROWS
.row:
    ld (BLIT_SOURCE_X), hl
    set_byte BLIT_COLOUR, c
    call .paint
    inc c
    ld a, GLYPH_SIZE
    call add_hl_a
    djnz .row
    ret
.paint:
    ld (BLIT_X), hl
    blit BLIT_IMAGE | BLIT_KEYED | BLIT_INK
    ret

    macro _font_colour rgb
    db (rgb) >> 16, high (rgb), low (rgb)
    endm

; Like polished metal: light from the sky, a bright horizon, then the ground's darker reflection.
    macro _font_ink sky, bright, middle, dark
    _font_colour sky
    _font_colour sky
    _font_colour bright
    _font_colour bright
    _font_colour dark
    _font_colour middle
    _font_colour sky
    endm

    section data, optional
font_palette:
    _font_colour $000000
    _font_colour $100820
    _font_ink $e8f0ff, $ffffff, $c8d4f4, $a8b4e0     ; white
    _font_ink $ffe060, $fffcd0, $ffb030, $f08020     ; gold
    _font_ink $80f0ff, $e8ffff, $48c0f8, $3090e8     ; cyan
    _font_ink $ff8078, $ffd8c0, $ff4860, $d82860     ; red
    _font_ink $a0f870, $f0ffd0, $58d868, $28b070     ; green
    _font_ink $a0a8c8, $c0c8e0, $8890b8, $7078a0     ; grey
    _font_colour $e8f0ff                                ; a panel's rim, its shade and its face
    _font_colour $6870b0
    _font_colour $1c1c48
    ds font_palette + 256 * 3 - $
