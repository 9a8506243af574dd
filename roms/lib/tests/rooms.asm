    define ACTOR_LIMIT 4
    include "harness.inc"
    include "yard.inc"

HERO    equ 1
SIZE    equ MapObject + 4

    macro end_table count, names
    dw 0
    dw $
    ds (count) * ObjectBanks
    d24 names
    endm

; One object in each of the four screens, and a door.
things:
    dw thing, 100, 100, 0, 0
    dw thing, 500, 100, 0, 7
    dw thing, 100, 400, 0, 0
    dw thing, 500, 400, 0, 0
    dw door, 600, 200, elsewhere, 9
    end_table 5, things_names
; The second and the first of them, in a later build; and one of another map.
edited:
    dw thing, 10, 10, 0, 0
    dw thing, 20, 10, 0, 0
    dw thing, 30, 10, 0, 0
    end_table 3, edited_names

    section data
things_names:   dd $12345677, $12345678, $12345679, $1234567a, $1234567b
edited_names:   dd $12345678, $12345677, $22345677

    section home
thing:
    actor 1, 0
    box 8, 8, %10
    jp count_one

door:
    actor 1, 0
    box 8, 8, 0
    doorway HERO
    stop

elsewhere:
    expect_byte (room_gate), 9
    expect_byte (pool.count), 0
    expect_byte (tally + 1), 1
    exit_with 0

before_each:
    call use_yard
    use_room things, SIZE
    ret

    macro look x, y
    set_word camera.x, x
    set_word camera.y, y
    turns 4
    call room_update
    endm

; ix = the only thing.
the_thing:
    ld a, %10 : call actors_find
    expect_flag nz
    ld ix, iy
    ret

test_objects_come_in_from_any_side_and_go_when_far_outside:
    look 0, 0
    look 0, 0
    expect_byte (tally), 1
    look 180 - ROOM_NEAR - 1, -100
    expect_byte (tally), 1
    look 180 - ROOM_NEAR, -100
    expect_byte (tally), 2
    look 200, 400
    expect_byte (pool.count), 1
    call the_thing
    expect_position 500, 400
    look 100 + ROOM_NEAR, 400
    expect_byte (tally), 4
    look -200, 100 + ROOM_NEAR
    expect_byte (tally), 5
    ret

test_an_object_whose_actor_has_ended_comes_back_only_after_being_out_of_view:
    look 0, 0
    call the_thing
    call actor_remove
    look 0, 0
    look 0, 100 + ROOM_FAR
    look 0, 0
    expect_byte (pool.count), 0
    look 0, 101 + ROOM_FAR
    look 0, 0
    expect_byte (pool.count), 1
    ret

test_an_actor_that_stays_outside_is_not_made_twice:
    look 0, 0
    call the_thing
    stay_outside
    look -500, 0
    look 0, 0
    expect_byte (tally), 1
    expect_byte (pool.count), 1
    ret

test_objects_wait_for_a_slot:
    dup 4
    subject 0, 0
    edup
    look 0, 0
    expect_byte (tally), 0
    call actor_remove
    look 0, 0
    expect_byte (tally), 1
    ret

visit_edited:
    clear room, Room
    clear pool, Pool
    use_room edited, SIZE
    look 0, 0
    ret

test_what_is_taken_stays_so_even_in_an_edited_map:
    look 0, 0
    call the_thing
    call actor_take
    look -500, 0
    look 0, 0
    expect_byte (pool.count), 0
    call visit_edited
    expect_byte (pool.count), 2
    expect_word actors + Actor.x, 10
    expect_word actors + Actor + Actor.x, 30
    call taken_clear
    call visit_edited
    expect_byte (pool.count), 3
    ret

test_taking_an_actor_that_is_no_object_does_nothing:
    subject 0, 0
    call actor_take
    expect_byte (taken + TakenRun.bits), 0
    ret

    macro player gate
    subject 50, 60
    box 10, 10, HERO
    set_byte room_gate, gate
    call room_arrive
    endm

test_the_player_arrives_at_its_gate_if_there_is_one:
    player 0
    expect_position 50, 60
    player 7
    expect_position 500, 100
    ret

test_a_door_opens_once_the_player_has_stepped_off_and_on_again:
    player 9
    look 320, 0
    turns 5
    place 580, 200
    turns 2
    set_byte tally + 1, 1
    place 600, 200
    turns 1
    fail "the door did not open"

flip_frames:
    push bc, ix
    call actors_update
    call room_flip
    pop ix, bc
    djnz flip_frames
    ret

test_the_view_flips_to_the_next_screen_while_all_stand_still:
    player 0
    place 316, 300
    move ANGLE_RIGHT, 1
    ld b, 3 : call flip_frames
    expect_word camera.x, 0
    expect_word camera.y, 240
    expect_byte (tally), 1
    ld b, 2 : call flip_frames
    expect_word camera.x, 2 * FLIP_STEP
    expect_byte (pool.count), 3             ; both screens' things show as it slides
    ld b, 26 : call flip_frames
    expect_word camera.x, 320
    expect_position 325, 300
    expect_byte (pool.count), 2
    move ANGLE_LEFT, 8
    ld b, 1 : call flip_frames
    expect_byte (tally), 3
    ret

test_a_top_down_object_keeps_to_its_screen:
    player 0
    ld b, 1 : call flip_frames
    call the_thing
    top_down 0
    move ANGLE_DOWN, 4
    ld b, 60 : call flip_frames
    expect_position 100, 236
    ret

    section home
test_the_view_stays_when_another_actor_takes_the_slot_of_the_player:
    player 0
    ld b, 1 : call flip_frames
    call actor_remove
    ld b, 1 : call flip_frames
    create dummy, 500, 400
    ld b, 3 : call flip_frames
    expect_word camera.x, 0
    ret
