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

test_brackets_group_a_number:
    create dummy, (100 + 200), (-4)
    ld ix, iy
    shift (1 + 1), (2 - 3)
    expect_position 302, -5
    box 8, 8, (%01 | %10)
    expect_byte (ix + Actor.box.groups), %11
    wave_gap (3 + 4)
    expect_byte (pool.wave_gap), 7
    use_terrain LAYER0, (%01 | %100)
    expect_byte (terrain.solid), %101
    set_word tally, $ffff
    clear tally, (2 - 1)
    expect_word tally, $ff00
    ret

test_brackets_group_a_number_in_a_script:
    ld hl, .timeline : call stage_start
    turns 20
    expect_byte (tally), 3
    expect_byte (pool.count), 1 + 2
    ret
.timeline:
    at (2 + 2)
    wave dummy, (1 + 1), in_air
    wait_for_none (%01 | %10)
    repeat (1 + 2)
    call count_one
    again
    stop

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
