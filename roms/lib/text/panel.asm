; Panels
;
; A panel is a framed box on the text layer, which the dialogue draws in pixel by pixel. Its cells
; show tiles of their own, taken from a canvas of the screen's size: 75 KiB of far RAM.

PANEL_RIM       equ FONT_PANEL_SHADES
PANEL_SHADE     equ FONT_PANEL_SHADES + 1
PANEL_FACE      equ FONT_PANEL_SHADES + 2
PANEL_SPACE     equ 4           ; the width of a space in the built-in font

; Tiles run down each column in turn, so to the blitter the canvas is one bitmap, a tile wide.
    section far_ram, optional, align GLYPH_BYTES
panel_canvas:   ds SCREEN_WIDTH * SCREEN_HEIGHT
panel_beneath:  ds TEXT_COLUMNS * TEXT_ROWS * Cell
PANEL_TILE      equ (panel_canvas - RAM_START) / GLYPH_BYTES

    section banked, optional, together
; Remember the text on the screen, which `panels_end` puts back, and move the held picture's
; nearest sprites behind the text layer. Uses bc, de and hl.
panels_begin:
    call window_page
    push hl
    ld hl, (VIDEO_SPRITES)
    ld a, (VIDEO_SPRITES + 2)
    call window_open
    ld bc, Sprite.depth
    add hl, bc
    ld de, Sprite
    ld bc, (VIDEO_SPRITE_COUNT)
.sprite:
    ld a, b
    or c
    jr z, .moved
    ld a, (hl)
    cp 1
    adc a, 0
    ld (hl), a
    add hl, de
    dec bc
    ld a, h
    cp high (WINDOW_START + WINDOW_SIZE)
    jr c, .sprite
.moved:
    pop hl
    call window_restore
    ld de, 0
    call text_cell          ; turns the layer on
    load_address panel_beneath
    ld de, text_cells
    ld bc, TEXT_COLUMNS * TEXT_ROWS * Cell
    jp bus_write

; Take every panel away. Uses bc, de and hl.
panels_end:
    load_address panel_beneath
    ld de, text_cells
    ld bc, TEXT_COLUMNS * TEXT_ROWS * Cell
    jp bus_read

; Show an empty panel at column d and row e, b cells wide and c high. One of 256 cells or more takes
; several frames. Uses bc, de and hl.
panel_open:
    ld hl, .rings
.ring:
    call .pause_if_large
    ldi a, (hl)
    ld (BLIT_COLOUR), a
    push de, hl
    ld a, (hl)
    ld l, d
    call .near_edge
    ld (BLIT_X), hl
    ld l, b
    call .length
    ld (BLIT_WIDTH), hl
    pop hl
    inc hl
    ldi a, (hl)
    push hl
    ld l, e
    call .near_edge
    ld (BLIT_Y), hl
    ld l, c
    call .length
    ld (BLIT_HEIGHT), hl
    ld a, BLIT_RECTANGLE
    call panel_blit
    pop hl, de
    ld a, (BLIT_COLOUR)
    cp PANEL_FACE
    jr nz, .ring
    call .pause_if_large
.column:
    push bc, de
    call text_cell
    push hl
    ld a, e
    ld l, d
    ld h, 0
    ld de, TEXT_ROWS
    push af
    call multiply
    pop af
    call add_hl_a
    ld de, PANEL_TILE
    add hl, de
    ex de, hl               ; de = the column's first tile
    pop hl
.cell:
    ld (hl), de
    inc de
    ld a, TEXT_COLUMNS * Cell
    call add_hl_a
    dec c
    jr nz, .cell
    pop de, bc
    inc d
    djnz .column
    ret
.pause_if_large:
    push bc, de, hl
    ld l, b
    ld e, c
    ld h, 0
    ld d, h
    call multiply
    inc h
    dec h
    call nz, frame_hold
    pop hl, de, bc
    ret
.near_edge:                 ; hl = l cells and a pixels
    push af
    ld h, 0
    .3 add hl, hl
    call add_hl_a
    pop af
    ret
.length:                    ; hl = l cells, less a pixels at each end
    dec l
    add a, a
    neg
    add a, GLYPH_SIZE
    jr .near_edge
