; The enemies that stand on the terrain. Each is written for the floor: `on_ceiling` mirrors it.

    section banked, bank 1
; A dome with a barrel that tracks the ship.
turret:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 22, 16, 2, 200, pops
    picture img_turret
    wait 1                  ; until its path has put it on the ground
    move ANGLE_UP, 0
    attach .barrel, 0, 2
    stop
.barrel:
    actor TURN_ENEMY, DEPTH_SUNK
    picture img_barrel
    each_frame .track
.load:
    reload 110
    take_aim .load
    fire pellet, 1.6
    call actor_flash
    jr .load
.track:
    call actor_aim
    ld (ix + Actor.angle), a
    call actor_parent
    ld a, (iy + Enemy.broken)
    or a
    ret z
    vanish

; Scuttles to and fro, and stops to lob a shell.
crab:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 22, 20, 3, 400, pops
    each_frame .keep_footing
.patrol:
    animate .walk
    move ANGLE_LEFT, 0.6
    wait 40
    speed 0
    picture img_crab
    wait 16
    take_aim .retreat
    spawn .shell, in_air
.retreat:
    animate .walk
    move ANGLE_RIGHT, 1.2
    reload 60
    jr .patrol
.walk:
    cycle img_crab, img_crab_count, 5
.keep_footing:              ; turn back at a wall or a drop
    call actor_in_terrain
    jr nz, .turn_back
    ld hl, img_crab_height / 2 + 2
    call actor_land
    ret nz
.turn_back:
    ld hl, (ix + Actor.velocity_x)
    call negate_hl
    ld (ix + Actor.velocity_x), hl
    ex de, hl
    ld bc, 0
    jp actor_advance
.shell:
    actor TURN_ENEMY, BULLET_DEPTH
    animate .glow
    box 6, 6, GROUP_ENEMY
    health 1, pops
    vanish_outside
    move ANGLE_UP - 14, 2.2
    turn -0.9
    wait 110
    turn 0
    stop
.glow:
    cycle img_orb, img_orb_count, 3

; A clam that opens to let out fry.
hatch:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 28, 20, 7, 1000, blows_up_leaving_capsule
    picture img_hatch
    wait 50
    repeat 2
    animate .open
    wait 24
    repeat 3
    spawn fry, in_air
    wait 14
    again
    picture img_hatch
    reload 50
    again
    stop
.open:
    frames img_hatch, img_hatch_count, 6
    end_frames 0

; Sweeps a spray across the cave, and then spits a spore.
polyp:
    actor TURN_ENEMY, DEPTH_ENEMY
    enemy 20, 24, 5, 600, blows_up
    animate .sway
    wait 40
.attack:
    take_aim .rest
    aim_at ANGLE_UP
    fire spore, 1.5
    wait 20
    aim
    aim_by -20
    repeat 5
    fire pellet, 1.4
    aim_by 10
    wait 5
    again
.rest:
    reload 200
    jr .attack
.sway:
    cycle img_polyp, img_polyp_count, 8
