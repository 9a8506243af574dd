; The ship's shots, laser and missiles. Its drones fire what it does, each a frame after the last,
; which spreads the work of making them.

SHOT_PERIOD     equ 8       ; frames between shots while A is held
LASER_PERIOD    equ 10
MISSILE_PERIOD  equ 64
MISSILE_SPEED   equ 4
MISSILE_DIVE    equ ANGLE_DOWN - 20
MISSILE_HEIGHT  equ 6       ; above the ground
SHOT_REACH      equ SCREEN_WIDTH - 16
SHOT_DAMAGE     equ 1
LASER_DAMAGE    equ 2
MISSILE_DAMAGE  equ 2
RAM_DAMAGE      equ 4       ; what the ship does to whatever it flies into

    struct Guns
shot_timer      byte        ; frames until the next may be fired
missile_timer   byte
shots           byte        ; bit n is set on the frame that gun n fires; the ship is gun 0
missiles        byte
drones          byte
    ends

    section ram
guns:   Guns

    section home
; Pull the triggers, and fire the ship's own guns.
; uses: bc, de, hl, iy
guns_update:
    ld a, (power.laser)
    or a
    ld b, SHOT_PERIOD
    ld de, sfx_shot
    jr z, .main_gun
    ld b, LASER_PERIOD
    ld de, sfx_laser
.main_gun:
    ld iy, guns.shot_timer
    call .trigger
    ld b, MISSILE_PERIOD
    ld de, sfx_missile
    ld iy, guns.missile_timer
    ld a, (power.missile)
    or a
    call nz, .trigger
    xor a
    jr guns_fire

.trigger:                   ; iy = timer, b = period, de = sound
    sla (iy + Guns.shots)
    ld a, (iy + 0)
    or a
    jr z, .ready
    dec (iy + 0)
    ret nz
.ready:
    test_buttons controls.held, PAD_A | PAD_X
    ret z
    ld (iy + 0), b
    inc (iy + Guns.shots)
    ex de, hl
    jp sfx_play

; Fire one gun, if this is its frame.
; in:  ix = the ship or a drone, a = its gun's number
; uses: bc, de, hl, iy
guns_fire:
    ld b, a
    inc b
    ld hl, (guns.shots)     ; l = shots, h = missiles
.find_bits:
    rr l
    rla
    rr h
    rla
    djnz .find_bits
    push af
    bit 1, a
    call nz, .shoot
    pop af
    rra
    ret nc
    spawn missile, in_air
    ret
.shoot:
    ld a, (power.laser)
    or a
    ld hl, shot
    jr z, .spawn
    ld hl, laser
.spawn:
    ld de, in_air
    jp actor_spawn

shot:
    actor TURN_SHOT, DEPTH_SHOT
    picture img_shot
    box 14, 8, 0
    shift 8, 1
    move ANGLE_RIGHT, 10
    on_touch GROUP_ENEMY, .strike
    each_frame shot_fly
    stop
.strike:
    ld a, SHOT_DAMAGE
    call enemy_hurt
    jp shot_spent

; It goes on through whatever it kills.
laser:
    actor TURN_SHOT, DEPTH_SHOT
    animate .crackle
    box 40, 10, 0
    shift 20, 1
    move ANGLE_RIGHT, 12
    on_touch GROUP_ENEMY, .strike
    each_frame shot_fly
    stop
.crackle:
    cycle img_laser, img_laser_count, 2
.strike:
    ld a, LASER_DAMAGE
    call enemy_hurt
    ret c
    shift 16, 0
    jr shot_spent

; End a shot at the screen's edge, in a wall or on a boss's shell.
shot_fly:
    call shot_at_edge
    ret c
    call shell_at
    jr nz, shot_on_shell
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    call terrain_at
    ret z
    and tile_soft
    call nz, cells_burst
    jr shot_spent

shot_on_shell:
    call shell_chip
shot_spent:
    decorate spark, in_air
    vanish

; Make a shot harmless at the right of the screen, so that enemies are seen before they die.
; in:  ix = shot
; out: carry if it has got there
; uses: de, hl
shot_at_edge:
    ld hl, (ix + Actor.x)
    ld a, (ix + Actor.half_width)
    call add_hl_a
    ex de, hl
    ld hl, SHOT_REACH
    call compare_signed
    ret nc
    ld (ix + Actor.touches), 0
    ld hl, SCREEN_WIDTH + img_laser_width
    call compare_signed
    call c, actor_remove
    scf
    ret

; It drops, runs along the ground, and bursts against a step.
missile:
    actor TURN_SHOT, DEPTH_SHOT
    picture img_missile
    box 10, 8, 0
    move MISSILE_DIVE, MISSILE_SPEED
    face_forward
    vanish_outside
    on_touch GROUP_ENEMY, .strike
    each_frame .skim
    stop
.skim:
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    .(MISSILE_HEIGHT) inc hl
    call terrain_at
    ld a, MISSILE_DIVE
    jr z, .steer
    xor a                   ; there is ground below: level out
.steer:
    cp (ix + Actor.heading + 1)
    load_fixed de, MISSILE_SPEED
    call nz, actor_move
    jp shot_fly
.strike:
    ld a, MISSILE_DAMAGE
    call enemy_hurt
    jp shot_spent
