; The pitcher: what he throws, where, and the ring that gives it away.

ZONE_MIDDLE     equ 90      ; its height
ZONE_HALF_WIDTH equ 28
ZONE_HALF_TALL  equ 34
RELEASE_FRAME   equ 48      ; of motion_pitch
RING_LEAD       equ 14      ; frames before the release at which the ring appears
MOST_HASTE      equ 12      ; frames off a pitch's flight
WILD_ACROSS     equ 7       ; how far outside the zone he may throw
WILD_UP         equ 6
ZONE_LEEWAY     equ 1       ; and how far outside it is still a strike

    struct Pitch
flight      byte            ; frames
pull_x      word            ; 8.8 units a frame, each frame
pull_y      word
ink         byte            ; of its trail
name        word
    ends

    macro pitch_kind caption, flight, left, down, ramp
    Pitch flight, round((left) * 256), round((down) * -256), ramp + 5, .name
    section home
.name:
    dz caption
    endsection
    endm

    section ram
pitch:          Pitch
pitch_target:   Point       ; where it crosses the plate
pitch_due:      ds 1        ; frames until it does

    section banked, bank 1
pitch_kinds:
    pitch_kind "FASTBALL",  40,  0,     0.03, ramp_red
    pitch_kind "FASTBALL",  43,  0.02,  0.03, ramp_red
    pitch_kind "CURVE",     58, -0.05,  0.17, ramp_teal
    pitch_kind "SLIDER",    47, -0.15,  0.05, ramp_gold
    pitch_kind "CHANGE-UP", 68,  0.02,  0.06, ramp_plum
    pitch_kind "SCREWBALL", 53,  0.13,  0.09, ramp_blue
PITCH_KINDS equ ($ - pitch_kinds) / Pitch

; Choose a pitch, and start the wind-up. The more runs he has given up, the harder he throws.
; uses: bc, de, hl, ix
pitch_begin:
    ld a, PITCH_KINDS
    call random_below
    ld hl, pitch_kinds
    ld de, Pitch
    call record_numbered
    ld de, pitch
    ld bc, Pitch
    ldir
    set_byte trail_ink, (pitch.ink)

    ld a, (runs)
    ld hl, team.haste
    add a, (hl)
    cp MOST_HASTE
    jr c, .hasten
    ld a, MOST_HASTE
.hasten:
    ld hl, pitch.flight
    neg
    add a, (hl)
    ld (hl), a
    add a, RELEASE_FRAME
    ld (pitch_due), a

    ld a, ZONE_HALF_WIDTH + WILD_ACROSS
    call random_spread
    ld (pitch_target.x), hl
    ld a, ZONE_HALF_TALL + WILD_UP
    call random_spread
    ld de, ZONE_MIDDLE
    add hl, de
    ld (pitch_target.y), hl
    ld ix, pitcher
    load_address motion_pitch
    jp person_act

; Count a frame off the pitch, and let the ball go when it is time.
; uses: bc, de, hl, iy
pitch_update:
    ld a, (pitch.flight)
    ld hl, pitch_due
    cp (hl)
    call z, .release
    ld hl, pitch_due
    dec (hl)
    ret
.release:
    set_word ball.pull.x, (pitch.pull_x)
    set_word ball.pull.y, (pitch.pull_y)
    ld iy, pitch_target
    call ball_throw
    ld hl, sfx_throw
    jp sfx_play

; out: carry if the pitch is in the strike zone
pitch_in_zone:
    ld a, (pitch_target.x)
    call magnitude
    cp ZONE_HALF_WIDTH + ZONE_LEEWAY + 1
    ret nc
    ld a, (pitch_target.y)
    sub ZONE_MIDDLE
    call magnitude
    cp ZONE_HALF_TALL + ZONE_LEEWAY + 1
    ret

; Draw a ring where the pitch seems to be going. It slides with the break, and has closed on the
; true spot at the best moment to swing.
; uses: bc, de, hl
pitch_draw_ring:
    ld a, (pitch.flight)
    add a, RING_LEAD
    ld hl, pitch_due
    cp (hl)
    ret c
    ld a, (hl)
    sub SWING_FRAMES
    jr nc, .open
    xor a
.open:
    copy_point GEOMETRY_X_FRACTION, pitch_target
    ld c, a                 ; bc = frames until that moment
    ld hl, bc
    times -2.4
    ex de, hl
    irp axis, 0, 1
    ld hl, (pitch.pull_x + 2 * axis)
    call scaled
    push de
    ld de, (pitch_target.x + 3 * axis)
    add hl, de
    ld (GEOMETRY_X + 3 * axis), hl
    pop de
    endm
    ld a, c
    cp img_rings_count
    ret nc
    ld hl, img_rings
    add hl, bc
    ld bc, hl
    call mark_point
    jp hud_draw_stamp

; Make `stamp` the image bc, over the geometry unit's point.
; uses: de, hl
mark_point:
    geometry GEOMETRY_PROJECT
    ld de, (GEOMETRY_SCREEN_X)
    ld hl, (GEOMETRY_SCREEN_Y)
    jp hud_stamp
