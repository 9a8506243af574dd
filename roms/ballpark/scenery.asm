; Drawing the park, and its life: the crowd and its noise, fireworks, picnickers and smoking cars.

CALM            equ 70      ; levels of excitement, which is the crowd's volume: between pitches,
HOPEFUL         equ 140     ; at a live ball,
PLEASED         equ 180     ; a hit,
DELIGHTED       equ 220     ; a run,
WILD            equ 255     ; and a home run
CHEERING_FROM   equ 150     ; picnickers stand up
FIREWORKS_FROM  equ 200
CALMING_STEP    equ 3       ; every fourth frame
DEPTH_SKY       equ 200
CAR_WRECKED     equ Instance.blend      ; a byte that a mesh has no use for

    section ram
park:           Park
props:          ds Instance * MOST_PROPS
excitement:     ds 1
fan_turn:       ds 1

; Stir the crowd. It settles by itself.
    macro excite level
    set_byte excitement, level
    endm

    section home
; in:  hl = a `Park`
; uses: bc, de, hl
scenery_load:
    ld de, park
    ld bc, Park
    ldir
    ld hl, (park.props)
    ld a, (park.props + 2)
    ld de, props
    ld bc, Instance * MOST_PROPS
    call bus_read
    irp n, 0, 1, 2
    set_byte VIDEO_BACKDROP + n, (park.far_ground + n)
    set_byte grass_line.data + n, (park.grass + n)
    set_byte VIDEO_PALETTE_1 + n, (park.sky_palette + n)
    endm
    show_layer LAYER1, (park.sky), LAYER_PALETTE_1 | LAYER_WRAP_X, DEPTH_SKY
    excite CALM
    clear puffs, Puff * PUFF_LIMIT
    jp view_open

; uses: b, de, hl
scenery_draw:
    ld hl, props
    ld de, Instance
    ld a, (park.prop_count)
    ld b, a
    ld a, GEOMETRY_DRAW
.next:
    ld (GEOMETRY_INSTANCE), hl
    out (PORT_GEOMETRY), a
    add hl, de
    djnz .next
    ret

; uses: bc, de, hl, ix, iy
scenery_update:
    ld a, (frame_count)
    and 3
    jr nz, .life
    ld a, (excitement)
    ld bc, pair(CALMING_STEP, CALM)
    call approach
    ld (excitement), a
    ld hl, sfx_crowd
    call sfx_volume
.life:
    ld hl, (park.life)
    jp (hl)

; ix = the fan whose turn it is.
next_fan:
    ld a, (fan_turn)
    inc a
    ld hl, park.fan_count
    cp (hl)
    jr c, .found
    xor a
.found:
    ld (fan_turn), a
    cpl
    ld hl, park.prop_count
    add a, (hl)
    ; falls through

; ix = prop number a. Uses de and hl.
prop_numbered:
    ld hl, props
    ld de, Instance
    call record_numbered
    ld ix, hl
    ret

stadium_life:
    ld a, (excitement)
    .2 rlca
    and 3
    ld b, a
    add a, a
    add a, b
    or 1
    ld b, a                 ; the louder the crowd, the more of it moves
.stir:
    call next_fan
    ld a, (ix + Instance.image)
    sub low img_crowd       ; a = which of the crowd's pictures: they come in pairs of poses
    xor 1
    ld hl, img_crowd
    call add_hl_a
    ld (ix + Instance.image), hl
    djnz .stir

    ld a, (excitement)
    cp FIREWORKS_FROM
    ret c
    ld a, (frame_count)
    and 15
    ret nz
    jp puff_firework

riverside_life:
    call next_fan
    ld a, (excitement)
    cp CHEERING_FROM
    load_address motion_sit
    jr c, .pose
    load_address motion_cheer
.pose:
    ld (ix + Instance.motion), hl
    ld (ix + Instance.motion + 2), a
    ld a, (fan_turn)        ; out of step with each other
    .3 add a, a
    ld hl, (frame_count)
    call add_hl_a
    ld (ix + Instance.time), hl

    ld a, (frame_count)     ; each car has one frame in eight
    and 7
    ld hl, park.car_count
    cp (hl)
    ret nc
    call prop_numbered
    ld a, (ix + CAR_WRECKED)
    or a
    ret z
    ld hl, smoke
    jp puff_raise
