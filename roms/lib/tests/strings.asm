    define STRING_LIMIT 24
    include "harness.inc"

test_a_string_is_made_of_words_and_numbers:
    append "old"
    call string_clear
    expect_byte (hl), 0
    set_byte tally, 7
    ld bc, $1234 : ld de, $5678
    append .name : append " hits for " : append_byte (tally) : append " of " : append_word 65535
    expect_pair bc, $1234
    expect_pair de, $5678
    text 0, 0, INK_WHITE, hl
    expect_text 0, 0, "Ogre hits for 7 of 65535"     ; as long as may be
    ret
.name: dz "Ogre"

test_a_log_scrolls_its_own_rows:
    text 0, 4, INK_RED, "above"
    text 0, 8, INK_RED, "below"
    log_text 5, 3, INK_WHITE, "the first"
    log_text 5, 3, INK_WHITE, "two\nthree"
    expect_text 0, 5, "the first"
    log_text 5, 3, INK_GOLD, "4"
    expect_text 0, 4, "above"
    expect_text 0, 5, "two"
    expect_text 0, 6, "three"
    expect_text 0, 7, "4"
    expect_text 0, 8, "below"
    expect_word text_cells + (5 * TEXT_COLUMNS + 4) * Cell, 0
    expect_word text_cells + (7 * TEXT_COLUMNS + 1) * Cell, 0
    ret

test_a_log_wraps_between_words_and_splits_one_that_is_too_long:
    log_text 26, 4, INK_WHITE, "123456789 123456789 123456789 123456789é next word"
    expect_text 0, 28, "123456789 123456789 123456789 123456789"
    expect_text 0, 29, "next word"
    log_text 26, 4, INK_WHITE, "a 0123456789012345678901234567890123456789END"
    expect_text 0, 27, "a"
    expect_text 30, 28, "0123456789"
    expect_text 0, 29, "END"
    ret

test_text_goes_where_variables_and_registers_say:
    set_byte tally, 3
    ld a, 5 : ld e, INK_RED
    text (tally), a, e, "here"
    expect_text 3, 5, "here"
    expect_byte (text_pen.ink), INK_RED
    centred (tally), INK_GOLD, "ab"
    expect_text 19, 3, "ab"
    text (1 + 1), (2 * 4), INK_RED, "grouped"
    expect_text 2, 8, "grouped"
    ld b, 9
    text 1, b, INK_RED, "b"
    expect_text 1, 9, "b"
    ret

test_a_combining_accent_takes_no_cell:
    ld hl, .word : text 0, 0, INK_WHITE, hl
    expect_text 0, 0, "ete!"
    ld hl, .word : centred 1, INK_WHITE, hl
    expect_text 18, 1, "ete!"
    log_text 2, 2, INK_WHITE, .full_row
    expect_text 38, 3, "9e"
    ret
.word: db "e", $cc, $81, "te", $cc, $a3, $cc, $82, "!", 0
.full_row: db "123456789 123456789 123456789 123456789e", $cc, $81, 0

test_a_long_line_does_not_come_round_the_screen:
    ld hl, .long : text 0, 0, INK_WHITE, hl
    expect_text 0, 0, "aaaaaaaa"
    expect_text 32, 0, "aaaaaaaa"
    ld hl, .long : centred 1, INK_WHITE, hl
    expect_text 18, 1, "aabb"
    ret
.long:
    ds 200, 'a'
    ds 200, 'b'
    db 0

test_a_message_may_be_a_list_of_bytes:
    pen 0, 0, INK_WHITE
    write <'A', " x3">
    write "!> <!!"
    expect_text 0, 0, "A x3!> <!!"
    centred 1, INK_WHITE, <'A', "B">
    expect_text 19, 1, "AB"
    ret
