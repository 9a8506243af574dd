; Arrays
;
; An array is a run of bytes that `ds` reserves. A board is one too, stored a row at a time:
;
;     cell_at board, BOARD_WIDTH, (column), (row)
;     ld (hl), 1

; Copy some bytes to work RAM. If the two places overlap, `to` must be the lower.
; Uses a, bc, de and hl.
    macro copy_bytes to, from, size
    assert !isregister(to, bc) && !isregister(from, bc), "copy_bytes needs bc for the size"
    _load bc, size
    _load_two de, to, hl, from
    call bytes_copy
    endm

; Set some bytes of work RAM to one value. Uses a, bc and hl.
    macro fill_bytes place, size, number
    _load a, number
    _load_two bc, size, hl, place
    call bytes_fill
    endm

; Point hl at a cell of an array of bytes that has rows of some width. The column and the row are
; bytes. Uses a and de.
    macro cell_at array, width, column, row
    _constant width
    assert 0 < (width) && (width) < 256, "a row has 1 to 255 cells"
    if isregister(array, de)
        push de
        _load_bytes column, row
        pop hl
    else
        _load_bytes column, row
        _load hl, array
    endif
    ld a, width
    call grid_cell
    endm

; Load d and e with any two bytes, even if one is a, d or e. Uses a.
    macro _load_bytes first, second
    if isregister(second, a)
        push af
        _load a, first
        ld d, a
        pop af
    else
        _load a, first
        push af
        _load a, second
        pop de
    endif
    ld e, a
    endm

    section home, optional
; Copy some bytes, or none.
; in:  hl = from, de = to, bc = count
; uses: bc, de, hl
bytes_copy:
    ld a, b
    or c
    ret z
    ldir
    ret

    section home, optional
; Set some bytes of work RAM to one value.
; in:  hl = start, bc = count, a = value
bytes_fill:
    push de
    ld d, a
    ld e, a
    ld a, RAM_START >> 16
    call bus_fill
    pop de
    ret

    section home, optional
; Find a cell in an array of bytes that is stored a row at a time.
; in:  hl = array, a = cells in a row, d = column, e = row
; out: hl = the cell's address
; uses: de
grid_cell:
    push af
    ld a, d
    call add_hl_a
    pop af
    push hl
    ld l, a
    ld h, 0
    ld d, h
    call multiply
    pop de
    add hl, de
    ret

    section home, optional
; Put an array's bytes in a random order.
; in:  hl = array, b = how many, 1 to 255
; uses: bc, de, hl
shuffle:
    ld de, hl               ; de = the first of those that are still to be drawn
.draw:
    ld a, b
    call random_below
    ld hl, de
    call add_hl_a
    ld c, (hl)
    ld a, (de)
    ld (hl), a
    ld a, c
    ld (de), a
    inc de
    djnz .draw
    ret
