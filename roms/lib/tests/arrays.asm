    include "harness.inc"

    section ram
board:  ds 20 * 20
spare:  ds 4

    section home
letters:
    db "ABCD"

test_bytes_are_copied_and_no_more:
    copy_bytes spare, letters, 3
    expect_word spare + 2, 'C'
    ld hl, board : ld de, spare
    copy_bytes hl, de, 2
    expect_word board, 'B' << 8 | 'A'
    copy_bytes spare, board + 2, 0
    expect_byte (spare), 'A'
    ret

test_a_cell_is_found_from_numbers_variables_or_registers:
    cell_at board, 20, 19, 19
    expect_pair hl, board + 399
    set_byte spare, 3
    ld a, 2
    cell_at board, 20, (spare), a
    expect_pair hl, board + 43
    ld de, 1 << 8 | 5
    cell_at board, 20, e, d
    expect_pair hl, board + 25
    ret

; Over 240 shuffles, each of four letters should come first about 60 times.
test_a_shuffle_keeps_every_byte_and_favours_none:
    ld b, 240
.again:
    push bc
    copy_bytes spare, letters, 4
    ld hl, spare : ld b, 4 : call shuffle
    ld hl, spare : ld b, 4 : ld de, 0
.count:
    ld a, (hl) : sub 'A' : add a, a : add a, a : ld c, a
    push hl
    ld hl, 1
    inc c
.shift:
    dec c : jr z, .add
    add hl, hl : jr .shift
.add:
    add hl, de : ex de, hl
    pop hl
    inc hl
    djnz .count
    expect_pair de, $1111
    ld a, (spare) : sub 'A' : ld hl, board : call add_hl_a : inc (hl)
    pop bc
    djnz .again
    dup 4, letter
    ld a, (board + letter) : sub 40 : cp 40
    expect_flag c
    edup
    ret

test_bytes_are_filled_and_no_more:
    ld b, 7
    fill_bytes spare, 3, b
    expect_word spare, $0707
    expect_word spare + 2, 7
    ret
