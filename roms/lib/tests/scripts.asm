    include "harness.inc"

; Start a script as the path of a new actor, which is left in ix.
    macro run script
    subject 100, 100
    spawn dummy, script
    ld ix, iy
    endm

test_a_wait_lasts_its_frames:
    run .script
    turns 255
    turns 46
    expect_byte (tally), 0
    turns 1
    expect_byte (tally), 1
    turns 9
    expect_byte (tally), 1
    ret
.script:
    wait 300
    ld a, 2 : call script_wait
    call count_one
    stop

test_loops_and_parts_nest:
    run .script
    turns 60
    expect_byte (tally), 2 * 3 * 4 + 1
    expect_byte (ix + Actor.path.used), 0
    ret
.script:
    repeat 2
    perform .part
    perform .part
    perform .part
    again
    call count_one
    stop
.part:
    ld a, 4 : call script_repeat
    wait_random 1, 2
    call count_one
    again
    done

test_a_part_can_be_left_from_inside_a_loop:
    run .script
    expect_byte (tally), 2
    expect_byte (ix + Actor.path.used), 0
    ret
.script:
    perform .part
    jp count_one
.part:
    repeat 5
    call count_one
    done

test_spawning_does_not_disturb_the_script:
    run .parent
    turns 5
    expect_byte (tally), 3
    ret
.parent:
    repeat 3
    spawn dummy, .child
    wait 1
    again
    stop
.child:
    wait 1
    call count_one
    vanish

test_scripts_and_paths_can_be_replaced:
    run .idle
    ld de, count_one : call actor_follow
    ld de, count_one : call actor_become
    turns 9
    expect_byte (tally), 2
    ret
.idle:
    wait 3
    fail "the old path went on"

test_a_script_can_replace_itself:
    create .kind, 0, 0
    turns 9
    expect_byte (tally), 1
    ret
.kind:
    actor 0, 0
    wait 1
    ld de, count_one : call actor_become
    wait 1
    fail "the old script went on"

test_a_path_can_replace_itself:
    run .first
    turns 9
    expect_byte (tally), 1
    ret
.first:
    follow count_one
    wait 1
    fail "the old path went on"

test_a_script_that_kills_its_actor_finishes_its_loops_and_leaves_none_behind:
    create .kind, 0, 0
    turns 9
    expect_byte (tally), 3 + 8
    ret
.kind:
    actor 0, 0
    health 1, .last
    repeat 3
    ld iy, ix : ld a, 1 : call actor_hurt
    call count_one
    again
    repeat 2
    wait 1
    fail "the old script went on"
.last:
    .3 repeat 2
    call count_one
    .3 again
    stop

test_a_path_that_kills_its_actor_is_left:
    run .poison
    turns 9
    expect_byte (tally), 1
    ret
.poison:
    health 1, count_one
    wait 1
    ld iy, ix : ld a, 1 : call actor_hurt
    wait 1
    fail "the path went on"

test_a_child_can_kill_the_parent_that_is_making_it:
    create .parent, 0, 0
    turns 9
    expect_byte (tally), 1
    ret
.parent:
    actor 0, 0
    health 1, count_one
    attach .child, 0, 0
    wait 1
    fail "the old script went on"
.child:
    actor 0, 0
    call actor_parent
    ld a, 1 : call actor_hurt
    stop

test_fractions_of_a_pixel_add_up_across_zero:
    subject 1, 300
    ld a, ANGLE_LEFT : load_fixed de, 0.25 : call actor_move
    turns 12
    expect_position -2, 300
    load_fixed de, -1.5 : call actor_set_speed
    turns 4
    expect_position 4, 300
    load_fixed de, 0.5 : load_fixed bc, -100 : call actor_advance
    ld de, 1000 : ld hl, -1 : call actor_shift
    expect_position 1004, 199
    ret

test_a_steady_turn_makes_a_circle:
    subject 100, 100
    set_byte actors + Actor.x_fraction, $80
    ld (ix + Actor.y_fraction), a
    move ANGLE_RIGHT, 2
    turn 4
    face_forward
    turns 32
    expect_position 98, 141
    expect_byte (ix + Actor.angle), ANGLE_LEFT
    turns 32
    expect_position 100, 100
    ret

test_a_mirrored_actor_goes_the_other_way:
    subject 100, 100
    set ACTOR_MIRRORED, (ix + Actor.state)
    move ANGLE_DOWN, 1
    turn 2
    turns 1
    expect_field Actor.heading, (ANGLE_UP - 2) << 8
    ret

test_acceleration_stops_at_its_target:
    subject 0, 0
    accelerate 2, 0.75
    turns 2
    expect_field Actor.velocity_x, $180
    turns 5
    expect_field Actor.velocity_x, $200
    ret

