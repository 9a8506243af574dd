; Sparks, fireballs, debris and shock waves. None of them touches anything.

NEAR_REACH  equ 12      ; pixels either way
WIDE_REACH  equ 44

; Spawn a kind, unless the screen is already busy. Uses bc, de, hl and iy.
    macro decorate kind, path
    ld hl, kind
    ld de, path
    call spawn_if_room
    endm

    section home
spawn_if_room:
    has_room_for ROOM_DECORATION
    jp c, actor_spawn
    ret

; Play the effect at hl from where the actor is.
; uses: bc, de, hl
sound_here:
    ld a, (ix + Actor.x + 1)
    rra
    ld a, (ix + Actor.x)
    rra
    sub SCREEN_WIDTH / 4
    jp sfx_play_at

    macro sound_from_here effect
    ld hl, effect
    call sound_here
    endm

spark:
    actor TURN_EFFECT, DEPTH_EFFECT
    animate .steps
    wait 2 * img_spark_count
    vanish
.steps:
    frames img_spark, img_spark_count, 2
    end_frames 0

fireball:
    actor TURN_EFFECT, DEPTH_EFFECT
; Any actor may end as one.
burn_out:
    ld (ix + Actor.depth), DEPTH_EFFECT
    call random
    and SPRITE_FLIP_X | SPRITE_FLIP_Y
    ld (ix + Actor.flags), a
    animate .steps
    wait 3 * img_boom_count
    vanish
.steps:
    frames img_boom, img_boom_count, 3
    end_frames 0

debris:
    actor TURN_EFFECT, DEPTH_EFFECT + 1
    animate .tumble
    call random
    ld e, l
    ld d, 1                 ; 1 to 2 pixels a frame, any way
    call actor_move
    gravity 0.08
    wait_random 18, 32
    vanish
.tumble:
    cycle img_debris, img_debris_count, 3

shock_wave:
    actor TURN_EFFECT, DEPTH_EFFECT + 2
    picture img_blast
    style SPRITE_BLEND_ADD
    scale 0.25
    repeat 14
    ld de, SCALE_ONE / 8
    call actor_grow
    wait 1
    again
    vanish

; Paths: start somewhere near the spawner, or anywhere over something large.
nearby:
    ld bc, pair(NEAR_REACH, NEAR_REACH)
    jp actor_scatter
far_and_wide:
    ld bc, pair(WIDE_REACH, WIDE_REACH)
    jp actor_scatter

; A path: twice the size.
huge:
    scale 2
    stop
