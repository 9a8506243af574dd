; Small enemies, which a claim can trap, and sparks, which patrol the edge

FIRST_CATCH     equ 500     ; points; each further one in the same claim is worth double,
BEST_CATCH      equ 8000    ; up to this
BROOD_ROOM      equ 12      ; bosses lay nothing while there are this many actors
DIAGONAL        equ 32      ; steps of angle
ENEMY_SWING     equ 10      ; steps of angle a frame
SPARK_FRAMES    equ 840     ; after which one burns out

    struct Spark, Actor.variables
place       Walker
stride      word            ; walker_forward or walker_backward
pace        byte            ; 256ths of a step a frame
part_step   byte
    ends

; Begin a small enemy's script.
    macro small_enemy steps, size
    actor TURN_ENEMY, DEPTH_ENEMY
    animate steps
    box size, size, GROUP_PREY
    health 1, trapped
    roam
    each_frame face_heading
    endm

; Flash some times: the warning before any attack.
    macro warn times
    repeat times
    call actor_flash
    wait 8
    again
    endm

    section banked, bank 1
; Bounces about on the diagonals.
midge:
    small_enemy anim_midge, 8
    call random
    and %11001111                           ; a quarter of the compass, and 0 to 15 steps into it
    add a, DIAGONAL - 8
    load_fixed de, 0.7
    call actor_move
    stop

; Ambles, and then darts at the player.
hornet:
    small_enemy anim_hornet, 10
.amble:
    ld b, 1
    call fly_anywhere
    speed 0.4
    wait_random 150, 250
    charge 0
    warn 6
    speed 1.8
    accelerate 0.4, 0.02
    wait 80
    jp .amble

; Drifts in circles, and spits.
wisp:
    small_enemy anim_wisp, 10
    each_frame 0
    ld b, 1
    call fly_anywhere
    speed 0.45
    turn 0.4
.spit:
    wait_random 200, 250
    warn 4
    aim
    fire mote, 0.9
    sound sfx_spit
    jp .spit

mote:
    bullet img_mote, 0, 4, 0

; Swing an actor's sprite toward the way that it is going.
; uses: bc
face_heading:
    ld a, (ix + Actor.heading + 1)
    ld b, ENEMY_SWING
    jp actor_swing

trapped:
    sound sfx_trapped
    spawn halo, spreading
    ld b, 5
    call scatter_embers
    ld de, (catch_points)
    ld hl, BEST_CATCH / 2
    sub hl, de
    jr c, .award
    ld hl, de
    add hl, hl
    ld (catch_points), hl
.award:
    call award
    vanish

; Let a boss lay a small enemy, if the field is not crowded.
; in:  ix = boss, hl = kind
; uses: bc, de, hl, iy
lay:
    ld a, (pool.count)
    cp BROOD_ROOM
    ret nc
    ld de, in_air
    jp actor_spawn

; A spark starts on the corner half way round the ring from the player, and is harmless at first.
spark:
    actor TURN_SPARK, DEPTH_SPARK
    ld hl, (ring_count)                     ; an even number: in bytes, half of the ring
    ld de, (line_start.side)
    add hl, de
    ld de, (ring_end)
    sub hl, de
    jr c, .not_past_the_end
    ld de, ring
.not_past_the_end:
    add hl, de
    ld (ix + Spark.place.side), hl
    ld de, (hl)
    ld (ix + Spark.place.at), de
    call actor_to_point
    animate anim_spark
    box 4, 4, GROUP_SPARK
    health 1, trapped
    sound sfx_spark
    spawn halo, closing_in
    warn 8
    each_frame .patrol
    wait SPARK_FRAMES
    each_frame 0
    ld b, 3
    call scatter_embers
    vanish

.patrol:
    call enemy_held
    ret nz
    ld a, (ix + Spark.part_step)
    add a, (ix + Spark.pace)
    ld (ix + Spark.part_step), a
    jr nc, .sting
    push ix
    ld hl, (ix + Spark.stride)
    ld de, Spark.place
    add ix, de
    call call_hl
    pop ix
    ld de, (ix + Spark.place.at)
    call actor_to_point
.sting:
    ld a, (player_state)
    ld hl, player_grace
    or (hl)
    ret nz
    call actor_aim
    ld hl, STEP + 1                         ; too near for the two to pass each other in a frame
    sub hl, de
    ret c
    jp player_hurt

; A path for a spark: which way it goes round, and its steps a frame.
    macro go_round way, steps
    set_field Spark.stride, way
    ld (ix + Spark.pace), round((steps) * 256)
    stop
    endm

slow_forward:   go_round walker_forward, 0.35
slow_backward:  go_round walker_backward, 0.35
quick_forward:  go_round walker_forward, 0.55
quick_backward: go_round walker_backward, 0.55
