; What the library's tests share: the library, a `main` for its start-up to name, and a plain actor.
    include "lib.asm"

    section home
main:
    jr $

; Make a still actor with no script at a point, and leave it in ix and iy.
    macro subject x, y
    create dummy, x, y
    ld ix, iy
    endm

; Run some frames' worth of actors' turns. Keeps ix.
    macro turns count
    ld b, count
    call run_turns
    endm

; Check a word in the actor at ix.
    macro expect_field field, number
    push hl
    ld hl, (ix + field)
    expect_pair hl, (number) & $ffff
    pop hl
    endm

    macro expect_position x, y
    expect_field Actor.x, x
    expect_field Actor.y, y
    endm

; Check a word anywhere on the bus.
    macro expect_bus address, number
    load_address address
    call window_open
    call read_hl
    expect_pair hl, number
    endm

; Check what is written from a cell on, in any ink.
    macro expect_text column, row, message
    ld de, text_cells + ((row) * TEXT_COLUMNS + (column)) * Cell
    ld hl, .text
    call compare_text
    expect_flag z
    section home
.text:
    db message, 0
    endsection
    endm

; Start a frame on which these buttons go down on pad 1.
    macro press buttons
    ld ix, pad_1
    ld de, 0
    call pad_feed
    ld de, buttons
    call pad_feed
    endm

dummy:
    actor 3, 50
    stop

run_turns:
    push bc
    push ix
    call terrain_update
    call actors_update
    pop ix
    pop bc
    djnz run_turns
    ret

compare_text:
    ld a, (hl)
    or a
    ret z
    ld a, (de)
    and FONT_CODES - 1
    cp (hl)
    ret nz
    inc hl
    inc de
    inc de
    jr compare_text

    section ram
tally:  ds 2                ; for scripts and callbacks to count in

    section home
count_one:
    ld hl, tally
    inc (hl)
    ret
