; Top-down movement
;
; A `top_down` actor walks on the terrain, seen from above. Walls and the map's edges stop it, it is
; nudged round corners that it only just catches, it faces the way that it goes, and it is drawn in
; front of those that are further up the screen, at a depth from 40 to 190. In a room that flips, one
; that vanishes outside keeps to its screen. Move it with `move`, `actor_drive`, `wander` or `hunt`.
;
;     hero:
;         actor 0, 0
;         box 10, 10, GROUP_HERO
;         top_down GROUP_SOLID
;         use_facings .walks
;     .walk:
;         ld a, (pad_1.held)
;         load_fixed de, 1.5
;         call actor_drive
;         wait 1
;         jr .walk
;     .walks:
;         facings_sheet img_hero, 4, 8

NUDGE_REACH     equ 7       ; the most pixels by which a corner is missed
NUDGE_ANGLE     equ 24      ; how squarely the actor must be heading into it
FACING_SLACK    equ 40      ; on a diagonal, an actor goes on facing as it did
AHEAD_REACH     equ 6       ; pixels from an actor's box to the point ahead of it
DEPTH_AT_TOP    equ 174     ; of the screen; two pixels down is one nearer
DEPTH_NEAREST   equ 40
DEPTH_FURTHEST  equ 190

    struct Position
x_fraction  byte
x           word
y_fraction  byte
y           word
    ends

    section ram, optional
step_from:  Position
step_to:    Position

; From now on, walk on the terrain, and be stopped by actors of these groups too, if any. Face down.
; Uses a, de and hl.
    macro top_down solid_groups
    _load a, solid_groups
    call actor_be_top_down
    endm

; From now on, show the animation for the way that this `top_down` actor faces, or its first image
; while the actor stands. The table is made by `facings` or `facings_sheet`; 0 is none.
; Uses a, de and hl.
    macro use_facings table
    _actor_reach table
    set_field Actor.facings, table
    call actor_show_facing
    endm

; Walk for ever at a speed, taking one of the four directions at random every second or so.
    macro wander pixels
.turn:
    call random
    and ANGLE_UP
    _load_speed de, pixels, "call actor_move, with the speed in 8.8"
    call actor_move
    wait_random 30, 80
    jr .turn
    endm

; A table of four animations.
    macro facings right, down, left, up
    irp facings_steps, right, down, left, up
    _in_bank facings_steps, cpu_bank($)
    assert $ > BANK_START || !cpu_bank(facings_steps), "this animation is in bank ", \
        cpu_bank(facings_steps), ": move it home, or put the table beside it"
    dw facings_steps
    endm
    endm

; A table of four animations from a sheet that has a row of `count` images for each of right, down,
; left and up. Each image is held for `hold` frames.
    macro facings_sheet first, count, hold
    dw .right, .down, .left, .up
.right: _facing_row first, count, hold
.down:  _facing_row (first) + (count), count, hold
.left:  _facing_row (first) + 2 * (count), count, hold
.up:    _facing_row (first) + 3 * (count), count, hold
    endm

    macro _facing_row first, count, hold
.steps:
    frames first, count, hold
    end_frames .steps
    endm

    section home, optional
actor_be_top_down:
    ld (ix + Actor.blockers), a
    ld (ix + Actor.facing), ANGLE_DOWN
    set_field Actor.mover, actor_tread
    jp actor_depth_by_y

    section home, optional
; Stop an actor, and head it the way that it faces: what it attaches or spawns then goes that way.
; in:  ix = actor
; uses: de, hl
actor_stand:
    ld a, (ix + Actor.facing)
    ld de, 0
    jp actor_move

    section home, optional
; Face an actor right, down, left or up, whichever is nearest to an angle.
; in:  ix = actor, a = angle
; uses: de, hl
; flow: restores a bank
actor_face:
    call actor_set_facing
    in a, (PORT_BANK)       ; another actor may be the caller, and the table is in this one's bank
    push af
    ld a, (ix + Actor.bank)
    out (PORT_BANK), a
    call actor_show_facing
    pop af
    out (PORT_BANK), a
    ret

; Show the animation for the way that the actor faces, if it has any. Uses de and hl.
actor_show_facing:
    ld hl, (ix + Actor.facings)
    ld a, h
    or l
    ret z
    ld a, (ix + Actor.facing)
    .2 rlca
    call table_word
    ld a, (ix + Actor.speed)
    or (ix + Actor.speed + 1)
    jp nz, actor_keep_playing
    call actor_play
    ld (ix + Actor.hold), 2 ; through this frame, and no longer once it sets off
    ret

