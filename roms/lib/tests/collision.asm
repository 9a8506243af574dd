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
    ld hl, pellet : call bullet_launch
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
