; Chasing round walls
;
; Hunters take the shortest way to the target that `actor_be_target` set. One breadth-first search
; from the target serves them all, and is spread over frames, so a dozen in a maze take under two
; thirds of one. It covers the view and a little more, in squares of 16 pixels, so a hunter's box is at
; most 16 pixels each way and a gap is a whole square. With no wall between, or no way known, a hunter
; heads straight for the target.

HUNT_SQUARE     equ 16
HUNT_SPAN       equ 32      ; squares each way in `hunt_ways`, which wraps
HUNT_MARGIN     equ 4       ; squares outside a scrolling view
HUNT_EFFORT     equ 16      ; squares searched a frame
HUNT_WAY        equ %11000000           ; of a square: the angle to the next; the rest is its search's number

    struct HuntSpan             ; the squares that are searched, along one axis
first       byte            ; the low byte of its number
count       byte
start       word            ; in the map's pixels
    ends

    struct Hunt
columns     HuntSpan
rows        HuntSpan
number      byte            ; of the search, 1 to 63
last        byte            ; of the one before, whose ways hold until this one reaches them
head        byte            ; of `hunt_queue`
tail        byte
phase       byte            ; the update in which it was last carried on
    ends

    section ram, optional, align HUNT_SPAN * HUNT_SPAN
hunt_ways:      ds HUNT_SPAN * HUNT_SPAN
hunt_queue:     ds 256      ; a ring of columns and rows
hunt_search:    Hunt

; For up to 255 frames, go toward the target at a speed, round any walls. It nests as a `repeat` does.
; Uses a, bc, de, hl and iy.
    macro hunt frames, pixels
    repeat frames
    _load_speed de, pixels, "call actor_hunt, with the speed in 8.8"
    call actor_hunt
    wait 1
    again
    endm

    section home, optional
; Head an actor along the shortest way to the target. Call it in each of the actor's turns.
; in:  ix = actor, de = speed
; uses: bc, de, hl
actor_hunt:
    _go_far actor_hunt_far
    push de
    call hunt_carry_on
    call hunt_walls_between
    call nz, hunt_next_square
    jr nz, .go
    ld de, (pool.target_x)
    ld hl, (pool.target_y)
.go:
    call actor_angle_to
    pop de
    jp actor_move

    macro _stretch_to target, axis, start, length
    ld hl, (target)
    ld de, (ix + axis)
    sub hl, de
    bit 7, h
    jr z, .forward
    ex de, hl
    ld hl, (start)
    add hl, de
    ld (start), hl
    ex de, hl
    call negate_hl
.forward:
    ld de, (length)
    add hl, de
    ld (length), hl
    endm

; nz if there is a wall in the rectangle round the actor's box, here and at the target.
hunt_walls_between:
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    _stretch_to pool.target_x, Actor.x, MATH_X, MATH_WIDTH
    _stretch_to pool.target_y, Actor.y, MATH_Y, MATH_HEIGHT
    jp terrain_scan

; nz if the way from the actor's square is known, and then (de, hl) = the middle of the next square.
hunt_next_square:
    call hunt_target_square
    push bc
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    call hunt_square
    pop hl
    sub hl, bc
    ret z
    call hunt_way
    jr nc, .unknown
    ld a, (hl)
    and ~HUNT_WAY
    ret z
    ld de, (hunt_search.number)
    cp e
    jr z, .known
    cp d
    jr nz, .unknown
.known:
    ld a, (hl)
    and HUNT_WAY
    ld de, HUNT_SQUARE
    call from_polar
    ld bc, (ix + Actor.y)
    call .middle
    ex de, hl
    ld bc, (terrain.x)
    add hl, bc
    ld bc, (ix + Actor.x)
    call .middle
    ld bc, (terrain.x)
    sub hl, bc
    ex de, hl
    or 1
    ret
.unknown:
    xor a
    ret
.middle:
    add hl, bc
    ld a, l
    and -HUNT_SQUARE
    or HUNT_SQUARE / 2
    ld l, a
    ret

; c, b = the low bytes of the column and row that the target is in. Uses de and hl.
hunt_target_square:
    ld de, (pool.target_x)
    ld hl, (pool.target_y)
    ; falls through

; The same for the world's point (de, hl).
hunt_square:
    .4 add hl, hl
    ld b, h
    ld hl, (terrain.x)
    add hl, de
    .4 add hl, hl
    ld c, h
    ret

