; The ship's shots, laser and missiles. Its drones fire what it does, each a frame after the last,
; which spreads the work of making them.

SHOT_PERIOD     equ 8       ; frames between shots while A is held
LASER_PERIOD    equ 10
MISSILE_PERIOD  equ 56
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

; Fire gun a from the actor, if this is its frame.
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
    move ANGLE_RIGHT, 9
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
    frames img_laser, img_laser_count, 2
    end_frames .crackle
.strike:
    ld a, LASER_DAMAGE
    call enemy_hurt
    ret c
    shift 16, 0
    jr shot_spent

; End a shot at the screen's edge, in a wall or on a boss's shell.
shot_fly:
    ld hl, (ix + Actor.x)
    ld de, SCREEN_WIDTH
    call compare_signed
    jp nc, actor_remove
    call shell_at
    jr nz, shot_on_shell
    ld a, (ix + Actor.box.half_height)
    push af
    ld (ix + Actor.box.half_height), 3  ; generous with enemies, but it skims the ground
    call actor_in_terrain
    pop bc
    ld (ix + Actor.box.half_height), b
    ret z
    ld (ix + Actor.x), de
    and tile_soft
    call nz, cell_burst
    jr shot_spent

shot_on_shell:
    call shell_chip
shot_spent:
    decorate spark, in_air
    vanish

; It drops, runs along the ground, and bursts against a step.
missile:
    actor TURN_SHOT, DEPTH_SHOT
    picture img_missile
    box 10, 6, 0
    move ANGLE_DOWN - 24, 3.5
    face_forward
    blocked_by_terrain
    vanish_outside
    on_touch GROUP_ENEMY, .strike
    each_frame .skim
    stop
.skim:
    ld a, (ix + Actor.walls)
    and WALL_RIGHT
    jr nz, shot_spent
    call shell_at
    jr nz, shot_on_shell
    ld a, (ix + Actor.walls)
    or a
    ret z
    move ANGLE_RIGHT, 4
    gravity 0.45
    ret
.strike:
    ld a, MISSILE_DAMAGE
    call enemy_hurt
    jr shot_spent
