; What the karts throw up, and what they sound like.

EMIT_REACH  equ KART_WIDTH / 2
PUFF_FRAMES equ anim_dust_frames
MOST_PUFFS  equ 5           ; more would overrun a split screen
IDLE_PITCH  equ 26 * 256    ; semitones, which rise by five for each pixel a frame

    section home
; Every few frames, leave flame behind a boost. A player also raises dust, or smoke in a fast bend.
; in:  ix = kart
; uses: bc, de, hl, iy
kart_trail:
    ld a, (frame_count)
    add a, (ix + Actor.stagger)
    and 3
    ret nz
    ld a, (ix + Actor.speed + 1)
    dec a
    ret m
    ld b, a
    ld hl, flame
    ld a, (ix + Kart.boost)
    or a
    jr nz, .behind
    is_played
    ret z
    ld hl, dust
    ld a, (ix + Kart.surface)
    or a
    jr z, .behind
    ld a, b
    cp 3
    ret c
    ld a, (ix + Kart.steering + 1)
    inc a
    cp 2                    ; under a step a frame, either way
    ret c
    ld hl, sfx_skid
    call sfx_play
    ld hl, smoke
.behind:
    ld a, (frame_count)
    add a, (ix + Actor.stagger)
    and 4                   ; each rear wheel in turn
    .4 add a, a
    add a, 96
    add a, (ix + Actor.heading + 1)
    ; falls through

; Start an effect at a kart's edge. It nearly keeps up with the kart.
; in:  ix = kart, hl = its kind, a = the angle of the edge
; uses: bc, de, hl, iy
kart_emit:
    ld b, a
    ld a, (pool.count)
    cp KART_COUNT + MOST_PUFFS
    ret nc
    push bc
    ld de, in_air
    call actor_spawn
    pop bc
    ld hl, 0
    ld de, (ix + Actor.velocity_x)
    call ease_toward
    ld (iy + Actor.velocity_x), hl
    ld hl, 0
    ld de, (ix + Actor.velocity_y)
    call ease_toward
    ld (iy + Actor.velocity_y), hl
    ld a, b
    ld de, EMIT_REACH
    call from_polar
    as_other actor_shift
    ret

flame:
    actor 1, 5
    animate anim_flame
    jr puff
dust:
    actor 1, 2
    animate anim_dust
    jr puff
smoke:
    actor 1, 2
    animate anim_smoke
    jr puff
spark:
    actor 1, 8
    animate anim_spark
puff:
    scale 0.4
    wait PUFF_FRAMES
    vanish

splash:
    actor 1, 0
    animate anim_splash
    scale 0.6
    wait anim_splash_frames
    vanish

; Play an effect, if a player is driving the kart.
; in:  ix = kart, hl = effect
; uses: bc, de, hl
kart_sound:
    is_played
    ret z
    jp sfx_play

; Start the players' engines.
; uses: bc, de, hl
engines_start:
    sound sfx_engine_1
    ld a, (players)
    cp 2
    ret c
    sound sfx_engine_2
    ret

; Tune each player's engine to its kart's speed.
; uses: bc, de, hl, ix
engines_update:
    ld ix, (karts)
    ld bc, sfx_engine_1
    call .tune
    ld ix, (karts + 2)
    ld bc, sfx_engine_2
.tune:
    ld hl, (ix + Actor.speed)
    bit 7, h
    call nz, negate_hl
    ld de, hl
    .2 add hl, hl
    add hl, de
    ld de, IDLE_PITCH
    add de, hl
    ld hl, bc
    jp sfx_pitch
