; Slopes, ledges and lifts
;
; An actor that is `on_foot` is blocked by the terrain, and also walks up and down slopes of up to 45
; degrees, lands on one-way tiles and the tops of ladders, and rides on other actors. WALL_BELOW is
; in `Actor.walls` while it stands on any of them. A slope is a tile with a collision shape.
;
;     beetle:
;         actor 3, 60
;         box 14, 12, GROUP_ENEMY
;         gravity 0.25
;         on_foot GROUP_LIFT
;         patrol 0.5
;
; `show_map` takes the attributes called one_way and ladder. For any other terrain, set
; `terrain.one_way` and `terrain.ladder` to their bits. A lift is any actor with a box, however it
; moves; give it an earlier priority than its riders, so that they move in the same frame. It keeps
; them while it rises or sinks by up to 6 pixels a frame, which is also the fastest that they fall.

FALL_LIMIT      equ 6       ; pixels a frame
STEP_LIMIT      equ 16      ; the most that feet rise or sink in a frame to follow the ground
LIFT_REACH      equ 6       ; pixels a frame that a lift may rise or sink, and keep its riders
LIFT_LEAP       equ 16      ; a lift that moves this far in a frame has jumped, and leaves them
NO_FLOOR        equ 127

; Bits of Actor.footing.
FOOTING_WALKS   equ 0       ; it is `on_foot`
FOOTING_CLIMBS  equ 1       ; it is on a ladder, so it does not fall
FOOTING_SINKS   equ 2       ; only solid tiles hold it up
FOOTING_LEAPS   equ 3       ; it rises from a jump that letting go of the button cuts short

    struct Stride           ; of the actor that is moving
stood       byte            ; not 0 if it began the frame on the ground
step        byte            ; how far its feet may rise or sink
across      word            ; pixels that it has moved
    ends

    section ram, optional
stride:     Stride

; From now on, walk on the terrain, and on the tops of the actors in these groups, or 0 for none.
; Uses a.
    macro on_foot groups
    _load a, groups
    call actor_set_on_foot
    endm

    section home, optional
; Make an actor walk on the terrain, and on the tops of other actors.
; in:  ix = actor, a = the others' groups
actor_set_on_foot:
    ld (ix + Actor.floors), a
    ld (ix + Actor.footing), 1 << FOOTING_WALKS
    set_field Actor.mover, actor_stride
    ret

    section home, optional
; The mover of an actor that is on foot.
actor_stride:
    _go_far actor_stride_far
    ld a, (ix + Actor.reel)
    or a
    jr z, .steady
    ld (ix + Actor.footing), 1 << FOOTING_WALKS     ; knocked off any ladder
.steady:
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    call z, actor_apply_forces
    ld a, (ix + Actor.velocity_y + 1)
    sub FALL_LIMIT
    cp 128 - FALL_LIMIT
    jr nc, .slow_enough
    set_field Actor.velocity_y, FALL_LIMIT << 8
.slow_enough:
    call actor_fit_box
    ld a, (ix + Actor.walls)
    and WALL_BELOW
    ld (stride.stood), a
    ld (ix + Actor.walls), 0
    bit 7, (ix + Actor.velocity_y + 1)
    jr z, .falling
    call actor_slide_y      ; first, so that a jump clears the slope that it leaves
    ld c, 0
    call stride_across
    ld bc, NO_FLOOR << 8    ; a lift that catches up pushes it on
    ld (ix + Actor.ride + 1), c
    call stride_find_lift
    ld (ix + Actor.ride + 1), 0
    bit 7, b
    ret z
    jp stride_down.settle
.falling:
    ld c, STEP_LIMIT
    call stride_across
    jp stride_down

; a = the whole pixels that a velocity brings this frame, which are left to the caller to move.
    macro _whole_pixels position, velocity
    ld a, (ix + position - 1)
    add a, (ix + velocity)
    ld (ix + position - 1), a
    ld a, (ix + velocity + 1)
    adc a, 0
    endm

; Walk, and be carried. The feet may go into the ground by as much as 45 degrees would take, up to c.
stride_across:
    _whole_pixels Actor.x, Actor.velocity_x
    ld b, a
    ld hl, (ix + Actor.ride)
    inc h
    dec h
    jr z, .carried
    assert Actor.x == 1
    inc hl
    ld a, (hl)
    sub (ix + Actor.ride_x)
    add a, LIFT_LEAP
    cp 2 * LIFT_LEAP
    jr nc, .carried
    sub LIFT_LEAP
    add a, b
    ld b, a
.carried:
    ld a, b
    call sign_extend
    ld (stride.across), hl
    or a
    jp p, .measured
    neg