; Carry if column c and row b are searched, and then hl = their byte of `hunt_ways`.
hunt_way:
    ld hl, (hunt_search.columns.first)
    ld a, c
    sub l
    cp h
    ret nc
    ld hl, (hunt_search.rows.first)
    ld a, b
    sub l
    cp h
    ret nc
    ld a, b
    .3 rrca
    ld h, a
    xor c
    and -HUNT_SPAN
    xor c
    ld l, a
    ld a, h
    and high (HUNT_SPAN * HUNT_SPAN - 1)
    or high hunt_ways
    ld h, a
    scf
    ret

; Search some more squares, once in each update.
hunt_carry_on:
    ld hl, pool.search
    ld a, (hl)
    ld (hl), 1
    or a
    jr nz, .begun
    clear hunt_ways, hunt_search + Hunt - hunt_ways
    jr .search
.begun:
    ld a, (hunt_search.phase)
    ld hl, pool.phase
    cp (hl)
    ret z
.search:
    set_byte hunt_search.phase, (pool.phase)
    ld hl, (hunt_search.head)
    ld a, l
    cp h
    call z, hunt_begin
    call terrain_point      ; only for the layer and what is solid
    ld hl, HUNT_SQUARE
    ld (MATH_WIDTH), hl
    ld (MATH_HEIGHT), hl
    ld b, HUNT_EFFORT
.next:
    ld hl, (hunt_search.head)
    ld a, l
    cp h
    ret z
    push bc
    add a, 2
    ld (hunt_search.head), a
    ld h, high hunt_queue
    ld bc, (hl)
    dec c
    ld e, ANGLE_RIGHT
    call hunt_reach
    .2 inc c
    ld e, ANGLE_LEFT
    call hunt_reach
    dec c
    dec b
    ld e, ANGLE_DOWN
    call hunt_reach
    .2 inc b
    ld e, ANGLE_UP
    call hunt_reach
    pop bc
    djnz .next
    ret

    macro _square_pixels span, low_byte, register
    ld a, (span + HuntSpan.first)
    neg
    add a, low_byte
    ld l, a
    ld h, 0
    .4 add hl, hl
    ld de, (span + HuntSpan.start)
    add hl, de
    ld (register), hl
    endm

; If this search has yet to reach column c and row b, give it the way e; and if it is free, go on
; from it later. A wall gets a way too, for a hunter in the part of it that is open. Keeps bc.
hunt_reach:
    call hunt_mark
    ret nc
    _square_pixels hunt_search.columns, c, MATH_X
    _square_pixels hunt_search.rows, b, MATH_Y
    call terrain_scan
    ret nz
    ; falls through

hunt_enqueue:
    ld hl, (hunt_search.head)
    ld a, h
    add a, 2
    cp l
    ret z                   ; full, so the square will be reached from no other
    ld (hunt_search.tail), a
    ld l, h
    ld h, high hunt_queue
    ld (hl), bc
    ret

; Give column c and row b the way e, and carry, unless it has one from this search or is outside it.
hunt_mark:
    call hunt_way
    ret nc
    ld a, (hunt_search.number)
    ld d, a
    xor (hl)
    and ~HUNT_WAY
    ret z
    ld a, d
    or e
    ld (hl), a
    scf
    ret

; Begin a search from the target, over the view as it is now.
hunt_begin:
    ld hl, hunt_search.number
    ld a, (hl)
    ld (hunt_search.last), a
    inc a
    and ~HUNT_WAY
    jr nz, .numbered
    inc a
.numbered:
    ld (hl), a
    push ix
    ld ix, hunt_search.columns
    ld hl, (camera.x)
    ld de, (terrain.x)
    add hl, de
    ld de, SCREEN_WIDTH
    ld bc, (terrain.width)
    call .span
    ld ix, hunt_search.rows
    ld hl, (camera.y)
    ld de, SCREEN_HEIGHT
    ld bc, (terrain.height)
    call .span
    pop ix
    call hunt_target_square
    ld e, 0
    call hunt_mark
    call hunt_way
    jr c, hunt_enqueue
    ret

.span:                      ; fill the `HuntSpan` at ix, for de pixels from hl, in a map of bc
    ld a, (room.flips)
    or a
    jr nz, .extent_known
    push bc
    ld bc, -HUNT_MARGIN * HUNT_SQUARE
    add hl, bc
    ex de, hl
    .2 sub hl, bc
    ex de, hl
    pop bc
.extent_known:
    push hl
    add hl, de
    ld de, 0
    call clamp
    ex (sp), hl
    call clamp
    ld a, l
    and -HUNT_SQUARE
    ld l, a
    ld (ix + HuntSpan.start), hl
    ex de, hl
    pop hl
    sub hl, de
    ld bc, HUNT_SQUARE - 1
    add hl, bc
    .4 add hl, hl
    ld (ix + HuntSpan.count), h
    ex de, hl
    .4 add hl, hl
    ld (ix + HuntSpan.first), h
    ret