.rings:                     ; each is a colour, and how far it lies inside the sides and the top
    db 0, 0, 0
    db FONT_SHADOW, 2, 0
    db FONT_SHADOW, 0, 2
    db FONT_SHADOW, 1, 1
    db PANEL_RIM, 2, 1
    db PANEL_RIM, 1, 2
    db PANEL_SHADE, 2, 2
    db PANEL_FACE, 3, 3

; Empty the rectangle at (hl, a) that is de wide and c high. Uses hl.
panel_erase:
    ld (BLIT_WIDTH), de
    call panel_place
    ld l, c
    ld (BLIT_HEIGHT), hl
    set_byte BLIT_COLOUR, PANEL_FACE
    ld a, BLIT_RECTANGLE
    jr panel_blit

; Set BLIT_X to hl, and BLIT_Y and hl to a.
panel_place:
    ld (BLIT_X), hl
    ld l, a
    ld h, 0
    ld (BLIT_Y), hl
    ret

; Draw tile de of the built-in font at (hl, a). Uses hl.
panel_stamp:
    call panel_place
    call panel_select
    ld a, BLIT_IMAGE | BLIT_KEYED
    ; falls through

; Run blitter command a on each column of the canvas that its rectangle reaches. Uses hl.
panel_blit:
    push bc, de
    ld c, a
    set_address BLIT_TARGET, panel_canvas
    set_word BLIT_TARGET_HEIGHT, TEXT_COLUMNS * SCREEN_HEIGHT
    ld hl, GLYPH_SIZE
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    ld hl, (BLIT_X)
    ld a, l
    and GLYPH_SIZE - 1
    ld b, a
    xor l
    ld l, a
    ld de, SCREEN_HEIGHT / GLYPH_SIZE
    call multiply
    ld de, (BLIT_Y)
    add hl, de
    ld e, b
    ld d, 0
.column:                    ; de = the rectangle's x from this column, and hl = its y on the canvas
    ld (BLIT_X), de
    ld (BLIT_Y), hl
    ld a, c
    out (PORT_BLIT), a
    ld a, SCREEN_HEIGHT
    call add_hl_a
    push hl
    ld hl, -GLYPH_SIZE
    add hl, de
    ex de, hl
    ld hl, (BLIT_WIDTH)
    add hl, de
    dec hl
    bit 7, h
    pop hl
    jr z, .column
    pop de, bc
    ret

; Make tile de of the built-in font the blitter's source and size, and leave its first line in hl.
panel_select:
    set_address BLIT_SOURCE, font_tiles
    set_word BLIT_SOURCE_HEIGHT, INK_COUNT * FONT_CODES * GLYPH_SIZE
    set_word BLIT_SOURCE_X, 0
    ld l, GLYPH_SIZE
    ld (BLIT_SOURCE_STRIDE), hl
    ld (BLIT_SOURCE_WIDTH), hl
    ld (BLIT_WIDTH), hl
    ld (BLIT_HEIGHT), hl
    ld hl, de
    .3 add hl, hl
    ld (BLIT_SOURCE_Y), hl
    ret

; Measure tile de of the built-in font, with its shadow. Gives a = its width, and c = the empty
; columns to its left. Uses b and hl.
panel_measure:
    call panel_select
    ld (BLIT_Y), hl
    ld a, GLYPH_SIZE - 1
    call add_hl_a
    ld (BLIT_Y2), hl
    set_byte BLIT_TRACE_BITS, $ff
    ld hl, 0
.left:
    call .inked
    jr z, .found_left
    inc l
    ld a, l
    cp GLYPH_SIZE
    jr nz, .left
    ld c, h
    ld a, PANEL_SPACE
    ret
.found_left:
    ld c, l
    ld l, GLYPH_SIZE
.right:
    dec l
    call .inked
    jr nz, .right
    ld a, l
    sub c
    inc a
    ret
.inked:                     ; z if column hl has ink
    ld (BLIT_X), hl
    ld (BLIT_X2), hl
    blit BLIT_TRACE
    ld a, (BLIT_RESULT)
    cp TRACE_HIT
    ret
