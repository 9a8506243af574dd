    include "harness.inc"

; In meadow.txt: a hill at x = 80 to 143, a plank at 208 to 255, a ladder at 304, through a floor at
; y = 240, another that meets a plank at 384, a pit from 416, and a slope under a roof at 576.
GROUND      equ 19 * 16 - 10    ; the y of an actor that stands on each
HILL        equ GROUND - 16
PLANK       equ GROUND - 32
UPSTAIRS    equ GROUND - 64
GROUP_LIFT  equ 1

    section ram
buttons:    ds 2
pose:       ds 1
jumps:      ds 1

    section home
; Hold some buttons for some frames.
    macro hold mask, count
    set_word buttons, mask
    turns count
    endm

    macro expect_standing y
    expect_field Actor.y, y
    call actor_on_ground
    expect_flag nz
    endm

    macro stand x, y
    place x, y
    hold 0, 1
    endm

walker:
    actor 1, 50
    box 10, 20, 0
    gravity 0.25
    on_foot GROUP_LIFT
    each_frame .play
    stop
.play:
    push ix
    ld ix, pad_1
    ld de, (buttons)
    call pad_feed
    pop ix
    control .gait
    ld (pose), a
    ret nc
    ld hl, jumps
    inc (hl)
    ret
.gait: gait 2, 0.5, 5, 1, PAD_A

lift:
    actor 0, 50
    box 40, 8, GROUP_LIFT
    stop

before_each:
    show_map map_meadow_whole
    create walker, 40, GROUND
    ld ix, iy
    turns 1
    ret

; Run for b frames, and fail on any in the air.
run_on_ground:
    push bc
    turns 1
    expect_byte (pose), POSE_RUNNING
    pop bc
    djnz run_on_ground
    ret

test_it_runs_over_a_hill_at_full_speed_without_leaving_the_ground:
    set_word buttons, PAD_RIGHT
    ld b, 38 : call run_on_ground
    expect_position 111, HILL
    ld b, 30 : call run_on_ground
    expect_position 171, GROUND
    set_word buttons, PAD_LEFT
    ld b, 70 : call run_on_ground
    expect_position 49, GROUND
    ret

test_a_wall_stops_it_and_so_does_a_roof_over_a_slope:
    hold PAD_LEFT, 20
    expect_position 21, GROUND
    expect_byte (ix + Actor.walls), WALL_LEFT | WALL_BELOW
    ld de, 36 * 16 : ld hl, 16 * 16 : ld bc, 1 : call terrain_set
    ld de, 36 * 16 : ld hl, 17 * 16 : ld bc, 0 : call terrain_set
    stand 560, GROUND
    hold PAD_RIGHT, 20
    call actor_in_terrain
    expect_flag z
    expect_standing 17 * 16 + 10
    ret

test_it_jumps_up_through_a_plank_lands_on_it_and_drops_through:
    stand 230, GROUND
    hold PAD_A, 5
    expect_byte (pose), POSE_RISING
    hold PAD_A, 35
    expect_standing PLANK
    hold PAD_DOWN, 1
    hold PAD_DOWN | PAD_A, 25
    expect_standing GROUND
    expect_byte (jumps), 1
    ret

test_a_tap_jumps_lower:
    stand 230, GROUND
    hold PAD_A, 1
    hold 0, 30
    expect_standing GROUND
    ret

test_a_late_press_still_jumps_for_a_while:
    place 430, GROUND
    hold 0, JUMP_LATE - 1
    expect_byte (pose), POSE_FALLING
    hold PAD_A, 1
    expect_byte (jumps), 1
    hold 0, 1
    hold PAD_A, 1
    expect_byte (jumps), 1
    ret

test_a_press_that_is_too_late_does_not:
    place 430, GROUND
    hold 0, JUMP_LATE
    hold PAD_A, 1
    expect_byte (jumps), 0
    ret

    macro press_before_landing frames
    place 40, GROUND - 3 * ((frames) + 1)
    ld (ix + Actor.grace), 0
    ld (ix + Actor.walls), 0
    gravity 0
    set_field Actor.velocity_y, $300
    hold PAD_A, (frames) + 2
    endm

test_an_early_press_jumps_on_landing:
    press_before_landing JUMP_EARLY
    expect_byte (jumps), 1
    ret

test_a_press_that_is_too_early_does_not:
    press_before_landing JUMP_EARLY + 1
    expect_byte (jumps), 0
    expect_standing GROUND
    ret

test_a_long_fall_is_no_faster_than_the_limit:
    place 40, 0
    hold 0, 40
    expect_field Actor.velocity_y, FALL_LIMIT << 8
    ret

