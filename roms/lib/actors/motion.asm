; Movement
;
; An actor moves by its velocity, which is worked out from its heading and speed whenever either
; changes. Speeds are pixels a frame, and like rates of turn they may have fractions: `move 96, 1.5`.
; A mirrored actor takes `move`, `turn`, `shift` and `aim_at` upside down, so one path serves for both
; the top of the screen and the bottom.

; Jump to a point.
    macro place x, y
    set_field Actor.x, x
    set_field Actor.y, y
    endm

; Jump by some pixels. Uses a, de and hl.
    macro shift right, down
    _load_two de, right, hl, down
    call actor_shift
    endm

; Set off at an angle and a speed. Uses a, de and hl.
    macro move angle, speed
    _load_angle angle
    _load_speed de, speed, "call actor_move, with the speed in 8.8"
    call script_move
    endm

; Change speed at once, keeping the heading. Uses a, de and hl.
    macro speed pixels
    _load_speed de, pixels, "call actor_set_speed, with the speed in 8.8"
    call actor_set_speed
    endm

; From now on, change the heading by this many steps each frame, clockwise; 0 goes straight.
; Uses a and hl.
    macro turn rate
    _constant_or rate, "use set_field on Actor.turn, in 8.8"
    ld hl, round((rate) * 256)
    call actor_mirror
    ld (ix + Actor.turn), hl
    endm

; Speed up or slow down by `rate` each frame, until the speed is `target`.
    macro accelerate target, rate
    _signed_fixed target, "use set_field on Actor.top_speed, in 8.8"
    _constant_or rate, "use set_field on Actor.thrust, in 8.8"
    assert (rate) >= 0, "a rate is not negative: to slow down, give a lower target"
    set_field Actor.top_speed, round((target) * 256)
    set_field Actor.thrust, round((rate) * 256)
    endm

; From now on, fall: add this much to the downward velocity each frame. The fall goes on through
; `turn`, `accelerate` and `chase`; `move`, `speed` and `charge` start it afresh.
    macro gravity pull
    _signed_fixed pull, "use set_field on Actor.gravity, in 8.8"
    set_field Actor.gravity, round((pull) * 256)
    endm

; From now on, turn the sprite with the heading. Its picture should point right. Uses a.
    macro face_forward
    set ACTOR_FACES, (ix + Actor.state)
    ld a, (ix + Actor.heading + 1)
    ld (ix + Actor.angle), a
    endm

; Set off toward the target. Uses a, bc, de and hl.
    macro charge pixels
    call actor_aim
    _load_speed de, pixels, "call actor_aim and then actor_move, with the speed in 8.8"
    call actor_move
    endm

; For some frames, steer toward the target by at most `rate` whole steps a frame.
; It nests as a `repeat` does. Uses a, bc, de, hl and iy.
    macro chase frames, rate
    _constant rate
    _lasting rate
    repeat frames
    call actor_aim
    ld b, rate
    call actor_steer
    wait 1
    again
    endm

; Slide straight to a point at a speed, and pause until this actor is there. The point is read again
; in each frame, so it may be a variable or a field. It ends any other movement, and each of its steps
; is a jump, which does not stretch the box. Uses a, bc, de, hl and iy.
    macro glide x, y, pixels
    _lasting x
    _lasting y
    assert (pixels) > 0, "a glide's speed is more than 0"
    jr .step
.next:
    wait 1
.step:
    call actor_hover
    _load_two de, x, hl, y
    _load_speed bc, pixels, "call actor_glide, with the speed in 8.8"
    call actor_glide
    jr nz, .next
    wait 1                  ; or another glide would take a second step in this frame
    endm

; Pause until the target is nearer than some pixels. Uses a, bc, de, hl and iy.
    macro wait_for_target pixels
    _constant_or pixels, "call actor_aim, which gives the distance"
.far:
    wait 1
    call actor_aim
    ld hl, -(pixels)
    add hl, de
    jr c, .far
    endm

    section home, optional
script_move:
    ld h, a
    ld l, 0
    call actor_mirror
    ld a, h
    jp actor_move

    section home, optional
