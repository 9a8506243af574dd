; Cutting the claimed part into rectangles
;
; The sweep goes from left to right, and stops at each x that has a corner. Every corner is one end
; of a level side, so it turns a mark on or off in its row. Between two stops the marks do not
; change, and each pair of them is the top and bottom of a rectangle:
;
;     +-------+            marks from 0 to 4: rows 0 and 3
;     |   :   +-----+      marks from 4 to 8: rows 0 and 2
;     |   +---:-----+      marks from 8 on:   rows 1 and 2
;     +---+

SWEEP_ROWS      equ SCREEN_HEIGHT / STEP
SWEEP_SPEED     equ 8       ; steps a frame, at most: a power of two
SWEEP_OVER      equ $ff     ; the stop after the last

    section ram
sweep_marks:    ds SWEEP_ROWS
sweep_first:    ds 2
sweep_count:    ds 2

    section home
; Uncover the open ground of `taken_part`.
; in:  nz if that is its outside
; uses: bc, de, hl
sweep:
    ld de, (taken_part.end)
    .(Point) inc de                         ; the copy of the first corner stands in for it
    jr z, .listed
    ld hl, field_frame                      ; with the field's corners, the marks pair up outside it
    ld bc, 4 * Point
    ldir
.listed:
    ld hl, (taken_part.first)
    .(Point) inc hl
    ld (sweep_first), hl
    ex de, hl
    sub hl, de
    srl hl
    ld (sweep_count), hl

    ld e, 0                                 ; no corner is here, so this only finds the first stop
    call sweep_mark
    ld e, d
.stop:
    call sweep_mark
    ld a, d
    cp SWEEP_OVER
    ret z                                   ; and every mark is off again
.strip:                                     ; e = where the sweep is, d = the next stop
    ld a, e
    or SWEEP_SPEED - 1
    inc a
    cp d
    jr c, .cut
    ld a, d
.cut:
    ld c, a
    push de
    call sweep_strip
    pop de
    ld e, c
    ld a, c
    and SWEEP_SPEED - 1
    call z, work_rest
    ld a, e
    cp d
    jr nz, .strip
    jr .stop

; Turn over the mark of each corner at a stop, and find the next stop.
; in:  e = x
; out: d = the next greater x, or SWEEP_OVER
; uses: bc, hl
sweep_mark:
    push de
    ld hl, (sweep_count)
    ld de, 96 / WORK_UNIT
    call multiply
    ex de, hl
    call work_spend
    pop de
    ld d, SWEEP_OVER
    ld hl, (sweep_first)
    ld bc, (sweep_count)
.corner:
    ldi a, (hl)
    cp e
    jr z, .here
    jr c, .next
    cp d
    jr nc, .next
    ld d, a
.next:
    cpi                                     ; only to step hl and count bc
    jp pe, .corner
    ret
.here:
    push hl
    ld a, (hl)
    ld hl, sweep_marks
    call add_hl_a
    ld a, (hl)
    xor 1
    ld (hl), a
    pop hl
    jr .next

; Uncover a rectangle between each pair of marks.
; in:  e = left, c = right
; uses: b, d, hl
sweep_strip:
    spend SWEEP_ROWS * 21 + SWEEP_SPEED * STEP * SCREEN_HEIGHT / 2      ; the search, and the pixels
    ld b, -1
.rectangle:
    call .next_mark
    ret nz
    ld d, b
    call .next_mark
    spend 2400
    call field_uncover
    jr .rectangle

.next_mark:                                 ; z, and b = the next marked row after b
    push bc
    ld a, b
    inc a
    ld hl, sweep_marks
    call add_hl_a
    ld a, SWEEP_ROWS - 1
    sub b
    ld c, a
    ld b, 0
    ld a, 1
    cpir
    ld a, c
    pop bc
    ret nz
    cpl
    add a, SWEEP_ROWS
    ld b, a
    xor a
    ret
