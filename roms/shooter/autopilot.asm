; The demonstration's pilot. It feels ahead of the ship with boxes: it climbs or dives away from
; danger, and otherwise goes after capsules and enemies.

LOOK_AHEAD  equ 26
LOOK_ASIDE  equ 16
CRUISE_X    equ 72
NEAR_ENOUGH equ 4       ; pixels above or below what it is after

    section ram
feeler:     ds Actor.box + Box          ; as much of an actor as a search reads

    section banked, bank 1
autopilot:
    ld ix, feeler
    call .choose
    or PAD_A
    ld e, a
    ld a, (frame_count)     ; tap B whenever the laser or better is lit
    and 1
    jr z, .feed
    ld a, (power.meter)
    cp Power.laser + 1
    jr c, .feed
    set PAD_B_SHIFT, e
.feed:
    ld d, 0
    ld ix, controls
    jp pad_feed

.choose:                    ; a = the direction
    xor a
    call danger_at
    jr z, .hunt
    ld a, (controls.held)   ; keep dodging the same way, unless that is blocked too
    and PAD_DOWN
    jr nz, .down_first
    call .try_up
    ret nz
.down_first:
    call .try_down
    ret nz
    call .try_up
    ret nz
    ld a, PAD_LEFT
    ret

.hunt:
    ld a, GROUP_CAPSULE
    call actors_find
    jr nz, .line_up
    ld a, GROUP_ENEMY
    call actors_find
    ld hl, FIELD_MIDDLE
    jr z, .toward
.line_up:
    ld hl, (iy + Actor.y)
.toward:
    ld de, (pool.target_y)
    or a
    sbc hl, de
    ld de, NEAR_ENOUGH
    add hl, de
    bit 7, h
    jr nz, .try_up
    ld e, 2 * NEAR_ENOUGH
    call compare_signed
    jr nc, .try_down
    ld a, (pool.target_x)
    cp CRUISE_X
    sbc a, a
    and PAD_RIGHT
    ret

.try_up:                    ; nz, and a = the button, if the way is clear
    ld a, -LOOK_ASIDE
    ld b, PAD_UP
    jr .try
.try_down:
    ld a, LOOK_ASIDE
    ld b, PAD_DOWN
.try:
    push bc
    call danger_at
    pop bc
    ld a, b
    jr z, .clear
    xor a
.clear:
    or a
    ret

; Feel for anything deadly just ahead of the ship.
; in:  ix = feeler, a = signed pixels below the ship
; out: nz if there is
; uses: bc, de, hl, iy
danger_at:
    call sign_extend
    ld de, (pool.target_y)
    add hl, de
    ld (ix + Actor.y), hl
    ld hl, (pool.target_x)
    ld de, LOOK_AHEAD / 2
    add hl, de
    ld (ix + Actor.x), hl
    ld (ix + Actor.box.half_width), LOOK_AHEAD + 6
    ld (ix + Actor.box.half_height), LOOK_ASIDE / 2 + 2
    call actor_in_terrain
    jr z, .enemies
    and tile_soft           ; soft cells are shot away
    jr nz, .enemies
    inc a
    ret
.enemies:
    ld a, GROUP_ENEMY
    call actor_overlap
    ret nz
    ld a, GROUP_BULLET
    jp bullets_overlap
