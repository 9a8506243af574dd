; The karts. A player and the computer drive alike, by holding buttons.
;
; Speeds are 8.8 pixels a frame. The engine pulls along the heading and the velocity follows it a
; little late, so a kart slides in a bend and recovers from a knock.

GROUP_KART      equ %00000001
KART_WIDTH      equ 26
ROAD_SPEED      equ round(4.5 * 256)    ; for the leader
CATCH_UP        equ round(0.1 * 256)    ; more, for each place behind
MERCY           equ round(0.7 * 256)    ; less, for a computer driver who is far ahead of the players
MERCY_POINTS    equ 3
ROUGH_SPEED     equ 2 * 256
BOOST_SPEED     equ 7 * 256
REVERSE_SPEED   equ -256
ENGINE          equ 9                   ; what the speed gains or loses in a frame
DRAG            equ 6
BRAKES          equ 36
BOOST_FRAMES    equ 40
FULL_LOCK       equ round(1.45 * 256)    ; steps of angle a frame
STEERING_RATE   equ 48
KNOCK           equ round(1.5 * 256)
KNOCK_REST      equ 20                  ; frames between one knock's sparks and the next's

    struct Kart, Actor.variables
driver      word            ; its `Driver`
pad         word            ; pad_1 or pad_2, or 0 while the computer drives
buttons     byte
steering    word            ; added to the heading each frame
surface     byte            ; the attributes of the tile under it
boost       byte            ; frames left
knocked     byte            ; likewise
passed      word            ; the last `RoutePoint` that it has passed
distance    word            ; to the next
progress    word            ; grows by POINT_PROGRESS at each
standing    word            ; the highest is winning
place       byte            ; 0 is first
lap         byte            ; 0 on the grid, and LAPS + 1 after the finish
lap_began   word            ; by the race's clock
time        word            ; at the finish
    ends

    struct Driver
name        word
image       word
ahead       word            ; its place on the grid, from the start line
across      word
handicap    word            ; taken from its top speed when the computer drives
    ends

    section ram
karts:      ds 2 * KART_COUNT           ; the actors, in the order of `drivers`

    section home
drivers:
    Driver .fox, img_fox, -130, -24, 20
    Driver .hare, img_hare, -130, 24, 16
    Driver .bear, img_bear, -60, -24, 40
    Driver .pig, img_pig, -60, 24, 72
.fox:   dz "CINDER"
.hare:  dz "SLEET"
.bear:  dz "TREACLE"
.pig:   dz "RADISH"

; Put every kart on the grid.
; uses: all
karts_create:
    ld hl, karts
    ld de, drivers
    ld b, KART_COUNT
.next:
    push bc, de, hl
    create kart, 0, 0
    pop hl, de
    ld bc, iy
    ldi (hl), bc
    push de, hl
    ld ix, iy
    ld (ix + Kart.driver), de
    ld iy, de
    ld hl, (iy + Driver.image)
    ld (ix + Actor.image), hl
    set_field Kart.passed, map_island_route_lap
    ld de, (iy + Driver.ahead)
    ld hl, (iy + Driver.across)
    call kart_put
    pop de, hl
    ld bc, Driver
    add hl, bc
    ex de, hl
    pop bc
    djnz .next
    ret

; Call a routine for each kart.
; in:  hl = routine, which gets the kart in ix and may change any register
; uses: all
karts_each:
    xor a
.next:
    push af, hl
    call kart_select
    call call_hl
    pop hl, af
    inc a
    cp KART_COUNT
    jr c, .next
    ret

; in:  a = a kart's number
; out: ix = the kart
kart_select:
    push hl
    ld hl, karts
    call table_word
    ld ix, hl
    pop hl
    ret

; out: nz if a player is driving the kart at ix
    macro is_played
    ld a, (ix + Kart.pad + 1)
    or a
    endm

kart:
    actor 0, 0
    box KART_WIDTH, KART_WIDTH, GROUP_KART
    on_touch GROUP_KART, kart_meet
    style FLOOR_FACING
    scale 0.5
    face_forward
.drive:
    wait 1
    ld a, (racing)
    or a
    jr z, .drive
    call kart_keep_lap
    call kart_read_buttons
    call kart_feel_ground
    call kart_throttle
    call kart_steer
    call kart_grip
    call kart_hit_scenery
    call kart_trail
    ld a, (ix + Kart.surface)
    cp tile_water           ; and no road
    jr z, .sink
    ld a, (ix + Kart.distance + 1)
    cp high LOST_DISTANCE
    jr c, .drive
    jr .rescue
.sink:
    spawn splash, in_air
    ld hl, sfx_splash
    call kart_sound
.rescue:
    ld (ix + Actor.box.groups), 0
    ld (ix + Kart.boost), 0
    picture 0
    speed 0
    wait 45
    ld de, 0
    ld hl, de
    call kart_put
    ld (ix + Actor.box.groups), GROUP_KART
    ld hl, (ix + Kart.driver)
    ld iy, hl
    ld hl, (iy + Driver.image)
    ld (ix + Actor.image), hl
    ld hl, sfx_rescue
    call kart_sound
    jp .drive

; in:  ix = kart
; uses: bc, de, hl, iy
kart_read_buttons:
    is_played
    jp z, computer_drive
    ld hl, (ix + Kart.pad)
    ld a, (hl)              ; Buttons.held
    ld (ix + Kart.buttons), a
    ret

