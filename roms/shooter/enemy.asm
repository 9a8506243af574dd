; What every enemy shares: its opening lines, its bullets, how it is hurt and how it dies.

    struct Enemy, Actor.variables
points      word
broken      byte            ; 1 once it is dying, for its limbs to see
phase       byte            ; the kind's own
count       byte
    ends

; Make this actor an enemy: its box, its health, what it scores, and the script that it dies by.
    macro enemy width, height, hits, score, death
    box width, height, GROUP_ENEMY
    health hits, death
    set_field Enemy.points, score
    if (hits) >= TOUGH
        ld c, (hits) / 2
        call enemy_toughen
    endif
    vanish_outside
    endm

; Pause for about this long in stage 1, and a quarter less in each stage after.
    macro reload frames
    ld a, frames
    call enemy_reload
    endm

; Aim at the ship. Jump to `otherwise` if it would be unfair to fire: from off the screen, from too
; close to dodge, or in stage 1 from anywhere but in front.
    macro take_aim otherwise
    call enemy_aim
    jp nc, otherwise
    endm

FAIR_DISTANCE   equ 80
TOUGH           equ 5       ; an enemy with this much health gets half again for each drone
GENTLE_ANGLE    equ 28

    section banked, bank 1
pellet:     bullet img_bullet, 0, 4, GROUP_BULLET
orb:        bullet img_orb, 0, 6, GROUP_BULLET
needle:     pointed_bullet img_needle, 0, 4, GROUP_BULLET

; Give an enemy more health for each drone, up to 255.
; in:  ix = enemy, c = how much
; uses: b
enemy_toughen:
    ld a, (power.drones)
    or a
    ret z
    ld b, a
    ld a, (ix + Actor.health)
.drone:
    add a, c
    jr c, .most
    djnz .drone
    ld (ix + Actor.health), a
    ret
.most:
    ld (ix + Actor.health), 255
    ret

; Pause the script for a random while, shorter in each stage.
; in:  a = frames in stage 1, up to 200
; uses: bc, de, hl, iy
enemy_reload:
    ld c, a
    .2 srl a
    ld e, a                 ; e = a quarter
    call random_below
    add a, c
    ld hl, stage_number
    ld b, (hl)
    inc b
.sooner:
    sub e
    djnz .sooner
    add a, e
    jp script_wait

; Aim at the ship.
; in:  ix = enemy
; out: carry if it is fair to fire
; uses: bc, de, hl
enemy_aim:
    call actor_aim
    ld (ix + Actor.aim), a
    ld hl, FAIR_DISTANCE
    call compare_signed
    ret nc
    ld a, (stage_number)
    or a
    jr nz, .on_screen
    ld a, (ix + Actor.aim)
    sub ANGLE_LEFT - GENTLE_ANGLE
    cp 2 * GENTLE_ANGLE
    ret nc
.on_screen:
    ld hl, (ix + Actor.x)
    ld de, SCREEN_WIDTH - 8
    sub hl, de
    ret

; Damage an enemy, with a sound.
; in:  iy = enemy, a = damage
; out: carry if this killed it
; uses: bc, de, hl
enemy_hurt:
    bit 1, (iy + Actor.box.groups)
    assert GROUP_BOSS == 1 << 1
    jr z, .hurt
    ld e, a                 ; a boss shrugs off hits that come too fast, or drones would melt it
    cp LASER_DAMAGE
    ld b, SHOT_PERIOD - 1
    jr c, .recover
    ld b, LASER_PERIOD
.recover:
    ld hl, boss.last_hit
    ld a, (frame_count)
    ld d, a
    sub (hl)
    cp b
    ccf
    ret nc
    ld (hl), d
    ld a, e
.hurt:
    call actor_hurt
    ret c
    sound sfx_hit
    or a
    ret

; Score the enemy, and stop it doing anything more.
; uses: bc, de, hl
enemy_beaten:
    ld (ix + Enemy.broken), 1
    each_frame 0
    ld de, (ix + Enemy.points)
    call award
    ; falls through

; Drift to a halt, upright and unflashed, ready to become a fireball.
enemy_slump:
    turn 0
    gravity 0
    accelerate 0, 0.25
    res ACTOR_FACES, (ix + Actor.state)
    ld (ix + Actor.angle), 0
    ld (ix + Actor.ink), 0
    ret

; The ways to die.
leaves_capsule:
    spawn capsule, in_air
pops:
    call enemy_beaten
    sound_from_here sfx_pop
    decorate debris, in_air
    decorate debris, in_air
    ld a, (stage_number)    ; past stage 1, each drone is a chance in four of a parting shot
    or a
    jp z, burn_out
    ld a, 4
    call random_below
    ld hl, power.drones
    cp (hl)
    jp nc, burn_out
    take_aim burn_out
    fire pellet, 1.4
    jp burn_out

blows_up_leaving_capsule:
    spawn capsule, in_air
blows_up:
    call enemy_beaten
    sound_from_here sfx_boom
    shake 2
    decorate shock_wave, in_air
    call actor_flash
    repeat 3
    decorate debris, in_air
    decorate fireball, nearby
    wait 2
    again
    scale 1.5
    jp burn_out
