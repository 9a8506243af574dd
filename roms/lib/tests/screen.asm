    include "harness.inc"

picture_layer:
    db LAYER_KIND_BITMAP, 0
    d24 .pixels, 0, 0
    dw 4, 2, 4
.pixels:
    db 1, 2, 3, 4
    db 5, 6, 7, 0

records:
    Sprite 0, 10, 0, 20, 7
    db $ff
    Sprite 0, 30, 0, 40, 8

test_sprites_are_listed_in_the_order_drawn:
    ld bc, 5 : ld de, -3 : ld hl, 9 : ld a, SPRITE_FLIP_X
    call sprite_put
    ld hl, records : ld de, Sprite + 1 : ld bc, 2
    call sprites_draw
    ld hl, records : call sprite_draw
    call sprites_show
    expect_word VIDEO_SPRITE_COUNT, 4
    expect_bus sprite_tables + Sprite.x, -3 & $ffff
    expect_bus sprite_tables + 2 * Sprite + Sprite.image, 8
    expect_bus sprite_tables + 3 * Sprite + Sprite.image, 7
    ret

test_the_brush_draws_a_changed_copy_of_its_record:
    ld hl, records : call brush_load
    call brush_draw
    set_word brush.x, 40
    call brush_draw
    expect_bus sprite_tables + Sprite.x, 10
    expect_bus sprite_tables + Sprite + Sprite.x, 40
    expect_bus sprite_tables + Sprite + Sprite.image, 7
    ret

test_too_many_sprites_spoil_nothing:
    ld hl, records : ld de, 0 : ld bc, MAX_SPRITES + 5
    call sprites_draw
    expect_bus sprite_tables + SPRITE_TABLE_SIZE - Sprite + Sprite.image, 7
    expect_bus sprite_tables + SPRITE_TABLE_SIZE + Sprite.image, 0
    ret

test_the_shown_table_is_not_drawn_on:
    ld hl, records : call sprite_draw
    call sprites_show
    ld hl, records + Sprite + 1 : call sprite_draw
    expect_bus sprite_tables + Sprite.image, 7
    ret

test_a_shown_table_can_be_added_to:
    ld hl, records : call sprite_draw
    call sprites_show
    call sprites_reopen
    ld hl, records + Sprite + 1 : call sprite_draw
    call sprites_show
    expect_word VIDEO_SPRITE_COUNT, 2
    expect_bus sprite_tables + Sprite + Sprite.image, 8
    ret

test_a_layer_starts_afresh:
    set_word LAYER2_SCROLL_X, 99
    ld de, LAYER2 : ld hl, picture_layer : ld c, LAYER_WRAP_X : ld b, 77
    call layer_show
    expect_byte (LAYER2_CONTROL), LAYER_KIND_BITMAP | LAYER_WRAP_X
    expect_byte (LAYER2_DEPTH), 77
    expect_word LAYER2_WIDTH, 4
    expect_word LAYER2_SCROLL_X, 0
    expect_word LAYER2_CLIP_BOTTOM, SCREEN_HEIGHT
    call layers_reset
    expect_byte (LAYER2_CONTROL), 0
    ret

test_a_turned_layer_is_hit_where_it_is_seen:
    show_layer LAYER1, picture_layer, 0, 1
    subject 100, 100
    scale 10
    ld (ix + Actor.angle), ANGLE_DOWN
    ld hl, LAYER1 : call layer_pose
    place 105, 85                       ; the top left corner has turned to the top right
    ld hl, LAYER1 : call layer_pixel
    expect_byte a, 1
    place 95, 115
    ld hl, LAYER1 : call layer_pixel
    expect_flag z
    ret

test_a_line_list_is_pointed_at:
    ld hl, .lines : ld b, 2 : call lines_show
    expect_word VIDEO_LINE_LIST, .lines
    expect_byte (VIDEO_LINE_COUNT), 2
    expect_word .lines + LineEntry + LineEntry.target, LAYER1_SCROLL_X
    ret
.lines:
    line_value 10, VIDEO_BACKDROP, 3, $123456
    line_table 20, 8, LAYER1_SCROLL_X, 2, records

test_text_takes_the_pen_and_the_ink:
    ld de, 3 << 8 | 2 : call text_goto
    ld a, INK_RED : call text_ink
    ld a, 'A' : call text_char
    ld hl, .more : call text_write
    expect_word text_cells + (2 * TEXT_COLUMNS + 3) * Cell, FONT_TILE + INK_RED * FONT_CODES + 'A'
    expect_text 3, 2, "AB"
    expect_text 3, 3, "C"
    ret
.more: db "B\nC", 0

test_text_off_the_screen_is_dropped:
    text 38, 0, INK_WHITE, "WXYZ"
    text 0, TEXT_ROWS, INK_WHITE, "Q"   ; check: ignore bad-argument
    expect_text 38, 0, "WX"
    expect_word text_cells + TEXT_COLUMNS * Cell, 0
    expect_byte (font_built), 1
    ret

