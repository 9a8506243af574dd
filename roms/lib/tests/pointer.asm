    include "harness.inc"

; Start a frame with the pointer here, and these buttons held.
    macro point x, y, buttons
    set_word POINTER_X, x
    set_word POINTER_Y, y
    set_byte POINTER_BUTTONS, POINTER_PRESENT | (buttons)
    call pads_read
    endm

    macro expect_box left, top, width, height, flag
    pointing_at left, top, width, height
    expect_flag flag
    endm

test_a_click_is_pressed_and_released_once:
    call pointer_start
    point 300, 200, 0
    point 300, 200, POINTER_RIGHT
    clicked POINTER_LEFT
    expect_flag z
    clicked POINTER_RIGHT
    expect_flag nz
    expect_byte (pointer.moved), 0
    point 44, 200, POINTER_RIGHT
    expect_word pointer.x, 44
    expect_byte (pointer.pressed), 0
    ld a, (pointer.moved) : or a
    expect_flag nz
    point 44, 200, 0
    expect_byte (pointer.released), POINTER_RIGHT
    point 44, 200, 0
    expect_byte (pointer.released), 0
    ret

test_a_click_from_before_is_not_reported:
    call pointer_own_cursor
    point 1, 1, POINTER_LEFT
    expect_byte (pointer.pressed), 0
    point 1, 1, POINTER_RIGHT
    expect_byte (pointer.released), 0
    call pointer_forget
    expect_byte (pointer.pressed), 0
    point 1, 1, 0
    expect_byte (pointer.released), 0
    ret

test_a_box_may_be_given_in_any_registers:
    call pointer_start
    point 103, 52, 0
    ld de, 100 : ld hl, 50 : ld c, 8
    pointing_at de, hl, 4, c
    expect_flag c
    expect_pair hl, 3
    expect_byte a, 2
    ret

test_a_box_holds_its_first_pixels_but_not_those_past_its_last:
    call pointer_start
    point 300, 100, 0
    ld hl, -10 : ld de, -4 : ld bc, 311 : ld a, 105 : call pointer_in
    expect_flag c
    expect_byte a, 104
    expect_pair hl, 310
    expect_box 300, 100, 1, 1, c
    expect_box 301, 100, 9, 9, nc
    expect_box 300, 101, 9, 9, nc
    expect_box 290, 100, 10, 9, nc
    expect_box 300, 90, 9, 10, nc
    set_byte POINTER_BUTTONS, 0
    call pads_read
    expect_box 300, 100, 1, 1, nc
    ret

test_a_menu_follows_the_mouse_but_a_still_one_leaves_the_pad_in_charge:
    ld hl, three : call menu_open
    point 84, 50, 0 : call menu_update
    expect_flag z
    point 85, 50, 0 : call menu_update
    expect_flag nc
    expect_flag nz
    expect_text 8, 6, "> TWO"
    point 86, 50, 0 : call menu_update
    expect_flag z
    press PAD_DOWN : call menu_update
    point 86, 50, 0 : call menu_update
    expect_byte (menu_choice), 2
    ret

test_a_menu_gives_the_item_that_a_tap_ends_on:
    ld hl, three : call menu_open
    point 0, 0, 0
    point 84, 34, POINTER_LEFT : call menu_update
    expect_flag nc
    point 200, 34, 0 : call menu_update
    expect_flag nc
    point 84, 34, POINTER_LEFT : call menu_update
    point 118, 75, 0 : call menu_update
    expect_flag c
    expect_byte a, 2
    expect_pair hl, 333
    ret

test_a_menu_that_opens_under_a_click_does_not_take_it:
    call pointer_start
    point 84, 34, 0
    point 84, 34, POINTER_LEFT
    ld hl, three : call menu_open
    point 84, 34, 0 : call menu_update
    expect_flag nc
    ret

three:
    menu 10, 4
    item "ONE", 111
    item "TWO", 222
    item "THREE", 333
    end_menu

