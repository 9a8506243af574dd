; The ball: in a hand, thrown along a planned curve, or batted and left to bounce.

GRAVITY         equ 80      ; 8.8 units a frame, each frame
BALL_RADIUS     equ 6
BALL_LEAST_SIZE equ round(0.45 * 256)    ; centimetres a pixel of its picture
FLYING_GROWTH   equ 0.34    ; 256ths added to that, for each centimetre from the camera
HELD_GROWTH     equ 0.17
ROLLING         equ $0180   ; a bounce slower than this is no bounce
CAR_REACH       equ 300
CAR_HEIGHT      equ 200
CAR_REBOUND     equ 12      ; units a frame, upward
WRECK_ROLL      equ 5
FENCE_REACH     equ 60      ; the ball meets the fence this far short of it
TRAIL           equ 6       ; dots

BALL_HIDDEN     equ 0
BALL_HELD       equ 1
BALL_THROWN     equ 2
BALL_BATTED     equ 3

; Bits of `Ball.past`, and of what `ball_fly` returns.
PAST_GROUND     equ 0
PAST_WALL       equ 1       ; it bounced off
PAST_FENCE      equ 2       ; it went over
PAST_CAR        equ 3

    struct Ball             ; it begins as a `Point`
x_fraction  byte
x           word
y_fraction  byte
y           word
z_fraction  byte
z           word
velocity    Velocity
pull        Velocity        ; added to the velocity each frame, in a throw
state       byte
due         byte            ; frames until a throw arrives
past        byte
range       word            ; from home plate
    ends

    section ram
ball:           Ball
ball_holder:    ds 2
ball_hand:      ds 1        ; the joint that holds it
ball_car:       ds 2        ; the last that it hit
ball_trail:     ds Point * TRAIL
trail_ink:      ds 1
ball_picture:   Instance

    section home
; Put the ball in a hand.
; in:  ix = person, a = joint
ball_give:
    ld (ball_holder), ix
    ld (ball_hand), a
    set_byte ball.state, BALL_HELD
    ret

; Throw the ball so that, bent by the x and y of `ball.pull`, it is at a point after some frames.
; in:  iy = point, a = frames
; uses: bc, de, hl
ball_throw:
    ld (ball.due), a
    ld c, a
    ld b, 0
    dup 3, n                ; velocity = distance / frames - pull * (frames + 1) / 2
    ld hl, (iy + Point.x + 3 * n)
    ld de, (ball.x + 3 * n)
    sub hl, de
    ld de, bc
    call divided
    push hl
    inc de
    ld hl, (ball.pull + 2 * n)
    call multiply_signed
    sra hl
    ex de, hl
    pop hl
    sub hl, de
    ld (ball.velocity + 2 * n), hl
    edup
    ld a, BALL_THROWN
    ; falls through

; Let go of the ball, into the state in a.
; uses: bc, de, hl
ball_release:
    ld (ball.state), a
    copy_point ball_trail, ball
    ld hl, ball_trail
    ld bc, Point * (TRAIL - 1)
    ldir
    ret

; uses: bc, de, hl, ix, iy
ball_update:
    ld a, (ball.state)
    cp BALL_HELD
    ret c
    jr z, .held
    ld hl, ball_trail + Point * (TRAIL - 1) - 1
    ld de, ball_trail + Point * TRAIL - 1
    ld bc, Point * (TRAIL - 1)
    lddr
    copy_point ball_trail, ball
    cp BALL_BATTED
    jr z, .batted

    ld hl, ball.due
    ld a, (hl)
    or a
    jr z, .curve
    dec (hl)
.curve:
    irp axis, Velocity.x, Velocity.y
    ld hl, (ball.velocity + axis)
    ld de, (ball.pull + axis)
    add hl, de
    ld (ball.velocity + axis), hl
    endm
    ld ix, ball
    ld hl, Ball.velocity
    jp point_glide

.held:
    ld ix, (ball_holder)
    ld a, FORM_MATCHBOX     ; a billboard has no hands
    call detail_wear
    ld (GEOMETRY_INSTANCE), ix
    set_byte GEOMETRY_JOINT, (ball_hand)
    geometry GEOMETRY_ENTER_JOINT
    copy_point GEOMETRY_X_FRACTION, home_plate
    geometry GEOMETRY_LOCATE
    geometry GEOMETRY_IDENTITY
    copy_point ball, GEOMETRY_X_FRACTION
    ret

.batted:
    ld ix, ball
    call ball_fly
    bit PAST_CAR, a
    jr nz, .car
    and 1 << PAST_GROUND | 1 << PAST_WALL
    ret z
    sound sfx_bounce
    dup 2
    ld hl, dust
    call puff_raise
    edup
    ret
.car:
    ld (ball_car), iy
    ld (iy + CAR_WRECKED), 1
    ld (iy + Instance.roll), WRECK_ROLL
    ld (iy + Instance.ramp_1), ramp_grey
    ld a, 160
    ld b, 12
    call fade_flash
    ld hl, sfx_smash
    jp sfx_play

; Move a batted ball for a frame. Nothing else changes, so a copy can be flown ahead of the play.
; in:  ix = a `Ball`
; out: a = PAST_ bits for what it has just done; iy = the car, if it hit one
; uses: bc, de, hl, iy
ball_fly:
    ld hl, (ix + Ball.velocity.y)
    ld de, -GRAVITY
    add hl, de
    ld (ix + Ball.velocity.y), hl
    ld hl, Ball.velocity
    call point_glide
    ld iy, home_plate
    call way_to
    ld (ix + Ball.range), hl

    bit PAST_FENCE, (ix + Ball.past)
    jr nz, .beyond
    bit PAST_WALL, (ix + Ball.past)
    jr nz, .field
    ld de, -(FENCE - FENCE_REACH)
    add hl, de
    jr c, .fence
