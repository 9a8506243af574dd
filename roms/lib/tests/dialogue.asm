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