test_it_climbs_through_a_hole_stands_on_the_ladder_and_climbs_down:
    stand 305, GROUND
    hold PAD_UP, 20
    expect_byte (pose), POSE_CLIMBING
    hold 0, 20
    expect_byte (pose), POSE_HANGING
    expect_position 312, GROUND - 20
    hold PAD_UP, 60
    expect_standing UPSTAIRS
    expect_byte (pose), POSE_STANDING
    hold PAD_DOWN, 70
    expect_standing GROUND
    expect_byte (pose), POSE_STANDING
    ret

test_it_walks_past_a_ladder_and_jumps_off_one:
    stand 290, GROUND
    set_word buttons, PAD_RIGHT
    ld b, 25 : call run_on_ground
    stand 312, GROUND
    hold PAD_UP, 5
    hold PAD_UP | PAD_A, 3
    expect_byte (pose), POSE_RISING
    ret

test_a_ladder_may_stand_on_a_plank:
    stand 392, PLANK - 16
    expect_standing PLANK - 16
    hold PAD_DOWN, 40
    expect_standing PLANK
    ret

test_a_blow_knocks_it_off_a_ladder:
    stand 312, GROUND
    hold PAD_UP, 10
    ld a, ANGLE_LEFT : ld de, $200 : call actor_knock_back
    hold 0, 30
    expect_standing GROUND
    ret

test_a_lift_carries_it_every_way:
    create lift, 450, 200
    push iy
    stand 450, 170
    hold 0, 20
    expect_standing 186
    pop iy
    push iy
    ld (iy + Actor.velocity_x + 1), 1
    ld (iy + Actor.velocity_y + 1), -3
    hold 0, 10
    expect_position 460, 156
    pop iy
    ld (iy + Actor.velocity_x + 1), -2
    ld (iy + Actor.velocity_y + 1), 4
    hold 0, 10
    expect_position 440, 196
    hold PAD_A, 2
    expect_byte (pose), POSE_RISING
    ret

test_a_lift_leaves_it_on_the_ground_and_cannot_push_it_into_a_wall:
    create lift, 40, GROUND
    ld (iy + Actor.velocity_x + 1), -1
    push iy
    stand 40, GROUND - 14
    hold 0, 25
    expect_position 21, GROUND - 14
    pop iy
    ld (iy + Actor.velocity_x + 1), 0
    ld (iy + Actor.velocity_y + 1), 2
    hold 0, 20
    expect_position 21, GROUND
    ret

test_a_patrol_crosses_a_hill_and_keeps_to_a_plank_or_a_lift:
    each_frame 0
    follow .path
    turns 70
    expect_position 180, GROUND
    place 230, PLANK
    turns 70
    expect_standing PLANK
    create lift, 450, 200
    place 450, 186
    turns 70
    expect_standing 186
    ret
.path:
    patrol 2

test_a_wide_patrol_turns_at_a_low_ledge_and_goes_down_a_slope:
    each_frame 0
    box 36, 20, 0
    place 112, HILL
    follow .path
    turns 33
    expect_standing GROUND
    place 230, PLANK
    turns 70
    expect_standing PLANK
    ret
.path:
    patrol 2

test_a_rising_lift_catches_up_with_a_jump:
    create lift, 450, 300
    push iy
    stand 450, 286
    pop iy
    ld (iy + Actor.velocity_y + 1), -4
    hold PAD_A, 40
    expect_standing 286 - 4 * 40
    ret

test_coming_down_on_another_is_a_stomp_and_walking_into_it_is_not:
    create dummy, 40, GROUND + 4
    call actor_stomps
    expect_flag z
    place 40, GROUND - 10
    bounce 3
    call actor_stomps
    expect_flag nz
    place 40, GROUND - 2
    call actor_stomps
    expect_flag z
    hold 0, 1
    expect_field Actor.velocity_y, -$160
    ret

test_the_maps_edges_are_walls:
    stand 630, GROUND - 16
    hold PAD_RIGHT, 10
    expect_field Actor.x, 640 - 5
    ret

test_the_camera_stays_still_in_its_dead_zone_and_settles_on_the_ground:
    place 300, 150
    call camera_follow
    ld (ix + Actor.walls), 0
    place 320, 120
    track 40, 60
    expect_word camera.x, 140
    expect_word camera.y, 30
    place 323, 118
    track 40, 60
    expect_word camera.x, 143
    expect_word camera.y, 28
    ld (ix + Actor.walls), WALL_BELOW
    track 40, 60
    expect_word camera.y, 28 - CAMERA_DRIFT
    ret
