; Tiles off the hardware's grid
;
; On a grid such as 18 x 18, neighbouring tiles share the hardware's cells. `terrain_set` then copies
; the tile set to far RAM, and gives each cell that it changes a new tile and shape there. Only a
; project that has such a map assembles this.

    if exist maps_off_grid

    struct OffGrid          ; the build puts it after the distances to the shapes
width       word            ; of the map's own tiles, in pixels
height      word
named       word            ; hardware tiles below this number hold the named tiles, as bitmaps
    ends                    ; those bitmaps' attributes follow

    struct OffGridChange
layer       word            ; the one whose tiles are in RAM
grid        OffGrid
shapes      d24             ; of the named tiles
next        word            ; the first free tile; a changed cell takes two, the second for its shape
tile        word            ; the named tile that is being put, or 0
left        word            ; where it is being put
top         word
    ends

    section ram, optional
off_grid:       OffGridChange
off_grid_was:   Layer       ; before its first change

    section far_ram, optional
off_grid_attributes: ds CELL_TILE + 1

    section banked, optional, together
; Put tile bc on the map's own grid, at the point that the math unit has. Uses bc, de and hl.
off_grid_set:
    push iy
    ld iy, (terrain.layer)
    ld (off_grid.tile), bc
    ld a, (iy + Layer.map + 2)
    cp RAM_START >> 16
    call c, off_grid_begin
    ld hl, (off_grid.tile)
    ld de, (off_grid.grid.named)
    sub hl, de
    ensure c, "on this map's grid, terrain_set takes 0 or a named tile, with no flips"
    math MATH_MAP_POINT
    ld a, (MATH_CELL_ADDRESS + 2)
    or a
    call nz, .inside
    pop iy
    ret

.inside:
    ld hl, (MATH_MAP_X)
    ld bc, (off_grid.grid.width)
    call .start_of_tile
    ld (off_grid.left), hl
    ld hl, (MATH_MAP_Y)
    ld bc, (off_grid.grid.height)
    call .start_of_tile
    ld (off_grid.top), hl
    call .start_of_cell
.row:
    ld (MATH_Y), hl
    ld hl, (off_grid.left)
    call .start_of_cell
.column:
    ld (MATH_X), hl
    call off_grid_redraw
    ld hl, (MATH_X)
    ld de, (off_grid.left)
    ld bc, (off_grid.grid.width)
    call .next_cell
    jr c, .column
    ld hl, (MATH_Y)
    ld de, (off_grid.top)
    ld bc, (off_grid.grid.height)
    call .next_cell
    jr c, .row
    ret

.start_of_tile:             ; hl, down to a multiple of bc
    push hl
    ld de, 0
    call divide
    pop hl
    sub hl, bc
    ret
.start_of_cell:
    call shape_side
    ld a, c
    neg
    and l
    ld l, a
    ret
.next_cell:                 ; hl = a cell further on; carry if that is within bc pixels of de
    ex de, hl
    add hl, bc
    ex de, hl
    call shape_side
    add hl, bc
    push hl
    sub hl, de
    pop hl
    ret

; Move the cells, tiles and attributes of layer iy to RAM. Uses bc, de and hl.
off_grid_begin:
    push ix
    ld ix, (off_grid.layer)
    ld a, ixh
    or a
    jr z, .alone
    ld a, (ix + Layer.control)
    and LAYER_KIND
    call nz, off_grid_has_changed
    ensure z, "only one layer at a time can change on a grid that is not the hardware's"
