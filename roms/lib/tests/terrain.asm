    include "harness.inc"

SOLID   equ %01
WATER   equ %10

; 64 by 40 cells of 8 pixels. The top left corner is a room; the rest is empty.
    macro cells a?, b?, c?, d?, e?, f?, g?, h?
    dw a?, b?, c?, d?, e?, f?, g?, h?
    ds 56 * Cell
    endm
    section data
room:
    cells 1, 1, 1, 1, 1, 1, 1, 0
    cells 1, 0, 0, 0, 0, 0, 1, 0
    cells 1, 0, 0, 0, 0, 0, 1, 0
    cells 1, 2, 0, 0, 0, 1, 1, 0
    cells 1, 1, 1, 1, 1, 1, 1, 0
    ds 35 * 64 * Cell
.attributes:
    db 0, SOLID, WATER

    section home
room_layer:
    db LAYER_KIND_TILES_8, 0
    d24 room, 0, room.attributes
    dw 64, 40, 0

pellet: bullet 5, 0, 2, 1

before_each:
    show_layer LAYER1, room_layer, 0, 100
    ld iy, LAYER1 : ld a, SOLID : call terrain_use
    subject 20, 16
    box 6, 6, 0
    ret

test_points_are_looked_up_as_the_terrain_scrolls:
    ld de, 8 : ld hl, 24 : call terrain_at
    expect_flag z
    expect_byte a, WATER
    expect_pair hl, 2
    scroll 1.5
    .2 call terrain_update
    ld de, 37 : ld hl, 24 : call terrain_at
    expect_flag nz
    ret

test_a_cell_changes_and_the_rest_stay:
    ld de, 20 : ld hl, 16 : ld bc, 1 : call terrain_set
    ld de, 0 : ld hl, 0 : ld bc, 0 : call terrain_set
    ld de, -1 : ld hl, 0 : ld bc, 1 : call terrain_set
    ld de, 16 : ld hl, 23 : call terrain_at
    expect_flag nz
    ld de, 0 : ld hl, 0 : call terrain_at
    expect_flag z
    ld de, 8 : ld hl, 0 : call terrain_at
    expect_flag nz
    ret

; Show the room afresh on a layer, and change the cell at (20, 16).
    macro change_room layer, cell
    show_layer layer, room_layer, 0, 100
    use_terrain layer, SOLID
    ld de, 20 : ld hl, 16 : ld bc, cell : call terrain_set
    endm

    macro expect_room layer, cell
    use_terrain layer, SOLID
    ld de, 20 : ld hl, 16 : call terrain_at
    expect_pair hl, cell
    ld de, 8 : ld hl, 24 : call terrain_at
    expect_pair hl, 2
    endm

test_each_layer_keeps_its_own_changes_however_often_others_are_shown_again:
    change_room LAYER1, 5
    change_room LAYER0, 6
    dup 8
    change_room LAYER1, 7
    change_room LAYER2, 8
    edup
    change_room LAYER3, 9
    expect_room LAYER0, 6
    expect_room LAYER1, 7
    expect_room LAYER2, 8
    expect_room LAYER3, 9
    ret

test_a_box_is_in_the_terrain_by_one_pixel:
    place 45, 16
    call actor_in_terrain
    expect_flag z
    place 46, 16
    call actor_in_terrain
    expect_flag nz
    expect_pair de, 48
    expect_pair hl, 13
    ret

    macro run_into angle, x, y, wall
    blocked_by_terrain
    move angle, 100
    turns 1
    expect_position x, y
    expect_byte (ix + Actor.walls), wall
    endm

test_thin_walls_stop_fast_actors:
    run_into ANGLE_RIGHT, 45, 16, WALL_RIGHT
    run_into ANGLE_DOWN, 45, 21, WALL_BELOW
    run_into ANGLE_LEFT, 11, 21, WALL_LEFT
    run_into ANGLE_UP, 11, 11, WALL_ABOVE
    expect_field Actor.velocity_y, 0
    ret

test_the_nearest_wall_counts_whichever_row_it_is_in:
    place 20, 24
    run_into ANGLE_RIGHT, 37, 24, WALL_RIGHT
    ret

test_an_actor_slides_along_a_wall:
    blocked_by_terrain
    gravity 0.4
    move ANGLE_RIGHT, 0.25
    turns 40
    expect_position 30, 29
    expect_field Actor.velocity_x, $40
    ret

