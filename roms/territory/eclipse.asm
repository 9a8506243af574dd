; The eclipse
;
; A wheel of blades that turns and zooms round an eye. Its reach grows with it.

ECLIPSE_RADIUS  equ 22      ; at life size

    struct Eclipse, Actor.variables
size        word            ; the scale that it is growing or shrinking to
spin        byte
    ends

; From now on, turn by some steps a frame, and grow or shrink to a size.
    macro swell factor, steps
    set_field Eclipse.size, round((factor) * SCALE_ONE)
    ld (ix + Eclipse.spin), (steps) & $ff
    endm

    section banked, bank 1
eclipse:
    boss_body 2 * ECLIPSE_RADIUS
    attach eye, 0, 0
    each_frame .wheel
    stop
.wheel:
    call frost_lasts
    ret nz
    ld a, (ix + Actor.angle)
    add a, (ix + Eclipse.spin)
    ld (ix + Actor.angle), a
    ld hl, (ix + Actor.scale_x)
    ld de, (ix + Eclipse.size)
    ld bc, SCALE_ONE / 64
    call approach_word
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    ld de, ECLIPSE_RADIUS
    call multiply
    ld e, h
    ld d, h
    ld a, GROUP_BOSS
    jp actor_set_box

eye:
    actor TURN_BOSS, DEPTH_BOSS - 1
    picture img_eye
    each_frame .watch
    stop
.watch:
    call actor_parent
    ld hl, (iy + Actor.scale_x)
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    call actor_aim
    ld b, 5
    jp actor_swing

eclipse_waxing:
    picture img_eclipse
.round:
    swell 0.75, 2
    stray 0.9
    wait 240
    wind_up
    swell 1.5, -5
    wait 40
    repeat 8
    fire mote, 0.9
    sound sfx_spit
    aim_by 32
    wait 8
    again
    wait 30
    jp .round

eclipse_total:
    picture img_eclipse + 1
.round:
    swell 0.6, 3
    stray 1.3
    wait 200
    wind_up
    swell 1.9, -6
    wait 50
    repeat 7
    ring mote, 2, 1.1
    sound sfx_spit
    aim_by 18
    wait 9
    again
    brood hornet
    swell 1, 9
    warn 5
    charge 2.4
    sound sfx_dash
    accelerate 0.8, 0.02
    wait 90
    jp .round
