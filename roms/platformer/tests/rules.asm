; `koma test` runs each routine whose name starts with test_, on a fresh machine.

GROUND  equ 245             ; the hero's y, standing near the meadow's start

; Run the actors for some frames, and leave the hero in ix.
    macro turns count
    dup count
    call actors_update
    edup
    ld ix, (room.player)
    endm

before_each:
    show_map map_meadow_whole
    create hero, 100, GROUND
    turns 1
    ret

test_walking_into_an_enemy_costs_one_heart_and_then_none_for_a_while:
    create beetle, 110, GROUND + 5
    create beetle, 110, GROUND + 5
    turns 5
    expect_byte (ix + Actor.health), HEARTS - 1
    ret

test_landing_on_an_enemy_squashes_it_and_costs_nothing:
    place 100, GROUND - 30
    create beetle, 104, GROUND + 5
    push iy
    turns 14
    pop iy
    expect_byte (iy + Actor.health), 0
    expect_byte (ix + Actor.health), HEARTS
    bit 7, (ix + Actor.velocity_y + 1)
    expect_flag nz          ; it has bounced
    ret

test_a_coin_counts_once:
    create coin, 100, GROUND
    turns 3
    expect_word coins, 1
    ret

test_a_flag_heals_and_becomes_the_place_to_start:
    ld (ix + Actor.health), 1
    create flag, 100, GROUND
    ld (iy + Thing.gate), 2
    turns 1
    expect_byte (room_gate), 2
    expect_byte (ix + Actor.health), HEARTS
    ret

test_deep_water_takes_every_heart:
    place 43 * 16, GROUND
    turns 30
    expect_word falls, 1
    ret
