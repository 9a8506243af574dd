; Maps by the cell
;
; A game that makes its own levels, or moves from square to square, counts in the terrain's cells.
; Columns and rows are bytes. A tile is its number in a `[tiles]` picture, from 1, or 0 for none.
;
;         show_layer LAYER0, level, 0, 200
;         use_terrain LAYER0, tile_solid
;         fill_tiles 0, 0, 40, 30, TILE_WALL
;         put_tile (column), (row), TILE_FLOOR
;         ret
;     level:
;         blank_map 40, 30, tiles_dungeon

    struct TileArea
row         byte
column      byte
height      byte
width       byte
cell        word
    ends

    section ram, optional
tile_area:  TileArea

; A record for `show_layer`: an empty map of a `[tiles]` asset, such as `tiles_dungeon`. It is empty
; again each time that it is shown.
    macro blank_map width, height, tiles
    assert (width) * (height) <= (TERRAIN_CELLS), "this map is too large: raise TERRAIN_CELLS"
    db tiles _ _size == 8 ? LAYER_KIND_TILES_8 : LAYER_KIND_TILES_16, 0
    d24 .cells, tiles, tiles _ _attributes
    dw width, height, 0
    section data, optional
.cells:
    ds (width) * (height) * Cell
    endsection
    endm

; Change a cell of the terrain. The tile is a number, which may have CELL_ flips, or a byte in a
; register or a variable. Uses a, bc, de and hl.
    macro put_tile column, row, tile
    fill_tiles column, row, 1, 1, tile
    endm

; Change a rectangle of cells in the same way. It is cut off at the map's right and bottom.
; Uses a, bc, de and hl.
    macro fill_tiles column, row, width, height, tile
    _store_byte tile_area.column, column
    _store_byte tile_area.row, row
    _store_byte tile_area.width, width
    _store_byte tile_area.height, height
    if isnumber(tile)
        ld hl, tile
    else
        _load a, tile
        ld l, a
        ld h, 0
    endif
    call terrain_fill
    endm

; Look at a cell of the terrain. Gives nz if it is solid, a = its attributes and hl = the cell, whose
; low byte is the tile in a set of up to 255. Outside the map all are 0. Uses de.
    macro tile_at column, row
    cell_middle column, row
    call terrain_at
    endm

; Find the world's point in the middle of a cell, as `sprite_put` takes it. Gives de = x and hl = y.
; Uses a.
    macro cell_middle column, row
    _load_bytes column, row
    call terrain_cell_middle
    endm

    section home, optional
; Find the middle of a cell of the terrain.
; in:  d = column, e = row
; out: de = x, hl = y
terrain_cell_middle:
    _terrain_layer
    push iy
    ld iy, hl
    ld l, e
    call .pixels
    push hl
    ld l, d
    call .pixels
    ld de, (terrain.x)
    sub hl, de
    ex de, hl
    pop hl, iy
    ret
.pixels:                    ; hl = l and a half cells
    ld h, 0
    add hl, hl
    inc l
    call layer_cells_to_pixels
    srl hl
    ret

    section home, optional
; Fill `tile_area` with the cell in hl. Uses bc, de and hl.
terrain_fill:
    ld (tile_area.cell), hl
    _go_far terrain_fill_far
    push ix
    ld ix, (terrain.layer)
    call .rows
    pop ix
    ret
.rows:
    ld de, (tile_area.row)
    call terrain_cell_middle
    bit LAYER_OFF_GRID_SHIFT - 8, (ix + Layer.stride + 1)
    ensure z, "this map's grid is not made of whole cells of 8 or 16 pixels: use terrain_set"
    ld bc, (tile_area.height)
    inc b
    dec b                   ; the width
    ret z
    inc c
    dec c
    ret z
    push de, hl
    ld hl, (ix + Layer.height)
    ld a, (tile_area.row)
    call .room_after
    ld hl, (ix + Layer.width)
    ld a, (tile_area.column)
    call nz, .room_after
    ld bc, hl
    pop hl, de
    ret z
    push bc
    ld bc, (tile_area.cell)
    call terrain_set        ; which copies the map to RAM, and finds the cell's address
    pop bc
    ld hl, (tile_area.width)
    ld h, 0
    ld de, 0
    call clamp
    assert Cell == 2
    add hl, hl
    ld bc, hl
    ld de, (tile_area.cell)
    ld hl, (MATH_CELL_ADDRESS)
    ld a, (MATH_CELL_ADDRESS + 2)
    call bus_fill
    ld hl, tile_area.height
    dec (hl)
    ld hl, tile_area.row
    inc (hl)
    jr nz, .rows
    ret
.room_after:                ; hl = the cells from number a to the end of hl; z if there are none
    ld e, a
    ld d, 0
    sub hl, de
    ret nc
    xor a
    ret
