; The backgrounds. The far picture is moved line by line; the middle one scrolls at half speed; and
; a table of small sprites, the motes, is the sun's glitter, or bubbles, or specks in the blood.

MOTE_COUNT  equ 24
HORIZON     equ 144
CLOUDS_END  equ 80
SEA_TOP     equ 168
SCENERY_PERIOD equ $2000    ; pixels of scroll after which every background is as it was
SUN_X       equ 224
WAVE_LINES  equ 32          ; the length of the ripple in the water

    section ram
scenery_lines:  ds 2 * FIELD_HEIGHT     ; how far each line of the far picture is scrolled
motes:          ds MOTE_COUNT * Sprite

    section home
scenery_start:
    ld hl, (stage.palette)
    ld a, (stage.palette + 2)
    store_address VIDEO_PALETTE_1
    show_layer LAYER0, (stage.far), LAYER_PALETTE_1 | LAYER_WRAP_X, DEPTH_FAR
    show_layer LAYER1, (stage.mid), LAYER_PALETTE_1 | LAYER_WRAP_X, DEPTH_MID
    show_layer LAYER2, (stage.map), LAYER_PALETTE_1, DEPTH_TERRAIN
    use_terrain LAYER2, tile_solid
    clear motes, MOTE_COUNT * Sprite
    ld hl, .scatter
    jr motes_each
.scatter:
    call random
    ld (ix + Sprite.x), a
    ld a, FIELD_HEIGHT
    call random_below
    ld (ix + Sprite.y), a
    ld (ix + Sprite.scale_x + 1), high SCALE_ONE
    ld (ix + Sprite.scale_y + 1), high SCALE_ONE
    ld (ix + Sprite.flags), SPRITE_BLEND_HALF
    ld (ix + Sprite.depth), DEPTH_MOTES
    ret

; Call hl with each mote in ix, and its number, from 1, in b.
motes_each:
    ld ix, motes
    ld b, MOTE_COUNT
.mote:
    push hl
    call call_hl
    pop hl
    ld de, Sprite
    add ix, de
    djnz .mote
    ret

scenery_update:
    ld hl, terrain.x + 1    ; a long boss fight must not scroll round to the map again
    ld a, (hl)
    cp high (2 * SCENERY_PERIOD)
    jr c, .in_range
    ld (hl), high SCENERY_PERIOD
.in_range:
    ld hl, (stage.scenery)
    call call_hl
    ld hl, motes
    ld de, Sprite
    ld bc, MOTE_COUNT
    call sprites_draw
    ld a, (boss.shell)
    or a
    ret nz                  ; the boss has the middle layer
    parallax LAYER1, 0.5
    ret

; Scroll the lines from `top` to `bottom` by the terrain's scroll, halved some times.
    macro band top, bottom, halvings
    ld de, (terrain.x)
    dup halvings
    srl de
    edup
    load_address bus(scenery_lines) + 2 * (top)
    ld bc, 2 * ((bottom) - (top))
    call bus_fill
    endm

; Bands of cloud over a still sun, and a sea in perspective.
scenery_dusk:
    band 0, 24, 2
    band 24, 52, 3
    band 52, CLOUDS_END, 4
    clear scenery_lines + 2 * CLOUDS_END, 2 * (HORIZON - CLOUDS_END)
    call scenery_sea
    jr scenery_glitter

; Each line of sea goes faster than the one above, by 1/128 of the terrain's speed.
scenery_sea:
    ld hl, (terrain.x)
    add hl, hl
    ex de, hl               ; de = that step, 8.8
    ld iy, scenery_lines + 2 * HORIZON
    ld hl, 0
    ld c, h                 ; c:hl = the line's scroll, 16.8
    ld b, FIELD_HEIGHT - HORIZON
.sea_line:
    add hl, de
    jr nc, .store
    inc c
.store:
    ld (iy + 0), h
    ld (iy + 1), c
    .2 inc iy
    djnz .sea_line
    ret

; One glint a frame moves to a new place under the sun.
scenery_glitter:
    ld a, MOTE_COUNT
    call random_below
    ld l, a
    ld h, 0
    assert Sprite == 16
    .4 add hl, hl
    ld de, motes
    add hl, de
    ld ix, hl
    ld b, a
    ld l, a                 ; they crowd toward the horizon, and spread toward the viewer
    ld h, 0
    ld de, hl
    call multiply
    .5 add hl, hl
    ld a, h
    add a, HORIZON + 2
    ld (ix + Sprite.y), a
    ld a, b
    add a, 8
    call random_spread
    ld de, SUN_X
    add hl, de
    ld (ix + Sprite.x), hl
    ld (ix + Sprite.flags), SPRITE_BLEND_ADD
    ld a, img_glint_count
    call random_below
    ld hl, img_glint
    call add_hl_a
    ld (ix + Sprite.image), hl
    ret

; Everything far off wavers, and bubbles rise.
scenery_water:
    call ripple_the_sea
    ld hl, .bubble
    jp motes_each
.bubble:
    ld a, b
    and 3
    inc a
    ld e, a                 ; e = 1 to 4: nearer bubbles are larger and quicker
    srl a
    ld hl, img_bubble
    call add_hl_a
    ld (ix + Sprite.image), hl
    ld a, e
    .3 rrca                 ; eighths of a pixel, on top of a half
    add a, 256 / 2 - 1
    ld e, a
    ld a, (ix + Sprite.y_fraction)
    sub e
    ld (ix + Sprite.y_fraction), a
    jr nc, mote_drift
    dec (ix + Sprite.y)     ; it comes round again from below
    jr mote_drift

; The flesh crawls, and specks stream past.
scenery_flesh:
    ld a, (frame_count)
    cpl
    call scenery_ripple
    ld hl, .speck
    jp motes_each
.speck:
    set_field Sprite.image, img_shot
    ld a, (terrain.speed + 1)           ; they stretch into streaks in the race
    and %10
    add a, a
    ld (ix + Sprite.scale_x + 1), a
    ld (ix + Sprite.scale_x), SCALE_ONE / 4
    ld (ix + Sprite.scale_y + 1), 0
    ld (ix + Sprite.scale_y), SCALE_ONE / 5
    ; falls through

; Carry a mote left with the terrain, the odd ones twice as fast, and round again.
mote_drift:
    ld hl, (ix + Sprite.x)
    ld de, (terrain.drift)
    add hl, de
    bit 0, b
    jr z, .wrap
    add hl, de
.wrap:
    bit 7, h
    jr z, .store
    ld de, SCREEN_WIDTH + 8
    add hl, de
.store:
    ld (ix + Sprite.x), hl
    ret

; An entry for a line list: the sea in the title's or the ending's picture ripples.
    macro rippling_sea
    line_table SEA_TOP, SCREEN_HEIGHT - SEA_TOP, LAYER0_ORIGIN_X + 2, 2, bus(scenery_lines)
    endm

ripple_the_sea:
    ld a, (frame_count)
    rra
    ; falls through

; Bend the far picture with a ripple that is a lines along, and scroll it slowly.
scenery_ripple:
    and WAVE_LINES - 1
    add a, a
    ld hl, .ripple
    call add_hl_a
    call bus_address
    ld de, scenery_lines
    ld bc, 2 * FIELD_HEIGHT
    call bus_read
    parallax LAYER0, 0.25
    ret
.ripple:
    dup WAVE_LINES + FIELD_HEIGHT, line
    dw round(2 * sin(line * 256 / WAVE_LINES)) & $ffff
    edup
