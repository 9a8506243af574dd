; Arithmetic and angles
;
; An angle has 256 steps a turn, clockwise from the right. A speed is 8.8 pixels a frame.

; The four directions.
ANGLE_RIGHT equ 0
ANGLE_DOWN  equ 64
ANGLE_LEFT  equ 128
ANGLE_UP    equ 192

; Run a command of the math unit. Uses a.
    macro math command
    ld a, +(command)
    out (PORT_MATH), a
    endm

; Run a command of the blitter. Uses a.
    macro blit command
    ld a, +(command)
    out (PORT_BLIT), a
    endm

; Load a register pair with a number such as 1.5, in 8.8 form.
    macro load_fixed pair, number
    _constant_or number, "work in 8.8, where 256 is 1"
    assert -$8000 <= round((number) * 256), "8.8 holds no number below -128"
    ld pair, round((number) * 256)
    endm

; Refuse a number that signed 8.8 cannot hold.
    macro _signed_fixed number, remedy
    _constant_or number, remedy
    assert -$8000 <= round((number) * 256) && round((number) * 256) < $8000, \
        "a speed is less than 128 pixels a frame"
    endm

; As `load_fixed`, for a speed.
    macro _load_speed pair, pixels, remedy
    _signed_fixed pixels, remedy
    ld pair, round((pixels) * 256)
    endm

    section home, optional
; Add an unsigned byte to a word.
; in:  hl, a
; out: hl = hl + a
add_hl_a:
    add a, l
    ld l, a
    ret nc
    inc h
    ret

    section home, optional
; Read a word from a table.
; in:  hl = table, a = index
; out: hl = the word
table_word:
    add a, a
    jr nc, .indexed
    inc h
.indexed:
    call add_hl_a
    ; falls through

; Read the word that hl points at.
; in:  hl = address
; out: hl = the word
read_hl:
    ld a, (hl)
    inc hl
    ld h, (hl)
    ld l, a
    ret

    section home, optional
; Widen a signed byte. Keeps a.
; in:  a = -128 to 127
; out: hl = the same number
sign_extend:
    ld l, a
    add a, a
    sbc a, a
    ld h, a
    ld a, l
    ret

    section home, optional
; Find a signed word's absolute value.
; in:  hl
; out: hl = the same without its sign
absolute:
    bit 7, h
    ret z
    jp negate_hl

    section home, optional
; Change a word's sign.
; in:  hl
; out: hl = -hl
negate_hl:
    xor a
    sub l
    ld l, a
    sbc a, a
    sub h
    ld h, a
    ret

    section home, optional
; Compare signed words.
; in:  hl, de
; out: carry if hl < de
compare_signed:
    ld a, l
    sub e
    ld a, h
    sbc a, d
    jp po, .in_range
    cpl                     ; the subtraction overflowed, so its sign is the wrong way round
.in_range:
    rla
    ret

    section home, optional
; Keep a signed word between two limits.
; in:  hl = number, de = lowest, bc = highest
; out: hl
clamp:
    push de
    call compare_signed
    jr c, .limit
    ld de, bc
    call compare_signed
    jr c, .done
.limit:
    ex de, hl
.done:
    pop de
    ret

    section home, optional
; Move an unsigned byte toward a target, without passing it.
; in:  a = number, c = target, b = step
; out: a
approach:
    cp c
    jr c, .up
    sub b
    jr c, .arrive
    cp c
    ret nc
.arrive:
    ld a, c
    ret
.up:
    add a, b
    jr c, .arrive
    cp c
    ret c
    jr .arrive

    section home, optional
; Move a signed word toward a target, without passing it.
; in:  hl = number, de = target, bc = step, not negative
; out: hl
approach_word:
    push de
    push hl
    ex de, hl
    or a
    sbc hl, de              ; hl = the way to go
    jp po, .measured
    ld hl, $7fff            ; further than a word can say, and so than any step
    jp m, .measured
    inc hl
.measured:
    push hl
    ld hl, bc
    call negate_hl
    ex de, hl
    pop hl
    call clamp
    pop de
    add hl, de
    pop de
    ret

    section home, optional
; Multiply unsigned words.
; in:  hl, de
; out: de:hl = the product
multiply:
    ld a, MATH_MULTIPLY
    jr multiply_signed.run

; Multiply signed words.
; in:  hl, de
; out: de:hl = the product
multiply_signed:
    ld a, MATH_MULTIPLY_SIGNED
.run:
    ld (MATH_A), hl
    ld (MATH_B), de
    out (PORT_MATH), a
    ld hl, (MATH_PRODUCT)
    ld de, (MATH_PRODUCT + 2)
    ret

    section home, optional
; Divide an unsigned 32-bit number by a word.
; in:  de:hl = number, bc = divisor
; out: de:hl = quotient, bc = remainder
divide:
    ld (MATH_PRODUCT), hl
    ld (MATH_PRODUCT + 2), de
    ld (MATH_DIVISOR), bc
    math MATH_DIVIDE
    ld hl, (MATH_QUOTIENT)
    ld de, (MATH_QUOTIENT + 2)
    ld bc, (MATH_REMAINDER)
    ret

    section home, optional
; Divide signed words, rounding toward zero.
; in:  hl = number, de = divisor
; out: hl = quotient
; uses: bc, de
divide_signed:
    ld a, h
    xor d
    push af
    call absolute
    ex de, hl
    call absolute
    ld bc, hl
    ex de, hl
    ld de, 0
    call divide
    pop af
    ret p
    jp negate_hl

    section home, optional
; Divide unsigned bytes. The remainder is what other languages call modulo, or `%`.
; in:  a = number, c = divisor
; out: a = quotient, c = remainder
; uses: b
divide_byte:
    push de, hl
    ld l, a
    ld h, 0
    ld b, h
    ld de, 0
    call divide
    ld a, l
    pop hl, de
    ret

    section home, optional
; Turn an angle and a length into x and y: the length times the cosine and the sine.
; in:  a = angle, de = signed length, in any unit
; out: de = x, hl = y
from_polar:
    ld (MATH_ANGLE), a
    ld (MATH_LENGTH), de
    math MATH_FROM_POLAR
    ld de, (MATH_X)
    ld hl, (MATH_Y)
    ret

    section home, optional
; Turn x and y into an angle and a length.
; in:  de = x, hl = y
; out: a = angle, de = length
to_polar:
    ld (MATH_X), de
    ld (MATH_Y), hl
    math MATH_TO_POLAR
    ld a, (MATH_ANGLE)
    ld de, (MATH_DISTANCE)
    ret
