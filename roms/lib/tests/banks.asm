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
