; Walking and jumping
;
; For an actor that has `gravity` and is `blocked_by_terrain` or `on_foot`. Its picture should face
; right: it is flipped while it faces left. A player's `each_frame` routine might be:
;
;     .control:
;         ld a, (pad_1.held)
;         load_fixed de, 1.5
;         call actor_run
;         call actor_on_ground
;         ret z
;         pressed PAD_A
;         ret z
;         jump 5
;         ret

; Leave the ground at this many pixels a frame.
    macro jump pixels
    _signed_fixed pixels, "use set_field on Actor.velocity_y, in 8.8: up is negative"
    set_field Actor.velocity_y, -round((pixels) * 256)
    endm

PATROL_STEP equ 4           ; pixels; a longer drop is a ledge

; Walk to and fro for ever, turning at walls and ledges. A negative speed sets off to the left.
    macro patrol pixels
    _load_speed de, pixels, "call actor_patrol, with the speed in 8.8"
    call actor_walk
.step:
    wait 1
    load_fixed de, abs(pixels)
    call actor_patrol
    jr .step
    endm

    section home, optional
; Walk an actor left or right as the buttons say, or stop it. It goes on rising or falling.
; in:  ix = actor, a = buttons, de = speed
; out: nz if it is walking, de = its sideways velocity
; uses: hl
actor_run:
    and PAD_LEFT | PAD_RIGHT
    cp PAD_RIGHT
    jr z, actor_walk
    ex de, hl
    ld de, 0
    cp PAD_LEFT
    jr nz, actor_walk
    call negate_hl
    ex de, hl
    ; falls through

; Set an actor's sideways speed, and face it that way. It goes on rising or falling.
; in:  ix = actor, de = speed, negative for left
; out: nz if it is walking
actor_walk:
    ld (ix + Actor.velocity_x), de
    ld a, d
    or e
    ret z
    res SPRITE_FLIP_X_SHIFT, (ix + Actor.flags)
    bit 7, d
    jr z, .faced
    set SPRITE_FLIP_X_SHIFT, (ix + Actor.flags)
.faced:
    or a
    ret

    section home, optional
; Ask whether an actor is standing on a solid tile or, if it is `on_foot`, on anything.
; in:  ix = actor
; out: nz if so
; uses: bc, de, hl
actor_on_ground:
    if linked(actor_extras)
    bit FOOTING_WALKS, (ix + Actor.extras.footing)
    jr z, actor_on_solid
    ld a, (ix + Actor.walls)
    and WALL_BELOW
    ret
    endif

; nz if there is a solid pixel under the actor's feet. Uses bc, de and hl.
actor_on_solid:
    call actor_feet
    jp terrain_scan

; Give the math unit the row of pixels under the actor's box, whose y is left in hl. Uses bc and de.
actor_feet:
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    ld hl, (MATH_Y)
    ld de, (MATH_HEIGHT)
    add hl, de
    ld (MATH_Y), hl
    ld de, 1
    ld (MATH_HEIGHT), de
    ret

    section home, optional
; Halve an actor's speed if it is rising. Call it when the button is let go, for a shorter jump.
; in:  ix = actor
actor_cut_jump:
    bit 7, (ix + Actor.velocity_y + 1)
    ret z
    sra (ix + Actor.velocity_y + 1)
    rr (ix + Actor.velocity_y)
    ret

    section home, optional
; Walk an actor the way that it faces, but turn it round first if it has met a wall or a ledge.
; in:  ix = actor, de = speed
; uses: bc, de, hl
actor_patrol:
    push de
    call .blocked
    pop hl
    ld a, (ix + Actor.flags)
    jr z, .walk
    cpl
.walk:
    and SPRITE_FLIP_X
    call nz, negate_hl
    ex de, hl
    jp actor_walk
.blocked:                   ; nz if it must turn
    ld a, (ix + Actor.walls)
    and WALL_LEFT | WALL_RIGHT
    ret nz
    call actor_on_ground
    ret z
    call actor_feet
    ld hl, (MATH_X)         ; look under the end that it faces
    ld de, (MATH_WIDTH)
    bit SPRITE_FLIP_X_SHIFT, (ix + Actor.flags)
    jr nz, .look
    add hl, de
    dec hl
.look:
    ld (MATH_X), hl
    set_word MATH_WIDTH, 1
    if linked(actor_extras)
    bit FOOTING_WALKS, (ix + Actor.extras.footing)
    jr z, .scan
    inc de                  ; going down a slope, that end is as high in the air as the box is wide
    ld (MATH_HEIGHT), de
    ld hl, (terrain.one_way)
    ld a, (terrain.solid)
    or h
    or l
    ld (MATH_ATTRIBUTE_MASK), a
.scan:
    endif
    call terrain_scan
    if linked(actor_extras)
    ld hl, (MATH_X)
    push hl
    call nz, .is_slope
    pop hl
    ld a, 1
    jr nz, .scanned
    push iy
    ld e, 1
    call lifts_search
    pop iy
.scanned:
    endif
    dec a
    ret
    if linked(actor_extras)
.is_slope:                  ; z if the ground that was found lies under a ledge instead
    ld hl, (MATH_MAP_Y)
    ld de, (MATH_Y)
    sub hl, de
    ld a, l
    cp PATROL_STEP + 1
    ret c
    ld a, (ix + Actor.extras.ride + 1)
    or a
    jr nz, .ledge
    srl hl                  ; a slope is still below the feet half as far back as it is down
    bit SPRITE_FLIP_X_SHIFT, (ix + Actor.flags)
    call z, negate_hl
    ld de, (MATH_X)
    add hl, de
    ld (MATH_X), hl
    set_word MATH_HEIGHT, 1
    call terrain_scan
    jr nz, .ledge
    or 1
    ret
.ledge:
    xor a
    ret
    endif

    section home, optional
; Find the first actor that this one can stand on, within e of x = hl and about its feet: nz and
; a = 1 if there is one, and then iy = it. Leaves the feet's y in MATH_Y. Uses de and hl.
lifts_search:
    ld (MATH_X), hl
    ld d, 0
    ld (MATH_HALF_WIDTH), de
    ld e, (ix + Actor.half_height)
    ld hl, (ix + Actor.y)
    add hl, de
    ld (MATH_Y), hl
    set_word MATH_HALF_HEIGHT, STEP_LIMIT + 1
    set_word MATH_LIST, pool.boxes
    set_byte MATH_GROUPS, (ix + Actor.extras + Extras.floors)
    math MATH_FIND_BOX
    jp boxes_found