test_a_button_is_held_and_then_released:
    call pointer_start
    point 5, 5, 0
    point 5, 5, POINTER_LEFT
    holding POINTER_LEFT
    expect_flag nz
    released POINTER_LEFT
    expect_flag z
    point 5, 5, 0
    holding POINTER_LEFT
    expect_flag z
    released POINTER_LEFT
    expect_flag nz
    ret

    macro expect_pointed_at x, y, flag
    point x, y, 0
    call actor_pointed_at
    expect_flag flag
    endm

test_the_pointer_finds_an_actor_s_box_through_the_camera:
    call pointer_start
    subject 1100, 50
    set_word camera.x, 1000
    expect_pointed_at 100, 50, nc
    box 300, 10, 0
    expect_pointed_at 249, 54, c
    expect_pointed_at 250, 54, nc
    expect_pointed_at 249, 55, nc
    expect_pointed_at 0, 45, c
    expect_pointed_at 0, 44, nc
    set_byte POINTER_BUTTONS, 0
    set_word POINTER_Y, 50
    call pads_read
    call actor_pointed_at
    expect_flag nc
    ret

test_an_actor_that_ignores_the_camera_is_found_where_it_is_seen:
    call pointer_start
    subject 100, 50
    box 10, 10, 0
    set_word camera.x, 1000
    expect_pointed_at 100, 50, nc
    style SPRITE_ON_SCREEN
    expect_pointed_at 100, 50, c
    ret

test_the_frontmost_actor_of_the_groups_is_found:
    call pointer_start
    subject 10, 10 : box 8, 8, %01
    subject 11, 10 : box 8, 8, %01
    subject 12, 10 : box 8, 8, %10 : ld (ix + Actor.depth), 49
    point 10, 10, 0
    xor a : call actors_pointed_at
    expect_byte (iy + Actor.x), 12
    ld a, %01 : call actors_pointed_at
    expect_byte (iy + Actor.x), 10
    call actor_remove
    ld a, %10 : call actors_pointed_at
    expect_flag z
    ret

test_one_click_takes_only_the_top_card_of_a_pile:
    call pointer_start
    create .card, 50, 50
    create .card, 50, 50
    point 50, 50, 0
    point 50, 50, POINTER_LEFT
    turns 1
    expect_byte (tally), 1
    point 50, 50, 0
    point 50, 50, POINTER_LEFT
    turns 1
    expect_byte (tally), 2
    ret
.card:
    actor 0, 10
    box 16, 16, 0
    wait_for_click
    call count_one
    vanish

test_a_piece_is_dragged_by_the_place_where_it_was_taken_and_glides_home:
    call pointer_start
    create .piece, 50, 50
    ld ix, iy
    point 45, 53, 0
    point 45, 53, POINTER_LEFT
    turns 1
    point 295, 13, POINTER_LEFT
    turns 1
    expect_position 300, 10
    point 295, 53, 0
    turns 1
    expect_position 290, 50
    turns 23
    expect_position 60, 50
    expect_byte (tally), 0
    turns 1
    expect_position 50, 50
    turns 1
    expect_byte (tally), 1
    ret
.piece:
    actor 0, 10
    box 16, 16, 0
    wait_for_click
    gravity 1
    drag
    glide 50, 50, 10
    call count_one
    stop

test_glides_in_a_row_take_one_step_a_frame_whatever_the_actor_was_doing:
    create .lift, 0, 0
    ld ix, iy
    turns 2
    expect_position 4, 8
    ret
.lift:
    actor 0, 10
    move ANGLE_LEFT, 4
    gravity 1
    glide 4, 0, 4
    glide 4, 40, 4
    stop

test_a_slow_slanting_glide_ends_on_its_point:
    set_word camera.y, -37
    create .snail, 20, 20
    ld ix, iy
    turns 135
    expect_byte (tally), 0
    turns 10
    expect_byte (tally), 1
    expect_position -20, -37
    ret
.snail:
    actor 0, 10
    glide -20, (camera.y), 0.5
    call count_one
    stop

test_arriving_somewhere_new_is_a_move_but_being_switched_on_is_not:
    call pointer_start
    point 10, 10, 0
    expect_byte (pointer.moved), 0
    set_byte POINTER_BUTTONS, 0
    call pads_read
    expect_byte (pointer.moved), 0
    point 90, 10, POINTER_LEFT
    ld a, (pointer.moved) : or a
    expect_flag nz
    ret
