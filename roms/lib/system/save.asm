; Save RAM
;
; A game works on a copy in work RAM, and writes it whole. A check word after the saved bytes tells
; them from empty save RAM, from damage, and from a block of another version.
;
;         section save
;     saved_gallery:  ds Gallery + SAVE_CHECK_SIZE
;
; A block is known by its label, so an update may add, reorder and grow blocks, and players keep what
; each one held. Add new fields at a block's end. To rename a block, keep its old label above the
; new one. Give each save slot a label of its own, since local labels make no blocks.
;
; An update that removes or shrinks a block loses what it held, apart from the player's backup. A new
; block with the very place and size of a removed one is taken to be that one. The names take 8 bytes
; of save RAM for each label, and up to 80 more.
;
; When saved bytes change their meaning, write `define SAVE_VERSION 2` above the library's include.
; Every block of another version is then taken to be empty, and so is the score table.

SAVE_CHECK_SIZE equ 2

    ifndef SAVE_VERSION
    define SAVE_VERSION 1
    endif

    include "save_layout.asm"

; Save a variable of some size in its block. Uses a, bc, de and hl.
    macro save_block block, variable, size
    _load_block block, variable, size
    call save_write
    endm

; Load a variable from its block, or set carry if none was saved. Uses a, bc, de and hl.
    macro load_block block, variable, size
    _load_block block, variable, size
    call save_read
    endm

    macro _load_block block, variable, size
    assert WINDOW_START <= (block) && (block) < WINDOW_START + WINDOW_SIZE, \
        "the label in `section save` comes first, and then the variable"
    _load_two de, variable, bc, size
    ld hl, block
    endm

    section home, optional
; Save a block.
; in:  hl = its label in a `save` section, de = the copy in work RAM, bc = size
; uses: bc, de, hl
save_write:
    call save_open
    push hl
    push bc
    ex de, hl
    ldir
    pop bc
    pop hl
    call save_check
    call _save_distinct
    ld (hl), e
    inc hl
    ld (hl), d
    jp save_close

    section home, optional
; Load a block. If none was saved, the copy in work RAM is left as it is; and if a smaller one was,
; so is the rest of the copy.
; in:  hl = its label in a `save` section, de = the copy in work RAM, bc = size
; out: carry if there was none
; uses: bc, de, hl
save_read:
    _go_far save_read_far
    call save_open
    push de
    call .by_last_byte
    call nz, .as_asked
    pop de
    scf
    jp nz, _save_leave
    ldir
    or a
    jp save_close

    ; A block that has grown is its old bytes, their check word, and then zeros. So the word holds
    ; the last byte that is not zero. This comes first, since one such block in 256 also checks at
    ; its new size.
.by_last_byte:              ; z if that gives a block, and then bc = its size
    ld (save_asked_size), bc
    push hl
    add hl, bc
    inc hl
    .2 inc bc
    xor a
.zero:
    cpd
    jr nz, .last_found
    jp pe, .zero
.last_found:
    pop hl
    dec bc                  ; the size, if that byte is the word's second
    call .try
    ret z
    inc bc                  ; or its first
.try:
    ld a, b
    or c
    jr z, .no_such_size
    push hl
    ld hl, (save_asked_size)
    sbc hl, bc
    pop hl
    ret c
.whole:                     ; z if the bc bytes at hl are followed by their check word
    push hl
    push bc
    call save_check
    call read_hl
    or a
    sbc hl, de
    jr z, .compared
    add hl, de
    call _save_distinct
    or a
    sbc hl, de
.compared:
    pop bc
    pop hl
    ret
.no_such_size:
    inc a
    ret
.as_asked:                  ; version 0.1.0 could write a check word of zero
    ld bc, (save_asked_size)
    jr .whole

    section ram, optional
save_old_window:    ds 2
save_asked_size:    ds 2
save_is_arranged:   ds 1

    section home, optional
; Move the window to save RAM, for a game that uses its blocks where they lie.
; out: the labels of `save` sections can be read and written, until `save_close`
save_open:
    in a, (PORT_WINDOW_LOW)
    ld (save_old_window), a
    in a, (PORT_WINDOW_HIGH)
    ld (save_old_window + 1), a
    call .show
    ld a, (save_is_arranged)
    or a
    ret nz
    set_byte save_is_arranged, 1
    push bc, de, hl, ix
    call _save_arrange
    pop ix, hl, de, bc
.show:
    ld a, SAVE_START >> 16
    out (PORT_WINDOW_HIGH), a
    ld a, high SAVE_START
    out (PORT_WINDOW_LOW), a
    ret

; Record where the blocks lie, and put the window back.
; out: the flags are kept
save_close:
    push bc, hl
    call _save_directory_write
    pop hl, bc
_save_leave:
    ld a, (save_old_window)
    out (PORT_WINDOW_LOW), a
    ld a, (save_old_window + 1)
    out (PORT_WINDOW_HIGH), a
    ret

; Check words 0000 and 0080 could be the end of a smaller block, so FF stands for their high byte.
_save_distinct:
    ld a, e
    add a, a
    or d
    ret nz
    dec d
    ret

; de = the check word of the bc bytes at hl; hl = the byte after them. Fletcher's sums, begun from
; an odd number, so that a block of zeros never checks as zero.
save_check:
    ld de, SAVE_VERSION * 2 + 1
.byte:
    ld a, (hl)
    add a, e
    ld e, a
    add a, d
    ld d, a
    cpi                     ; steps hl and bc
    jp pe, .byte
    ret
