; The computer driver. It heads for the point after next, in a lane that drifts from side to side.

LANE_REACH      equ 22      ; pixels from the middle of the road
NEAR_ENOUGH     equ 3       ; steps of angle: within this it goes straight on
TOO_WIDE        equ 34      ; and beyond this it brakes

    section home
; Choose a kart's buttons.
; in:  ix = kart
; uses: bc, de, hl, iy
computer_drive:
    call kart_next_point
    ld a, (ix + Kart.distance)
    cp 70
    call c, point_next
    ld hl, (race_clock)
    .2 srl hl
    ld a, (ix + Actor.stagger)
    .2 rrca                 ; each kart has its own phase
    add a, l
    ld de, LANE_REACH
    call from_polar
    ld bc, (iy + RoutePoint.y)
    add hl, bc
    ld bc, (iy + RoutePoint.x)
    add de, bc
    call actor_angle_to
    sub (ix + Actor.heading + 1)
    ld c, PAD_RIGHT
    jp p, .how_far
    ld c, PAD_LEFT
    neg
.how_far:
    cp NEAR_ENOUGH
    jr nc, .pedal
    ld c, 0
.pedal:
    ld b, PAD_A
    cp TOO_WIDE
    jr c, .press
    ld a, (ix + Actor.speed + 1)
    dec a
    cp 2
    jr c, .press            ; it is slow enough to turn
    jp m, .press
    ld b, PAD_B
.press:
    ld a, b
    or c
    ld (ix + Kart.buttons), a
    ret