.field:
    ld de, BALL_RADIUS
    load_fixed bc, 0.84
    jr .ground

.fence:
    bit PAST_GROUND, (ix + Ball.past)
    jr nz, .wall
    ld hl, (park.fence)
    ld de, (ix + Ball.y)
    call compare_signed
    ld a, 1 << PAST_FENCE
    jr c, .note
.wall:
    load_fixed bc, -0.25
    call ball_slow
    ld a, 1 << PAST_WALL | 1 << PAST_GROUND
    jr .note

.beyond:
    call ball_find_car
    jr c, .car
    ld hl, (ix + Ball.range)
    ld de, (park.bank_foot)
    sub hl, de
    ld de, (park.bank_slope)
    call scaled
    ld de, BALL_RADIUS
    ld bc, (park.bank_top)
    call clamp
    ex de, hl
    load_fixed bc, 0.3
.ground:                    ; de = its height here, bc = the speed that a bounce leaves
    ld hl, (ix + Ball.y)
    call compare_signed
    ld a, 0
    ret nc
    ld (ix + Ball.y), de
    call ball_bounce
    jr c, .roll
    call ball_slow
    ld a, 1 << PAST_GROUND
.note:
    ld c, a
    or (ix + Ball.past)
    ld (ix + Ball.past), a
    ld a, c
    ret
.roll:
    set PAST_GROUND, (ix + Ball.past)
    load_fixed bc, 0.992
    bit PAST_FENCE, (ix + Ball.past)
    jr z, .rolled
    load_fixed bc, 0.8
.rolled:
    call ball_slow
    xor a
    ret
.car:
    ld (ix + Ball.velocity.y + 1), CAR_REBOUND
    load_fixed bc, -0.1
    call ball_slow
    ld a, 1 << PAST_CAR | 1 << PAST_GROUND
    jr .note

; Turn the ball at ix upward, or return carry if it has no bounce left.
; uses: de, hl
ball_bounce:
    ld hl, (ix + Ball.velocity.y)
    times -0.38
    ld de, ROLLING
    call compare_signed
    jr nc, .store
    ld hl, 0
.store:
    ld (ix + Ball.velocity.y), hl
    ret

; Multiply the speed over the ground of the ball at ix by bc, which is 8.8.
; uses: de, hl
ball_slow:
    ld de, bc
    irp axis, Ball.velocity.x, Ball.velocity.z
    ld hl, (ix + axis)
    call scaled
    ld (ix + axis), hl
    endm
    ret

; Carry, and iy = the car, if the ball at ix has just come down on one.
; uses: b, de, hl, iy
ball_find_car:
    ld a, (park.car_count)
    or a
    ret z
    ld b, a
    bit PAST_CAR, (ix + Ball.past)
    ret nz
    ld hl, (park.bank_top)
    ld de, CAR_HEIGHT
    add hl, de
    ex de, hl
    ld hl, (ix + Ball.y)
    call compare_signed
    ret nc
    ld iy, props
.next:
    call way_to
    ld de, CAR_REACH
    sub hl, de
    ret c
    ld de, Instance
    add iy, de
    djnz .next
    or a
    ret

; Draw the ball, larger than life when it is far off, with its shadow and its trail.
; uses: bc, de, hl
ball_draw:
    ld a, (ball.state)
    cp BALL_HELD
    ret c
    copy_point GEOMETRY_X_FRACTION, ball
    geometry GEOMETRY_PROJECT
    ld hl, (GEOMETRY_DISTANCE)
    load_fixed de, FLYING_GROWTH
    ld a, (ball.state)
    cp BALL_HELD
    jr nz, .grow
    load_fixed de, HELD_GROWTH
.grow:
    call scaled
    ld de, BALL_LEAST_SIZE
    add hl, de
    push hl
    ld (ball_picture.scale), hl
    set_word ball_picture.image, img_ball
    ld a, (ball.state)
    cp BALL_HELD
    call nz, .flying
    pop hl
    ld (ball_picture.scale), hl
    copy_point ball_picture, ball
    xor a
    ld (ball_picture.tint), a
    ld (ball_picture.flags), a
    set_word GEOMETRY_INSTANCE, ball_picture
    geometry GEOMETRY_DRAW
    ret

.flying:
    ld hl, (ball_picture.scale)
    times 0.16
    ld (shadow.scale), hl
    set_word shadow.x, (ball.x)
    set_word shadow.z, (ball.z)
    set_byte shadow.flags, INSTANCE_SHADOW
    set_word GEOMETRY_INSTANCE, shadow
    geometry GEOMETRY_DRAW

    set_byte ball_picture.tint, (trail_ink)
    set_byte ball_picture.flags, INSTANCE_DECAL         ; so that it never hides the ball
    set_word GEOMETRY_INSTANCE, ball_picture
    ld hl, ball_trail
    ld b, TRAIL
.dot:
    push bc
    ld de, ball_picture
    call point_copy
    push hl
    ld hl, (ball_picture.scale)
    times 0.78
    ld (ball_picture.scale), hl
    geometry GEOMETRY_DRAW
    pop hl, bc
    djnz .dot
    ret