; Negate hl if the actor is mirrored.
actor_mirror:
    bit ACTOR_MIRRORED, (ix + Actor.state)
    ret z
    jp negate_hl

    section home, optional
; Set an actor's heading and speed.
; in:  ix = actor, a = angle, de = speed
; uses: de, hl
actor_move:
    ld (ix + Actor.heading), 0
    ld (ix + Actor.heading + 1), a
    ; falls through

; Set an actor's speed, and stop it accelerating.
; in:  ix = actor, de = speed
; uses: de, hl
actor_set_speed:
    ld (ix + Actor.speed), de
    set_field Actor.thrust, 0
    ; falls through

; Work out the velocity from the heading and the speed. Leaves velocity_y in hl.
actor_set_velocity:
    ld hl, (ix + Actor.heading)
    ld (MATH_ANGLE_FRACTION), hl
    ld hl, (ix + Actor.speed)
    ld (MATH_LENGTH), hl
    math MATH_FROM_POLAR | MATH_FINE
    ld hl, (MATH_X)
    ld (ix + Actor.velocity_x), hl
    ld hl, (MATH_Y)
    ld (ix + Actor.velocity_y), hl
    ret

    section home, optional
; Stop an actor, and keep it from falling in its next move. Uses de and hl.
actor_hover:
    ld de, 0
    call actor_set_speed
    ld hl, (ix + Actor.gravity)
    call negate_hl
    ld (ix + Actor.velocity_y), hl
    ret

    section home, optional
; Move an actor the way that the direction buttons point, or stop it if they point nowhere.
; in:  ix = actor, a = buttons, de = speed
; uses: de, hl
actor_drive:
    call pad_angle
    jp c, actor_move
    ld de, 0
    jp actor_set_speed

    section home, optional
; Turn an actor toward an angle, the shorter way round. It goes on falling.
; in:  ix = actor, a = angle, b = most steps to turn
; uses: c, hl
actor_steer:
    sub (ix + Actor.heading + 1)
    add a, 128              ; measured from straight behind, the way is never through zero
    ld c, a
    ld a, 128
    call approach
    sub 128
    add a, (ix + Actor.heading + 1)
    ld c, a
    ld hl, .turn
    jp actor_veer
.turn:
    ld (ix + Actor.heading + 1), c
    jp actor_set_velocity

    section home, optional
; Call the routine at hl, which sets the velocity from a new heading or speed. An actor with gravity
; takes only the difference that this makes, and so keeps what it has gained by falling.
actor_veer:
    ld a, (ix + Actor.gravity)
    or (ix + Actor.gravity + 1)
    jp z, call_hl
    push de
    ld de, (ix + Actor.velocity_y)
    push de
    push hl
    call actor_set_velocity
    ex (sp), hl             ; the old course's part of velocity_y
    call call_hl
    ld hl, (ix + Actor.velocity_y)
    pop de
    sub hl, de
    pop de
    ld (ix + Actor.velocity_y), de
    call actor_pull
    pop de
    ret

    section home, optional
; Add hl to the downward velocity. Uses de and hl.
actor_pull:
    ld de, (ix + Actor.velocity_y)
    or a
    adc hl, de
    ret pe                  ; as fast as anything can fall
    ld (ix + Actor.velocity_y), hl
    ret

    section home, optional
; Make an actor's present position the target that others aim at. A player calls it each frame.
; in:  ix = actor
; uses: hl
actor_be_target:
    ld hl, (ix + Actor.x)
    ld (pool.target_x), hl
    ld hl, (ix + Actor.y)
    ld (pool.target_y), hl
    ret

    section home, optional
; Find the way from an actor to the target.
; in:  ix = actor
; out: a = angle, de = distance
; uses: bc, hl
actor_aim:
    ld de, (pool.target_x)
    ld hl, (pool.target_y)
    ; falls through