.alone:
    pop ix
    ld (off_grid.layer), iy
    ld hl, iy
    ld de, off_grid_was
    ld bc, LAYER_PICTURE_SIZE
    ldir
    call terrain_copy

    call off_grid_count
    ld (off_grid.next), de
    ld hl, 1 + 8 * 3
    call multiply
    ld a, e
    ld de, (iy + Layer.attributes)
    add hl, de
    adc a, (iy + Layer.attributes + 2)
    push af, hl
    ld de, off_grid.grid
    ld bc, OffGrid
    call bus_read
    pop hl, af
    add hl, bc
    adc a, 0
    store_address off_grid.shapes

    ld hl, (iy + Layer.attributes)
    ld a, (iy + Layer.attributes + 2)
    store_address BLIT_FROM
    set_address BLIT_TO, off_grid_attributes
    ld (iy + Layer.attributes), hl
    ld (iy + Layer.attributes + 2), a
    ld bc, (off_grid.next)
    call bus_copy

    ld a, (iy + Layer.tiles + 2)
    cp RAM_START >> 16
    ret nc                  ; they are animated, so they are there already
    ld hl, (iy + Layer.tiles)
    store_address BLIT_FROM
    ld a, (terrain.animator + 1)
    or a
    ensure z, "this map cannot change while another's tiles are animated"
    ld hl, (off_grid.next)
    call off_grid_ensure_room
    store_address BLIT_COUNT
    set_address BLIT_TO, animated_tiles
    ld (iy + Layer.tiles), hl
    ld (iy + Layer.tiles + 2), a
    blit BLIT_COPY
    ret

; Draw the tile's part of the cell at the math unit's point. Uses bc, de and hl.
off_grid_redraw:
    math MATH_MAP_POINT
    ld a, (MATH_CELL_ADDRESS + 2)
    or a
    ret z
    ld hl, (MATH_CELL)
    call off_grid_count
    sub hl, de
    jr c, .first_change
    add hl, de
    jr off_grid_draw
.first_change:
    call off_grid_copy_cell
    ld hl, (off_grid.next)
    call off_grid_draw
    ld de, 0                ; an empty cell takes no room
    jr z, .store
    ld de, (off_grid.next)
    ld hl, 2
    add hl, de
    ld (off_grid.next), hl
.store:
    ld hl, (MATH_CELL_ADDRESS)
    ld a, (MATH_CELL_ADDRESS + 2)
    ld bc, Cell
    jp bus_fill

; Draw on changed tile hl and its shape, and set its attributes. z if it is then empty.
; Uses bc, de and hl.
off_grid_draw:
    push hl
    call shape_side
    ld (BLIT_TARGET_STRIDE), bc
    ld (BLIT_TARGET_WIDTH), bc
    ld (BLIT_TARGET_HEIGHT), bc
    ld hl, (off_grid.left)
    ld de, (MATH_X)
    sub hl, de
    ld (BLIT_X), hl
    ld hl, (off_grid.top)
    ld de, (MATH_Y)
    sub hl, de
    ld (BLIT_Y), hl
    set_word BLIT_WIDTH, (off_grid.grid.width)
    ld (BLIT_SOURCE_STRIDE), hl
    set_word BLIT_HEIGHT, (off_grid.grid.height)
    set_word BLIT_SOURCE_X, 0
    ld (BLIT_SOURCE_Y), hl
    set_byte BLIT_COLOUR, 0

    ld hl, (off_grid.tile)
    call off_grid_tile
    store_address BLIT_SOURCE
    pop hl
    push hl
    call .blit
    ld hl, (off_grid.tile)
    call off_grid_bytes
    ld de, (off_grid.shapes)
    ld bc, (off_grid.shapes + 2)
    add hl, de
    adc a, c
    store_address BLIT_SOURCE
    pop hl
    push hl
    inc hl
    call .blit

    pop hl
    push hl
    inc hl
    call off_grid_bits
    pop hl
    push af, hl
    ld (BLIT_VALUE), a
    ex de, hl
    load_address off_grid_attributes
    add hl, de
    adc a, 0
    ld de, (BLIT_VALUE)
    ld bc, 1
    call bus_fill
    pop hl
    call off_grid_bits
    pop bc
    or b
    ret