.measured:
    inc a
    call .at_most
    ld c, (ix + Actor.half_height)
    call .at_most
    ld (stride.step), a
    ld a, b
    or a
    ret z
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    ld a, (stride.step)
    neg
    call sign_extend
    ld de, (MATH_HEIGHT)
    add hl, de
    ld (MATH_HEIGHT), hl
    ld de, (stride.across)
    call terrain_reach_x
    call nz, stride_blocked
    ld (stride.across), de
    ld hl, (ix + Actor.x)
    add hl, de
    ld (ix + Actor.x), hl
    ret
.at_most:
    cp c
    ret c
    ld a, c
    ret

; Stop at a wall on the side of `stride.across`.
stride_blocked:
    set_field Actor.velocity_x, 0
    ld a, (stride.across + 1)
    assert WALL_LEFT == WALL_RIGHT + 1
    rlca
    and 1
    inc a
    or (ix + Actor.walls)
    ld (ix + Actor.walls), a
    ret

; Fall, or follow the ground or a lift up or down.
stride_down:
    _whole_pixels Actor.y, Actor.velocity_y
    push af
    ld c, a                 ; c = how far below the feet to look
    ld hl, (stride.stood)
    inc l
    dec l
    jr z, .look
    cp h
    jr nc, .look
    ld c, h
.look:
    call stride_find_ground
    call stride_find_lift
    pop de
    ld a, b
    cp NO_FLOOR
    ld a, d
    jr z, .move
    ld a, (ix + Actor.walls)
    or WALL_BELOW
    ld (ix + Actor.walls), a
    set_field Actor.velocity_y, 0
    ld (ix + Actor.y_fraction), 0
.settle:
    ld a, b
    or a
    call m, .headroom
.move:
    call sign_extend
    ld de, (ix + Actor.y)
    add hl, de
    ld (ix + Actor.y), hl
    ret
.headroom:                  ; to rise by a: with none, a = 0, and the step across is taken back
    push af
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    pop af
    call sign_extend
    ex de, hl
    call terrain_reach_y
    ld a, e
    ret z
    ld de, (stride.across)
    ld hl, (ix + Actor.x)
    sub hl, de
    ld (ix + Actor.x), hl
    ld a, d
    or e
    call nz, stride_blocked
    xor a
    ret

; b = how far below the feet the terrain's floor is, from a step up to c down; or NO_FLOOR. Keeps c.
stride_find_ground:
    push bc
    call actor_feet
    ld a, (stride.step)
    ld e, a
    ld d, 0
    sub hl, de
    push hl, de
    ld a, (stride.stood)    ; A one-way tile holds only feet that were above it. Those that stood
    or a                    ; may have walked a step into it.
    jr z, .above_known
    dec hl
    ld e, 1
.above_known:
    ld (MATH_Y), hl
    ld (MATH_HEIGHT), de
    ld a, (terrain.solid)
    ld c, a
    ld a, (terrain.one_way)
    call .add_if_above
    ld a, (terrain.ladder)
    call .add_if_above
    set_byte MATH_ATTRIBUTE_MASK, c
    pop de, hl, bc
    ld (MATH_Y), hl
    set_word MATH_HEIGHT, 0
    ld b, e
    ld a, e
    add a, c
    ld e, a
    inc de
    call terrain_reach_y
    ld a, NO_FLOOR
    jr z, .found
    ld a, e
    sub b
.found:
    ld b, a
    ret
.add_if_above:
    or a
    ret z
    bit FOOTING_SINKS, (ix + Actor.footing)
    ret nz
    ld b, a
    ld (MATH_ATTRIBUTE_MASK), a
    call terrain_scan
    ret nz
    ld a, b
    or c
    ld c, a
    ret

; If the top of a lift is nearer than b, and within c or its own reach, ride it and make b that.
stride_find_lift:
    ld a, (ix + Actor.ride + 1)
    ld (ix + Actor.ride + 1), 0
    or a
    jr z, .search
    ld a, LIFT_REACH
    cp c
    jr c, .search
    ld c, a
.search:
    ld a, (ix + Actor.floors)
    or a
    ret z
    ld hl, (ix + Actor.x)
    ld e, (ix + Actor.half_width)
    call lifts_search
.lift:
    ret z
    ld hl, (iy + Actor.y)
    ld de, (MATH_Y)
    sub hl, de
    ld e, (iy + Actor.half_height)
    ld d, 0
    sub hl, de              ; from the feet to its top
    ld e, LIFT_REACH
    add hl, de
    ld a, c
    add a, e
    sub l
    ld a, d
    sbc a, h
    jr c, .next
    ld a, l
    sub e
    ld l, a
    sub b
    jp pe, .nearer          ; it is above the feet, and there is no floor
    jp p, .next
.nearer:
    ld b, l
    ld de, iy
    ld (ix + Actor.ride), de
    ld a, (iy + Actor.x)
    ld (ix + Actor.ride_x), a
.next:
    math MATH_FIND_NEXT
    call boxes_found
    jr .lift
