    define ACTOR_LIMIT 3
    define ACTOR_VARIABLES 10
    include "harness.inc"

SIZE equ MapObject + 5 * 2
things:
    dw dummy, 10, 20, 1, 2, 3, 4, 5
    dw adder, 400, 30, 7, 0, 0, 0, 0
    dw 0

adder:
    actor 0, 0
    ld a, (tally)
    add a, (ix + Actor.variables)
    ld (tally), a
    stop

test_each_object_becomes_an_actor_that_starts_with_its_fields:
    create_objects things, SIZE
    expect_byte (pool.count), 2
    expect_byte (tally), 7
    ld ix, actors
    expect_position 10, 20
    expect_field Actor.variables + 8, 5
    ret

test_an_object_may_have_no_fields:
    create_objects .plain, MapObject
    ld ix, actors + Actor
    expect_position 7, 8
    expect_field Actor.variables, 0
    ret
.plain:
    dw dummy, 5, 6, dummy, 7, 8, 0

test_a_full_pool_is_reported:
    create_objects things, SIZE
    ld hl, things : ld de, SIZE : call objects_create
    expect_flag c
    ret

test_objects_come_in_once_as_the_view_nears_them:
    call objects_update
    expect_byte (pool.count), 0
    use_objects things, SIZE
    set_word camera.x, 27
    set_word terrain.x, 20
    call objects_update
    expect_byte (pool.count), 1
    set_word camera.x, 28
    call objects_update
    ld ix, actors + Actor
    expect_position 380, 30
    call objects_update
    expect_byte (pool.count), 2
    ret

test_objects_wait_for_room:
    dup 3
    subject 0, 0
    edup
    use_objects things + SIZE, SIZE
    set_word camera.x, 100
    call objects_update
    expect_byte (tally), 0
    call actor_remove
    turns 1
    call objects_update
    expect_byte (tally), 7
    ret

test_a_new_scene_does_not_bring_in_the_objects_of_the_last:
    use_objects things, SIZE
    next_scene .empty
.empty:
    call objects_update
    expect_byte (pool.count), 0
    exit_with 0