.blit:
    call off_grid_tile
    store_address BLIT_TARGET
    ld hl, (off_grid.tile)
    ld a, h
    or l
    ld a, BLIT_IMAGE
    jr nz, .run
    ld a, BLIT_RECTANGLE
.run:
    out (PORT_BLIT), a
    ret

; Copy the tile and shape of the cell that the math unit has found to the first free tiles.
; Uses bc, de and hl.
off_grid_copy_cell:
    ld hl, (off_grid.next)
    .2 inc hl
    call off_grid_ensure_room
    ld hl, 1
    call off_grid_bytes
    store_address BLIT_COUNT
    push hl
    ld hl, (MATH_CELL)
    call off_grid_tile
    store_address BLIT_FROM
    ld hl, (off_grid.next)
    call off_grid_tile
    store_address BLIT_TO
    blit BLIT_COPY
    call shape_find
    push af
    store_address BLIT_FROM
    ld hl, (off_grid.next)
    inc hl
    call off_grid_tile
    store_address BLIT_TO
    pop af, bc
    jp nz, bus_copy
    ld a, (MATH_ATTRIBUTE)
    ld d, a
    ld e, a
    ld hl, (BLIT_TO)
    ld a, (BLIT_TO + 2)
    jp bus_fill

; a = every bit that is set in any byte of tile hl. Uses bc, de and hl.
off_grid_bits:
    call off_grid_tile
    store_address BLIT_SOURCE
    ld hl, 1
    ld (BLIT_SOURCE_HEIGHT), hl
    call off_grid_bytes
    ld (BLIT_SOURCE_WIDTH), hl
    ld (BLIT_SOURCE_STRIDE), hl
    dec hl
    ld (BLIT_X2), hl
    set_word BLIT_X, 0
    ld (BLIT_Y), hl
    ld (BLIT_Y2), hl
    ld bc, (BLIT_TRACE_BITS)
.more:                      ; l = the bits so far
    ld a, l
    cpl
    ld (BLIT_TRACE_BITS), a
    blit BLIT_TRACE
    ld a, (BLIT_RESULT)
    cp TRACE_HIT
    jr nz, .done
    ld a, (BLIT_HIT_PIXEL)
    or l
    ld l, a
    jr .more
.done:
    set_byte BLIT_TRACE_BITS, c
    ld a, l
    ret

; Fail unless hl tiles fit in RAM. a:hl = their size. Uses bc and de.
off_grid_ensure_room:
    call off_grid_bytes
    push af, hl
    ld de, ((ANIMATED_TILE_BYTES) + 1) & $ffff
    sub hl, de
    sbc a, ((ANIMATED_TILE_BYTES) + 1) >> 16
    ensure c, "no room for this map's tiles and those that have changed: raise ANIMATED_TILE_BYTES"
    pop hl, af
    ret

    section banked, optional, together
; nz if layer ix has its tiles in RAM, because `terrain_set` has changed them.
off_grid_has_changed:
    bit LAYER_OFF_GRID_SHIFT - 8, (ix + Layer.stride + 1)
    ret z
    ld a, (ix + Layer.attributes + 2)
    and RAM_START >> 16
    ret

; de = how many tiles the build gave the layer that has changed.
off_grid_count:
    ld de, (off_grid_was.stride)
    res LAYER_HAS_SHAPES_SHIFT - 8, d
    res LAYER_OFF_GRID_SHIFT - 8, d
    ret

; a:hl = the terrain's tile hl. Uses bc and de.
off_grid_tile:
    call off_grid_bytes
    push ix
    ld ix, (terrain.layer)
    ld de, (ix + Layer.tiles)
    add hl, de
    adc a, (ix + Layer.tiles + 2)
    pop ix
    ret

; a:hl = the size of hl of the terrain's tiles. Uses bc.
off_grid_bytes:
    call shape_side
    xor a
.double:
    srl c
    ret z
    dup 2
    add hl, hl
    adc a, a
    edup
    jr .double

    endif
