    include "harness.inc"

FRIEND  equ %01
FOE     equ %10

pellet: bullet 5, 0, 2, FOE
needle: pointed_bullet 6, SPRITE_BLEND_ADD, 2, FRIEND

    macro expect_bullet number, field, wanted
    expect_word bullet_table + (number) * Bullet + field, (wanted) & $ffff
    endm

test_boxes_overlap_only_in_the_groups_asked_for:
    subject 100, 100
    ld de, 5 << 8 | 10 : ld a, FOE : call actor_set_box
    subject 119, 100
    box 20, 10, FOE
    ld a, FOE : call actor_overlap
    expect_flag nz
    expect_pair iy, actors
    ld a, FRIEND : call actor_overlap
    expect_flag z
    place 120, 100
    ld a, FOE : call actor_overlap
    expect_flag z
    ret

test_a_group_is_found_anywhere:
    subject -20000, 30000
    box 2, 2, FOE
    ld a, FOE : call actors_find
    expect_flag nz
    ld a, FRIEND : call actors_find
    expect_flag z
    ret

test_everything_touched_is_reported:
    dup 3
    subject 0, 0
    box 8, 8, FOE
    edup
    on_touch FOE, .search_too
    turns 1
    expect_byte (tally), 2
    ret
.search_too:
    ld a, FRIEND : call actors_find
    jp count_one

; Try something with `tally + 1` as each of 1 to 64, in an empty world. It must count each time.
    macro from_every_distance routine
    ld b, 64
.try:
    push bc
    clear pool, Pool
    clear bullets, BoxList
    set_byte tally, 0
    pop bc
    push bc
    set_byte tally + 1, b
    call routine
    ld a, (tally) : or a
    expect_flag nz
    pop bc
    djnz .try
    endm

test_fast_actors_cannot_pass_through_each_other:
    from_every_distance .head_on
    ret
.head_on:
    subject 0, 0
    box 2, 2, FOE
    move ANGLE_RIGHT, 23.5
    subject 0, 0
    ld a, (tally + 1) : add a, 60 : ld (ix + Actor.x), a
    box 2, 2, 0
    move ANGLE_LEFT, 40
    on_touch FOE, count_one
    turns 4
    ret

test_fast_bullets_cannot_pass_through:
    from_every_distance .shoot
    ret
.shoot:
    subject 0, 0
    fire pellet, 31
    ld a, (tally + 1) : add a, 20 : ld (ix + Actor.x), a
    box 2, 2, 0
    dup 4
    call bullets_update
    ld ix, actors : ld a, FOE : call bullets_hit
    call nz, count_one
    edup
    ret

; A wall 2 pixels thick, at `tally + 1` less one.
thin_wall:
    subject 0, 0
    ld a, (tally + 1) : dec a : ld (ix + Actor.x), a
    box 2, 200, FOE
    ret

dart:
    actor 4, 0
    box 2, 2, 0
    on_touch FOE, count_one
    stop

test_a_bullet_hits_at_any_range:
    from_every_distance .shoot
    ret
.shoot:
    call thin_wall
    subject 0, 0
    fire pellet, 31
    dup 3
    call bullets_update
    ld ix, actors : ld a, FOE : call bullets_hit
    call nz, count_one
    edup
    ret

test_only_a_fast_bullet_begins_with_half_a_step:
    subject 100, 100
    aim_at ANGLE_UP
    fire pellet, 1
    fire pellet, 20
    fire pellet, 1
    .2 call bullets_update
    expect_bullet 0, Sprite.y, 98
    expect_bullet 1, Sprite.y, 70
    expect_bullet 2, Sprite.y, 98
    ret

test_a_fired_actor_hits_at_any_range:
    from_every_distance .shoot
    ret
.shoot:
    call thin_wall
    subject 0, 0
    fire dart, 31
    turns 3
    ret

test_a_sudden_dash_leaves_no_gap:
    from_every_distance .dash
    ret
.dash:
    call thin_wall
    create dart, 0, 0
    ld ix, iy
    turns 1
    move ANGLE_RIGHT, 31
    each_frame .resize
    turns 3
    ret
.resize:
    box 2, 4, 0
    ret

test_a_child_that_is_carried_cannot_pass_through:
    from_every_distance .carry
    ret
.carry:
    call thin_wall
    subject 90, 0
    move ANGLE_LEFT, 23.5
    attach dart, 0, 10
    turns 4
    ret

test_a_child_that_is_swung_cannot_pass_through:
    from_every_distance .swing
    ret
