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

    macro note points
    set_word score, points
    ld hl, score : call scores_note
    endm

    macro power_off_and_on
    clear scores_best, SCORE_RECORDS_SIZE
    ld hl, defaults : call scores_load
    endm

test_a_noted_score_enters_the_table_once_after_power_off:
    note 350
    note 400
    power_off_and_on
    power_off_and_on
    expect_word high_scores + 2 * ScoreRow, 400
    expect_word high_scores + 3 * ScoreRow, 300
    ret

test_a_noted_score_that_was_inserted_is_not_inserted_again:
    note 400
    insert 400
    power_off_and_on
    expect_word high_scores + 3 * ScoreRow, 300
    ret

test_a_best_below_the_table_is_kept_and_shown:
    ld e, 0 : call scores_write_best
    expect_word text_cells + SCORE_COLUMN * Cell, 0
    note 7
    insert 5
    power_off_and_on
    ld e, 0 : call scores_write_best
    expect_text SCORE_COLUMN, 0, "YOUR BEST        7"
    ret

test_a_table_saved_with_no_best_gives_its_highest_earned_row:
    set_word high_scores + ScoreRow, 4500
    call scores_save
    power_off_and_on
    expect_word scores_best, 4500
    ret

test_a_score_is_only_ever_raised:
    set_word score, 9
    ld hl, high_scores : ld de, score : call score_raise
    expect_flag c
    expect_word score, 500000 & $ffff
    ld hl, high_scores + ScoreRow : ld de, score : call score_raise
    expect_flag nc
    ret

test_a_block_can_be_used_where_it_lies:
    call save_open
    set_byte saved, 77
    call save_close
    load_address bus(saved) : call window_open
    expect_byte (hl), 77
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
    ld e, 0 : ld a, SCORE_ROWS : call scores_write
    expect_text SCORE_COLUMN, 2, "2      5000    BY."
    ret
