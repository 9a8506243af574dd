    include "harness.inc"

test_a_byte_carries_into_a_word:
    ld hl, $12f0 : ld a, $20 : call add_hl_a
    expect_pair hl, $1310
    ret

test_words_are_read_from_tables:
    ld hl, .table : call read_hl
    expect_pair hl, 500
    ld hl, .table : ld a, 2 : call table_word
    expect_pair hl, 700
    ld hl, .table - 400 : ld a, 201 : call table_word
    expect_pair hl, 600
    ret
.table: dw 500, 600, 700

test_signs_are_extended_and_changed:
    ld a, -3 : call sign_extend
    expect_pair hl, $fffd
    call negate_hl
    expect_pair hl, 3
    ld hl, $0100 : call negate_hl
    expect_pair hl, $ff00
    ret

test_signed_comparison_survives_overflow:
    ld hl, -30000 : ld de, 30000 : call compare_signed
    expect_flag c
    ex de, hl : call compare_signed
    expect_flag nc
    ld de, hl : call compare_signed
    expect_flag nc
    ret

test_clamp_holds_both_limits:
    ld de, -10 : ld bc, 300
    ld hl, -11 : call clamp
    expect_pair hl, -10 & $ffff
    ld hl, 301 : call clamp
    expect_pair hl, 300
    ld hl, 7 : call clamp
    expect_pair hl, 7
    ret

test_approach_neither_passes_nor_wraps:
    ld b, 100
    ld a, 200 : ld c, 255 : call approach
    expect_byte a, 255
    ld a, 50 : ld c, 0 : call approach
    expect_byte a, 0
    ld a, 10 : ld c, 200 : call approach
    expect_byte a, 110
    ld a, 200 : ld c, 150 : call approach
    expect_byte a, 150
    ret

test_a_word_approaches_from_either_side:
    ld de, -50 : ld bc, 100
    ld hl, 200 : call approach_word
    expect_pair hl, 100
    ld hl, -120 : call approach_word
    expect_pair hl, -50 & $ffff
    ld de, 30000 : ld hl, -30000 : call approach_word
    expect_pair hl, -29900 & $ffff
    ld de, -30000 : ld hl, 30000 : call approach_word
    expect_pair hl, 29900
    ret

test_products_have_32_bits:
    ld hl, 60000 : ld de, 50000 : call multiply
    expect_pair de, $b2d0
    expect_pair hl, $5e00
    ld hl, -2 : ld de, 3 : call multiply_signed
    expect_pair de, $ffff
    expect_pair hl, -6 & $ffff
    ret

test_division_gives_a_remainder:
    ld de, 1000003 >> 16 : ld hl, 1000003 & $ffff : ld bc, 10 : call divide
    expect_pair de, 1
    expect_pair hl, 100000 & $ffff
    expect_pair bc, 3
    ret

test_signed_division_rounds_toward_zero:
    ld hl, -100 : ld de, 7 : call divide_signed
    expect_pair hl, -14
    ld hl, 100 : ld de, -7 : call divide_signed
    expect_pair hl, -14
    ld hl, -32768 : ld de, -2 : call divide_signed
    expect_pair hl, 16384
    ret

test_angles_turn_clockwise_from_the_right:
    ld a, ANGLE_DOWN : ld de, 300 : call from_polar
    expect_pair de, 0
    expect_pair hl, 300
    ld de, -30 : ld hl, -30 : call to_polar
    expect_byte a, 160
    expect_pair de, 42
    ret

test_a_seed_repeats_its_numbers:
    ld hl, 1234 : call random_seed
    call random
    push hl
    call random
    ld hl, 1234 : call random_seed
    call random
    pop de
    or a : sbc hl, de
    expect_flag z
    ret

test_the_generator_has_a_full_period:
    ld bc, 0
.draw:
    call random
    inc bc
    ld a, h : or l
    jr nz, .draw
    expect_pair bc, 65535
    ret

test_no_seed_sticks:
    ld hl, RANDOM_MASK : call random_seed
    call random
    ld de, RANDOM_MASK : or a : sbc hl, de
    expect_flag nz
    ret

test_random_ranges_are_covered_and_kept:
    ld bc, 200 << 8
    ld d, c
.draw:
    ld a, 6 : call random_below
    call .bit : or c : ld c, a
    ld a, 2 : call random_spread
    add a, 2
    call .bit : or d : ld d, a
    djnz .draw
    expect_byte c, %111111
    expect_byte d, %11111
    ret
.bit:
    ld hl, .bits : call add_hl_a
    ld a, (hl)
    ret
.bits: db 1, 2, 4, 8, 16, 32, 64, 128

test_an_absolute_value_has_no_sign:
    ld hl, -300 : call absolute
    expect_pair hl, 300
    call absolute
    expect_pair hl, 300
    ret

test_dividing_bytes_gives_the_remainder_too:
    ld a, 200 : ld c, 6 : call divide_byte
    expect_byte a, 33
    expect_byte c, 2
    ret

; Of 200 numbers in a row, about 100 should give a first draw in the same half as the one before.
test_close_numbers_that_are_stirred_in_give_unlike_draws:
    ld bc, 200 << 8
.next:
    ld hl, 0 : call random_seed
    ld l, b : call random_stir
    call random
    ld a, (tally) : xor h : rla
    ld a, c : adc a, 0 : ld c, a
    set_byte tally, h
    djnz .next
    ld a, c : sub 80 : cp 40
    expect_flag c
    ret
