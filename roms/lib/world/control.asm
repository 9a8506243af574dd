; A player who runs, jumps and climbs
;
; For an actor that has `gravity` and is `on_foot`. Its `each_frame` routine might be:
;
;     .control:
;         control .gait
;         ld hl, .poses
;         call table_word
;         jp actor_keep_playing
;     .gait:  gait 2, 0.2, 5.5, 1, PAD_A
;     .poses: dw anim_stand, anim_run, anim_rise, anim_fall, anim_climb, anim_hang
;
; A jump is lower if its button is let go early. It still happens if the press comes just before the
; actor lands, or just after it has left a ledge. With down held, it drops through a one-way tile.
; Up or down takes hold of a ladder. The terrain's left and right edges are walls.

JUMP_EARLY      equ 6       ; frames before landing
JUMP_LATE       equ 6       ; and after leaving the ground
LADDER_SIGHT    equ 16      ; pixels to each side in which a ladder's edges are looked for

; What `control` says that the actor is doing.
POSE_STANDING   equ 0
POSE_RUNNING    equ 1
POSE_RISING     equ 2
POSE_FALLING    equ 3
POSE_CLIMBING   equ 4
POSE_HANGING    equ 5       ; still, on a ladder

    struct Gait
speed       word            ; all 8.8 pixels a frame
acceleration word
jump        word            ; negative
climb       word
buttons     byte
    ends

    section ram, optional
gait_in_use:    Gait

; A record for `control`: the top speed, what it gains each frame, the speed of a jump and of a climb,
; and the buttons that jump. A jump's height is its speed squared, over twice the gravity.
    macro gait top, gain, leap, climbing, jump_buttons
    assert 0 < ((top) <? (gain) <? (leap) <? (climbing)) && ((top) >? (leap) >? (climbing)) < 16, \
        "a gait's speeds are more than 0, and less than 16 pixels a frame"
    Gait round((top) * 256), round((gain) * 256), -round((leap) * 256), round((climbing) * 256), jump_buttons
    endm

; Let pad 1 run, jump and climb this actor. Leaves a POSE_ number in a, and carry if it has just jumped.
; Uses a, bc, de, hl and iy.
    macro control record
    _reach record
    ld hl, record
    ld iy, pad_1
    call actor_control
    endm

; Leave the ground or an enemy at this many pixels a frame, or at half that unless the jump is held.
; Uses a.
    macro bounce pixels
    jump pixels
    call actor_take_off
    endm

    section home, optional
; Run, jump and climb an actor as a pad says.
; in:  ix = actor, iy = a `Buttons` record, hl = a `gait` record
; out: a = a POSE_ number, carry if it has just jumped
; uses: bc, de, hl
actor_control:
    bit FOOTING_WALKS, (ix + Actor.footing)
    ensure nz, "control is for an actor that is on_foot"
    ld de, gait_in_use
    ld bc, Gait
    ldir
    _go_far actor_control_far
    call control_edges
    call control_ladder
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    call z, .run
    call control_jump
    push af
    call .pose
    pop af
    ld a, c
    ret

.run:
    ld hl, (ix + Actor.velocity_x)
    push hl
    ld a, (iy + Buttons.held)
    ld de, (gait_in_use.speed)
    call actor_run
    pop hl
    ld bc, (gait_in_use.acceleration)
    call approach_word
    ld (ix + Actor.velocity_x), hl
    ret

.pose:                      ; in c
    ld a, (iy + Buttons.held)
    call pad_angle
    ld c, POSE_CLIMBING
    jr c, .moving
    inc c
.moving:
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    ret nz
    ld c, POSE_RISING
    bit 7, (ix + Actor.velocity_y + 1)
    ret nz
    inc c
    bit WALL_BELOW_SHIFT, (ix + Actor.walls)
    ret z
    ld c, POSE_STANDING
    ld a, (iy + Buttons.held)
    and PAD_LEFT | PAD_RIGHT
    ret pe                  ; neither, or both
    inc c
    ret

; Keep the actor's box between the terrain's left and right edges.
control_edges:
    _confine_along Actor.x, Actor.half_width, terrain.width
    ret

; Carry if the actor jumps. `Actor.grace` counts down the frames in which it may still jump, or, if
; negative, those in which an early press may yet be used.
control_jump:
    ld a, (gait_in_use.buttons)
    and (iy + Buttons.pressed)
    ld b, a
    ld c, (ix + Actor.grace)
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    jr nz, .supported
    bit 7, (ix + Actor.velocity_y + 1)
    jr nz, .rising
    res FOOTING_LEAPS, (ix + Actor.footing)
    bit WALL_BELOW_SHIFT, (ix + Actor.walls)
    jr nz, .supported
    ld a, c
    dec a
    jp m, .in_air
    ld (ix + Actor.grace), a
    ld a, b
    or a
    ret z
    jr .leap

.rising:
    ld a, (gait_in_use.buttons)
    and (iy + Buttons.held)
    jr nz, .in_air
    bit FOOTING_LEAPS, (ix + Actor.footing)
    res FOOTING_LEAPS, (ix + Actor.footing)
    call nz, actor_cut_jump
