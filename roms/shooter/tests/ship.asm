    include "harness.inc"

before_each:
    start_in 0, 0
    ret

test_the_ship_banks_and_levels_out:
    play_for 12, PAD_UP
    expect_byte (ix + Actor.image), low img_ship
    play_for 24, PAD_DOWN
    expect_byte (ix + Actor.image), low (img_ship + 4)
    play_for 12, 0
    expect_byte (ix + Actor.image), low (img_ship + 2)
    ret

test_the_ship_stays_in_the_field:
    play_for 120, PAD_DOWN | PAD_LEFT
    expect_word pool.target_x, img_ship_width / 2
    expect_word pool.target_y, FIELD_HEIGHT - img_ship_height / 2
    ret

test_a_red_minnow_leaves_a_capsule_that_buys_speed:
    put red_minnow, 120, FIELD_MIDDLE
    play_for 90, PAD_A
    expect_word score, 200 + CAPSULE_POINTS
    expect_byte (power.meter), 1
    play_for 1, PAD_B
    expect_byte (power.speed), 1
    expect_byte (power.meter), 0
    ret

test_a_sixth_capsule_sweeps_the_screen:
    set_byte power.meter, POWER_COUNT
    put minnow, 250, 20
    put capsule, 60, FIELD_MIDDLE
    play_for 30, 0
    expect_word score, CAPSULE_POINTS + 100
    expect_byte (power.meter), 1
    ret

test_what_is_used_up_is_not_sold:
    set_byte power.laser, 1
    set_byte power.meter, Power.laser + 1
    play_for 1, PAD_B
    expect_byte (power.laser), 1
    expect_byte (power.meter), Power.laser + 1
    ret

test_a_drone_trails_the_ship_and_fires:
    set_byte power.meter, Power.drones + 1
    play_for 1, PAD_B
    play_for 30, PAD_DOWN
    ld a, (pool.target_y)
    sub DRONE_SPACING * 7 / 4
    ld c, a
    ld b, 0
    ld de, 200
    ld hl, minnow
    call actor_create
    play_for 30, PAD_A
    expect_word score, 100
    ret

test_a_laser_goes_through_what_it_kills:
    set_byte power.laser, 1
    put minnow, 150, FIELD_MIDDLE
    put minnow, 250, FIELD_MIDDLE
    play_for 1, PAD_A
    play_for 30, 0
    expect_word score, 200
    ret

test_a_missile_runs_along_the_ground:
    set_word terrain.x, 112 * 16
    set_byte power.missile, 1
    put minnow, 200, FIELD_HEIGHT - 22
    play_for 1, PAD_A
    play_for 70, 0
    expect_word score, 100
    ret

    macro shoot_the_ship
    put minnow, 100, FIELD_MIDDLE
    aim
    fire pellet, 4
    call actor_remove
    play_for SHIELD_GRACE + 12, 0
    endm

test_a_shield_takes_three_hits:
    set_byte power.meter, Power.shield + 1
    play_for 1, PAD_B
    dup 3
    shoot_the_ship
    edup
    expect_byte (ship_lost), 0
    shoot_the_ship
    expect_byte (ship_lost), 1
    ret

test_terrain_kills_through_a_shield:
    set_word terrain.x, 112 * 16
    set_byte power.shield, SHIELD_HITS
    play_for 60, PAD_DOWN
    expect_byte (ship_lost), 1
    ret

test_extra_lives_come_at_their_scores:
    ld de, FIRST_EXTRA - 1 : call award
    expect_byte (lives), STARTING_LIVES
    ld de, 1 : call award
    expect_byte (lives), STARTING_LIVES + 1
    ld de, NEXT_EXTRA - 1 : call award
    expect_byte (lives), STARTING_LIVES + 1
    ld de, 1 : call award
    expect_byte (lives), STARTING_LIVES + 2
    ret