actor_set_facing:
    add a, 32
    and %11000000
    ld (ix + Actor.facing), a
    ret

    section home, optional
; Set an actor's depth by how far down the screen it is. A `top_down` actor does so by itself.
; in:  ix = actor
; uses: de, hl
actor_depth_by_y:
    ld hl, (camera.y)
    res 0, l                ; so that scrolling never changes who is in front
    ld de, (ix + Actor.y)
    sub hl, de
    sra hl
    ld de, DEPTH_AT_TOP - DEPTH_NEAREST
    add hl, de
    ld (ix + Actor.depth), DEPTH_NEAREST
    bit 7, h
    ret nz
    ld (ix + Actor.depth), DEPTH_FURTHEST
    ld a, h
    or a
    ret nz
    ld a, l
    cp DEPTH_FURTHEST - DEPTH_NEAREST
    ret nc
    add a, DEPTH_NEAREST
    ld (ix + Actor.depth), a
    ret

    section home, optional
; Find the point just outside an actor's box, on the side that it faces.
; in:  ix = actor
; out: de = x, hl = y
actor_ahead:
    _go_far actor_ahead_far
    push bc
    ld a, (ix + Actor.facing)
    ld l, (ix + Actor.half_width)
    and ANGLE_DOWN
    jr z, .reach
    ld l, (ix + Actor.half_height)
.reach:
    ld h, 0
    ld de, AHEAD_REACH
    add hl, de
    ex de, hl
    ld a, (ix + Actor.facing)
    call from_polar
    ld bc, (ix + Actor.y)
    add hl, bc
    ex de, hl
    ld bc, (ix + Actor.x)
    add hl, bc
    ex de, hl
    pop bc
    ret

    section home, optional
; Look at the tile that an actor faces. To change it, give `actor_ahead`'s point to `terrain_set`.
; in:  ix = actor
; out: nz if it is solid, a = its attributes, hl = the cell
; uses: de
actor_tile_ahead:
    call actor_ahead
    jp terrain_at

    section home, optional
; Find the actor of some groups that this one faces: someone to talk to, say.
; in:  ix = actor, a = groups
; out: nz if there is one, and then iy = it
; uses: de, hl
actor_find_ahead:
    _go_far actor_find_ahead_far
    ld hl, pool.boxes
    call boxes_prepare
    call actor_ahead_far
    ld (MATH_X), de
    ld (MATH_Y), hl
    ld hl, AHEAD_REACH - 1
    ld (MATH_HALF_WIDTH), hl
    ld (MATH_HALF_HEIGHT), hl
    math MATH_FIND_BOX
    jp boxes_found

    section home, optional
; The mover of a `top_down` actor.
actor_tread:
    _test_steering
    or (ix + Actor.speed)
    or (ix + Actor.speed + 1)
    or (ix + Actor.velocity_x)
    or (ix + Actor.velocity_x + 1)
    or (ix + Actor.velocity_y)
    or (ix + Actor.velocity_y + 1)
    or (ix + Actor.walls)
    jr z, .still
    call .step
.show:
    call actor_show_facing
    jp actor_depth_by_y
.still:
    ld hl, (ix + Actor.half_width)      ; its last step may have stretched its box
    ld (ix + Actor.box.half_width), hl
    jr .show
.step:
    _go_far actor_tread_far
    ld hl, ix
    ld de, step_from
    ld bc, Position
    ldir
    call actor_slide
    ld a, (ix + Actor.speed)
    or (ix + Actor.speed + 1)
    jr z, .moved
    ld a, (ix + Actor.reel)
    or a
    call z, .walk_on
.moved:
    call actor_confine
    ld a, (ix + Actor.blockers)
    or a
    call nz, actor_overlap
    ret z
    jp actor_back_off

.walk_on:
    ld a, (ix + Actor.heading + 1)
    sub (ix + Actor.facing)
    add a, FACING_SLACK
    cp 2 * FACING_SLACK + 1
    ld a, (ix + Actor.heading + 1)
    call nc, actor_set_facing
    ld a, (ix + Actor.walls)
    or a
    ret z
    call actor_set_velocity ; the wall took some of it away, and the wall may end
    ; falls through