.in_air:
    ld (ix + Actor.grace), -JUMP_EARLY
    ld a, b
    or a
    ret nz
    ld (ix + Actor.grace), a
    bit 7, c
    ret z
    inc c
    ld (ix + Actor.grace), c
    ret

.supported:
    ld (ix + Actor.grace), JUMP_LATE
    ld a, c
    and $80
    or b
    ret z
    ld a, (iy + Buttons.held)
    and PAD_DOWN
    jr z, .leap
    ld a, (ix + Actor.ride + 1)
    or a
    call z, actor_on_solid
    jr nz, .leap
    ld de, 0                ; drop through
    ld hl, 1
    call actor_shift
    jp actor_take_off
.leap:
    ld hl, (gait_in_use.jump)
    ld (ix + Actor.velocity_y), hl
    call actor_take_off
    scf
    ret

    section home, optional
; Put an actor in the air, where letting go of the jump button halves the speed of its rise.
; in:  ix = actor
; out: no carry
actor_take_off:
    xor a
    ld (ix + Actor.grace), a
    ld (ix + Actor.walls), a
    ld (ix + Actor.footing), 1 << FOOTING_WALKS | 1 << FOOTING_LEAPS
    ret

    section banked, optional, together
; Take hold of a ladder, climb it, or let go.
control_ladder:
    res FOOTING_SINKS, (ix + Actor.footing)
    bit FOOTING_LEAPS, (ix + Actor.footing)
    ret nz
    ld a, (iy + Buttons.held)
    and PAD_DOWN
    jr z, .not_down
    call actor_on_solid
    jr nz, .let_go
    ld de, 1
    ld a, (ix + Actor.half_height)
    add a, 2                ; under the feet, as far as a frame's climb may go
    call .look_down
    jr z, .no_way_down
    set FOOTING_SINKS, (ix + Actor.footing)
    jr .climb
.not_down:
    ld a, (iy + Buttons.held)
    and PAD_UP
    jr nz, .in_reach
.no_way_down:
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    ret z
    bit WALL_BELOW_SHIFT, (ix + Actor.walls)
    jr nz, .let_go
.in_reach:
    ld e, (ix + Actor.half_height)
    ld d, 0
    xor a
    call .look_down
    jr nz, .climb
.let_go:
    bit FOOTING_CLIMBS, (ix + Actor.footing)
    ret z
    res FOOTING_CLIMBS, (ix + Actor.footing)
    set_field Actor.velocity_y, 0
    ret

.climb:
    set FOOTING_CLIMBS, (ix + Actor.footing)
    ld de, (gait_in_use.climb)
    set_field Actor.velocity_y, 0
    ld a, (iy + Buttons.held)
    and PAD_UP | PAD_DOWN
    ld a, (iy + Buttons.held)
    jp pe, actor_run        ; neither, or both
    ex de, hl
    and PAD_UP
    call nz, negate_hl
    ld (ix + Actor.velocity_y), hl
    set_word MATH_Y, (MATH_MAP_Y)       ; slide to its middle, to pass through a hole of its width
    set_word MATH_HEIGHT, 1
    ld bc, (MATH_X)
    ld de, LADDER_SIGHT
    call .edge
    push hl
    ld de, -LADDER_SIGHT
    call .edge
    pop de
    add hl, de
    inc hl                  ; twice the way there
    sra hl
    ld (ix + Actor.velocity_x), 0
    ld a, l
    sra a
    adc a, 0
    jr nz, .sliding
    ld a, l
.sliding:
    ld (ix + Actor.velocity_x + 1), a
    ret

.edge:                      ; hl = from x in bc to the farthest pixel of ladder within de of it
    ld hl, bc
    add hl, de
    ld (MATH_X), hl
    ld hl, -1
    bit 7, d
    jr z, .inward
    ld hl, 1
.inward:
    sub hl, de
    ld (MATH_WIDTH), hl
    call terrain_scan
    ld hl, (MATH_MAP_X)
    sbc hl, bc
    ret

.look_down:                 ; nz if there is ladder in de pixels, from a below the actor's centre
    ld (MATH_HEIGHT), de
    set_word MATH_WIDTH, 1
    ld hl, (ix + Actor.y)
    call add_hl_a
    ld de, (ix + Actor.x)
    call terrain_point
    set_byte MATH_ATTRIBUTE_MASK, (terrain.ladder)
    jp terrain_scan

    section home, optional
; Ask whether an actor that touches another has come down on it, rather than walked into it.
; in:  ix = an actor that is on foot, iy = the other
; out: nz if so
; uses: de, hl
actor_stomps:
    ld a, (ix + Actor.walls)
    cpl
    and WALL_BELOW
    ret z
    ld a, (ix + Actor.velocity_y + 1)   ; were its feet above the other's centre a frame ago?
    cpl
    or a
    jp m, .falling
    ld a, -1
.falling:
    add a, (ix + Actor.half_height)
    call sign_extend
    ld de, (ix + Actor.y)
    add hl, de
    ld de, (iy + Actor.y)
    call compare_signed
    sbc a, a
    ret
