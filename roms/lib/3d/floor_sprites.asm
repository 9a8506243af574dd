; How sprites stand on the floor: which of them a view sees, and where and how large. These
; routines lie in the section of `floor_draw`.

; Draw the gathered sprites that the view sees. Uses bc, de, hl, ix and iy.
floor_stand:
    ld a, (floor_count)
    or a
    ret z
    load_address floor_gathered
    ld de, floor_projected
    ld bc, (FLOOR_SPRITES) * Sprite
    call bus_read
    call floor_find_near
    ld hl, (floor_view.heading)
    call negate_hl
    ld (floor_turn), hl
    set_word MATH_TARGET_X, (floor_view.x)
    set_word MATH_TARGET_Y, (floor_view.y)
    set_byte MATH_SUBJECT_BOX, 0
    ld a, (floor_view.heading + 1)
    add a, 128 - 64
    ld c, a                 ; a sprite on the left sees the view at this angle, and one ahead at 64 more
    ld a, (floor_count)
    ld b, a
    ld hl, floor_projected
    ld iy, floor_projected  ; those that it sees move up to the front
    ld de, Sprite
.next:
    ld (MATH_SUBJECT), hl
    math MATH_AIM | MATH_OF_SUBJECT | MATH_FINE
    ld a, (MATH_ANGLE)
    sub c
    jp p, .ahead
.unseen:
    add hl, de
    djnz .next
    ld hl, iy
    ld bc, floor_projected
    sub hl, bc
    .4 srl hl
    assert Sprite == 1 << 4
    ld bc, hl
    ld hl, floor_projected
    jp sprites_draw
.ahead:
    sub 64 - FLOOR_REACH
    cp 2 * FLOOR_REACH + 1
    ld a, (MATH_DISTANCE + 1)
    jr c, .in_reach
    or a                    ; within 256 pixels, a sprite may reach into the view from further round
    jr nz, .unseen
.in_reach:
    ld e, a
    ld a, (floor_view.far + 1)
    cp e
    ld e, Sprite
    jr c, .unseen
    push bc, hl
    call floor_project
    pop hl, bc
    ld de, Sprite
    jr nc, .unseen
    add iy, de
    jr .unseen

; Set floor_near. Sprites cannot be clipped, so a view that ends above the screen's last line also
; leaves out those whose feet would be below it. Uses bc, de and hl.
floor_find_near:
    ld hl, 0
    ld a, (floor_view.bottom)
    cp SCREEN_HEIGHT
    jr z, .at_least
    ld hl, (floor_view.height)
    ld h, 0
    ld de, FLOOR_FOCUS * 16
    call multiply
    call floor_line_count
    ld c, a
    ld b, 0
    call divide
    ld a, h
    and $80
    or e
    jr z, .at_least
    ld hl, $7fff
.at_least:
    ld a, (floor_view.near)
    cp FLOOR_NEAREST
    jr nc, .far_enough
    ld a, FLOOR_NEAREST
.far_enough:
    ex de, hl
    ld l, a
    ld h, 0
    .4 add hl, hl
    ld bc, $7fff
    call clamp
    ld (floor_near), hl
    ret

; Put in a math register how far the sprite at ix is from the view on one axis, in 16ths of a pixel.
    macro _floor_offset register, axis
    ld a, (ix + axis)
    ld hl, floor_view + axis
    sub (hl)
    ld hl, (ix + axis + 1)
    ld de, (floor_view + axis + 1)
    sbc hl, de
    dup 4
    add a, a
    adc hl, hl
    edup
    ld (register), hl
    endm

; hl = de + hl * the zoom in MATH_A / 16, rounded.
    macro _floor_zoom
    ld (MATH_B), hl
    math MATH_MULTIPLY_SIGNED
    ld a, (MATH_PRODUCT + 1)
    rla
    ld hl, (MATH_PRODUCT + 2)
    adc hl, de
    endm

