    include "harness.inc"

before_each:
    show_map map_meadow_whole
    ret

test_a_whole_map_is_shown_and_is_the_terrain:
    expect_byte (VIDEO_BACKDROP + 2), $60
    ld hl, (terrain.width)
    expect_pair hl, 40 * 16
    ld de, 8 : ld hl, 19 * 16 : call terrain_at
    expect_flag nz
    ld de, 24 : ld hl, 8 : call terrain_at
    expect_flag z
    ret

test_the_camera_scrolls_it:
    set_word camera.x, 70
    call camera_update
    ld hl, (LAYER0_SCROLL_X)
    expect_pair hl, 70
    ret

test_animated_tiles_are_shown_from_ram:
    expect_byte (LAYER0_TILES + 2), bus(animated_tiles) >> 16
    show_layer LAYER1, map_meadow_layer, 0, 9
    animate_tiles map_meadow_tiles_animation
    expect_byte (LAYER1_TILES + 2), bus(animated_tiles) >> 16
    ret
