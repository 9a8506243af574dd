    include "harness.inc"

; Run turns, and keep the attacker in iy.
    macro wait_turns count
    push iy
    turns count
    pop iy
    endm

before_each:
    create dummy, 90, 100
    push iy
    subject 100, 100
    health 3, .dead
    pop iy
    ret
.dead:
    jp count_one

test_damage_takes_ix_and_hurt_takes_iy:
    ld a, 1 : call actor_damage
    expect_flag nc
    call actors_swap
    ld a, 1 : call actor_hurt
    expect_byte (iy + Actor.health), 1
    ld a, 1 : as_other actor_damage
    expect_flag c
    expect_position 90, 100
    ret

test_a_blow_throws_an_actor_back_and_then_it_goes_on_its_way:
    move ANGLE_DOWN, 1
    turn 64
    each_frame count_one
    hurt 1, 3, 0
    expect_flag nz
    expect_flag nc
    turns KNOCK_FRAMES
    expect_position 100 + 3 * KNOCK_FRAMES, 100
    expect_byte (tally), 0
    turn 0
    turns 2
    expect_position 100 + 3 * KNOCK_FRAMES, 102
    expect_byte (tally), 2
    ret

test_an_actor_is_spared_for_as_long_as_was_asked_and_blinks:
    set_byte flash_ink, 9
    hurt 1, 0, 30
    wait_turns 24
    expect_byte (ix + Actor.ink), 0
    wait_turns 1
    expect_byte (ix + Actor.ink), 9
    wait_turns 4
    hurt 1, 0, 30
    expect_flag z
    wait_turns 1
    hurt 1, 0, 30
    expect_byte (ix + Actor.health), 1
    expect_position 100, 100
    ret

test_a_knock_alone_takes_no_health:
    ld a, ANGLE_UP : load_fixed de, 2 : call actor_knock_back
    turns KNOCK_FRAMES + 5
    expect_position 100, 100 - 2 * KNOCK_FRAMES
    expect_byte (ix + Actor.health), 3
    ret

test_a_last_blow_starts_the_last_script_at_once:
    hurt 5, 3, 60
    expect_flag nz
    expect_flag c
    wait_turns 1
    expect_byte (tally), 1
    expect_position 100, 100
    hurt 1, 3, 60
    expect_flag z
    ret

test_an_actor_with_gravity_hops_away_and_goes_on_falling:
    gravity 0.5
    set_field Actor.x, 80
    hurt 1, 2 * 1.41421, 0
    expect_field Actor.velocity_x, -2 * 256
    expect_field Actor.velocity_y, -2 * 256
    turns KNOCK_FRAMES + 1
    expect_field Actor.velocity_x, 0
    expect_field Actor.velocity_y, -2 * 256 + (KNOCK_FRAMES + 1) * 128
    ret

test_healing_stops_at_the_most_and_never_raises_the_dead:
    ld bc, 2 << 8 | 6 : .2 call actor_heal
    expect_byte (ix + Actor.health), 6
    ld c, 4 : call actor_heal
    expect_byte (ix + Actor.health), 6
    ld a, 6 : call actor_damage
    call actor_heal
    expect_byte (ix + Actor.health), 0
    ret

test_nobody_takes_a_turn_in_a_freeze:
    move ANGLE_RIGHT, 1
    freeze 3
    turns 5
    expect_position 102, 100
    ret

test_an_actor_may_be_made_at_de_and_hl:
    ld bc, dummy : ld de, 5 : ld hl, 6 : call actor_create_at
    ld ix, iy
    expect_position 5, 6
    ret

mark:
    actor 4, 0
    box 8, 8, %10
    stop

meet_marks:
    box 8, 8, 0
    on_meet %10, count_one
    ret

test_each_actor_is_met_once_until_they_part:
    call meet_marks
    create mark, 100, 100
    turns 3
    expect_byte (tally), 1
    create mark, 102, 100
    turns 3
    expect_byte (tally), 2
    place 200, 100
    turns 1
    place 100, 100
    turns 2
    expect_byte (tally), 4
    ret

test_a_new_actor_in_the_slot_of_one_just_met_is_met_too:
    call meet_marks
    dup 3
    create mark, 100, 100
    push ix : ld ix, iy : each_frame actor_remove : pop ix
    turns 1
    edup
    expect_byte (tally), 3
    ret

test_a_removed_actor_is_not_found_or_touched_for_the_rest_of_the_frame:
    box 8, 8, 0
    on_touch %10, count_one
    create mark, 100, 100
    as_other actor_remove
    ld a, %10 : call actors_find
    expect_flag z
    turns 1
    expect_byte (tally), 0
    ret

test_an_actor_that_is_killed_in_a_knock_back_stops:
    hurt 1, 3, 0
    turns 2
    ld a, 9 : call actor_damage
    turns 30
    expect_position 106, 100
    expect_byte (tally), 1
    ret
