; A maze, walked a pixel at a time. Fetch the key, and come back; a pit loses it.
    include "lib.asm"

START   equ 16 + 8

    section ram
across:     ds 2
down:       ds 2
has_key:    ds 1
won:        ds 1

    section home
main:
    set_word across, START
    ld (down), hl
    set_byte has_key, 0
.frame:
    call frame_wait
    ld de, (across)
    ld bc, (down)
    held PAD_LEFT  : jr z, 1f : dec de
1:  held PAD_RIGHT : jr z, 1f : inc de
1:  held PAD_UP    : jr z, 1f : dec bc
1:  held PAD_DOWN  : jr z, 1f : inc bc
1:  ld hl, de
    .4 srl hl
    ld a, l
    ld hl, bc
    push af
    ld a, l
    and -16
    ld l, a
    add hl, hl
    pop af
    call add_hl_a
    push de
    ld de, maze
    add hl, de
    pop de
    ld a, (hl)
    cp '#'
    jr z, .frame
    cp 'o'
    jr z, main
    ld (across), de
    ld (down), bc
    cp 'K'
    jr nz, .no_key
    set_byte has_key, 1
.no_key:
    cp 'S'
    jr nz, .frame
    set_byte won, (has_key)
    jr .frame

maze:
    db "################################"
    db "#S....#.......o.....#..........#"
    db "#####.#.#####.#.###.#.########.#"
    db "#.....#.#...#...#o#.#.#......#.#"
    db "#.#####.#.#.#####.#...#.####.#.#"
    db "#.......#.#.....#.#####.#o...#.#"
    db "#o#######.#####.#.......#.####.#"
    db "#.........#o....#.#######.#....#"
    db "#.#########.#####.#.......#.##o#"
    db "#.....o...#.......#.#######.####"
    db "#.#######.#########.#...o......#"
    db "#.......#...........#.#.######.#"
    db "#######.#o###########.#......#.#"
    db "#o......................####o#K#"
    db "################################"
