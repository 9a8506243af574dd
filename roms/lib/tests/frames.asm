    include "harness.inc"

before_each:
    im 1
    ret

test_each_wait_is_one_frame:
    call frame_wait
    ld a, (SYSTEM_FRAME) : ld (tally), a
    call frame_wait
    call frame_hold
    ld b, 3 : call frames_hold
    ld a, (SYSTEM_FRAME) : ld hl, tally : sub (hl)
    expect_byte a, 5
    expect_word frame_count, 6
    ret

test_a_load_has_interrupts_off_until_the_next_frame:
    call frame_wait
    call frame_load
    ld a, i
    expect_flag po
    call frame_wait
    ld a, i
    expect_flag pe
    ret

test_a_scene_starts_empty:
    subject 1, 2
    set_byte LAYER1_CONTROL, LAYER_KIND_BITMAP
    press PAD_A
    ld hl, .scene : call scene_start
    fail "scene_start returned"
.scene:
    expect_byte (pool.count), 0
    expect_byte (LAYER1_CONTROL), 0
    expect_word pad_1.pressed, 0
    exit_with 0

test_a_change_of_scene_fades_out_and_in:
    ld hl, .scene : call scene_change
    fail "scene_change returned"
.scene:
    expect_byte (VIDEO_FADE), 255
    ld b, 16 : call frames_hold
    expect_byte (VIDEO_FADE), 0
    exit_with 0

test_a_fade_stops_at_its_target:
    ld a, 100 : ld b, 40 : call fade_to
    ld b, 2 : call frames_hold
    expect_byte (VIDEO_FADE), 80
    call fade_busy
    expect_flag nz
    ld b, 2 : call frames_hold
    expect_byte (VIDEO_FADE), 100
    call fade_busy
    expect_flag z
    call fade_out
    call frame_hold
    expect_byte (VIDEO_FADE), 100 + FADE_STEP
    call fade_in
    call frame_hold
    expect_byte (VIDEO_FADE), 100
    ret

test_a_flash_is_white_and_clears:
    ld a, 200 : ld b, 50 : call fade_flash
    call frame_hold
    expect_byte (VIDEO_FADE), 150
    expect_word VIDEO_FADE_COLOUR, $ffff
    ret

test_a_button_is_pressed_for_one_frame:
    set_word PAD1_BUTTONS, PAD_START | PAD_A
    set_word PAD2_BUTTONS, PAD_B
    call pads_read
    pressed PAD_START
    expect_flag nz
    expect_word pad_2.pressed, PAD_B
    call pads_read
    pressed PAD_START | PAD_A
    expect_flag z
    held PAD_A
    expect_flag nz
    ret

test_a_held_button_repeats_after_a_delay:
    ld ix, pad_1 : ld de, PAD_UP
    ld bc, (PAD_REPEAT_DELAY + 2 * PAD_REPEAT_PERIOD) << 8
.frame:
    call pad_feed
    ld a, (pad_1.repeated) : add a, c : ld c, a
    djnz .frame
    expect_byte c, 3
    ret

test_directions_give_angles:
    ld a, PAD_UP | PAD_LEFT | PAD_A : call pad_angle
    expect_flag c
    expect_byte a, 160
    ld a, PAD_LEFT | PAD_RIGHT : call pad_angle
    expect_flag nc
    ret

test_holding_for_no_frames_returns_at_once:
    ld b, 0 : call frames_hold
    expect_word frame_count, 0
    ret
