    include "harness.inc"

    section ram
order:  ds 4

    section home
; Kinds that shift their number into `order` on each turn.
    macro signer priority, number
    actor priority, 0
    each_frame .sign
    stop
.sign:
    ld hl, order + 1 : ld de, order : ld bc, 3 : ldir
    ld a, number : ld (de), a
    ret
    endm
late:   signer 7, 7
early:  signer 0, 1
middle: signer 3, 2
second: signer 3, 3

test_turns_go_by_priority_and_then_age:
    create late, 0, 0
    create middle, 0, 0
    create early, 0, 0
    create second, 0, 0
    call actors_update
    expect_word order, $0201
    expect_word order + 2, $0703
    ret

test_a_full_pool_refuses_until_a_slot_is_free:
    ld b, ACTOR_LIMIT
.fill:
    push bc
    ld hl, dummy : call actor_create
    expect_flag nc
    pop bc
    djnz .fill
    ld ix, iy
    ld hl, dummy : ld de, in_air : call actor_spawn
    expect_flag c
    expect_byte (pool.count), ACTOR_LIMIT
    call actor_remove
    turns 1
    create dummy, 0, 0
    expect_flag nc
    expect_pair iy, actors + (ACTOR_LIMIT - 1) * Actor
    ret

test_removal_from_any_place_keeps_the_list_whole:
    dup 5
    subject 0, 0
    edup
    call actor_remove
    ld ix, actors : call actor_remove
    ld ix, actors + 2 * Actor : call actor_remove
    turns 1
    subject 0, 0
    ld hl, count_one : call actors_each
    expect_byte (tally), 3
    ret

test_a_removed_actor_is_at_once_in_no_group:
    subject 0, 0
    box 8, 8, %10
    ld a, %10 : call actors_find
    expect_flag nz
    call actor_remove
    ld a, %10 : call actors_find
    expect_flag z
    ret

test_a_free_slot_is_in_no_group:
    subject 0, 0
    call actor_remove
    box 8, 8, %10
    turns 1
    ld a, %10 : call actors_find
    expect_flag z
    ret

test_a_removed_actor_is_not_drawn:
    subject 0, 0
    set_field Actor.image, 9
    call actor_remove
    turns 1
    expect_bus sprite_tables + Sprite.image, 0
    ret

test_an_actor_is_filled_in_before_it_starts:
    subject 12, 34
    move 50, 1
    ld hl, .kind : ld a, 5 : call actor_new_here
    ld (iy + Actor.variables), 66
    ld de, .path : call actor_start
    expect_byte (tally), 67
    ld ix, iy
    expect_position 12, 34
    expect_field Actor.heading, 50 << 8
    expect_byte (ix + Actor.priority), 5
    ld hl, .kind : xor a : call actor_new
    expect_byte (iy + Actor.priority), 2
    expect_byte (iy + Actor.depth), 90
    ret
.kind:
    actor 2, 90
    set_byte tally, (ix + Actor.variables)
    stop
.path:
    call count_one
    stop

test_an_actor_vanishes_beyond_the_margin:
    subject 8 - VIEW_MARGIN, 100
    vanish_outside
    move ANGLE_LEFT, 1
    turns 8
    expect_byte (pool.count), 1
    turns 4
    expect_byte (pool.count), 0
    ret

steps:
    frames 10, 2, 3
    end_frames steps
once:
    frames 20, 2, 1
    end_frames 0

test_an_animation_loops_or_stays:
    subject 0, 0
    ld hl, steps : call actor_play
    turns 2
    expect_field Actor.image, 10
    turns 1
    expect_field Actor.image, 11
    turns 3
    expect_field Actor.image, 10
    animate once
    turns 9
    expect_field Actor.image, 21
    ret

test_a_flash_ends:
    subject 0, 0
    set_byte flash_ink, 15
    call actor_flash
    turns FLASH_FRAMES
    expect_byte (ix + Actor.ink), 15
    turns 1
    call actor_flash
    expect_byte (ix + Actor.ink), 0
    ret

test_an_actor_grows_and_shrinks_both_ways:
    subject 0, 0
    ld de, SCALE_ONE : call actor_grow
    ld de, -SCALE_ONE / 4 : call actor_grow
    expect_field Actor.scale_x, SCALE_ONE * 7 / 4
    expect_field Actor.scale_y, SCALE_ONE * 7 / 4
    ret

test_scattering_keeps_within_each_reach:
    subject 0, 0
    ld e, 0                 ; a bit for each column that it lands in
    ld b, 40
.try:
    push bc, de
    place 100, 50
    ld bc, pair(0, 1) : call actor_scatter
    expect_field Actor.y, 50
    pop de
    ld a, (ix + Actor.x)
    sub 100 - 2
    ld b, a
    xor a
    scf
.column:
    rla
    djnz .column
    or e
    ld e, a
    pop bc
    djnz .try
    expect_byte e, %111
    ret

test_the_nearest_lighting_is_picked:
    subject 0, 0
    ld (ix + Actor.angle), 40
    ld hl, 100 : call actor_light
    expect_field Actor.image, 103
    ld (ix + Actor.angle), 250
    ld hl, 100 : call actor_light
    expect_field Actor.image, 100
    ret

upper_arm:
    actor 0, 0              ; earlier than its parent, which must not matter
    behind_parent
    set_field Actor.bend, ANGLE_DOWN << 8
    attach dummy, 0, 10
    stop

test_children_follow_and_turn_about_their_joints:
    subject 100, 100
    ld hl, upper_arm : ld de, 20 << 8 : call actor_attach
    expect_byte (iy + Actor.depth), 51
    move ANGLE_DOWN, 5
    turns 1
    ld ix, actors + Actor
    expect_position 100, 125
    call actor_parent
    expect_pair iy, actors
    ld ix, actors + 2 * Actor
    expect_position 90, 125
    ret

test_a_family_goes_in_one_frame:
    subject 100, 100
    attach upper_arm, 0, 20
    call actor_remove
    turns 1
    expect_byte (pool.count), 0
    ret

test_a_detached_child_outlives_its_parent:
    subject 100, 100
    attach upper_arm, 0, 20
    turns 1
    call actor_remove
    ld ix, actors + Actor
    load_fixed de, 2 : call actor_detach
    turns 3
    expect_byte (pool.count), 2
    expect_position 120, 106
    call actor_parent
    expect_flag z
    ret
