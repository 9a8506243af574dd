    include "harness.inc"

; 8 by 8 cells of 8 pixels: a floor from x = 8 to 47 at y = 56, with a wall on its left end.
    section data
ledge:
    ds 6 * 8 * Cell
    dw 0, 1, 0, 0, 0, 0, 0, 0
    dw 0, 1, 1, 1, 1, 1, 0, 0
.attributes:
    db 0, 1

    section home
ledge_layer:
    db LAYER_KIND_TILES_8, 0
    d24 ledge, 0, ledge.attributes
    dw 8, 8, 0

before_each:
    show_layer LAYER1, ledge_layer, 0, 100
    use_terrain LAYER1, 1
    subject 30, 52
    box 8, 8, 0
    blocked_by_terrain
    gravity 0.25
    ret

test_an_actor_at_rest_is_on_the_ground_every_frame:
    dup 8
    turns 1
    call actor_on_ground
    expect_flag nz
    edup
    ret

test_one_pixel_of_ground_is_enough:
    place 51, 52
    call actor_on_ground
    expect_flag nz
    place 52, 52
    call actor_on_ground
    expect_flag z
    place 30, 51
    call actor_on_ground
    expect_flag z
    ret

test_a_jump_rises_and_lands:
    jump 4
    turns 16
    expect_position 30, 22
    turns 20
    expect_position 30, 52
    ret

test_only_a_rising_jump_is_cut:
    jump 3
    call actor_cut_jump
    expect_field Actor.velocity_y, -$180
    set_field Actor.velocity_y, $100
    call actor_cut_jump
    expect_field Actor.velocity_y, $100
    ret

    macro run_with buttons, velocity, condition, flip
    ld a, buttons : ld de, $180 : call actor_run
    expect_flag condition
    expect_field Actor.velocity_x, velocity
    expect_byte (ix + Actor.flags), flip
    endm

test_running_faces_the_way_and_leaves_the_jump_alone:
    jump 2
    run_with PAD_LEFT | PAD_A, -$180, nz, SPRITE_FLIP_X
    run_with PAD_LEFT | PAD_RIGHT, 0, z, SPRITE_FLIP_X
    run_with PAD_RIGHT | PAD_UP, $180, nz, 0
    run_with 0, 0, z, 0
    ld de, -1 : call actor_walk
    expect_byte (ix + Actor.flags), SPRITE_FLIP_X
    expect_field Actor.velocity_y, -$200
    ret

test_a_patrol_turns_at_the_wall_and_at_the_ledge:
    follow .path
    turns 10
    expect_position 20, 52
    turns 26
    expect_position 45, 52
    turns 5
    expect_position 40, 52
    ret
.path:
    patrol -1

test_a_patrol_does_not_turn_in_the_air:
    place 60, 10
    ld de, $100 : call actor_patrol
    expect_field Actor.velocity_x, $100
    ret
