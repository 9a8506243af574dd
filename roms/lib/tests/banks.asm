    include "harness.inc"

; Two banks with the same layout, so that a label of one would also run in the other.
    macro bank_of_things number
    section banked, bank number
scene_ _ number:
    expect_byte (tally), number
    exit_with 0
kind_ _ number:
    actor 0, 0
    wait 1
    ld hl, tally + (number) - 2
    inc (hl)
    stop
make_ _ number:
    create kind_ _ number, 0, 0
    ret
start_ _ number:
    ld hl, .timeline
    jp stage_start
.timeline:
    checkpoint
    spawn kind_ _ number, in_air
    stop
leave_ _ number:
    next_scene scene_3
    endm

    bank_of_things 2
    bank_of_things 3

    macro expect_bank number
    in a, (PORT_BANK)
    expect_byte a, number
    endm

    section home
test_a_scene_brings_its_bank:
    set_byte tally, 3
    farcall leave_2

test_a_scene_at_home_keeps_the_bank:
    ld a, 2 : out (PORT_BANK), a
    next_scene .scene
.scene:
    expect_bank 2
    exit_with 0

test_each_actor_runs_in_the_bank_that_it_was_made_in:
    farcall make_2
    .2 farcall make_3
    turns 2
    expect_byte (tally), 1
    expect_byte (tally + 1), 2
    expect_bank 1
    ret

test_a_stage_resumes_in_its_own_bank:
    farcall start_3
    clear pool, Pool
    call stage_resume
    expect_bank 1
    turns 2
    expect_byte (tally + 1), 1
    ret

test_a_kind_brings_its_bank:
    create kind_2, 0, 0
    ld ix, iy
    spawn kind_3, in_air
    attach kind_3, 0, 0
    wave kind_3, 1, in_air
    expect_bank 1
    farcall .from_another_bank
    turns 2
    expect_byte (tally), 1
    expect_byte (tally + 1), 4
    ret
    section banked, bank 2
.from_another_bank:
    spawn kind_3, in_air
    ret

    section home
test_a_farcall_to_home_keeps_the_bank:
    farcall .at_home
    ret
.at_home:
    expect_bank 1
    ret

test_a_menu_is_read_in_the_bank_that_opened_it:
    farcall .open
    press PAD_DOWN
    call menu_update
    expect_flag nz
    press PAD_A
    call menu_update
    expect_flag c
    expect_pair hl, 20000
    expect_byte a, 1
    expect_bank 1
    ret
    section banked, bank 3
.open:
    ld hl, .menu
    jp menu_open
.menu:
    menu 5, 5
    item "A", 1
    item "B", 20000
    end_menu

    section home
test_objects_are_read_in_the_bank_that_chose_them:
    farcall .choose
    call objects_update
    expect_bank 1
    turns 2
    expect_byte (tally + 1), 1
    ret
    section banked, bank 3
.choose:
    use_objects .objects, MapObject
    ret
.objects:
    dw kind_3, 0, 0, 0

    section home
test_an_animation_at_home_goes_on_in_the_actors_bank:
    subject 0, 0
    ld hl, .first : call actor_play
    turns 1
    expect_field Actor.image, 9
    ret
.first:
    frames 5, 1, 1
    end_frames .second
    section banked, bank 1
.second:
    frames 9, 1, 1
    end_frames 0
