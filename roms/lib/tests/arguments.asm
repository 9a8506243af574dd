    include "harness.inc"

test_short_initials_fill_their_row:
    expect_word .rows + ScoreRow.initials + 1, ' ' * 256 + 'L'
    expect_word .rows + ScoreRow, 400
    expect_word .rows + 2 * ScoreRow, 300
    ret
.rows:
    high_score "AL", 500
    high_score "", 400
    high_score "CAT", 300

test_brackets_read_a_variable:
    set_word tally, dummy
    create (tally), (tally), 7
    ld ix, iy
    expect_position dummy, 7
    set_byte tally, %101
    box 8, 8, (tally)
    expect_byte (ix + Actor.box.groups), %101
    set_byte tally + 1, (ix + Actor.y)
    expect_byte (tally + 1), 7
    ret

test_a_register_is_read_before_the_macro_changes_it:
    ld hl, 30 : ld de, 40
    create dummy, hl, de
    ld ix, iy
    expect_position 30, 40
    ld hl, 1 : ld de, 2
    shift hl, de
    expect_position 31, 42
    ld e, %110
    box 8, 8, e
    expect_byte (ix + Actor.box.groups), %110
    ld e, INK_RED
    pen 1, 2, e
    expect_byte (text_pen.ink), INK_RED
    set_word tally, $0505
    ld hl, 1
    clear tally, hl
    expect_word tally, $0500
    ld l, 3
    wave_gap 0
    wave dummy, l, in_air
    turns 1
    expect_byte (pool.count), 1 + 3
    ret

test_a_labels_bus_address_is_loaded:
    load_address .far
    expect_byte a, 5 * BANK_SIZE >> 16
    expect_pair hl, 5 * BANK_SIZE & $ffff
    load_address tally
    expect_byte a, RAM_START >> 16
    ret
    section banked, bank 5
.far:
    ret

    section home
test_a_is_read_before_a_macro_checks_its_labels_bank:
    subject 0, 0
    ld a, 7
    health a, in_air
    expect_byte (ix + Actor.health), 7
    ld a, %110
    on_touch a, count_one
    expect_byte (ix + Actor.touches), %110
    ld a, %101
    on_meet a, count_one
    expect_byte (ix + Actor.touches), %101
    ld a, 9
    centred a, INK_RED, "HI"
    expect_text 19, 9, "HI"
    ret

test_an_array_or_a_saved_variable_may_be_in_any_pair:
    ld de, 1000
    cell_at de, 10, 3, 2
    expect_pair hl, 1023
    set_word tally, 1234
    ld hl, tally : ld de, 2
    save_block saved_tally, hl, de
    set_word tally, 0
    ld bc, tally : ld hl, 2
    load_block saved_tally, bc, hl
    expect_word tally, 1234
    ret

    section save
saved_tally: ds 2 + SAVE_CHECK_SIZE

    section home
test_a_place_an_angle_and_an_image_may_be_worked_out_in_play:
    subject 0, 0
    set_word tally, 300
    ld hl, 7
    place (tally), hl
    expect_position 300, 7
    picture hl
    expect_field Actor.image, 7
    place (0 - 1), (ix + Actor.image)
    expect_position -1, 7
    ld e, ANGLE_UP
    move e, 2
    expect_field Actor.velocity_y, -512
    aim_at (ix + Actor.heading + 1)
    aim_by (tally)
    aim_by (0 - 1)
    expect_byte (ix + Actor.aim), ANGLE_UP + low 300 - 1
    ret

test_a_wait_may_be_a_variable:
    set_byte tally + 1, 5
    create .patient, 0, 0
    turns 4
    expect_byte (tally), 0
    turns 1
    expect_byte (tally), 1
    ret
.patient:
    actor 0, 0
    wait (tally + 1)
    call count_one
    stop
