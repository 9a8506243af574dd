    include "harness.inc"

; Stands in for the rest of `frame_hold`: in each frame it taps the next of down, nothing, A, nothing.
impatient_player:
    pop hl
    ld hl, tally
    inc (hl)
    ld a, (hl)
    and %11
    ld hl, .taps
    call add_hl_a
    ld e, (hl)
    ld d, 0
    push ix
    ld ix, pad_1
    call pad_feed
    pop ix
    ret
.taps: db PAD_DOWN, 0, PAD_A, 0

before_each:
    set_word sound_driver, impatient_player
    set_byte frame_running, 1
    ret

test_a_box_keeps_the_index_registers_the_window_and_the_text_beneath:
    text 2, 25, INK_RED, "BENEATH"
    load_address panel_beneath : call window_open
    call window_page
    push hl
    ld ix, $1234 : ld iy, $5678
    say "Voilà."
    expect_pair ix, $1234
    expect_pair iy, $5678
    call window_page
    pop de
    sub hl, de
    expect_flag z
    expect_text 2, 25, "BENEATH"
    ret

test_the_closing_press_is_swallowed:
    ld hl, .words
    say hl
    held PAD_A
    expect_flag z
    ret
.words: db "Hello", 0

test_a_question_gives_the_choice:
    dialogue_font font_bars_face
    ask "w?", "i\nw\nwi"
    expect_byte a, 1
    expect_flag nz
    expect_word VIDEO_SPRITE_COUNT, 0
    ret

test_the_last_choice_may_end_with_a_line_break:
    ask "?", "one\n"
    expect_byte (typist.lines), 1
    ret

test_only_a_line_break_separates_choices:
    ask "?", "Fuel\t10\nRockets\t25"
    expect_byte (typist.count), 2
    ask "?", "Yes\r\nNo\r\n"
    expect_byte (typist.count), 2
    ret

test_thirteen_choices_fit:
    ask "?", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13"
    expect_byte (typist.lines), 13
    ret

; Taps B in every other frame, and A once in 256.
wavering_player:
    pop hl
    ld hl, tally
    inc (hl)
    ld a, (hl)
    ld de, PAD_A
    or a
    jr z, .feed
    and 1
    ld e, a
    jr z, .feed
    ld e, PAD_B
.feed:
    push ix
    ld ix, pad_1
    call pad_feed
    pop ix
    ret

test_b_cancels_a_choose_but_not_an_ask:
    choose "?", "one"
    expect_flag nc
    expect_flag z
    set_word sound_driver, wavering_player
    set_byte tally, 1
    choose "?", "one\ntwo"
    expect_flag c
    expect_flag nz
    ask "?", "one\ntwo"
    expect_byte a, 0
    ret
