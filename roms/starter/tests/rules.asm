; `koma test` runs each routine whose name starts with test_, on a fresh machine.

before_each:
    create ship, 100, 100
    ret

test_a_gem_scores:
    create gem, 100, 100
    call actors_update
    expect_word score, 100
    ret

test_a_rock_costs_a_life:
    create rock, 110, 100
    call actors_update
    call actors_update
    expect_byte (lives), 2
    ret

test_a_near_miss_costs_nothing:
    create rock, 100, 130
    call actors_update
    call actors_update
    expect_byte (lives), 3
    ret