test_gravity_bends_a_flight:
    subject 0, 0
    move ANGLE_RIGHT, 1
    gravity 0.75
    turns 8
    expect_position 8, 27
    ret

test_gravity_adds_to_thrust:
    subject 0, 0
    move ANGLE_DOWN, 1
    gravity 0.25
    accelerate 2, 0.125
    turns 12
    expect_field Actor.velocity_y, 2 * 256 + 12 * 64
    ret

test_gravity_adds_to_a_turn:
    subject 0, 0
    move ANGLE_RIGHT, 1
    gravity 0.25
    turn -4
    turns 16
    expect_field Actor.velocity_x, 0
    expect_field Actor.velocity_y, -256 + 16 * 64
    ret

test_steering_keeps_a_fall:
    subject 0, 0
    move ANGLE_RIGHT, 1
    gravity 0.25
    turns 8
    ld de, 77 : ld a, ANGLE_DOWN : ld b, 64 : call actor_steer
    expect_pair de, 77
    expect_field Actor.velocity_y, 256 + 8 * 64
    ret

test_the_pad_drives_and_stops:
    subject 50, 50
    ld a, PAD_UP : load_fixed de, 3 : call actor_drive
    turns 2
    xor a : load_fixed de, 3 : call actor_drive
    turns 2
    expect_position 50, 44
    ret

test_aim_finds_the_target:
    subject 10, 20
    call actor_be_target
    subject 40, 60
    call actor_aim
    expect_byte a, 166
    expect_pair de, 50
    ld de, 40 : ld hl, 500 : call actor_angle_to
    expect_byte a, ANGLE_DOWN
    ret

test_steering_takes_the_shorter_way:
    subject 0, 0
    move 2, 1
    ld a, 240 : ld b, 10 : call actor_steer
    expect_byte (ix + Actor.heading + 1), 248
    ld a, 240 : call actor_steer
    expect_byte (ix + Actor.heading + 1), 240
    ret

test_a_chaser_comes_round:
    set_word pool.target_x, 100
    set_word pool.target_y, 3000
    run .script
    turns 40
    expect_byte (ix + Actor.heading + 1), ANGLE_DOWN
    ret
.script:
    charge 1
    move ANGLE_LEFT, 0.25
    chase 30, 4
    stop

timeline:
    scroll 2
    at 10 : lane 200 : wave_gap 5 : wave dummy, 3, count_one
    at 20 : checkpoint
    at 600 : scroll_stop : call count_one
    stop

test_a_timeline_keeps_time:
    ld hl, timeline : call stage_start
    turns 9
    expect_byte (tally), 0
    turns 1
    expect_byte (tally), 1
    ld ix, actors + 2 * Actor
    expect_position STAGE_ENTRY_X, 200
    bit ACTOR_MIRRORED, (ix + Actor.state)
    expect_flag nz
    turns 250
    turns 250
    turns 89
    expect_byte (tally), 3
    turns 1
    expect_byte (tally), 4
    turns 5
    expect_word terrain.x, 1200
    ret

test_a_stage_resumes_from_its_checkpoint:
    ld hl, timeline : call stage_choose
    call stage_resume
    turns 100
    clear pool, Pool
    clear terrain, Terrain
    call stage_resume
    turns 1
    expect_word stage_clock, 21
    expect_word terrain.x, 42
    expect_byte (pool.count), 1
    expect_word actors + Actor.y, 200
    expect_byte (actors + Actor.state), 1 << ACTOR_ALIVE | 1 << ACTOR_MIRRORED
    expect_byte (pool.wave_gap), 5 ^ WAVE_GAP
    ret

test_a_checkpoint_may_lie_in_a_loop_of_a_part:
    ld hl, .timeline : call stage_start
    turns 15
    clear pool, Pool
    call stage_resume
    turns 40
    expect_byte (tally), 1 + 2
    expect_byte (tally + 1), 1
    ret
.timeline:
    perform .part
    set_byte tally + 1, 1
    stop
.part:
    repeat 3
    checkpoint
    wait 10
    call count_one
    again
    done

test_at_reads_a_distant_frame_from_the_actor:
    ld hl, .timeline : call stage_start
    .2 turns 250
    turns 99
    expect_byte (tally), 0
    turns 1
    expect_byte (tally), 1
    ret
.timeline:
    set_field Actor.variables, 600
    at (ix + Actor.variables)
    jp count_one

test_a_wave_of_none_is_empty:
    subject 0, 0
    wave dummy, (tally), in_air
    expect_byte (pool.count), 1
    ret
