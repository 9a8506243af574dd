    include "harness.inc"
    include "yard.inc"

SOLID   equ %100

walks:  facings_sheet 10, 2, 4
by_name: facings once, once, twice, once
twice:  frames 40, 2, 2 : end_frames 0
once:   frames 30, 2, 2 : end_frames 0

post:
    actor 0, 0
    box 16, 16, SOLID
    top_down 0
    stop

before_each:
    call use_yard
    subject 40, 40
    box 12, 12, 0
    top_down SOLID
    use_facings walks
    ret

test_it_shows_the_way_that_it_walks_and_stands_on_the_first_image:
    turns 9
    expect_field Actor.image, 12
    move ANGLE_LEFT, 1
    turns 1
    expect_field Actor.image, 14
    turns 4
    expect_field Actor.image, 15
    call actor_stand
    turns 9
    expect_field Actor.image, 14
    use_facings by_name
    expect_field Actor.image, 40
    ret

test_it_keeps_its_facing_on_a_diagonal_unless_that_is_backward:
    move ANGLE_DOWN - 32, 1
    turns 1
    expect_byte (ix + Actor.facing), ANGLE_DOWN
    move ANGLE_UP + 30, 1
    turns 1
    expect_byte (ix + Actor.facing), ANGLE_UP
    call actor_stand
    expect_byte (ix + Actor.heading + 1), ANGLE_UP
    ret

test_an_animation_that_is_showing_is_not_started_again:
    use_facings 0
    dup 6
    keep_animating once
    turns 1
    edup
    expect_field Actor.image, 31
    set_field Actor.image, 1
    keep_animating once
    expect_field Actor.image, 30
    ld (ix + Actor.hold), 0
    keep_animating once
    turns 2
    expect_field Actor.image, 31
    ret

    macro walk_from x, y, angle, frames
    place x, y
    move angle, 1
    turns frames
    endm

test_it_is_nudged_round_a_corner_that_it_only_just_catches:
    walk_from 58, 33, ANGLE_RIGHT, 20
    expect_position 58 + 13, 26
    walk_from 150, 62, ANGLE_LEFT, 14       ; into the gap
    expect_position 150 - 10, 58
    walk_from 146, 26, ANGLE_DOWN, 10
    expect_position 150, 26 + 6
    walk_from 61, 102, ANGLE_UP, 10
    expect_position 58, 102 - 7
    ret

test_a_wall_that_it_meets_more_fully_stops_it:
    walk_from 58, 34, ANGLE_RIGHT, 20
    expect_position 58, 34
    expect_byte (ix + Actor.walls), WALL_RIGHT
    ret

test_it_slides_along_a_wall_and_goes_on_past_its_end:
    walk_from 58, 90, ANGLE_DOWN - 32, 40
    ld a, (ix + Actor.x)
    cp 70
    expect_flag nc
    ret

test_the_edges_of_the_map_stop_it:
    walk_from 10, 10, ANGLE_UP - 32, 20
    expect_position 6, 6
    walk_from 630, 470, ANGLE_DOWN - 32, 20
    expect_position 634, 474
    ret

test_a_solid_actor_stops_it_and_it_slides_along_that:
    create post, 200, 200
    walk_from 180, 200, ANGLE_RIGHT, 20
    expect_position 186, 200
    expect_byte (ix + Actor.walls), WALL_RIGHT
    walk_from 200, 220, ANGLE_UP, 20
    expect_position 200, 214
    expect_byte (ix + Actor.walls), WALL_ABOVE
    move ANGLE_UP + 32, 1.41421
    turns 5
    expect_position 205, 214
    ret

test_it_can_walk_out_of_a_solid_actor:
    create post, 200, 200
    walk_from 200, 200, ANGLE_RIGHT, 20
    expect_position 220, 200
    ret

test_what_is_lower_is_nearer_within_limits:
    turns 1
    expect_byte (ix + Actor.depth), DEPTH_AT_TOP - 20
    place 0, 42 : call actor_depth_by_y
    expect_byte (ix + Actor.depth), DEPTH_AT_TOP - 21
    place 0, 2000 : call actor_depth_by_y
    expect_byte (ix + Actor.depth), DEPTH_NEAREST
    set_word camera.y, 2100 : call actor_depth_by_y
    expect_byte (ix + Actor.depth), DEPTH_FURTHEST
    ret

test_it_finds_the_tile_and_the_actor_that_it_faces:
    place 56, 40
    create post, 56, 56
    call actor_tile_ahead
    expect_flag z
    ld a, SOLID : call actor_find_ahead
    expect_flag nz
    ld a, ANGLE_RIGHT + 20 : call actor_face
    call actor_ahead
    expect_pair de, 56 + 6 + AHEAD_REACH
    expect_pair hl, 40
    call actor_tile_ahead
    expect_flag nz
    ld a, SOLID : call actor_find_ahead
    expect_flag z
    ret

blade:
    actor 4, 0
    swing 8, 8
    stop

watcher:
    actor 4, 0
    wait_for_target 300
    wander 2

test_a_child_swings_round_from_the_way_that_its_parent_faces:
    call actor_stand
    attach blade, 0, 10
    ld ix, iy
    turns 20
    expect_position 30, 40
    ret

test_a_watcher_wanders_once_the_target_is_near:
    create watcher, 300, 0
    ld ix, iy
    turns 5
    expect_position 300, 0
    set_word pool.target_x, 1
    turns 5
    ld de, 300 : ld hl, 0 : call actor_angle_to
    expect_pair de, 10
    and 63
    expect_flag z
    ret

hunter:
    actor 1, 0
    box 16, 16, 0
    top_down 0
    hunt 255, 1.5
    stop

test_a_hunter_as_wide_as_the_gap_finds_the_way_into_the_pen:
    place 88, 72
    call actor_be_target
    create hunter, 41, 70
    ld ix, iy
    turns 250
    call actor_aim
    ld a, e
    cp 2
    expect_flag c
    ret

test_its_box_shrinks_back_when_it_stops:
    move ANGLE_RIGHT, 16
    turns 1
    speed 0
    turns 2
    expect_byte (ix + Actor.box.half_width), 6
    ret

test_the_camera_does_not_take_a_wall_below_for_the_ground:
    place 40, 150
    ld (ix + Actor.walls), WALL_BELOW
    track 100, 160
    expect_word camera.y, 0
    ret

test_an_actor_in_another_bank_can_be_faced:
    create .banked, 80, 40
    ld a, ANGLE_LEFT
    as_other actor_face
    expect_byte (iy + Actor.image), 54
    ret
    section banked, bank 3
.banked:
    actor 0, 0
    top_down 0
    use_facings .table
    stop
.table:
    facings_sheet 50, 2, 4
