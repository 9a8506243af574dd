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
