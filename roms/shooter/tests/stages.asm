    include "harness.inc"

    macro expect_solid x, y, condition
    ld de, x
    ld hl, y
    call terrain_at
    expect_flag condition
    endm

test_a_cell_is_shot_away_and_grows_back:
    start_in 2, 52
    expect_solid 200, FIELD_MIDDLE, nz
    play_for 1, PAD_A
    play_for 20, 0
    expect_solid 200, FIELD_MIDDLE, z
    play_for CELL_REST + 30, 0
    expect_solid 200, FIELD_MIDDLE, nz
    ret

test_no_cell_grows_back_in_the_ship_s_way:
    start_in 2, 58
    play_for 1, PAD_A
    play_for 255, 0
    expect_solid 104, FIELD_MIDDLE, z
    ret

test_the_star_has_four_arms_and_they_go_with_it:
    start_in 0, 400
    put star, 0, 0
    play_for 250, 0
    expect_byte (pool.count), 3 + 2 + 4 * (1 + ARM_BONES)
    ld a, GROUP_BOSS : call actors_find
    ld a, 255 : call actor_hurt
    play_for 240, 0
    ld a, GROUP_ENEMY : call actors_find
    expect_flag z
    expect_byte (boss.dead), 1
    ret

test_the_shell_stops_shots_except_down_a_channel:
    start_in 1, 400
    put nautilus, 0, 0
    play_for 130, 0
    play_for 1, PAD_A
    play_for 25, 0
    expect_byte (boss.shell_hits), 0
    expect_byte (boss.health), NAUTILUS_HEALTH - SHOT_DAMAGE
    ld ix, (player)
    place 60, FIELD_MIDDLE - 50
    play_for 1, PAD_A
    play_for 25, 0
    expect_byte (boss.shell_hits), 1
    place 180, FIELD_MIDDLE - 50
    play_for 1, 0
    expect_byte (ship_lost), 1
    ret

; Bring in the last shutter, and fly at it with these buttons.
    macro race buttons
    start_in 2, 400
    set_byte power.shield, SHIELD_HITS
    scroll 2
    put hatch, STAGE_ENTRY_X, 0
    door stage_nerve.last
    call actor_remove
    play_for 160, buttons
    endm

test_the_last_shutter_crushes_a_ship_that_hangs_back:
    race 0
    expect_byte (ship_lost), 1
    ret

test_the_slowest_ship_can_beat_the_last_shutter:
    race PAD_RIGHT
    expect_byte (ship_lost), 0
    ret

test_a_swimmer_goes_over_a_hill:
    start_in 0, 76
    place 60, 20
    put minnow, 280, 164
    move ANGLE_RIGHT, 0
    scroll 1
    dup 16
    play_for 8, 0
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    call terrain_at
    expect_flag z
    edup
    ret

test_a_spore_bursts_on_rock:
    start_in 0, 84
    put spore, 200, 150
    move ANGLE_DOWN, 1
    play_for 2, 0
    ld a, GROUP_ENEMY : call actors_find
    expect_flag z
    ret

test_drones_toughen_a_boss_by_a_quarter_each:
    start_in 2, 400
    set_byte power.drones, 2
    put brain, 0, 0
    expect_byte (boss.full_health), BRAIN_HEALTH + 2 * (BRAIN_HEALTH / 4)
    ret
