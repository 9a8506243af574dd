; Laps and places. The map's route "lap" runs down the middle of the road, from the start line.
; A kart must pass each of its points in turn, so there are no short cuts across the island.

POINT_PROGRESS  equ 64
ASTRAY_DISTANCE equ 256     ; from the next point: further than this, it does not count
LOST_DISTANCE   equ 512     ; and at this, the kart is put back on the road

    section ram
race_clock:     ds 2        ; frames since the start
finishers:      ds 1
players_progress: ds 2      ; of the player who is furthest on, or $ffff if none is driving
lap_record:     ds 2        ; in frames, or 0
record_broken:  ds 1        ; in this race

    section save
saved_record:   ds 2 + SAVE_CHECK_SIZE

    section home
; in:  iy = a `RoutePoint`
; out: iy = the one after it
; uses: hl
point_next:
    ld hl, (iy + RoutePoint.next)
    ld iy, hl
    ret

; in:  iy = a `RoutePoint`
; out: a = the angle of the road there
; uses: de, hl
point_direction:
    push iy
    set_word MATH_X, (iy + RoutePoint.x)
    set_word MATH_Y, (iy + RoutePoint.y)
    call point_next
    set_word MATH_TARGET_X, (iy + RoutePoint.x)
    set_word MATH_TARGET_Y, (iy + RoutePoint.y)
    math MATH_AIM
    ld a, (MATH_ANGLE)
    pop iy
    ret

; in:  ix = kart, iy = a `RoutePoint`
; out: a = the angle to it, de = the distance
; uses: bc, hl
point_aim:
    ld de, (iy + RoutePoint.x)
    ld hl, (iy + RoutePoint.y)
    jp actor_angle_to

; in:  ix = kart
; out: iy = the point that it must pass next, which on the grid is the start line
; uses: hl
kart_next_point:
    ld hl, (ix + Kart.passed)
    ld iy, hl
    ld a, (ix + Kart.lap)
    or a
    ret z
    jr point_next

; Stand a kart near the last point that it passed, facing along the road.
; in:  ix = kart, de = pixels ahead, hl = pixels to the right
; uses: de, hl, iy
kart_put:
    push de, hl
    ld hl, (ix + Kart.passed)
    ld iy, hl
    call point_direction
    ld de, 0
    call actor_move
    pop hl, de
    ld (MATH_X), de
    ld (MATH_Y), hl
    math MATH_ROTATE
    ld hl, (iy + RoutePoint.x)
    ld (ix + Actor.x), hl
    ld hl, (iy + RoutePoint.y)
    ld (ix + Actor.y), hl
    shift (MATH_X), (MATH_Y)
    ret

; Note how far round a kart is. It has passed a point once that lies behind it, along the road.
; in:  ix = kart
; uses: bc, de, hl, iy
kart_keep_lap:
    call kart_next_point
    call point_aim
    ld (ix + Kart.distance), de
    ld b, a
    ld a, d
    cp high ASTRAY_DISTANCE
    ret nc
    call point_direction
    sub b
    add a, 64
    ret p                   ; within a quarter turn of the road's direction
    ld hl, (ix + Kart.progress)
    ld de, POINT_PROGRESS
    add hl, de
    ld (ix + Kart.progress), hl
    ld hl, iy
    ld (ix + Kart.passed), hl
    ld de, map_island_route_lap
    sub hl, de
    call z, kart_cross_line
    jr kart_keep_lap

; in:  ix = kart
; uses: bc, de, hl
kart_cross_line:
    ld a, (ix + Kart.lap)
    cp LAPS + 1
    ret z
    inc (ix + Kart.lap)
    ld hl, (race_clock)
    ld de, (ix + Kart.lap_began)
    ld (ix + Kart.lap_began), hl
    or a
    ret z
    sub hl, de
    is_played
    call nz, record_offer
    ld hl, sfx_lap
    ld a, (ix + Kart.lap)
    cp LAPS + 1
    jp c, kart_sound
    ld hl, (race_clock)
    ld (ix + Kart.time), hl
    ld hl, finishers
    ld a, (hl)
    inc (hl)
    cpl
    ld (ix + Kart.standing), a          ; above any kart that finishes later
    ld (ix + Kart.standing + 1), $ff
    ld hl, sfx_flag
    call kart_sound
    set_field Kart.pad, 0
    ret

; Save a lap's time, if it is the best yet.
; in:  hl = frames
; uses: bc, de, hl
record_offer:
    ex de, hl
    ld hl, (lap_record)
    dec hl                  ; so that no record is the slowest
    sub hl, de
    ret c
    ld (lap_record), de
    set_byte record_broken, 1
    save_block saved_record, lap_record, 2
    ret

; Give each kart its place.
; uses: all
places_update:
    set_word players_progress, $ffff
    ld hl, .stand
    call karts_each
    ld hl, .count_those_ahead
    jp karts_each
.stand:
    ld a, (ix + Kart.lap)
    cp LAPS + 1
    ret z
    ld de, (ix + Kart.distance)
    .2 srl de
    ld hl, (ix + Kart.progress)
    inc h                   ; so that it is never negative
    sub hl, de
    ld (ix + Kart.standing), hl
    is_played
    ret z
    ld hl, (players_progress)
    ld de, (ix + Kart.progress)
    call compare_signed
    ret nc
    ld (players_progress), de
    ret
.count_those_ahead:         ; of two that are level, the later is ahead
    ld bc, KART_COUNT << 8
    ld iy, ix
.other:
    ld a, b
    dec a
    call kart_select
    ld hl, iy
    ld de, ix
    sub hl, de
    ld hl, (iy + Kart.standing)
    ld de, (ix + Kart.standing)
    sbc hl, de
    jr nc, .behind
    inc c
.behind:
    djnz .other
    ld (iy + Kart.place), c
    ret
