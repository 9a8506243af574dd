; The rules of a race. The fox is on pad 1, and the other karts are parked out of its way.

POINTS  equ map_island_route_lap_count
LINE_X  equ 896
LINE_Y  equ 1728

before_each:
    call world_open
    ld hl, .park
    call karts_each
    ld ix, (karts)
    ld hl, pad_1 : ld (ix + Kart.pad), hl
    ld de, -40 : ld hl, 0 : call kart_put
    set_byte racing, 1
    ret
.park:
    ld hl, pad_2 : ld (ix + Kart.pad), hl
    ld de, -200 : ld hl, 0
    jp kart_put

; Hold some buttons on pad 1 for up to 255 frames. Leaves the fox in ix.
    macro drive frames, buttons
    set_byte pad_1.held, buttons
    ld b, frames
    call run_frames
    endm

    macro expect_field field, number
    ld hl, (ix + field)
    expect_pair hl, (number) & $ffff
    endm

run_frames:
    push bc
    set_word sprites_drawn, 0
    call actors_update
    pop bc
    djnz run_frames
    ld ix, (karts)
    ret

; Carry the fox just past each of the next b points, ten frames apart.
pass_points:
    push bc
    call kart_next_point
    call point_direction
    ld de, 8 : call from_polar
    ld bc, (iy + RoutePoint.y) : add hl, bc : ld (ix + Actor.y), hl
    ld hl, (iy + RoutePoint.x) : add hl, de : ld (ix + Actor.x), hl
    ld hl, (race_clock) : ld de, 10 : add hl, de : ld (race_clock), hl
    call kart_keep_lap
    pop bc
    djnz pass_points
    ret

test_the_road_is_fast_and_the_grass_is_slow:
    drive 135, PAD_A
    expect_field Actor.speed, ROAD_SPEED
    shift 0, -80
    drive 20, PAD_A
    expect_field Actor.speed, ROUGH_SPEED
    ret

test_the_brake_is_also_reverse:
    drive 30, PAD_B
    expect_field Actor.speed, REVERSE_SPEED
    ret

test_a_kart_that_stands_still_does_not_turn:
    drive 20, PAD_LEFT
    expect_field Actor.heading, 0
    ret

test_arrows_give_a_boost:
    ld b, 7 : call pass_points
    place 1610, 1696
    drive 15, 0
    expect_field Actor.speed, BOOST_SPEED
    ret

test_three_laps_finish_the_race_and_set_a_record:
    ld b, 1 + POINTS : call pass_points
    expect_byte (ix + Kart.lap), 2
    expect_word lap_record, 10 * POINTS
    ld b, (LAPS - 1) * POINTS - 1 : call pass_points
    expect_byte (finishers), 0
    ld b, 1 : call pass_points
    expect_byte (finishers), 1
    expect_field Kart.time, 10 * (LAPS * POINTS + 1)
    expect_field Kart.pad, 0
    ret

test_crossing_the_line_again_and_again_is_no_lap:
    dup 3
    ld de, 20 : ld hl, 0 : call kart_put : call kart_keep_lap
    ld de, -20 : ld hl, 0 : call kart_put : call kart_keep_lap
    edup
    expect_byte (ix + Kart.lap), 1
    ret

test_a_slower_lap_leaves_the_record:
    ld hl, 900 : call record_offer
    ld hl, 901 : call record_offer
    set_word lap_record, 0
    load_block saved_record, lap_record, 2
    expect_word lap_record, 900
    ret

test_the_leader_is_first_and_level_karts_have_different_places:
    ld b, 2 : call pass_points
    call places_update
    ld ix, (karts)
    expect_byte (ix + Kart.place), 0
    ld c, 0
    dup KART_COUNT, number
    ld a, number : call kart_select
    ld a, (ix + Kart.place) : add a, c : ld c, a
    edup
    expect_byte c, 0 + 1 + 2 + 3
    ret

test_a_kart_in_the_sea_or_far_astray_is_put_back:
    dup 2, is_astray
    place LINE_X, is_astray ? LINE_Y - LOST_DISTANCE : LINE_Y + 330
    drive 50, 0
    expect_field Actor.y, LINE_Y
    expect_field Actor.image, img_fox
    edup
    ret

test_the_computer_eases_off_when_it_is_far_ahead:
    set_field Kart.pad, 0
    ld (ix + Kart.surface), tile_road
    ld b, MERCY_POINTS - 1 : call pass_points
    call kart_top_speed
    push de
    ld b, 1 : call pass_points
    call kart_top_speed
    pop hl
    sub hl, de
    expect_pair hl, MERCY
    ret

test_a_kart_pushes_the_one_that_it_runs_into:
    ld ix, (karts + 2)
    ld de, 30 : ld hl, 0 : call kart_put
    drive 80, PAD_A
    ld iy, (karts + 2)
    ld hl, (iy + Actor.x) : ld de, LINE_X + 40 : sub hl, de
    expect_flag nc
    ld hl, (iy + Actor.x) : ld de, (ix + Actor.x) : sub hl, de
    expect_flag nc          ; and has not gone through it
    ret

test_a_tree_stops_a_kart:
    ld hl, (scenery + 20 * Sprite + Sprite.y) : ld (ix + Actor.y), hl
    ld hl, (scenery + 20 * Sprite + Sprite.x) : ld de, -10 : add hl, de : ld (ix + Actor.x), hl
    speed 1
    call kart_hit_scenery
    expect_field Actor.speed, 0
    expect_field Actor.velocity_x, -KNOCK
    ret
