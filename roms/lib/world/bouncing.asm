; Bouncing
;
; A ball rebounds from the terrain's solid tiles at the angle and the speed that it came in at. This
; one also breaks the tiles that have the attribute `brick`:
;
;     ball:
;         actor 2, 10
;         box 6, 6, 0
;         move ANGLE_UP + 20, 3
;         bounce_off_terrain .hit
;         stop
;     .hit:
;         and tile_brick
;         ret z
;         ld bc, 0
;         jp terrain_set

; From now on, be reflected by solid tiles. Unless it is 0, the routine is called at each bounce, with
; a = the tile's attributes and (de, hl) = a point in it. `Actor.walls` says on which side that is.
; Uses a.
    macro bounce_off_terrain routine
    _actor_reach routine
    _actor_reach .mover
    set_field Actor.mover, .mover
    jr .set
.mover:
    ld hl, (routine) ? (routine) : actor_rebound.done
    jp actor_rebound
.set:
    endm

; Move along one axis, and turn back at a wall. A heading and its reflection add up to `mirror`.
    macro _rebound_along position, velocity, slide, sides, mirror
    push hl
    ld hl, (ix + velocity)
    push hl
    call slide
    pop hl, bc              ; bc = the routine
    ld a, (ix + Actor.walls)
    and sides
    ret z
    call negate_hl
    ld (ix + velocity), hl
    ld a, h
    ld hl, (mirror) << 8
    ld de, (ix + Actor.heading)
    sub hl, de
    ld (ix + Actor.heading), hl
    ld hl, (ix + position)
    push bc, hl
    dec hl                  ; for a moment, stand one pixel into the wall
    rla
    jr nc, .inside
    .2 inc hl
.inside:
    ld (ix + position), hl
    ld bc, (ix + Actor.half_width)
    call actor_box_in_terrain
    pop bc
    ld (ix + position), bc
    pop bc
    ret z
    push bc
    ret                     ; to the routine
    endm

    section home, optional
; The mover of an actor that bounces, with its routine in hl.
actor_rebound:
    push hl
    call actor_apply_forces
    call actor_fit_box
    ld (ix + Actor.walls), 0
    pop hl
    push hl
    call .across
    pop hl
    bit ACTOR_ALIVE, (ix + Actor.state)
    ret z
    _rebound_along Actor.y, Actor.velocity_y, actor_slide_y, WALL_ABOVE | WALL_BELOW, 2 * ANGLE_RIGHT
.across:
    _rebound_along Actor.x, Actor.velocity_x, actor_slide_x, WALL_LEFT | WALL_RIGHT, 2 * ANGLE_DOWN
.done:
    ret