; Make the sprite at iy show MATH_SUBJECT, which may be itself and is MATH_DISTANCE away. No carry if
; that is hidden, too far or too near. Uses bc, de, hl and ix.
floor_project:
    ld hl, (floor_view.far)
    ld de, (MATH_DISTANCE)
    scf
    sbc hl, de
    ccf
    ret nc
    ld (floor_spare), hl
    ld ix, (MATH_SUBJECT)
    ld a, (ix + Sprite.image)
    or (ix + Sprite.image + 1)
    ret z
    ex de, hl
    ld a, h
    or a
    jr z, .close
    .4 add hl, hl           ; so far off, whole pixels will do
    ex de, hl
    ld hl, 0
    sbc hl, de
    ld (MATH_LENGTH), hl
    ld hl, (MATH_ANGLE_FRACTION)
    ld de, (floor_turn)
    add hl, de
    ld (MATH_ANGLE_FRACTION), hl
    math MATH_FROM_POLAR | MATH_FINE
    jr .turned
.close:
    _floor_offset MATH_X, Sprite.x_fraction
    _floor_offset MATH_Y, Sprite.y_fraction
    set_word MATH_ANGLE_FRACTION, (floor_turn)
    math MATH_ROTATE | MATH_FINE
.turned:
    ld de, (MATH_X)         ; ahead
    ld a, d
    or a
    ret m
    ld hl, (floor_near)
    sbc hl, de
    ret nc
    ld (MATH_DIVISOR), de
    ld a, d                 ; a depth for each 4 of the first 256 pixels, and then for each 32
    cp high (256 * 16)
    jr nc, .distant
    sla e : rla : sla e : rla
    jr .depth
.distant:
    rra
    add a, 256 / 4 - 256 / 32
.depth:
    ld hl, floor_view.depth
    add a, (hl)
    ld c, (ix + Sprite.depth)
    ld (iy + Sprite.depth), a
    set_word MATH_PRODUCT, 0
    set_word MATH_PRODUCT + 2, FLOOR_FOCUS
    math MATH_DIVIDE
    set_word MATH_A, (MATH_QUOTIENT)    ; the zoom, 4.12

    ld hl, (MATH_Y)
    ld de, SCREEN_WIDTH / 2
    _floor_zoom
    ld (iy + Sprite.x), hl
    ld a, (floor_view.height)
    sub c
    ld l, a
    sbc a, a
    ld h, a
    ld de, (floor_view.horizon)
    ld d, 0
    inc de                  ; the pivot lies on the lower edge of its line
    call .zoomed
    ld (iy + Sprite.y), hl
    ld hl, (floor_spare)
    add hl, hl
    ld a, h
    or a
    call z, .grow
    ld de, 0
    ld hl, (ix + Sprite.scale_x)
    ld bc, hl
    call .zoomed
    ld (iy + Sprite.scale_x), hl
    ld a, (ix + Sprite.scale_y)
    sub c
    ld c, a
    ld a, (ix + Sprite.scale_y + 1)
    sub b
    or c
    jr z, .scaled
    ld hl, (ix + Sprite.scale_y)
    call .zoomed
.scaled:
    ld (iy + Sprite.scale_y), hl

    ld a, (ix + Sprite.ink)
    ld (iy + Sprite.ink), a
    ld hl, (ix + Sprite.image)
    ld b, (ix + Sprite.angle)
    ld a, (ix + Sprite.flags)
    or SPRITE_ON_SCREEN
    ld (iy + Sprite.flags), a
    call m, .face
    ld (iy + Sprite.image), hl
    ld (iy + Sprite.angle), b
    scf
    ret

.grow:                      ; Shrink the zoom to hl 256ths of itself.
    ld (MATH_B), hl
    math MATH_MULTIPLY
    set_word MATH_A, (MATH_PRODUCT + 1)
    ret

.zoomed:
    .4 add hl, hl
    _floor_zoom
    ret

.face:                      ; Move hl on to the picture for angle b, and make b upright.
    assert FLOOR_FACING == $80
    push hl
    ld a, (floor_view.heading + 1)
    neg
    add a, b
    add a, 128 / (FLOOR_FACINGS)
    ld l, a
    ld h, 0
    ld e, FLOOR_FACINGS     ; d is 0
    call multiply
    ld a, h
    pop hl
    ld b, 0
    jp add_hl_a
