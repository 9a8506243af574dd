; The enemies that fly or swim. Their pictures face left, so one that turns with its heading is
; first flipped both ways.

TURNED_ROUND equ SPRITE_FLIP_X | SPRITE_FLIP_Y
EEL_LINKS    equ 8

; A formation: a red leader that carries a capsule, and some minnows behind it.
    macro school count, path
    spawn red_minnow, path
    wait WAVE_GAP
    wave minnow, count, path
    endm

    section banked, bank 1
; Harmless in stage 1 but for its bulk; later, it snipes at a ship with a drone.
minnow:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 16, 12, 1, 100, pops
    each_frame avoid_rock
    animate .swim
    style TURNED_ROUND
    face_forward
    ld a, (stage_number)
    or a
    ret z
    ld a, (power.drones)
    or a
    ret z
    wait_random 40, 250
    take_aim in_air
    fire pellet, 1.75
    stop
.swim:
    cycle img_minnow, img_minnow_count, 4

red_minnow:
    actor TURN_ENEMY, DEPTH_ENEMY - 1
    enemy 18, 14, 1, 200, leaves_capsule
    each_frame avoid_rock
    animate .swim
    style TURNED_ROUND
    face_forward
    stop
.swim:
    cycle img_minnow_red, img_minnow_red_count, 4

; Brakes, turns to face the ship, and flings itself.
dart:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 16, 10, 1, 150, pops
    animate .quiver
    style SPRITE_FLIP_Y
    move ANGLE_LEFT, 3
    face_forward
    accelerate 0, 0.06
    wait 40
    chase 30, 2
    call actor_flash
    wait 10
    accelerate 4.5, 0.15
    stop
.quiver:
    cycle img_dart, img_dart_count, 3

; Pulses toward the ship's height, and coasts.
jelly:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 18, 22, 2, 200, pops
    each_frame avoid_rock
    grounded
.pulse:
    animate .squeeze
    ld hl, (pool.target_y)
    ld de, (ix + Actor.y)
    call compare_signed
    ld a, ANGLE_UP - 12
    jr c, .kick
    ld a, ANGLE_DOWN + 12
.kick:
    load_fixed de, 1.4
    call actor_move
    accelerate 0, 0.035
    wait_random 50, 70
    jr .pulse
.squeeze:
    frames img_jelly, img_jelly_count, 8
    frames img_jelly, 1, 1
    end_frames 0

; Glides in, hangs there firing fans, and leaves.
ray:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 32, 20, 8, 800, blows_up_leaving_capsule
    each_frame avoid_rock
    animate .flap
    move ANGLE_LEFT, 2
    accelerate 0.2, 0.025
    wait 70
    repeat 3
    take_aim .hold_fire
    fan pellet, 3, 16, 1.5
.hold_fire:
    reload 80
    again
    move ANGLE_LEFT + 20, 0.2
    accelerate 3, 0.05
    stop
.flap:
    cycle img_ray, img_ray_count, 7

; A spinning mine, whose spines fly out when it is shot.
urchin:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 18, 18, 3, 300, .bursts
    picture img_urchin
    grounded
    each_frame .spin
    move ANGLE_DOWN, 0.4
    turn 1.5
    stop
.spin:
    .2 dec (ix + Actor.angle)
    jp avoid_rock
.bursts:
    take_aim pops
    aim_by 16               ; so that the ship is between two spines
    ring needle, 8, 1.5
    jp pops

; Swells, and lets out rings.
puffer:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 22, 22, 10, 1000, blows_up_leaving_capsule
    each_frame avoid_rock
    picture img_puffer
    move ANGLE_LEFT, 1.75
    accelerate 0.4, 0.02
    wait 40
.breathe:
    animate .swell
    wait 10 * img_puffer_count
    picture img_puffer
    take_aim .rest
    ring orb, 14, 1.25
.rest:
    reload 90
    jr .breathe
.swell:
    frames img_puffer, img_puffer_count, 10
    end_frames 0

; Only its head can be hurt.
eel:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 20, 16, 6, 1500, blows_up_leaving_capsule
    res ACTOR_CULLED, (ix + Actor.state)        ; or the tail would go while it is in sight
    animate .snap
    style SPRITE_FLIP_Y
    move ANGLE_LEFT, 1.5
    face_forward
    ld (ix + Enemy.count), EEL_LINKS
    attach .body, ANGLE_LEFT, 12       ; which, from its heading, is behind it
    each_frame .wriggle
    wait 330
    vanish
.snap:
    cycle img_eel_head, img_eel_head_count, 10
.wriggle:
    ld b, 3
    load_fixed de, -18
    call limb_sway          ; hl = the sine, for the body; the cosine steers the head
    ld hl, ANGLE_LEFT << 8
    add hl, de
    ld (ix + Actor.heading), hl
    call actor_set_velocity
    jp avoid_rock
.body:
    actor TURN_ENEMY, 0
    picture img_eel_body
    box 12, 12, GROUP_ENEMY
    face_forward
    each_frame limb_follow
    call limb_link
    ret z
    attach .body, 0, 11
    stop

; A hatch's young. It homes for a moment.
fry:
    actor TURN_ENEMY, DEPTH_SUNK
    enemy 12, 10, 1, 50, pops
    each_frame burst_on_rock
    animate .swim
    style TURNED_ROUND
    move ANGLE_UP, 1.5
    face_forward
    wait 24
    ld (ix + Actor.depth), DEPTH_ENEMY
    chase 24, 3
    stop
.swim:
    cycle img_fry, img_fry_count, 4

; A polyp's shot: slow, homing, and soft enough to shoot down.
spore:
    actor TURN_ENEMY, DEPTH_ENEMY - 2
    enemy 12, 12, 1, 50, pops
    each_frame burst_on_rock
    animate .throb
    wait 20
    accelerate 1.1, 0.03
    chase 120, 1
    stop
.throb:
    cycle img_spore, img_spore_count, 5

; Halfway through a stage, it keeps pace with the ship for ten seconds.
angler:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 48, 36, 50, 5000, .dies
    animate .gape
    shift 24, 0
    move ANGLE_LEFT, 2.5
    accelerate 0, 0.02
    wait 128
    follow .prowl
    repeat 3
    aim
    repeat 3
    fire needle, 2.25
    wait 8
    again
    reload 60
    aim
    fan orb, 4, 18, 1.25
    reload 80
    again
    follow .flee
    stop
.gape:
    cycle img_angler, img_angler_count, 16
.prowl:
    move ANGLE_UP, 0.7
    turn 1.25
    stop
.flee:
    turn 0
    move ANGLE_RIGHT, 0
    accelerate 3, 0.04
    stop
.dies:
    spawn capsule, far_and_wide
    spawn fireball, huge
    jp blows_up_leaving_capsule
