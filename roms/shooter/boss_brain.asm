; The last boss, the Brain. It hangs by four nerves, and can be hurt only through its eye. At half
; health it stops closing it.

BRAIN_HEALTH    equ 110
BRAIN_BOB       equ 14      ; pixels either way
NERVE_LINKS     equ 5

    section banked, bank 1
brain:
    actor TURN_ENEMY, DEPTH_SUNK
    picture img_brain
    box 112, 104, GROUP_ENEMY
    place SCREEN_WIDTH + 90, FIELD_MIDDLE
    each_frame .throb
    attach brain_eye, ANGLE_LEFT, 42
    irp angle, ANGLE_UP - 16, ANGLE_UP + 20, ANGLE_DOWN - 20, ANGLE_DOWN + 16
    attach nerve_root, angle, 52
    wait 1
    endm
    move ANGLE_RIGHT, -1
    wait 160
    speed 0
    stop
.throb:
    ld a, (stage_clock)
    add a, a
    add a, a
    ld de, SCALE_ONE / 28
    call from_polar
    inc h                   ; plus SCALE_ONE
    inc d
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), de
    ld a, (stage_clock)
    ld de, BRAIN_BOB
    call from_polar
    ld de, FIELD_MIDDLE
    add hl, de
    ld (ix + Actor.y), hl
    ret

nerve_root:
    actor TURN_ENEMY, DEPTH_SUNK + 1
    ld (ix + Enemy.count), NERVE_LINKS
    ld a, (ix + Actor.joint_angle)
    ld (ix + Enemy.phase), a
    each_frame .twitch
    attach .link, 0, 0
    stop
.twitch:
    ld b, 2
    load_fixed de, 7
    call limb_sway
    call actor_parent
    jp limb_hold_on
.link:
    actor TURN_ENEMY, 0
    picture img_nerve
    face_forward
    each_frame limb_follow
    call limb_link
    ret z
    attach .link, 0, img_nerve_width - 3
    stop

brain_eye:
    actor TURN_ENEMY, DEPTH_ENEMY
    weak_point 34, BRAIN_HEALTH, 50000
    ld (ix + Actor.half_width), 28      ; so that shots meet it before the brain
    picture img_brain_eye
    wait 200
.calm:
    aim_at ANGLE_LEFT
    fan spore, 4, 28, 2
    wait 70
    animate .open
    exposed
    perform .lash
    perform .bloom
    ld a, (boss.full_health)
    srl a
    cp (ix + Actor.health)
    jr nc, .rage
    covered
    picture img_brain_eye
    jr .calm

.rage:
    call slam
    spawn shock_wave, in_air
.raging:
    perform .whirl
    perform .lash
    aim_at ANGLE_LEFT
    fan spore, 2, 70, 2
    perform .bloom
    jr .raging

.lash:                      ; quick needles at the ship
    repeat 3
    wait 36
    aim
    fan needle, 3, 14, 2
    fan needle, 3, 14, 2.4
    again
    done

.bloom:                     ; slow walls of orbs, each in the last one's gaps
    aim_at ANGLE_LEFT
    repeat 2
    wait 44
    fan orb, 9, 15, 1.1
    wait 44
    fan orb, 8, 15, 1.1
    again
    done

.whirl:
    repeat 36
    aim_by 7
    ring pellet, 4, 1.4
    wait 6
    again
    done

.open:
    frames img_brain_eye, img_brain_eye_count, 6
    end_frames 0
