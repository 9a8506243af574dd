; The library's promised load: 200 bullets, 24 scripted enemies and 20 shots, with their collisions
; and music. Each frame stops at an assertion once its work is done, for the test to read the clock.
    include "lib.asm"

ENEMIES         equ 24
SHOTS           equ 20
BULLETS         equ 200
GROUP_ENEMY     equ %01
GROUP_BULLET    equ %10

    section ram
shots:      ds 1
shots_hit:  ds 2
ship_hit:   ds 2

    section home
main:
    ld hl, music_busy
    call music_play
    create ship, 40, 120
    create enemy_line, 250, 0
.frame:
    call actors_update
    call bullets_update
    call camera_update
    out (PORT_FAIL), a
    call frame_wait
    jr .frame

ship:
    actor 0, 10
    set_field Actor.image, 1
    box 12, 8, 0
    on_touch GROUP_ENEMY, .hit
.frame:
    call actor_be_target
    ld a, GROUP_BULLET
    call bullets_hit
    call nz, .hit
    ld a, (shots)
    cp SHOTS
    jr nc, .rest
    ld a, 24
    call random_spread
    ld (ix + Actor.aim), a
    fire shot, 4
.rest:
    wait 1
    jr .frame
.hit:
    set_word ship_hit, (frame_count)
    ret

shot:
    actor 4, 20
    set_field Actor.image, 1
    box 12, 4, 0
    on_touch GROUP_ENEMY, .hit
    ld hl, shots
    inc (hl)
    wait 80
.spent:
    ld hl, shots
    dec (hl)
    vanish
.hit:
    set_word shots_hit, (frame_count)
    ld a, 1
    call actor_hurt
    jr .spent

enemy_line:
    actor 0, 0
    repeat ENEMIES
    shift 0, 9
    spawn enemy, circling
    wait 1
    again
    vanish

enemy:
    actor 2, 30
    animate .flapping
    box 16, 16, GROUP_ENEMY
    health 255, actor_remove
    vanish_outside
.attack:
    wait_random 4, 12
    ld a, (bullets.count)
    cp BULLETS + 10
    jr nc, .attack
    aim
    fan pellet, 3, 9, 2
    jr .attack
.flapping:
    frames 1, 4, 4
    end_frames .flapping

circling:
    move ANGLE_LEFT, 1.5
    turn 3
    stop

pellet:
    bullet 1, 0, 4, GROUP_BULLET