test_a_resting_actor_feels_the_floor_every_frame:
    blocked_by_terrain
    gravity 0.05
    turns 40
    dup 6
    turns 1
    expect_byte (ix + Actor.walls), WALL_BELOW
    edup
    ret

test_ground_actors_land_and_are_carried:
    call on_floor
    expect_position 20, 29
    scroll 0.5
    turns 4
    expect_position 18, 29
    call on_ceiling
    expect_position 18, 11
    place 18, 20
    ld hl, 5 : call actor_land
    expect_flag z
    ret

test_with_no_ground_there_is_no_actor:
    place 200, 16
    call on_floor
    turns 1
    expect_byte (pool.count), 0
    ret

test_walls_stop_bullets:
    ring pellet, 4, 4
    .3 call bullets_update
    call bullets_hit_terrain
    expect_word bullets.count, 3
    ret

test_a_thin_wall_stops_a_fast_bullet:
    fire pellet, 40
    call bullets_update
    call bullets_hit_terrain
    expect_word bullets.count, 0
    ret

test_the_camera_stops_at_the_edges:
    call camera_follow
    expect_word camera.x, 0
    place 200, 1000
    call camera_follow
    expect_word camera.x, 40
    expect_word camera.y, 40 * 8 - SCREEN_HEIGHT
    call camera_sees
    expect_flag nc
    call actor_keep_in_view
    expect_position 200, 40 * 8 - 3
    call camera_sees
    expect_flag c
    ret

test_layers_follow_the_camera:
    set_word camera.x, 100
    set_word terrain.x, 20
    call camera_update
    expect_word VIDEO_CAMERA_X, 100
    expect_word LAYER1_SCROLL_X, 120
    ld iy, LAYER0 : load_fixed bc, 0.25 : call camera_parallax
    expect_word LAYER0_SCROLL_X, 30
    ret

test_a_shake_dies_away:
    shake 5
    ld bc, 20 << 8
.frame:
    push bc
    call camera_update
    pop bc
    ld a, (VIDEO_CAMERA_Y) : or c : ld c, a
    djnz .frame
    expect_flag nz
    call camera_update
    expect_word VIDEO_CAMERA_X, 0
    expect_word VIDEO_CAMERA_Y, 0
    ret

    section ram
bounced_at: ds 4

    section home
note_bounce:
    expect_byte a, SOLID
    ld (bounced_at), de
    ld (bounced_at + 2), hl
    jp count_one

test_a_ball_is_reflected_and_told_which_tile_it_hit:
    bounce_off_terrain note_bounce
    move ANGLE_LEFT, 4
    turns 3
    expect_byte (tally), 1
    expect_word bounced_at, 7
    expect_byte (ix + Actor.walls), WALL_LEFT
    expect_byte (ix + Actor.heading + 1), ANGLE_RIGHT
    turns 1
    expect_position 15, 16
    move ANGLE_DOWN - 10, 5
    turns 3
    expect_byte (tally), 2
    expect_word bounced_at + 2, 32
    expect_byte (ix + Actor.heading + 1), ANGLE_UP + 10
    ret

test_a_ball_in_a_corner_hits_both_walls_and_comes_back:
    place 12, 12
    bounce_off_terrain note_bounce
    move ANGLE_LEFT + 32, 6
    turns 1
    expect_byte (tally), 2
    expect_byte (ix + Actor.heading + 1), 32
    turns 1
    expect_position 15, 15
    ret

test_a_ball_that_vanishes_at_a_wall_hits_no_other:
    place 12, 12
    bounce_off_terrain .burst
    move ANGLE_LEFT + 32, 6
    turns 1
    expect_byte (tally), 1
    ret
.burst:
    call count_one
    vanish

test_a_falling_ball_needs_no_routine_and_never_gains_height:
    gravity 0.25
    bounce_off_terrain 0
    ld b, 200
.frame:
    push bc
    turns 1
    ld a, (ix + Actor.y) : cp 16
    expect_flag nc
    bit 7, (ix + Actor.velocity_y + 1)
    call nz, count_one
    pop bc
    djnz .frame
    ld a, (tally) : cp 50
    expect_flag nc
    ret