test_a_letter_outside_the_font_is_one_question_mark:
    text 0, 0, INK_WHITE, "a日😀b"
    expect_text 0, 0, "a??b"
    ret

test_an_accented_letter_is_one_cell_whole_or_byte_by_byte:
    text 0, 0, INK_WHITE, "é"
    ld a, $c3 : call text_char
    ld a, $a9 : call text_char
    ld a, '!' : call text_char
    expect_word text_cells, FONT_TILE + FONT_ASCII + 1
    expect_word text_cells + Cell, FONT_TILE + FONT_ASCII + 1
    expect_text 2, 0, "!"
    ret

test_text_is_centred:
    ld hl, .word : ld e, 5 : call text_centre
    expect_text 18, 5, "FOUR"
    ret
.word: db "FOUR", 0

test_numbers_are_padded_but_never_cut:
    pen 0, 0, INK_WHITE
    ld hl, 42 : ld bc, 5 << 8 | '0' : call text_number
    ld hl, 0 : ld bc, 2 << 8 | ' ' : call text_number
    ld hl, 65535 : ld b, 2 : call text_number
    ld de, $ffff : ld hl, de : ld b, 11 : call text_long
    expect_text 0, 0, "00042 065535 4294967295"
    ret

test_rows_are_erased:
    text 0, 4, INK_WHITE, "a\nb\nc"
    ld e, 4 : ld b, 2 : call text_clear_rows
    expect_word text_cells + 5 * TEXT_COLUMNS * Cell, 0
    expect_text 0, 6, "c"
    call text_clear
    expect_word text_cells + 6 * TEXT_COLUMNS * Cell, 0
    ret

test_a_menu_wraps_and_gives_its_choice:
    ld hl, .menu : call menu_open
    expect_text 8, 4, "> ONE"
    call menu_update
    expect_flag z
    press PAD_UP : call menu_update
    expect_flag nc
    expect_flag nz
    expect_text 8, 4, "  ONE"
    expect_text 8, 8, "> THREE"
    press PAD_DOWN : call menu_update
    press PAD_DOWN : call menu_update
    press PAD_START : call menu_update
    expect_flag c
    expect_byte a, 1
    expect_pair hl, 222
    text 7, 8, INK_RED, "[" : text 15, 8, INK_RED, "]"
    call menu_close
    expect_text 8, 4, "     "
    expect_text 7, 8, "[       ]"
    ret
.menu:
    menu 10, 4
    item "ONE", 111
    item "TWO", 222
    item "THREE", 333
    end_menu

test_a_menu_erases_every_line_of_a_caption:
    ld hl, .menu : call menu_open
    call menu_close
    expect_text 8, 4, "            "
    expect_text 8, 5, "   "
    ret
.menu:
    menu 10, 4
    item "LONG FIRST\nEND", 0
    end_menu

test_centring_counts_characters_and_takes_each_line_alone:
    centred 1, INK_WHITE, "日→ж😀\nAB"
    expect_text 18, 1, "????"
    expect_text 19, 2, "AB"
    ret

test_clearing_no_rows_clears_nothing:
    text 0, 2, INK_WHITE, "A"
    ld e, 2 : ld b, 0 : call text_clear_rows
    expect_text 0, 2, "A"
    ret

test_the_next_scene_has_palette_3_back:
    set_address VIDEO_PALETTE_3, $123456
    write "A"
    call layers_reset
    write "B"
    ld a, (LAYER3_CONTROL)
    or a
    expect_flag nz
    next_scene .scene
.scene:
    expect_word VIDEO_PALETTE_3, $3456
    expect_byte (VIDEO_PALETTE_3 + 2), $12
    write "C"
    set_address VIDEO_PALETTE_3, $010203
    next_scene .last
.last:
    expect_word VIDEO_PALETTE_3, $0203
    exit_with 0

test_numbers_are_written_at_the_right_of_their_cells:
    set_byte tally, 207
    pen 2, 3, INK_GOLD
    write_byte (tally), 4
    write_word 65535, 1
    ld hl, .unit
    write hl
    expect_text 2, 3, " 20765535m"
    ld hl, .unit
    centred 5, INK_RED, hl
    expect_text 19, 5, "m"
    ret
.unit:
    dz "m"

test_signed_numbers_have_their_sign_beside_them:
    pen 0, 3, INK_GOLD
    write_signed -12, 4
    write_signed 7, 2
    write_signed -32768, 1
    expect_text 0, 3, " -12 7-32768"
    ret

test_a_bitmap_as_terrain_is_measured_in_pixels:
    show_layer LAYER0, picture_layer, 0, 200
    use_terrain LAYER0, 1
    expect_word terrain.width, 4
    expect_word terrain.height, 2
    ret

test_printing_numbers_keeps_registers_and_flags:
    ld hl, $1234 : ld bc, $5678 : ld a, 9 : cp 10
    print_byte b
    print_word hl
    expect_flag c
    expect_byte a, 9
    expect_pair hl, $1234
    expect_pair bc, $5678
    ret
