; Icon meters
;
; A meter is a row of sprites on the screen, such as hearts or keys. Draw it in each frame. Its
; position is the first icon's pivot, and each of the others is a pixel to the right of the last.

    struct Meter
image       word
x           word
y           word
value       byte
most        byte
steps       byte
    ends

    section ram, optional
; Set `meter_flags` for another palette or blend.
meter_flags:    ds 1

    section ram, optional
meter_shown:    Meter

; Show a value out of a maximum, as in `meter img_heart, 12, 12, (health), 6, 2`. An icon holds `steps`
; of the value, and the sheet has its pictures from empty to full: three, for hearts in halves.
; Uses a, bc, de and hl.
    macro meter image, x, y, value, most, steps
    _constant steps
    assert 0 < (steps) && (steps) < 256, "an icon of a meter holds 1 to 255 steps"
    _meter_values value, most
    set_byte meter_shown.steps, steps
    _meter_place image, x, y
    call meter_draw
    endm

; Show one image a number of times, as in `icons img_key, 12, 28, (keys)`. Uses a, bc, de and hl.
    macro icons image, x, y, count
    set_byte meter_shown.value, count
    _meter_place image, x, y
    call icons_draw
    endm

    macro _meter_values amount, limit
    if isregister(limit, a)
        ld (meter_shown.most), a
        set_byte meter_shown.value, amount
    else
        set_byte meter_shown.value, amount
        set_byte meter_shown.most, limit
    endif
    endm

    macro _meter_place icon, across, down
    push hl
    set_word meter_shown.image, icon
    pop hl
    push hl
    set_word meter_shown.x, across
    pop hl
    set_word meter_shown.y, down
    endm

    section home, optional
; A meter that is full, and has no picture for an empty icon.
icons_draw:
    set_byte meter_shown.most, (meter_shown.value)
    set_byte meter_shown.steps, 1
    ld hl, (meter_shown.image)
    dec hl
    ld (meter_shown.image), hl
    jp meter_draw

    section home, optional
; Draw `meter_shown`, and use its numbers up.
meter_draw:
    ld a, (meter_shown.most)
    or a
    ret z
    ld hl, meter_shown.most
    call .take
    ld hl, meter_shown.value
    call .take
    ld hl, (meter_shown.image)
    call add_hl_a
    ld (BLIT_IMAGE_NUMBER), hl
    ld bc, hl
    blit BLIT_SELECT
    ld de, (meter_shown.x)
    ld hl, (BLIT_WIDTH)
    add hl, de
    inc hl
    ld (meter_shown.x), hl
    ld hl, (meter_shown.y)
    ld a, (meter_flags)
    or SPRITE_ON_SCREEN
    call sprite_put
    jr meter_draw
.take:                      ; a = as much of the byte at hl as one icon holds, which it loses
    ld a, (meter_shown.steps)
    cp (hl)
    jr c, .taken
    ld a, (hl)
.taken:
    ld b, a
    ld a, (hl)
    sub b
    ld (hl), a
    ld a, b
    ret
