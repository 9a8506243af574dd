; What the three bosses share. A kind is a body, and a path is a temper: each boss is met twice.

ISLAND_GRACE    equ 30      ; more frames, as every line from an island must go out and come back
LURE_TURN       equ 4       ; steps of angle a frame
LURE_TOP_SPEED  equ $160    ; 8.8: a boss that is already this fast does not double its pace
LURE_MARK_RISE  equ 20      ; pixels above its rim

    section ram
lure_frames:    ds 1
lure_x:         ds 2
lure_y:         ds 2

; Begin a boss's script.
    macro boss_body size
    actor TURN_BOSS, DEPTH_BOSS
    ld (boss), ix
    box size, size, GROUP_BOSS
    set_field Actor.mover, boss_move
    endm

; Stop, and warn of an attack.
    macro wind_up
    turn 0
    accelerate 0, 0.06
    sound sfx_warn
    warn 6
    endm

; Set off in any direction.
    macro stray pixels
    ld b, 1
    call fly_anywhere
    accelerate pixels, 0.04
    endm

; Lay a small enemy.
    macro brood kind
    ld hl, kind
    call lay
    endm

    section banked, bank 1
; A boss roams, until a line has glowed for `lure_frames`. Then it makes for the place where
; the player was just then, at twice its pace. So a long cut needs it far away, or winding up.
boss_move:
    ld a, (player_state)
    cp DRAWING
    jp nz, roam_move
    call frost_lasts
    jp nz, roam_move
    ld hl, lure_frames
    ld a, (line_age)
    cp (hl)
    jr nc, .lured
    inc a
    ld (line_age), a
    cp (hl)
    jp nz, roam_move
    set_word lure_x, (pool.target_x)
    set_word lure_y, (pool.target_y)
    sound sfx_lured
    call actor_flash
.lured:
    ld de, (lure_x)
    ld hl, (lure_y)
    call actor_angle_to
    ld b, LURE_TURN
    call actor_steer
    ld hl, (ix + Actor.speed)
    ld de, LURE_TOP_SPEED
    call compare_signed
    call c, roam_move
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    ld a, (ix + Actor.half_width)
    add a, LURE_MARK_RISE
    ld c, a
    ld b, 0
    sub hl, bc
    ld bc, img_alert
    xor a
    call sprite_put
    jp roam_move
