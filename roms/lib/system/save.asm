; Save RAM
;
; A game works on a copy in work RAM, and writes it whole. A check word after the saved bytes tells
; them from empty save RAM, from damage, and from a block of another size or version.
;
;         section save
;     saved_gallery:  ds Gallery + SAVE_CHECK_SIZE
;
; Blocks lie in source order, so add a new one after those that players have already saved. The high
; scores lie at the far end, where they move nothing.

SAVE_CHECK_SIZE equ 2

    ifndef SAVE_VERSION
    define SAVE_VERSION 1   ; define it before the include when what a game saves changes meaning
    endif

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
    ld (hl), e
    inc hl
    ld (hl), d
    jp save_close

    section home, optional
; Load a block. If none was saved, the copy in work RAM is left as it is.
; in:  hl = its label in a `save` section, de = the copy in work RAM, bc = size
; out: carry if there was none
; uses: bc, de, hl
save_read:
    call save_open
    push hl
    push de
    push bc
    call save_check
    call read_hl
    or a
    sbc hl, de
    pop bc
    pop de
    pop hl
    scf
    jp nz, save_close
    ldir
    or a
    jp save_close

    section ram, optional
save_old_window: ds 2

    section home, optional
; Move the window to save RAM.
save_open:
    in a, (PORT_WINDOW_LOW)
    ld (save_old_window), a
    in a, (PORT_WINDOW_HIGH)
    ld (save_old_window + 1), a
    ld a, SAVE_START >> 16
    out (PORT_WINDOW_HIGH), a
    ld a, high SAVE_START
    out (PORT_WINDOW_LOW), a
    ret

; Put the window back. Keeps the flags.
save_close:
    ld a, (save_old_window)
    out (PORT_WINDOW_LOW), a
    ld a, (save_old_window + 1)
    out (PORT_WINDOW_HIGH), a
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
