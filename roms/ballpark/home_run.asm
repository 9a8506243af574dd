; A home run: the ball's flight, the car that it may wreck, and the trot home.

ADMIRE_FRAMES   equ 90
ADMIRE_DISTANCE equ 4200    ; of the camera
ADMIRE_HEIGHT   equ 500
WRECK_FRAMES    equ 150
WRECK_DISTANCE  equ 2100
WRECK_HEIGHT    equ 700
WRECK_FOCUS     equ 280     ; above the car, to take in its smoke
WRECK_ORBIT     equ 50      ; 8.8 steps of yaw a frame
WELCOME_FRAMES  equ 72
HALF_TURN       equ 128

    section banked, bank 1
shot_trot:      point -3.5, 1.1, -2.5 : point 6, 1.2, 6
last_stretch:   point 10, 0, 10
welcome:        point 3.4, 0, 0.6 : point 0.9, 0, 3.6 : point 15, 0, 9      ; only two can be full

; out: no carry
; uses: bc, de, hl, ix, iy
play_home_run:
    call runners_force
    sound sfx_rise
.flight:
    call home_run_tick
    ld a, (ball.past)
    bit PAST_FENCE, a
    jr z, .flight
    announce CALL_HOME_RUN
    sound sfx_cheer
    tune music_home_run
.fall:
    excite WILD
    call home_run_tick
    ld a, (ball.past)
    bit PAST_GROUND, a
    jr z, .fall
    call home_run_measure
    ld b, ADMIRE_FRAMES
.admire:
    ld a, (ball.past)
    bit PAST_CAR, a
    jr nz, .wreck
    push bc
    call home_run_admire
    excite WILD
    call tick
    pop bc
    djnz .admire
    jr .trot
.wreck:
    call home_run_wreck
.trot:
    call hud_clear_note
    call home_run_trot
    tune music_innings
    or a
    ret

; As `play_tick`, but nobody scores until the trot.
home_run_tick:
    call play_turn_heads
    ld a, (ball.past)
    or a
    push af
    call z, view_chase
    pop af
    call nz, view_watch
    jp tick

; Back off, and take in the sky.
home_run_admire:
    ld hl, (park.bank_top)
    times 1.5
    ld (shot.focus.y), hl
    ld a, (hit_yaw)
    add a, HALF_TURN
    ld h, a
    ld de, ADMIRE_DISTANCE
    ld bc, ADMIRE_HEIGHT
    jp view_circle

; Show the distance in metres, and save it if it is a record.
home_run_measure:
    ld hl, (ball.range)
    ld de, 100 * 256
    call divided
    ld a, l
    push af
    call best_note_distance
    pen 17, NOTE_ROW, INK_WHITE
    pop af
    ld b, 3
    call text_byte
    write " M"
    ret

; Close in on the car. It is worth a run of its own.
home_run_wreck:
    announce CALL_SMASH
    call game_score_run
    ld ix, (ball_car)
    copy_point shot.focus, ix
    ld hl, (shot.focus.y)
    ld de, WRECK_FOCUS
    add hl, de
    ld (shot.focus.y), hl
    ld a, (ix + Instance.yaw)
    add a, HALF_TURN - WRECK_FRAMES * WRECK_ORBIT / 256 / 2     ; half way, it is head on
    ld h, a
    ld b, WRECK_FRAMES
.circle:
    push bc, hl
    ld de, WRECK_DISTANCE
    ld bc, WRECK_HEIGHT
    call view_circle
    excite WILD
    call tick
    pop hl, bc
    ld de, WRECK_ORBIT
    add hl, de
    djnz .circle
    ret

; The batter comes down the third base line, to those whom he drove in.
home_run_trot:
    call teams_take_posts
    set_byte ball.state, BALL_HIDDEN
    ld ix, pitcher
    act motion_slump
    ld ix, catcher
    ld (ix + Detail.weight), WEIGHT_ABSENT
    ld iy, welcome
    for_each_runner .greet
    ld ix, (batter)
    ld iy, last_stretch
    load_address motion_run
    call person_place
    ld iy, home_plate
    call person_run
    cut_to shot_trot
    ld ix, (batter)
.trot:
    set_word shot.focus.x, (ix + Instance.x)
    set_word shot.focus.z, (ix + Instance.z)
    excite WILD
    call tick
    call person_running
    jr nz, .trot
    ld iy, GEOMETRY_CAMERA_X_FRACTION
    call person_face
    act motion_cheer
    for_each_runner .score
    ld b, WELCOME_FRAMES
    jp ticks

.greet:
    ld a, (ix + Detail.weight)
    cp WEIGHT_HIGH          ; the batter
    ret z
    load_address motion_cheer
    call person_place
    ld de, Point
    add iy, de
    ret
.score:
    call runner_unclaim
    ld (ix + Person.base), 0
    jp game_score_run