; If the actor is heading squarely into a wall that ends close by, move it a pixel toward that end.
actor_nudge:
    ld a, (ix + Actor.heading + 1)
    add a, NUDGE_ANGLE
    ld b, a
    and %00111111
    cp 2 * NUDGE_ANGLE + 1
    ret nc
    ld a, b
    .2 rlca
    and 3                   ; right, down, left or up
    ld hl, .walls
    call add_hl_a
    ld a, (hl)
    and (ix + Actor.walls)
    ret z
    push af
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    pop bc                  ; b = the wall
    ld hl, MATH_X           ; hl = the way ahead, iy = the way aside, and c = its field in the actor
    ld iy, MATH_Y
    ld c, Actor.y
    ld a, b
    and WALL_LEFT | WALL_RIGHT
    jr nz, .axes_known
    ld hl, MATH_Y
    ld iy, MATH_X
    ld c, Actor.x
.axes_known:
    ld de, (hl)
    inc de
    ld a, b
    and WALL_LEFT | WALL_ABOVE
    jr z, .ahead
    .2 dec de
.ahead:
    ld (hl), de
    push bc
    call .side
    pop bc
    ret nc
    ld hl, ix
    ld b, 0
    add hl, bc
    ld bc, (hl)
    ex de, hl
    add hl, bc
    ex de, hl
    ld (hl), de
    ret

    assert MATH_HEIGHT - MATH_Y == MATH_WIDTH - MATH_X && MATH_MAP_Y - MATH_Y == MATH_MAP_X - MATH_X
.LENGTH equ MATH_WIDTH - MATH_X
.FOUND  equ MATH_MAP_X - MATH_X
.side:                      ; carry if the rectangle is free a little to one side, and then de = -1 or 1
    call .misses
    ld bc, -1
    call c, .fits
    ret c
    ld hl, (iy)             ; the same rectangle, scanned from its other end
    ld de, (iy + .LENGTH)
    add hl, de
    dec hl
    ld (iy), hl
    ex de, hl
    call negate_hl
    ld (iy + .LENGTH), hl
    call .misses
    ld bc, 1
    ret nc
.fits:                      ; carry if it is free hl pixels along, and then de = bc
    ld de, (iy)
    add hl, de
    ld (iy), hl
    call terrain_scan
    ld (iy), de
    ld de, bc
    ret nz
    scf
    ret
.misses:                    ; carry if the scan meets a wall only near its end; hl = the way back from it
    call terrain_scan
    ret z
    ld hl, (iy + .FOUND)
    ld de, (iy)
    sub hl, de
    ld de, (iy + .LENGTH)
    sub hl, de
    ld a, l
    add a, NUDGE_REACH
    cp 2 * NUDGE_REACH + 1
    ret
.walls:
    db WALL_RIGHT, WALL_BELOW, WALL_LEFT, WALL_ABOVE

; Keep the actor in the map or, if it belongs to a screen of a room that flips, in that.
actor_confine:
    ld a, (room.flips)
    or a
    jr z, .in_map
    bit ACTOR_CULLED, (ix + Actor.state)
    jp nz, actor_keep_in_view
.in_map:
    _confine_along Actor.x, Actor.half_width, terrain.width
    _confine_along Actor.y, Actor.half_height, terrain.height
    ret

; The actor has stepped into one that blocks it: take back as little of the step as will free it.
actor_back_off:
    ld hl, ix
    ld de, step_to
    ld bc, Position
    ldir
    ld hl, step_from
    ld bc, step_from
    call .try
    ld hl, step_to
    ld bc, step_to
    jr nz, .put             ; it was inside already, so let it walk out
    ld bc, step_from
    call .try
    jr z, .stopped_upright
    ld hl, step_from
    ld bc, step_to
    call .try
    jr z, .stopped_sideways
    ld hl, step_from
    ld bc, step_from
    call .put
    call .stopped_sideways
.stopped_upright:
    bit 7, (ix + Actor.velocity_y + 1)
    ld a, WALL_BELOW
    jr .stopped
.stopped_sideways:
    bit 7, (ix + Actor.velocity_x + 1)
    ld a, WALL_RIGHT
.stopped:
    jr z, .wall_known
    assert WALL_LEFT == WALL_RIGHT << 1 && WALL_ABOVE == WALL_BELOW << 1
    add a, a
.wall_known:
    or (ix + Actor.walls)
    ld (ix + Actor.walls), a
    ret

.try:                       ; as .put; z if the actor is free there
    call .put
    ld a, (ix + Actor.blockers)
    call actor_overlap
    ret nz
    jp actor_in_terrain
.put:                       ; take x from the `Position` at hl, and y from that at bc
    push bc
    ld de, ix
    ld bc, Position.y_fraction
    ldir
    pop hl
    ld c, Position.y_fraction
    add hl, bc
    ldir
    ret
