; Strings
;
; A string is UTF-8, and ends with a zero. To make one from names and numbers, append each part to
; `string_buffer`. Each `append` leaves hl pointing at the whole.
;
;     call string_clear
;     append "You find " : append_byte (coins) : append " coins."
;     say hl

    ifndef STRING_LIMIT
    define STRING_LIMIT 511
    endif

UTF8_FIRST      equ %11000000   ; the top bits of the bytes of a character beyond ASCII
UTF8_FURTHER    equ %10000000
UTF8_LONGEST    equ 4
UNKNOWN_LETTER  equ $fffd
ACCENTS_FIRST   equ $0300       ; the combining accents, which follow their letter
ACCENTS_END     equ $0370

; Load hl with a string's address: a label, a register, a variable, or text in quotes.
    macro _load_string message
    if isstring(message)
        ld hl, .text
        section home, optional
.text:
        db message, 0
        endsection
    else
        if isnumber(message)
            _reach message
        endif
        _load hl, message
    endif
    endm

; Add a string to the end of `string_buffer`: text in quotes, a label or hl. Gives hl = the buffer.
; Uses a.
    macro append message
    _load_string message
    call string_append
    endm

; Add a byte in decimal. Gives hl = the buffer. Uses a.
    macro append_byte number
    _load a, number
    ld l, a
    ld h, 0
    call string_append_number
    endm

; Add an unsigned word in decimal. Gives hl = the buffer. Uses a.
    macro append_word number
    _load hl, number
    call string_append_number
    endm

    section ram, optional
; The string that `append` makes.
string_buffer:  ds (STRING_LIMIT) + 1

string_length:  ds 2

    section home, optional
; Empty `string_buffer`.
; out: hl = the buffer
string_clear:
    set_word string_length, 0
    ld hl, string_buffer
    ld (hl), 0
    ret

    section home, optional
; Add an unsigned word in decimal to the end of `string_buffer`.
; in:  hl = number
; out: hl = the buffer
string_append_number:
    push bc, de
    ld de, 0
    call decimal_string
    pop de, bc
    jp string_append

    section home, optional
; Add a string to the end of `string_buffer`.
; in:  hl = string
; out: hl = the buffer
string_append:
    push bc, de
    ex de, hl
    ld bc, (string_length)
.byte:
    ld hl, +(STRING_LIMIT)
    sub hl, bc
    ensure nc, "this string is too long: start it with string_clear, or raise STRING_LIMIT"
    ld hl, string_buffer
    add hl, bc
    ldi a, (de)
    ld (hl), a
    inc bc
    or a
    jr nz, .byte
    dec bc
    ld (string_length), bc
    ld hl, string_buffer
    pop de, bc
    ret

    section home, optional
; Read a character. A byte that begins no UTF-8 is taken as Latin-1, as older editors save it.
; in:  hl = string
; out: de = its code point, or $fffd for one above $ffff; hl = the next character
utf8_read:
    ldi e, (hl)
    ld d, 0
    ld a, e
    cp UTF8_FIRST
    ret c
    push bc
    push hl
    ld b, 1                 ; b = further bytes
    cp %11100000
    jr c, .counted
    inc b
    cp %11110000
    jr c, .counted
    inc b
.counted:
    and %00011111
    ld e, a
    ld c, b
.further:
    ldi a, (hl)
    xor UTF8_FURTHER
    cp 1 << 6
    jr nc, .latin_1
    ex de, hl
    .6 add hl, hl
    ex de, hl
    or e
    ld e, a
    djnz .further
    ld a, c
    pop bc
    pop bc
    cp UTF8_LONGEST - 1
    ret c
    ld de, UNKNOWN_LETTER
    ret
.latin_1:
    pop hl
    pop bc
    dec hl
    ldi e, (hl)
    ld d, 0
    ret

    section home, optional
; As `utf8_read`, but also move hl past the character's combining accents.
utf8_read_letter:
    call utf8_read
.accent:
    call utf8_skip_accent
    jr c, .accent
    ret

; If hl points at a combining accent, move it on and set carry.
utf8_skip_accent:
    ld a, (hl)
    cp UTF8_FIRST
    ccf
    ret nc
    push de, hl
    call utf8_read
    call utf8_is_accent
    jr nc, .other
    ex (sp), hl
.other:
    pop hl, de
    ret

; Set carry if code point de is a combining accent.
utf8_is_accent:
    ld a, d
    xor high ACCENTS_FIRST
    ret nz
    ld a, e
    cp low ACCENTS_END
    ret

    section ram, optional
decimal_digits: ds 10       ; as many as 32 bits can need
.end:           ds 1

    section home, optional
; Turn an unsigned 32-bit number into a string, which lasts until the next number is written.
; in:  de:hl = number
; out: hl = string, b = its length
; uses: c, de
decimal_string:
    push ix
    ld ix, decimal_digits.end
    ld b, 0
.digit:
    push bc
    ld bc, 10
    call divide
    ld a, c
    pop bc
    add a, '0'
    dec ix
    ld (ix), a
    inc b
    ld a, d
    or e
    or h
    or l
    jr nz, .digit
    ld hl, ix
    pop ix
    ret
