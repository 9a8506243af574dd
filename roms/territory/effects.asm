; Things that are only there to be seen: sparks, halos, glows and floating scores

EFFECT_ROOM     equ 40      ; no particle is made among this many actors, so that frames keep time
TALLY_MARGIN    equ 20      ; pixels from the sides of the screen
TALLY_TOP       equ 40

    struct Tally, Actor.variables
points      word
    ends

    section home
; Throw out particles from an actor.
; in:  ix = actor, b = how many
; uses: bc, de, hl, iy
scatter_embers:
    ld hl, ember
    jr scatter
shed_glint:
    ld b, 1
scatter_glints:
    ld hl, glint
scatter:
    ld a, (pool.count)
    cp EFFECT_ROOM
    ret nc
    push bc, hl
    ld de, in_air
    call actor_spawn
    pop hl, bc
    djnz scatter
    ret

ember:
    actor TURN_EFFECT, DEPTH_EFFECT
    animate anim_ember
    ld b, 2
    call fly_anywhere
    wait anim_ember_frames
    vanish

glint:
    actor TURN_EFFECT, DEPTH_EFFECT
    animate anim_glint
    ld b, 1
    call fly_anywhere
    wait anim_glint_frames
    vanish

; Set off in any direction, at a speed from b - 1 to b pixels a frame. Uses de and hl.
fly_anywhere:
    call random
    ld e, l
    ld d, b
    dec d
    ld a, h
    jp actor_move

; Put an actor at a random point.
; in:  ix = actor, b = steps to keep clear at the top, c = and on the other three sides
; uses: de, hl
place_anywhere:
    ld a, SCREEN_HEIGHT / STEP
    sub b
    sub c
    call random_below
    add a, b
    ld d, a
    ld a, SCREEN_WIDTH / STEP
    sub c
    sub c
    call random_below
    add a, c
    ld e, a
    jp actor_to_point

halo:
    actor TURN_EFFECT, DEPTH_EFFECT
    picture img_halo
    style SPRITE_BLEND_ADD
    stop

spreading:                  ; paths for a halo
    scale 0.125
    repeat 16
    wait 1
    ld de, SCALE_ONE / 12
    call actor_grow
    again
    vanish

closing_in:
    scale 2
    repeat 23
    wait 1
    ld de, -SCALE_ONE / 12
    call actor_grow
    again
    vanish

; Turn an actor's sprite toward an angle, the shorter way round.
; in:  ix = actor, a = angle, b = most steps to turn
; uses: c
actor_swing:
    sub (ix + Actor.angle)
    add a, 128
    ld c, a
    ld a, 128
    call approach
    sub 128
    add a, (ix + Actor.angle)
    ld (ix + Actor.angle), a
    ret

; Draw a light behind an actor, for a frame.
; in:  ix = actor, hl = image
; uses: de, hl
actor_glow:
    ex de, hl
    ld hl, ix
    call brush_load
    ld (brush.image), de
    set_byte brush.flags, SPRITE_BLEND_ADD
    ld hl, brush.depth
    inc (hl)
    set_byte brush.ink, 0
    jp brush_draw

; Light up the blitter's rectangle, for a frame.
; uses: de, hl
flash_rectangle:
    ld hl, .flash
    call brush_load
    set_word brush.x, (BLIT_X)
    set_word brush.y, (BLIT_Y)
    ld hl, (BLIT_WIDTH)
    ld de, (BLIT_HEIGHT)
    jp brush_fill
.flash:
    upright img_swatch + SWATCH_FLASH, 0, 0, SPRITE_BLEND_ADD, DEPTH_FLASH

; Add to the score, and float the number up from an actor.
; in:  ix = actor, de = points
; uses: bc, de, hl, iy
award:
    ld hl, score
    call score_add
    push de
    spawn tally, in_air
    pop de
    ret c
    ld (iy + Tally.points), de
    ret

tally:
    actor TURN_TALLY, DEPTH_HEADLINE
    shift 0, -16
    ld hl, (ix + Actor.x)                   ; keep it on the screen
    ld de, TALLY_MARGIN
    ld bc, SCREEN_WIDTH - TALLY_MARGIN
    call clamp
    ld (ix + Actor.x), hl
    ld hl, (ix + Actor.y)
    ld de, TALLY_TOP
    call clamp
    ld (ix + Actor.y), hl
    move ANGLE_UP, 0.4
    each_frame .draw
    wait 45
    vanish
.draw:
    ld hl, ix
    call brush_load
    ld hl, (ix + Tally.points)
    call number_text
    xor a                                   ; back by half of its width
    .3 sub b
    ex de, hl
    call sign_extend
.digit:
    ld bc, (brush.x)
    add hl, bc
    ld (brush.x), hl
    ldi a, (de)
    sub '0'
    ret c
    ld hl, img_numeral
    call add_hl_a
    ld (brush.image), hl
    call brush_draw
    ld hl, img_numeral_width - 1
    jr .digit
