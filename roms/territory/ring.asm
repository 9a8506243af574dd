; The ring: the edge of the open ground
;
; Everything that walks is on a lattice of points, STEP pixels apart, so a coordinate is a byte and
; a point is a register pair: x in the low register, y in the high. The edge is one list of corners.
; Sides are level or upright in turn, the ring never touches itself, and it is kept in the order
; that has the open ground on the walker's right:
;
;     0 ---------> 1          0 <--------- 3
;     ^    open    |          |  claimed   ^   open
;     |            v          v            |
;     3 <--------- 2          1 ---------> 2

STEP            equ 2       ; pixels
CORNER_LIMIT    equ 1024    ; of the ring and the unfinished line together

RIGHT           equ 0       ; a direction plus 1 is a right turn
DOWN            equ 1
LEFT            equ 2
UP              equ 3
REVERSE         equ 2       ; xor this to turn about

    struct Point
x           byte
y           byte
    ends

    struct Walker           ; a place on the ring
at          Point
side        word            ; the address of the corner that it is on, or last passed
    ends

    section ram
ring_before:        Point   ; a copy of the last corner, and after the ring a copy of the first,
ring:               ds (CORNER_LIMIT + 1) * Point           ; so that every corner has neighbours
ring_end:           ds 2    ; the address of that copy of the first
ring_count:         ds 2
ring_inside_open:   ds 1    ; 1, or 0 while the ring is an island

    section home
; Replace the ring.
; in:  hl = corners, bc = their size in bytes, a = 1 if the inside is open
; uses: bc, de, hl
ring_set:
    ld (ring_inside_open), a
    push bc
    ld de, ring
    ldir
    ld (ring_end), de
    ex de, hl
    ld de, (ring)
    ld (hl), de
    .(Point) dec hl
    ld de, (hl)
    ld (ring_before), de
    pop bc
    srl bc
    ld (ring_count), bc
    ret

; in:  de, bc = two points in line
; out: a = the direction from de to bc
point_direction:
    ld a, e
    cp c
    jr z, .upright
    ld a, RIGHT
    ret c
    ld a, LEFT
    ret
.upright:
    ld a, d
    cp b
    ld a, DOWN
    ret c
    ld a, UP
    ret

; Move a point one step. Keeps a.
; in:  de = point, a = direction
; out: de
point_step:
    or a
    jr z, .right
    cp LEFT
    jr c, .down
    jr z, .left
    dec d
    ret
.right:
    inc e
    ret
.down:
    inc d
    ret
.left:
    dec e
    ret

; in:  de = point, hl = the address of another
; out: z if they are the same
point_is_at:
    ld a, e
    cp (hl)
    ret nz
    inc hl
    ld a, d
    cp (hl)
    dec hl
    ret

; in:  hl = the address of a corner
; out: de = it, bc = the next, hl = the next's address
side_read:
    ldi de, (hl)
    ld bc, (hl)
    ret

; in:  hl = the address of a corner
; out: a = the direction of the side that starts there
side_direction:
    push bc, de, hl
    call side_read
    call point_direction
    pop hl, de, bc
    ret

; in:  hl = the address of a corner of the ring
; out: hl = the next one's
ring_next:
    .(Point) inc hl
    until_hl ring_end, .done
    ld hl, ring
.done:
    ret

; in:  ix = walker
; out: a = the direction of its next step forward, hl = the side that it is on
walker_ahead:
    ld hl, (ix + Walker.side)
    jr side_direction

; in:  ix = walker
; out: a = the direction of its next step backward, de = its point, hl = the side that step is on
walker_behind:
    ld hl, (ix + Walker.side)
    ld de, (ix + Walker.at)
    call point_is_at
    jr nz, .found
    .(Point) dec hl
.found:
    call side_direction
    xor REVERSE
    ret

; in:  ix = walker
; uses: de, hl
walker_forward:
    call walker_ahead
    ld de, (ix + Walker.at)
    call point_step
    ld (ix + Walker.at), de
    call ring_next
    call point_is_at
    ret nz
    ld (ix + Walker.side), hl
    ret

; in:  ix = walker
; uses: de, hl
walker_backward:
    call walker_behind
    call point_step
    ld (ix + Walker.at), de
    ld (ix + Walker.side), hl
    ld de, ring_before
    or a
    sbc hl, de
    ret nz
    ld hl, (ring_end)
    .(Point) dec hl
    ld (ix + Walker.side), hl
    ret

; Ask whether a step leaves the ring for the open ground, which is on the right going forward and
; on the left going backward. The two differ only at a corner.
; in:  ix = walker, c = a direction that is neither ahead nor behind
; out: z if so
; uses: de, hl
walker_faces_open:
    call walker_ahead
    inc a
    call .is_c
    ret z
    call walker_behind
    dec a
.is_c:
    and 3
    cp c
    ret

; Find a walker's side from its point. This is the only search of the ring, and is part of a claim.
; in:  ix = a walker whose point is on the ring
; uses: bc, de, hl
walker_place:
    ld hl, ring
.side:
    spend 440
    ld (ix + Walker.side), hl
    ld de, (ix + Walker.at)
    call point_is_at
    ret z
    call .passes
    ret z
    until_hl ring_end, .side
    fail "a walker is off the ring"

.passes:                    ; z if the side at hl has the point between its ends; hl = the next side
    call side_read
    ld a, e
    cp c
    jr z, .upright
    ld a, (ix + Walker.at.y)
    cp d
    ret nz
    ld a, (ix + Walker.at.x)
    jr .between
.upright:
    cp (ix + Walker.at.x)
    ret nz
    ld a, (ix + Walker.at.y)
    ld e, d
    ld c, b
.between:                   ; a = the point's place along the side, e and c = the ends'
    cp c
    jr z, .no               ; the far end belongs to the next side
    jr c, .below_far_end
    ld c, e
    ld e, a
    ld a, c
.below_far_end:
    cp e
    sbc a, a
    ret
.no:
    or 1
    ret
