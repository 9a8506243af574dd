; The fielders. As the bat meets the ball, a copy of it is flown ahead to find who can reach it
; first, and where. Everyone else covers a base or backs him up.

REACTION        equ 18      ; frames before anyone moves
GLOVE_REACH     equ 80
GLOVE_HEIGHT    equ 220
GATHER_FRAMES   equ 10
LONG_GATHER     equ 36      ; for an outfielder
OUTFIELD        equ 3800    ; from home plate
WIND_UP_FRAMES  equ 14      ; of motion_throw
THROW_SPEED     equ 41 * 256
THROW_DELAY     equ 4       ; frames that a throw takes, however short
THROW_HEIGHT    equ 150     ; where it arrives
REACH_LEAD      equ 4       ; frames before then at which the glove goes up
COVER_PACE      equ 12 * 256
COVER_SHORT     equ 9       ; steps from the base at which he stops
LEAST_PACE      equ 6 * 256 ; of the chaser
FORESIGHT       equ 52      ; frames of flight that are worked out in one frame

    section ram
ghost:          Ball        ; the ball as it will be when it is fielded, or leaves the park
chaser:         ds 2        ; 0 until one is found
chase_left:     ds 2        ; frames until he has it
covers:         ds 2 * HOME ; who stands at first, second, third and home
throw_target:   Point

    section banked, bank 1
; uses: bc, de, hl
fielding_begin:
    ld hl, ball
    ld de, ghost
    ld bc, Ball
    ldir
    ld hl, 0
    ld (chaser), hl
    ld (chase_left), hl
    ret

; Fly the ghost on a little, unless its fate is known.
; uses: bc, de, hl, ix, iy
fielding_foresee:
    ld b, FORESIGHT / 2
.next:
    ld a, (chaser + 1)
    or a
    ret nz
    push bc
    ld ix, ghost
    call ball_fly
    call ball_fly
    ld hl, (chase_left)
    .2 inc hl
    ld (chase_left), hl
    call .try
    pop bc
    djnz .next
    ret

.try:
    bit PAST_FENCE, (ix + Ball.past)
    jr nz, .gone
    ld de, -REACTION
    add hl, de
    ret nc
    ld de, FIELDER_PACE
    call scaled
    ld de, GLOVE_REACH
    add hl, de
    ld bc, hl               ; how far anyone can have come
    ld hl, (ghost.y)
    ld de, -GLOVE_HEIGHT
    add hl, de
    ret c
    ; falls through

; Make the fielder nearest to the ghost the chaser, if he is within bc.
.nearest:
    ld iy, people
    ld a, FIELDERS
.fielder:
    push af
    call way_to
    sub hl, bc
    jr nc, .too_far
    add hl, bc
    ld bc, hl
    ld (chaser), iy
.too_far:
    ld de, Person
    add iy, de
    pop af
    dec a
    jr nz, .fielder
    ret

.gone:                      ; he can only run to the fence and watch
    irp axis, ghost.x, ghost.z
    ld hl, (axis)
    times 0.96
    ld (axis), hl
    endm
    ld bc, FENCE
    jr .nearest

; Set the fielders running.
; uses: bc, de, hl, ix, iy
fielding_react:
    ld iy, ghost
    for_each left_fielder, OUTFIELDERS, .back_up
    ld hl, .right_side
    ld a, (hit_yaw)
    or a
    jp m, .cover
    ld hl, .left_side
.cover:
    ld b, HOME
.base:
    ldi de, (hl)
    ld a, (chaser)
    cp e
    jr nz, .free
    ld a, (chaser + 1)
    cp d
    jr nz, .free
    ld de, (hl)
.free:
    .2 inc hl
    push hl
    ld ix, de
    ld a, b
    call cover_of
    ld (hl), de
    ld a, b
    call base_point
    ld de, COVER_PACE
    call .run_beside
    pop hl
    djnz .base

    ld ix, (chaser)         ; he times his run to meet the ball
    ld (ix + Detail.weight), WEIGHT_HIGH
    ld iy, ghost
    call way_to
    ld de, (chase_left)
    inc de
    call divided
    ld de, LEAST_PACE
    ld bc, FIELDER_PACE * 3 / 2
    call clamp
    ex de, hl
    jp person_run_at

.run_beside:                ; and stop short, to leave the base to the runner
    call person_run_at
    ld hl, (ix + Person.steps)
    ld de, -COVER_SHORT
    add hl, de
    ret nc
    inc hl
    ld (ix + Person.steps), hl
    ret

