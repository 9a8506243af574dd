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
