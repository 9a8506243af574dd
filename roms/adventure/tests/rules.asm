; `koma test` runs each routine whose name starts with test_, on a fresh machine.

; Run the actors for some frames.
    macro turns count
    dup count
    call actors_update
    edup
    endm

; Press a button for one frame.
    macro tap button
    set_byte pad_1.pressed, button
    turns 1
    set_byte pad_1.pressed, 0
    endm

before_each:                ; the hero stands on the village path, and faces down
    show_map map_isle_whole
    set_word camera.y, SCREEN_HEIGHT
    set_byte hearts, MOST_HEALTH
    create hero, 160, 330
    ret

test_an_enemy_takes_half_a_heart_and_then_none_for_a_while:
    create slime, 160, 330
    create slime, 160, 330
    turns 5
    ld ix, (room.player)
    expect_byte (ix + Actor.health), MOST_HEALTH - 1
    ret

test_one_swing_wounds_a_beetle_once_and_throws_it_back:
    create beetle, 160, 350
    push iy
    tap PAD_A
    turns 24
    pop ix
    expect_byte (ix + Actor.health), 2
    expect_word actors + Actor.y, 330
    ld a, (ix + Actor.y)
    cp low 365
    expect_flag nc
    ret

test_a_key_is_spent_on_the_bars:
    create key, 160, 330
    create bars, 160, 352
    turns 1
    expect_byte (game.keys), 1
    tap PAD_A
    expect_byte (game.keys), 0
    ld a, GROUP_SOLID : call actors_find
    expect_flag z
    ret

test_a_heart_heals_no_further_than_the_most:
    ld ix, (room.player)
    dec (ix + Actor.health)
    create heart, 160, 330
    turns 1
    expect_byte (actors + Actor.health), MOST_HEALTH
    ret