.back_up:                   ; a quarter of the way there
    call person_run
    ld hl, (ix + Person.steps)
    .2 srl hl
    inc hl
    ld (ix + Person.steps), hl
    ret

; From home back to first: who covers, and who does if he is the chaser.
.left_side:
    dw catcher, pitcher,  third_baseman, pitcher,  second_baseman, shortstop,  first_baseman, pitcher
.right_side:
    dw catcher, pitcher,  third_baseman, pitcher,  shortstop, second_baseman,  first_baseman, pitcher

; hl = where the fielder who covers base a is noted.
cover_of:
    add a, a
    ld hl, covers - 2
    jp add_hl_a

; Work out how soon the ball could be at a base, from where it will be fielded.
; in:  a = base
; out: hl = frames
; uses: de, iy
fielding_time_to:
    push ix
    ld ix, ghost
    call flight_to
    pop ix
    ld de, (chase_left)
    add hl, de
    call fielding_gather
    add a, WIND_UP_FRAMES
    jp add_hl_a

; out: a = the frames that the chaser takes to set himself to throw; carry if he is in the infield
fielding_gather:
    ld a, (ghost.range + 1)
    cp high OUTFIELD
    ld a, GATHER_FRAMES
    ret c
    ld a, LONG_GATHER
    ret

; hl = the frames that a throw takes from ix to base a. Uses de and iy.
flight_to:
    call base_point
    call way_to
    ld de, THROW_SPEED
    call divided
    ld de, THROW_DELAY
    add hl, de
    ret

; Find the leading runner who can be thrown out.
; out: carry if there is one, and b = the base that he is running to
; uses: de, hl, ix, iy
fielding_find_out:
    ld b, HOME
.next:
    ld a, b
    call runner_at
    jr z, .no
    ld de, (ix + Person.steps)
    push de
    ld ix, (ball_holder)
    ld a, b
    call flight_to
    ld de, WIND_UP_FRAMES
    add hl, de
    pop de
    call compare_signed
    ret c
.no:
    djnz .next
    or a
    ret

; Throw the ball to a base, and wait until it is caught there.
; in:  b = base
; uses: de, hl, ix, iy
fielding_throw:
    push bc
    ld ix, (ball_holder)
    ld a, b
    call base_point
    call person_face
    call person_halt
    ld a, joint_person_hand_r
    call ball_give
    ld a, b
    call flight_to
    ld c, l                 ; c = frames in the air
    ld a, b
    call cover_of
    ld de, (hl)
    ld iy, de               ; iy = who takes it
    ld (iy + Detail.weight), WEIGHT_HIGH
.hold:                      ; until he will be there in time
    ld a, c
    add a, WIND_UP_FRAMES
    ld l, a
    ld h, 0
    ld de, (iy + Person.steps)
    sub hl, de
    jr nc, .wind_up
    push bc
    call play_tick
    pop bc
    jr .hold
.wind_up:
    push bc
    act motion_throw
    ld b, WIND_UP_FRAMES
    call play_ticks
    ld (ix + Detail.weight), WEIGHT_NORMAL
    set_byte runners_free, 0

    copy_point throw_target, iy
    irp axis, 0, 2          ; to where he will be standing
    ld hl, (iy + Person.steps)
    ld de, (iy + Person.velocity + 2 * axis)
    call scaled
    ld de, (throw_target.x + 3 * axis)
    add hl, de
    ld (throw_target.x + 3 * axis), hl
    endm
    set_word throw_target.y, THROW_HEIGHT
    set_word ball.pull.x, 0
    set_word ball.pull.y, -GRAVITY / 2
    set_byte trail_ink, ramp_white + 4
    pop bc
    push iy
    ld iy, throw_target
    ld a, c
    call ball_throw
    sound sfx_throw
    pop ix
    ld iy, (ball_holder)
.flight:
    call person_running
    call z, person_face
    call play_tick
    ld a, (ball.due)
    cp REACH_LEAD
    call z, fielder_reach
    ld a, (ball.due)
    or a
    jr nz, .flight
    call fielder_take
    pop bc
    ret

; The fielder at ix puts his glove up.
; uses: hl
fielder_reach:
    load_address motion_catch
    jp person_act

; The fielder at ix has the ball. Uses bc, de and hl.
fielder_take:
    ld hl, 0
    ld (ix + Person.steps), hl
    ld a, joint_person_hand_l
    call ball_give
    ld hl, sfx_glove
    jp sfx_play
