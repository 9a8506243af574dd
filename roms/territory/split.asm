; Splitting the ring
;
; A closed line runs from A on the ring to B on the ring. It makes two rings, both with the open
; ground on their right:
;
;     the line from A to B, then the old ring forward from B to A
;     the line from B to A, then the old ring forward from A to B
;
; The one whose open ground holds the boss becomes the ring. The other's open ground is claimed.

    struct Part             ; a list of corners, with a copy of the first after the last
first       word
end         word            ; the address of that copy
inside_open byte
    ends

PART_GUARDS     equ 2       ; points before a part's first, which are in line with nothing
PART_SPARES     equ PART_GUARDS + 1 + 4     ; and the copy, and the field's corners (sweep.asm)

    section ram
part_corners:   ds 2 * (CORNER_LIMIT + PART_SPARES) * Point
kept_part:      Part
taken_part:     Part
part_end:       ds 2        ; where the loop that is running stops
leftmost:       ds 1        ; the least x of the sides surveyed so far

    section home
; Split the ring along the line from `line_start` to `line_finish`, and keep the boss's part.
; in:  de = the boss's cell, named for the point at its top left
; out: `taken_part` = the other part, nz if its outside is what is claimed
; uses: bc, de, hl, ix, iy
ring_split:
    push de
    ld iy, part_corners
    call part_along_line
    call part_against_line
    pop de
    ld ix, kept_part
    call part_survey
    jr z, .chosen
    call parts_swap
    call part_survey
    ensure z, "the boss is in neither part"
.chosen:
    spend 2 * CORNER_LIMIT * 21             ; for the ldir
    ld a, (ring_inside_open)
    push af
    ld hl, (kept_part.end)
    ld de, (kept_part.first)
    sub hl, de
    ld bc, hl
    ex de, hl
    ld a, (kept_part.inside_open)
    call ring_set
    pop bc
    ld a, (ring_inside_open)
    cp b                                    ; it turns over if the boss was fenced in from outside
    ret

; Build `kept_part`: the line from its start, and the ring on from its finish.
; in:  iy = free room for corners
; out: iy = the room after them
; uses: bc, de, hl, ix
part_along_line:
    ld ix, kept_part
    call part_begin
    ld hl, line
.corner:
    ldi de, (hl)
    call part_add
    until_hl line_end, .corner
    ld hl, line_finish
    ld bc, line_start
    jr part_finish

; Build `taken_part`: the line backward from its finish, and the ring on from its start.
; in:  iy = free room for corners
; uses: bc, de, hl, ix, iy
part_against_line:
    ld ix, taken_part
    call part_begin
    set_word part_end, line
    ld hl, (line_end)
.corner:
    .(Point) dec hl
    ld de, (hl)
    call part_add
    until_hl part_end, .corner
    ld hl, line_start
    ld bc, line_finish
    ; falls through

; Follow the ring back to where the part began, and join it up.
; in:  ix = part, iy = after its last corner,
;      hl = the walker to go on from, bc = the walker to stop at
; uses: bc, de, hl, iy
part_finish:
    push ix
    ld ix, bc
    call part_follow_ring
    ld de, (ix + Walker.at)
    call part_add
    pop ix

    ld hl, (ix + Part.first)                ; the first point may turn out to be no corner
    .(Point) inc hl
    ld de, (hl)
    call part_runs_straight
    jr nz, .joined
    .(Point) dec hl
    .(Point) dec iy
    ld de, (iy - Point)
    ld (hl), de
.joined:
    ld hl, iy
    .(Point) dec hl
    ld (ix + Part.end), hl
    ret

; Add the ring's corners from one walker forward to another.
; in:  hl = the first walker, ix = the second, iy = after the part's last corner
; out: iy = after its new last corner
; uses: bc, de, hl
part_follow_ring:
    ldi de, (hl)
    call read_hl                            ; de = its point, hl = its side
    ld bc, (ix + Walker.side)
    ld (part_end), bc
    until_hl part_end, .corner
    ld bc, (ix + Walker.at)                 ; on one side: either no corner lies between, or all do
    call point_direction
    ld b, a
    call side_direction
    cp b
    ret z
.corner:
    call ring_next
    ld de, (hl)
    call part_add
    until_hl part_end, .corner
    ret

; in:  ix = part, iy = free room
; out: iy = where its first corner goes
; uses: hl
part_begin:
    ld hl, $ffff
    .(PART_GUARDS) ldi (iy + 0), hl
    ld hl, iy
    ld (ix + Part.first), hl
    ret

; Add a point to a part. If the last one is then no corner, it takes that one's place.
; in:  de = point, iy = after the part's last corner
part_add:
    spend 520
    call part_runs_straight
    jr z, .store
    .(Point) inc iy
.store:
    ld (iy - Point), de
    ret

; z if the point de is in line with the last corner but one.
part_runs_straight:
    ld a, (iy - 2 * Point + Point.x)
    cp e
    ret z
    ld a, (iy - 2 * Point + Point.y)
    cp d
    ret

; uses: bc, hl
parts_swap:
    push de
    ld hl, kept_part
    ld de, taken_part
    ld b, Part
.byte:
    ld c, (hl)
    ld a, (de)
    ldi (hl), a
    ld a, c
    ldi (de), a
    djnz .byte
    pop de
    ret

; Find whether a part's inside is open, and whether a cell is in its open ground.
;
; A ray goes left from the middle of the cell. It is half a step from every corner and every level
; side, so it can only cross upright sides, cleanly: an odd count means inside. The inside is open
; if the leftmost side goes up, since the inside is then on its right.
; in:  ix = part, de = cell
; out: z if the cell is open
; uses: bc, hl
part_survey:
    push iy
    ld hl, (ix + Part.end)
    ld (part_end), hl
    set_byte leftmost, $ff
    ld hl, (ix + Part.first)
    ld iy, de                               ; iyl, iyh = the cell
    ld b, 0                                 ; b = crossings
.side:
    spend 520
    push bc
    call side_read
    ld a, e
    cp c
    ld a, 0
    call z, .upright
    pop bc
    add a, b
    ld b, a
    until_hl part_end, .side
    ld de, iy
    pop iy
    ld a, b
    xor (ix + Part.inside_open)
    and 1
    ret

.upright:                                   ; at x = e, from y = d to y = b; a = 1 if it is crossed
    ld a, (leftmost)
    cp e
    jr c, .count
    set_byte leftmost, e
    ld a, b
    cp d
    sbc a, a
    and 1
    ld (ix + Part.inside_open), a
.count:
    ld a, iyl
    cp e
    ld a, 0
    ret c                                   ; it is to the right of the cell
    ld a, iyh
    cp d
    rl c
    cp b
    rla
    xor c                                   ; just one of its ends is below the ray
    and 1
    ret
