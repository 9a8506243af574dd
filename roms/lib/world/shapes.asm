; Collision shapes
;
; A tile's attributes may differ from pixel to pixel: where it has shapes from Tiled's collision
; editor, or where a map's own grid is not the hardware's. The math unit sees such a tile as having
; all of them all over. The terrain's routines then look closer, and are exact to the pixel.

; A bit of `Layer.stride`, which the hardware ignores in a tile map. Bits 0 to 13 count the tiles.
; Three bytes follow the attribute table for each tile and each of its eight flips: 0, or the
; distance from the table's start to a square of attribute bytes.
LAYER_HAS_SHAPES_SHIFT equ 15

    struct Span             ; a scan's way along one axis
start       word
length      word            ; negative for backward
    ends

    section ram, optional
shape_layer:    ds LAYER_PICTURE_SIZE   ; a shape, as a bitmap that repeats on the tiles' grid
shape_offset:   ds 3
shape_command:  ds 1
shape_columns:  Span                    ; the whole rectangle
shape_rows:     Span

    section data, optional
shape_attributes:                       ; a shape's pixel is its attribute
    dup 256, attribute
    db attribute
    edup

    section home, optional
; nz if the terrain has shapes. Keeps a.
terrain_has_shapes:
    push ix
    ld ix, (terrain.layer)
    bit LAYER_HAS_SHAPES_SHIFT - 8, (ix + Layer.stride + 1)
    pop ix
    ret

    section banked, optional, together
; nz if the cell that the math unit has just found has a shape, and then a:hl = it. Uses bc and de.
shape_find:
    push ix
    ld ix, (terrain.layer)
    if exist maps_off_grid
        call off_grid_has_changed
        jr z, .in_rom
        ld ix, off_grid_was
        ld hl, (MATH_CELL)
        call off_grid_count
        sub hl, de
        jr c, .in_rom
        add hl, de
        inc hl
        call off_grid_tile
        pop ix
        or a
        ret
.in_rom:
    endif
    ld hl, (MATH_CELL)
    ld bc, 0
    dup 3                   ; hl = 8 * tile + flips
    add hl, hl
    adc hl, bc
    edup
    ld de, (ix + Layer.stride)
    res LAYER_HAS_SHAPES_SHIFT - 8, d
    res LAYER_OFF_GRID_SHIFT - 8, d
    ex de, hl
    xor a
    dup 3
    add hl, de
    adc a, b
    edup
    call .past_attributes
    ld de, shape_offset
    ld bc, 3
    call bus_read
    ld hl, (shape_offset)
    ld a, (shape_offset + 2)
    ld c, a
    or h
    or l
    ld a, c
    call nz, .past_attributes
    pop ix
    ret
.past_attributes:           ; and nz
    ld de, (ix + Layer.attributes)
    add hl, de
    adc a, (ix + Layer.attributes + 2)
    inc b
    ret

; If the cell that the math unit has just found has a shape, run command a again on the shape.
; Uses bc, de and hl.
shape_look:
    ld (shape_command), a
    call shape_find
    ret z
    store_address shape_layer + Layer.map
    set_byte shape_layer + Layer.control, LAYER_KIND_BITMAP | LAYER_WRAP_X | LAYER_WRAP_Y
    set_address shape_layer + Layer.attributes, shape_attributes
    call shape_side
    ld (shape_layer + Layer.width), bc
    ld (shape_layer + Layer.height), bc
    ld (shape_layer + Layer.stride), bc
    set_word MATH_LAYER, shape_layer
    ld hl, (MATH_CELL)
    ld a, (shape_command)
    out (PORT_MATH), a
    ld (MATH_CELL), hl
    set_word MATH_LAYER, (terrain.layer)
    ret

; bc = the side of the terrain's tiles.
shape_side:
    assert LAYER_KIND_TILES_8 == 1 && LAYER_KIND_TILES_16 == 2
    ld bc, (terrain.layer)
    ld a, (bc)
    and LAYER_KIND
    .3 add a, a
    ld c, a
    ld b, 0
    ret

    section home, optional
; Go on with a scan that has found a cell, one cell at a time, until it finds a pixel.
shapes_scan:
    _go_far shapes_scan_far
    push bc, de, hl
    call shape_find
    ld a, 1
    jp z, .answer
    set_word shape_columns.start, (MATH_X)
    set_word shape_columns.length, (MATH_WIDTH)
    set_word shape_rows.start, (MATH_Y)
    set_word shape_rows.length, (MATH_HEIGHT)
    ld de, (MATH_Y)
    add hl, de
    ld de, (MATH_MAP_Y)     ; the rows before this are clear
    ld (MATH_Y), de
    sub hl, de
.row:
    ld de, (MATH_Y)
    call .within_cell
    ld (MATH_HEIGHT), bc
    push hl
    set_word MATH_X, (shape_columns.start)
    ld hl, (shape_columns.length)
    call .cells
    pop de
    jr nz, .done
    ld hl, (MATH_Y)
    ld bc, (MATH_HEIGHT)
    add hl, bc
    ld (MATH_Y), hl
    ex de, hl
    ld a, h
    or l
    jr nz, .row
.done:
    set_word MATH_X, (shape_columns.start)
    set_word MATH_WIDTH, (shape_columns.length)
    set_word MATH_Y, (shape_rows.start)
    set_word MATH_HEIGHT, (shape_rows.length)
.answer:
    pop hl, de, bc
    or a
    ret

.cells:                     ; along hl pixels of a row; a = MATH_HIT
    ld de, (MATH_X)
    call .within_cell
    ld (MATH_WIDTH), bc
    push hl
    math MATH_SCAN_MAP
    ld a, (MATH_HIT)
    or a
    ld a, MATH_SCAN_MAP
    call nz, shape_look
    pop de
    ld a, (MATH_HIT)
    or a
    ret nz
    ld hl, (MATH_X)
    ld bc, (MATH_WIDTH)
    add hl, bc
    ld (MATH_X), hl
    ex de, hl
    ld a, h
    or l
    jr nz, .cells
    ret

.within_cell:               ; of hl pixels from de: bc = those in de's cell, hl = the rest
    call shape_side
    ld a, c
    dec a
    and e
    bit 7, h
    jr nz, .backward
    sub c
    neg
    ld c, a
    sub hl, bc
    ret nc
.all:
    add hl, bc
    ld bc, hl
    ld hl, 0
    ret
.backward:
    cpl
    ld c, a
    dec b
    sub hl, bc
    ret c
    jr .all
