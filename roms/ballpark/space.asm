; Points, and moving them
;
; A unit is a centimetre. Home plate is the origin, z runs to centre field, and x to the left of it.

    struct Point            ; as an `Instance` begins
x_fraction  byte
x           word
y_fraction  byte
y           word
z_fraction  byte
z           word
    ends

    struct Velocity         ; 8.8 units a frame
x           word
y           word
z           word
    ends

; A `Point`, given in metres.
    macro point left, up, out
    Point 0, (left) * 100, 0, (up) * 100, 0, (out) * 100
    endm

    macro geometry command
    ld a, command
    out (PORT_GEOMETRY), a
    endm

; out: hl and de = the bytes after each point, bc = 0
    macro copy_point to, from
    ld hl, from
    ld de, to
    call point_copy
    endm

; Multiply hl by a constant such as 0.75.
    macro times factor
    load_fixed de, factor
    call scaled
    endm

    section home
; in:  hl = from, de = to
; out: hl and de = the bytes after each point, bc = 0
point_copy:
    ld bc, Point
    ldir
    ret

; Move a point for one frame.
; in:  ix = a record that begins with a `Point`, hl = the offset of its `Velocity`
; uses: c, de, hl
point_glide:
    ld de, ix
    add hl, de
    ex de, hl
    dup 3
    ldi a, (de)
    add a, (hl)
    ldi (hl), a
    ldi a, (de)
    ld c, a
    adc a, (hl)
    ldi (hl), a
    ld a, 0
    bit 7, c
    jr z, 1f
    dec a                   ; the sign, extended without touching the carry
1   adc a, (hl)
    ldi (hl), a
    edup
    ret

; Move a point a part of the way to another.
; in:  ix = point, iy = the other, a = the part, in 256ths
; uses: de, hl
point_ease:
    ld l, a
    ld h, 0
    ld (MATH_B), hl
    irp axis, Point.x, Point.y, Point.z
    ld hl, (iy + axis)
    ld de, (ix + axis)
    sub hl, de
    ld (MATH_A), hl
    math MATH_MULTIPLY_SIGNED
    ld a, (MATH_PRODUCT)
    add a, (ix + axis - 1)
    ld (ix + axis - 1), a
    ld hl, (MATH_PRODUCT + 1)
    adc hl, de
    ld (ix + axis), hl
    endm
    ret

; Find the way over the ground from one point to another. A velocity of MATH_LENGTH that goes
; that way is left with its z in MATH_X and its x in MATH_Y.
; in:  ix = from, iy = to
; out: a = yaw, hl = distance
way_to:
    set_word MATH_X, (ix + Point.z)
    set_word MATH_Y, (ix + Point.x)
    set_word MATH_TARGET_X, (iy + Point.z)
    set_word MATH_TARGET_Y, (iy + Point.x)
    math MATH_AIM | MATH_FINE
    ld a, (MATH_ANGLE)
    ld hl, (MATH_DISTANCE)
    ret

; in:  hl = signed number, de = signed 8.8 factor
; out: hl = their product
scaled:
    ld (MATH_A), hl
    ld (MATH_B), de
    math MATH_MULTIPLY_SIGNED
    ld hl, (MATH_PRODUCT + 1)
    ret

; How many frames a distance takes at a speed, or what speed covers it in some frames.
; in:  hl = signed distance, de = 8.8 speed, or frames
; out: hl = frames, or 8.8 speed
divided:
    ld (MATH_A), hl
    set_word MATH_B, 256
    math MATH_MULTIPLY_SIGNED
    ld (MATH_DIVISOR), de
    math MATH_DIVIDE_SIGNED
    ld hl, (MATH_QUOTIENT)
    ret

; in:  a = signed number
; out: a = its size
magnitude:
    or a
    ret p
    neg
    ret

; in:  hl = a table, de = the size of its records, a = number
; out: hl = that record
; uses: de
record_numbered:
    push hl
    ld l, a
    ld h, 0
    call multiply
    pop de
    add hl, de
    ret
