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
