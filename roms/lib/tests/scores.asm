    include "harness.inc"

    section ram
score:  ds 4

    section save
saved:  ds 4 + SAVE_CHECK_SIZE

    section home
before_each:
    ld hl, defaults
    jp scores_load

defaults:
    high_score "ONE", 500000
    high_score "TWO", 4000
    high_score "TRE", 300
    high_score "FOR", 20
    high_score "FIV", 10

    macro insert points
    set_word score, points
    ld hl, score : call scores_insert
    endm

    macro save_block routine
    ld hl, saved : ld de, score : ld bc, 4
    call routine
    endm

test_empty_save_ram_is_not_loaded:
    set_word score, 77
    save_block save_read
    expect_flag c
    expect_word score, 77
    ret

test_a_saved_block_comes_back_and_the_window_stays:
    ld a, $45 : out (PORT_WINDOW_HIGH), a
    set_word score, 77
    save_block save_write
    set_word score, 0
    save_block save_read
    expect_flag nc
    expect_word score, 77
    in a, (PORT_WINDOW_HIGH)
    expect_byte a, $45
    ret

test_a_damaged_block_is_not_loaded:
    save_block save_write
    load_address bus(saved) + 1 : call window_open
    inc (hl)
    save_block save_read
    expect_flag c
    ret

test_scores_carry_compare_and_print:
    set_word score, $ffff
    set_byte score + 2, $ff
    ld hl, score : ld de, 2 : call score_add
    ld de, high_scores : call score_beats
    expect_flag c
    ex de, hl : call score_beats
    expect_flag nc
    ld hl, score : call score_write
    expect_text 0, 0, "16777217"
    ret

test_a_new_score_pushes_the_lower_ones_down:
    insert 301
    expect_flag c
    expect_byte a, 2
    ld e, 3 : call scores_write
    expect_text SCORE_COLUMN, 5, "2      4000    TWO"
    expect_text SCORE_COLUMN, 7, "3       301    A.."
    expect_text SCORE_COLUMN, 11, "5        20    FOR"
    ret

test_the_last_row_must_be_beaten:
    insert 10
    expect_flag nc
    insert 11
    expect_byte a, 4
    expect_word high_scores + 3 * ScoreRow, 20
    ret

test_the_table_outlives_its_defaults:
    set_word high_scores, 1234
    call scores_save
    ld hl, defaults : call scores_load
    expect_word high_scores, 1234
    ret

    macro enter buttons
    press buttons
    call initials_update
    endm

test_initials_are_chosen_and_saved:
    insert 5000
    ld e, 0 : call initials_open
    enter PAD_B
    enter PAD_UP
    enter PAD_A
    enter PAD_DOWN
    enter PAD_A
    enter PAD_B
    enter PAD_DOWN
    enter PAD_A
    expect_flag nc
    enter PAD_START
    expect_flag c
    enter PAD_UP
    expect_flag c
    ld hl, defaults : call scores_load
    ld e, 0 : call scores_write
    expect_text SCORE_COLUMN, 2, "2      5000    BY."
    ret