; Find the way from an actor to a point.
; in:  ix = actor, de = x, hl = y
; out: a = angle, de = distance
; uses: bc, hl
actor_angle_to:
    ld bc, (ix + Actor.y)
    or a
    sbc hl, bc
    ex de, hl
    ld bc, (ix + Actor.x)
    or a
    sbc hl, bc
    ex de, hl
    jp to_polar

    section home, optional
; Move an actor one step toward a point, without passing it.
; in:  ix = actor, de = x, hl = y, bc = speed
; out: z if it is now there
; uses: bc, de, hl
actor_glide:
    push de, hl, bc
    call actor_angle_to
    pop bc
    ld l, b
    ld h, 0
    sub hl, de
    jr nc, .arrive
    pop hl, hl
    ld de, bc
    call from_polar
    ld bc, hl
    call actor_advance
    or 1
    ret
.arrive:
    pop hl, de
    ld (ix + Actor.x), de
    ld (ix + Actor.y), hl
    xor a
    ld (ix + Actor.x_fraction), a
    ld (ix + Actor.y_fraction), a
    ret

    section home, optional
; Move an actor by whole pixels. If it is mirrored, down is up.
; in:  ix = actor, de = pixels right, hl = pixels down
; uses: de, hl
actor_shift:
    call actor_mirror
    push de
    ld de, (ix + Actor.y)
    add hl, de
    ld (ix + Actor.y), hl
    pop de
    ld hl, (ix + Actor.x)
    add hl, de
    ld (ix + Actor.x), hl
    ret

    section home, optional
; Move an actor to a random point nearby.
; in:  ix = actor, c = most pixels to either side, b = most up or down, both 0 to 127
; uses: de, hl
actor_scatter:
    ld a, c
    call random_spread
    ex de, hl
    ld a, b
    call random_spread
    jp actor_shift

    section home, optional
; The usual mover: through anything.
actor_fly:
    call actor_apply_forces
    call actor_fit_box
    ld de, (ix + Actor.velocity_x)
    ld bc, (ix + Actor.velocity_y)
    ; falls through

; Move an actor by fractions of a pixel.
; in:  ix = actor, de = right, bc = down, both 8.8
; uses: de, hl
actor_advance:
    ld hl, ix
    call position_add
    ld de, bc
    ; falls through

; Add de, in 8.8, to the 16.8 position at hl. Leaves hl at the byte after it.
position_add:
    ld a, (hl)
    add a, e
    ld (hl), a
    inc hl
    ld a, (hl)
    adc a, d
    ld (hl), a
    inc hl
    rra
    xor d
    call m, .carry          ; the top byte changes only if the carry differs from the sign
    inc hl
    ret
.carry:
    inc (hl)
    bit 7, d
    ret z
    dec (hl)
    dec (hl)
    ret

; Set nz if the actor is turning or accelerating.
    macro _test_steering
    ld a, (ix + Actor.turn)
    or (ix + Actor.turn + 1)
    or (ix + Actor.thrust)
    or (ix + Actor.thrust + 1)
    endm

    section home, optional
; A frame of turning, thrust, gravity, and being carried by the terrain. Uses bc, de and hl.
actor_apply_forces:
    bit ACTOR_GROUNDED, (ix + Actor.state)
    jr z, .carried
    ld de, (terrain.drift)
    ld hl, (ix + Actor.x)
    add hl, de
    ld (ix + Actor.x), hl
.carried:
    ld a, (ix + Actor.gravity)
    or (ix + Actor.gravity + 1)
    jr nz, .fall
    _test_steering
    ret z
.steer:
    ld hl, (ix + Actor.heading)
    ld de, (ix + Actor.turn)
    add hl, de
    ld (ix + Actor.heading), hl
    ld bc, (ix + Actor.thrust)
    ld a, b
    or c
    jp z, actor_set_velocity
    ld hl, (ix + Actor.speed)
    ld de, (ix + Actor.top_speed)
    call approach_word
    ld (ix + Actor.speed), hl
    or a
    sbc hl, de
    jp z, actor_set_speed
    jp actor_set_velocity
.fall:
    _test_steering
    ld hl, .steer
    call nz, actor_veer
    ld hl, (ix + Actor.gravity)
    jp actor_pull
