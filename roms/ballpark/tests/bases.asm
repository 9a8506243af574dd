; The rules of the bases.

before_each:
    call teams_load
    jp batter_up

batter_up:
    call runners_take_posts
    call runners_add_batter
    jp batter_step_in

; Put the batter on first base, and bring up the next.
walk_one:
    call runners_force
    jr batter_up

    macro expect_claimed base, condition
    ld a, base
    call runner_at
    expect_flag condition
    endm

test_a_force_stops_at_an_empty_base:
    call walk_one
    ld ix, (claims + 2 * FIRST_BASE)
    call runner_advance
    call runners_force
    expect_claimed FIRST_BASE, nz
    expect_claimed SECOND_BASE, nz
    expect_byte (ix + Person.forced), 0
    expect_claimed THIRD_BASE, z
    ret

test_loaded_bases_force_a_runner_home:
    .3 call walk_one
    call runners_force
    expect_claimed HOME, nz
    expect_byte (ix + Person.forced), 1
    ret

test_a_third_out_by_force_takes_back_the_run:
    set_byte outs, 2
    call runners_force
    call game_score_run
    ld b, FIRST_BASE
    call play_judge
    expect_flag z
    expect_byte (runs), 0
    ret

test_the_fielder_throws_for_the_leading_runner:
    call walk_one
    call runners_force
    set_word ball_holder, shortstop
    call fielding_find_out
    expect_flag c
    expect_byte b, SECOND_BASE
    ret

test_a_runner_goes_on_only_if_the_ball_is_far_off:
    call walk_one
    set_byte runners_free, 1
    set_word ghost.z, 4000
    ld ix, (claims + 2 * FIRST_BASE)
    call runner_would_go_on
    expect_flag nc
    set_word chase_left, 200
    call runner_would_go_on
    expect_flag c
    ret
