; 256 sprites
;
; The tops lie as seeds do in a sunflower: each a golden angle on from the last. That angle drifts,
; so the spirals open and close, while a wave of size runs outward.

SWARM_SIZE      equ 256
GOLDEN_ANGLE    equ 25033               ; 8.8
SWARM_RADIUS    equ 148
SWARM_SQUASH    equ $100 * 5 / 8        ; of its height, to fit the screen
SMALLEST        equ SCALE_ONE * 3 / 8

    section ram
swarm:          ds SWARM_SIZE * Sprite
swarm_angle:    ds 2                    ; of the next top, 8.8
swarm_turn:     ds 2                    ; from each top to the next

    section home, align 256
swarm_sizes:                            ; one wave, to be added to the smallest scale
    dup 256, phase
    db 96 + 90 * sin(phase)
    edup
swarm_radii:
    dup SWARM_SIZE, seed
    db SWARM_RADIUS * sqrt((seed + 0.5) / SWARM_SIZE)
    edup

swarm_page:
    show_layer LAYER0, bitmap_waves_layer, LAYER_WRAP_X | LAYER_WRAP_Y, DEPTH_WAVES
    set_word VIDEO_CAMERA_X, -VIEW_MIDDLE_X
    set_word VIDEO_CAMERA_Y, -VIEW_MIDDLE_Y
    ld hl, swarm + Sprite.image
    ld de, Sprite
    ld b, SWARM_SIZE & 255
.dress:
    ld a, b
    and img_tops_count - 1
    assert img_tops + img_tops_count <= 256, "only the low byte of an image is set"
    add a, img_tops
    ld (hl), a
    add hl, de
    djnz .dress
    ld hl, .frame
    ret
.frame:
    call turn_waves
    ld hl, (frame_count)
    ld de, GOLDEN_ANGLE
    add hl, de
    ld (swarm_turn), hl
    ld hl, (frame_count)
    .7 add hl, hl                       ; the middle turns back as fast as the rim turns on
    call negate_hl
    ld (swarm_angle), hl
    set_word MATH_B, SWARM_SQUASH
    ld ix, swarm
    ld b, 0
.next:
    call swarm_place
    call swarm_pose
    ld de, Sprite
    add ix, de
    inc b
    assert SWARM_SIZE == 256
    jr nz, .next
    ld hl, swarm
    ld bc, SWARM_SIZE
    jp sprites_draw

; Put a top in its place.
; in:  ix = its record, b = its number
; out: c = its radius
; uses: de, hl
swarm_place:
    ld hl, (swarm_angle)
    ld (MATH_ANGLE_FRACTION), hl
    ld de, (swarm_turn)
    add hl, de
    ld (swarm_angle), hl
    ld h, high swarm_radii
    ld l, b
    ld c, (hl)
    ld l, c
    ld h, 0
    ld (MATH_LENGTH), hl
    math MATH_FROM_POLAR | MATH_FINE
    ld hl, (MATH_X)
    ld (ix + Sprite.x), hl
    ld hl, (MATH_Y)
    ld (MATH_A), hl
    math MATH_MULTIPLY_SIGNED
    ld hl, (MATH_PRODUCT + 1)
    ld (ix + Sprite.y), hl
    ret

; Turn and scale a top. The larger it is, the nearer.
; in:  ix = its record, b = its number, c = its radius
; uses: de, hl
swarm_pose:
    ld a, (frame_count)
    ld e, a
    .2 add a, e
    ld e, a
    add a, a
    add a, b
    bit 0, b
    jr z, .clockwise
    neg
.clockwise:
    ld (ix + Sprite.angle), a
    ld a, c
    add a, a
    sub e
    ld h, high swarm_sizes
    ld l, a
    ld l, (hl)
    ld a, 255
    sub l
    ld (ix + Sprite.depth), a
    ld h, 0
    ld de, SMALLEST
    add hl, de
    ld (ix + Sprite.scale_x), hl
    ld (ix + Sprite.scale_y), hl
    ret

; Turn layer 0 slowly about the middle of the view.
; uses: bc, hl
turn_waves:
    set_word MATH_LAYER, LAYER0
    set_word MATH_X, VIEW_MIDDLE_X
    set_word MATH_Y, VIEW_MIDDLE_Y
    clear MATH_PIVOT_X, 4
    set_word MATH_SCALE_X, 1.5 * SCALE_ONE
    ld (MATH_SCALE_Y), hl
    ld hl, (frame_count)
    .4 add hl, hl
    call negate_hl
    ld (MATH_ANGLE_FRACTION), hl
    math MATH_SET_LAYER | MATH_FINE
    ret