.swing:
    call thin_wall
    subject 30, 0
    move ANGLE_UP - 32, 0
    attach dart, 0, 90
    turn 16
    turns 4
    ret

test_a_child_touches_nothing_in_a_long_jump:
    set_byte tally + 1, 220
    call thin_wall
    subject 0, 0
    attach dart, 0, 0
    turns 1
    place 300, 0
    turns 1
    expect_byte (tally), 0
    ret

test_what_the_terrain_carries_cannot_pass_through:
    from_every_distance .ride
    ret
.ride:
    call thin_wall
    create dart, 90, 0
    ld ix, iy
    grounded
    scroll 25
    turns 4
    ret

test_a_box_covers_a_step_and_shrinks_again:
    subject 0, 0
    box 4, 4, 0
    dup 2
    ld e, -20 : ld d, 1 : call actor_cover_step
    edup
    expect_field Actor.box, 2 << 8 | 11
    turns 1
    expect_field Actor.box, 2 << 8 | 2
    ret

test_an_actor_dies_once:
    subject 0, 0
    ld a, 1 : call actor_hurt
    expect_flag nc
    box 8, 8, FOE
    health 3, count_one
    ld a, 2 : call actor_hurt
    expect_flag nc
    ld a, 2 : call actor_hurt
    expect_flag c
    expect_byte (ix + Actor.box.groups), 0
    ld a, 2 : call actor_hurt
    expect_flag nc
    turns 3
    expect_byte (tally), 1
    ret

test_bullets_fly_across_zero_and_256:
    subject 2, 254
    ld hl, pellet : ld a, ANGLE_LEFT : load_fixed de, 1.5 : call bullet_launch
    ld hl, needle : ld a, ANGLE_DOWN : load_fixed de, 1.5 : call actor_fire
    .4 call bullets_update
    expect_bullet 0, Sprite.x, -4
    expect_bullet 0, Sprite.y, 254
    expect_bullet 1, Sprite.y, 260
    expect_byte (bullet_table + Sprite.angle), 0
    expect_byte (bullet_table + Bullet + Sprite.angle), ANGLE_DOWN
    expect_bus sprite_tables + Sprite + Sprite.image, 6
    ret

test_a_full_table_refuses_and_then_empties:
    subject 160, 120
    ring pellet, 255, 8
    xor a : ld de, 0 : ld hl, pellet : call bullet_launch
    expect_flag c
    expect_word bullets.count, BULLET_LIMIT
    ld b, 120
.frame:
    push bc
    call bullets_update
    pop bc
    djnz .frame
    expect_word bullets.count, 0
    ret

test_a_bullet_stays_until_it_is_hit:
    subject 0, 0
    box 4, 4, 0
    fire needle, 1
    ld a, FOE : call bullets_overlap
    expect_flag z
    ld a, FRIEND : call bullets_overlap
    expect_pair iy, bullet_table
    ld a, FRIEND : call bullets_hit
    expect_flag nz
    expect_word bullets.count, 0
    ret

test_the_last_bullet_fills_a_gap:
    subject 0, 0
    .2 fire pellet, 1
    fire needle, 1
    ld ix, bullet_table : call bullet_remove
    expect_bullet 0, Sprite.image, 6
    call bullets_clear
    expect_byte a, 2
    expect_word bullets.count, 0
    ret

    macro expect_angles first, second, third
    expect_byte (bullet_table + Sprite.angle), first
    expect_byte (bullet_table + Bullet + Sprite.angle), second
    expect_byte (bullet_table + 2 * Bullet + Sprite.angle), third
    endm

test_a_fan_is_centred_on_the_aim:
    subject 0, 0
    aim_at 2
    aim_by 3
    fan needle, 3, 10, 1
    expect_angles 251, 5, 15
    ret

test_a_ring_is_even:
    subject 0, -50
    aim
    ring needle, 3, 1
    expect_angles 64, 149, 235
    ret

test_actors_can_be_fired:
    subject 10, 10
    aim_at ANGLE_DOWN
    ring dummy, 2, 3
    turns 2
    ld ix, actors + 2 * Actor
    expect_position 10, 4
    ret

    section home
test_a_freeze_does_not_part_two_that_have_met:
    subject 0, 0
    box 8, 8, FOE
    subject 0, 0
    box 8, 8, 0
    on_meet FOE, count_one
    turns 2
    freeze 3
    turns 9
    expect_byte (tally), 1
    ret
