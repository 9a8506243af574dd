    include "harness.inc"

large:  blank_map 10, 6, tiles_large
small:  blank_map 300, 4, tiles_small

    macro expect_tile column, row, tile
    tile_at column, row
    expect_pair hl, tile
    endm

before_each:
    show_layer LAYER0, large, 0, 200
    use_terrain LAYER0, tile_solid
    ret

test_a_rectangle_is_filled_and_no_more:
    fill_tiles 2, 1, 3, 2, 1
    dup 4, y
    dup 6, x
    expect_tile x, y, (2 <= x && x < 5 && 1 <= y && y < 3) & 1
    edup
    edup
    tile_at 2, 1
    expect_flag nz
    expect_byte a, tile_solid
    tile_at 1, 1
    expect_flag z
    ret

test_a_rectangle_is_cut_off_at_the_edges:
    fill_tiles 8, 4, 200, 200, 2
    expect_tile 9, 5, 2
    expect_tile 0, 5, 0
    expect_bus terrain_cells + 10 * 6 * Cell, 0
    fill_tiles 10, 0, 2, 2, 3
    fill_tiles 0, 6, 2, 2, 3
    fill_tiles 0, 1, 0, 1, 3
    fill_tiles 0, 1, 1, 0, 3
    expect_tile 0, 1, 0
    expect_bus terrain_cells + 10 * 6 * Cell, 0
    expect_tile 10, 5, 0
    ret

test_arguments_may_be_registers_variables_and_flips:
    set_byte tally, 3
    ld a, 2 : ld hl, 1 << 8 | 4
    put_tile l, a, (tally)
    expect_tile 4, 2, 3
    ld a, 2 : ld de, 5 << 8 | 1
    put_tile e, d, a
    expect_tile 1, 5, 2
    put_tile 0, 0, 1 | CELL_FLIP_X
    expect_tile 0, 0, 1 | CELL_FLIP_X
    ret

test_a_map_that_is_shown_again_is_blank:
    put_tile 1, 1, 1
    show_layer LAYER0, large, 0, 200
    expect_tile 1, 1, 0
    put_tile 2, 1, 1
    expect_tile 1, 1, 0
    ret

test_a_cells_middle_follows_its_size_and_the_scroll:
    cell_middle 3, 2
    expect_pair de, 56
    expect_pair hl, 40
    show_layer LAYER0, small, 0, 200
    set_word terrain.x, 100
    cell_middle 255, 2
    expect_pair de, 2044 - 100
    expect_pair hl, 20
    fill_tiles 0, 3, 255, 1, 1
    expect_tile 254, 3, 1
    expect_tile 255, 3, 0
    ret
