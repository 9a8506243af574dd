; What flies with the ship: its flame, its shield and its drones.

    section home
; Vanish if the ship is lost. For its children and drones, from their `each_frame`.
go_with_ship:
    ld a, (ship_lost)
    or a
    ret z
    vanish

flame:
    actor TURN_SHOT, DEPTH_SHIP + 1
    animate .flicker
    each_frame .throttle
    stop
.flicker:
    cycle img_flame, img_flame_count, 2
.throttle:
    test_buttons controls.held, PAD_RIGHT
    ld hl, SCALE_ONE
    jr z, .length
    ld hl, SCALE_ONE * 3 / 2
.length:
    ld (ix + Actor.scale_x), hl
    jr go_with_ship

; The bubble is as large as the hits that it has left.
shield:
    actor TURN_SHOT, DEPTH_SHIP - 1
    animate .shimmer
    style SPRITE_BLEND_ADD
    each_frame .size
    jr .size
.shimmer:
    cycle img_shield, img_shield_count, 3
.size:
    ld a, (power.shield)
    ld hl, .sizes
    call table_word
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    jp go_with_ship
.sizes:
    dw 0, SCALE_ONE * 3 / 4, SCALE_ONE * 7 / 8, SCALE_ONE

    struct Drone, Actor.variables
number      byte            ; from 1
    ends

; Bring out drones until there are as many as have been bought.
; uses: bc, de, hl, iy
drones_launch:
    ld a, (guns.drones)
    ld hl, power.drones
    cp (hl)
    ret z
    spawn drone, in_air
    jr nc, drones_launch
    ret

drone:
    actor TURN_SHIP, DEPTH_SHIP + 2
    ld hl, guns.drones
    inc (hl)
    ld a, (hl)
    ld (ix + Drone.number), a
    animate .glow
    each_frame .follow
    stop
.glow:
    cycle img_drone, img_drone_count, 4
.follow:
    ld b, (ix + Drone.number)
    xor a
.behind:
    add a, DRONE_SPACING
    djnz .behind
    call trail_point
    ld hl, (iy + Point.x)
    ld (ix + Actor.x), hl
    ld hl, (iy + Point.y)
    ld (ix + Actor.y), hl
    has_room_for ROOM_DRONE_FIRE
    ld a, (ix + Drone.number)
    call c, guns_fire
    jp go_with_ship