; Read the tile under the kart, and count its timers down.
; in:  ix = kart
; uses: bc, de, hl
kart_feel_ground:
    ld a, (ix + Kart.knocked)
    sub 1
    adc a, 0
    ld (ix + Kart.knocked), a
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    call terrain_at
    ld (ix + Kart.surface), a
    and tile_boost
    ld a, (ix + Kart.boost)
    jr nz, .boost
    sub 1
    ret c
    ld (ix + Kart.boost), a
    ret
.boost:
    ld (ix + Kart.boost), BOOST_FRAMES
    cp BOOST_FRAMES
    ret z
    ld hl, sfx_boost
    jp kart_sound

; Move the speed toward what the buttons and the ground allow.
; in:  ix = kart
; uses: bc, de, hl, iy
kart_throttle:
    ld de, BOOST_SPEED
    ld bc, 4 * BRAKES
    ld a, (ix + Kart.boost)
    or a
    jr nz, .approach
    ld de, REVERSE_SPEED
    ld bc, BRAKES
    test_buttons ix + Kart.buttons, PAD_B
    jr nz, .approach
    call kart_top_speed
    ld hl, (ix + Actor.speed)
    ex de, hl
    call compare_signed
    ex de, hl
    jr c, .approach         ; too fast for this ground
    ld c, ENGINE
    test_buttons ix + Kart.buttons, PAD_A
    jr nz, .approach
    ld de, 0
    ld c, DRAG
.approach:
    ld hl, (ix + Actor.speed)
    call approach_word
    ld (ix + Actor.speed), hl
    ret

; in:  ix = kart
; out: de = its top speed here
; uses: hl, iy
kart_top_speed:
    ld de, ROUGH_SPEED
    ld a, (ix + Kart.surface)
    and tile_road | tile_boost
    ret z
    ld l, (ix + Kart.place)
    ld h, 0
    ld de, CATCH_UP
    call multiply
    ld de, ROAD_SPEED
    add hl, de
    ex de, hl
    is_played
    ret nz
    ld hl, (ix + Kart.driver)
    ld iy, hl
    ld hl, (iy + Driver.handicap)
    sub de, hl
    push de
    ld hl, (ix + Kart.progress)
    ld de, (players_progress)
    sub hl, de
    jr c, .no_mercy
    ld de, MERCY_POINTS * POINT_PROGRESS
    sub hl, de
.no_mercy:
    pop de
    ret c
    ld hl, MERCY
    sub de, hl
    ret

; Turn the wheel toward the held direction, and the kart by the wheel unless it stands still.
; in:  ix = kart
; uses: bc, de, hl
kart_steer:
    ld de, -FULL_LOCK
    test_buttons ix + Kart.buttons, PAD_LEFT
    jr nz, .approach
    ld de, FULL_LOCK
    test_buttons ix + Kart.buttons, PAD_RIGHT
    jr nz, .approach
    ld de, 0
.approach:
    ld hl, (ix + Kart.steering)
    ld bc, STEERING_RATE
    call approach_word
    ld (ix + Kart.steering), hl
    ld a, (ix + Actor.speed)
    or (ix + Actor.speed + 1)
    ret z
    ld de, (ix + Actor.heading)
    add hl, de
    ld (ix + Actor.heading), hl
    ret

; Move a word in the record at ix an eighth of the way to hl. Uses de and hl.
    macro ease field
    ld de, (ix + field)
    call ease_toward
    ld (ix + field), hl
    endm

; in:  de = a number or an angle, hl = its goal
; out: hl = an eighth of the way there, rounded
ease_toward:
    sub hl, de
    .3 sra hl
    adc hl, de
    ret

; Bring the velocity round toward the heading.
; in:  ix = kart
; uses: de, hl
kart_grip:
    set_word MATH_ANGLE_FRACTION, (ix + Actor.heading)
    set_word MATH_LENGTH, (ix + Actor.speed)
    math MATH_FROM_POLAR | MATH_FINE
    ld hl, (MATH_X)
    ease Actor.velocity_x
    ld hl, (MATH_Y)
    ease Actor.velocity_y
    ret

; Two karts' boxes overlap. Each is knocked in its own turn, and their speeds draw together.
; in:  ix = kart, iy = the other
; uses: bc, de, hl, iy
kart_meet:
    ld de, (iy + Actor.x)
    ld hl, (iy + Actor.y)
    call actor_angle_to
    ld b, a
    ld a, e
    cp KART_WIDTH           ; karts are round
    ret nc
    ld hl, (iy + Actor.speed)
    ease Actor.speed
    ld a, b
    ; falls through

; Knock a kart away from something, with sparks.
; in:  ix = kart, a = the angle toward it
; uses: bc, de, hl, iy
kart_knock:
    push af
    ld de, -KNOCK
    call from_polar
    ld bc, (ix + Actor.velocity_y)
    add hl, bc
    ld (ix + Actor.velocity_y), hl
    ld hl, (ix + Actor.velocity_x)
    add hl, de
    ld (ix + Actor.velocity_x), hl
    pop bc
    ld a, (ix + Kart.knocked)
    or a
    ret nz
    ld (ix + Kart.knocked), KNOCK_REST
    ld a, b
    ld hl, spark
    call kart_emit
    ld hl, sfx_knock
    jp kart_sound

; Bounce off a tree, a rock or a sign.
; in:  ix = kart
; uses: bc, de, hl, iy
kart_hit_scenery:
    call scenery_find
    ret z
    ld (ix + Kart.boost), 0
    ld de, (iy + Sprite.x)
    ld hl, (iy + Sprite.y)
    call actor_angle_to
    push af
    speed 0
    pop af
    jr kart_knock
