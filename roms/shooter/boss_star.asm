; Stage 1's boss, the Brittle Star: a body, four arms that turn about it, and their bones.

STAR_HEALTH     equ 60
ARM_BONES       equ 6
ARM_CURL        equ 14      ; the most that a joint bends, in steps
BONE_LENGTH     equ 14
STAR_SOCKET     equ 26      ; from the body's centre
STAR_BOB        equ 36
STAR_HOME_X     equ 240
STAR_RECOIL_X   equ 255
STAR_LUNGE_X    equ 208

    struct Star, Enemy
goal_x      byte
    ends

    section banked, bank 1
star:
    actor TURN_ENEMY, DEPTH_ENEMY
    picture img_star_body
    box 36, 48, GROUP_ENEMY
    place SCREEN_WIDTH + 150, FIELD_MIDDLE
    attach star_eye, 0, 0
    irp side, ANGLE_RIGHT, ANGLE_DOWN, ANGLE_LEFT, ANGLE_UP
    attach star_arm, side, STAR_SOCKET
    wait 1                  ; a frame apart, to spread the work
    endm
    each_frame .hover
.turn_about:
    ld (ix + Star.goal_x), STAR_HOME_X
    turn 0.4
    wait 520
    ld (ix + Star.goal_x), STAR_RECOIL_X    ; it draws back and flashes before it lunges
    sound sfx_alarm
    repeat 5
    call actor_flash
    wait 10
    again
    ld (ix + Star.goal_x), STAR_LUNGE_X
    turn -0.4
    wait 220
    jr .turn_about

.hover:                     ; its heading is for its arms, so it moves itself
    ld hl, (ix + Actor.x)
    ld e, (ix + Star.goal_x)
    ld d, 0
    ld bc, 1
    call approach_word
    ld (ix + Actor.x), hl
    ld hl, (stage_clock)
    srl hl
    ld a, l
    ld de, STAR_BOB
    call from_polar
    ld de, FIELD_MIDDLE
    add hl, de
    ld de, (ix + Actor.y)
    ex de, hl
    call approach_word
    ld (ix + Actor.y), hl
    ret

; The first bone of an arm, which drives the rest.
star_arm:
    actor TURN_ENEMY, DEPTH_ENEMY + 1
    ld (ix + Enemy.count), ARM_BONES
    ld a, (ix + Actor.joint_angle)      ; each arm is at another point in its swing
    ld (ix + Enemy.phase), a
    face_forward
    each_frame .flex
    attach star_bone, 0, BONE_LENGTH
    stop
.flex:
    ld b, 1
    load_fixed de, ARM_CURL
    call limb_sway
    call actor_parent
    call limb_hold_on
    jr star_bone.light

star_bone:
    actor TURN_ENEMY, 0
    face_forward
    each_frame .flex
    call limb_link
    jr z, .claw
    box 10, 10, GROUP_ENEMY
    attach star_bone, 0, BONE_LENGTH
    stop
.flex:
    call limb_follow
.light:
    ld hl, img_bone
    jp actor_light

.claw:                      ; the last bone shoots, until it is shot off
    box 18, 18, GROUP_ENEMY
    health 12, blows_up_leaving_capsule
    set_field Enemy.points, 1000
    each_frame .flex_claw
.snipe:
    reload 170
    take_aim .snipe
    fire pellet, 1.5
    jr .snipe
.flex_claw:
    call limb_follow
    ld hl, img_claw
    jp actor_light

star_eye:
    actor TURN_ENEMY, DEPTH_ENEMY - 1
    weak_point 44, STAR_HEALTH, 10000
    ld (ix + Actor.half_width), 30      ; so that shots meet it before the body
    picture img_star_eye
    wait 200
.glare:
    animate .open
    exposed
    repeat 2
    wait 70
    aim
    fan orb, 5, 17, 1.3
    again
    wait 90
    covered
    picture img_star_eye
    wait 30
    ring needle, 12, 1.5
    wait 50
    jr .glare
.open:
    frames img_star_eye, img_star_eye_count, 5
    end_frames 0
