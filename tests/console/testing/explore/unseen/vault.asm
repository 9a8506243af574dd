; A grid, walked a cell at each press. The door by the start needs three keys from far corners.
    include "lib.asm"

    struct Thief
column  byte
row     byte
loot    byte
    ends

    section ram
thief:  Thief
won:    ds 1

    section home
main:
    set_word thief.column, 7 << 8 | 7
    set_byte thief.loot, 0
.frame:
    call frame_wait
    ld de, (thief.column)
    ld a, (pad_1.pressed)
    rra : jr nc, 1f : dec d
1:  rra : jr nc, 1f : inc d
1:  rra : jr nc, 1f : dec e
1:  rra : jr nc, 1f : inc e
1:  ld a, d
    .4 add a, a
    add a, e
    ld hl, cells
    call add_hl_a
    ld a, (hl)
    cp '#'
    jr z, .frame
    cp 'o'
    jr z, main
    ld (thief.column), de
    ld hl, thief.loot
    cp 'D'
    jr z, .door
    sub '0'
    jr c, .frame
    or (hl)
    ld (hl), a
    jr .frame
.door:
    ld a, (hl)
    cp 7
    jr nz, .frame
    set_byte won, 1
    jr .frame

cells:
    db "################"
    db "#1..#......#..2#"
    db "#.o.#.####.#.o.#"
    db "#...#.#..o.#...#"
    db "##.##.#.####.###"
    db "#.....#........#"
    db "#.#####D######.#"
    db "#..o.........o.#"
    db "##.###.#.###...#"
    db "#..#...#...#.###"
    db "#.##.#####.#...#"
    db "#....#o..#.###.#"
    db "######.#.#...o.#"
    db "#4.....#...#...#"
    db "################"
