; Printing and assertions
;
; These use the debug ports, so they work alike in the player, headless and in tests. The macros
; keep every register and flag, and can be dropped in anywhere.

; Print text. End a line with `\n`.
    macro print message
    call debug_print_inline
    d24 .text
    section data, optional
.text:
    db message, 0
    endsection
    endm

; Print a byte in decimal, and a space, as in `print_byte (lives)`.
    macro print_byte number
    push af
    _load a, number
    push hl
    ld l, a
    ld h, 0
    call debug_print_number
    pop hl
    pop af
    endm

; Print an unsigned word in decimal, and a space, as in `print_word (ix + Actor.x)`.
    macro print_word number
    push hl
    _load hl, number
    call debug_print_number
    pop hl
    endm

; Print a register pair in hexadecimal, and a space.
    macro print_pair pair
    push hl
    push pair
    pop hl
    call debug_print_word
    pop hl
    endm

; Stop the machine with a failed assertion.
    macro fail message
    print message
    out (PORT_FAIL), a
    endm

; Fail unless a condition holds, as in `ensure nz, "no lives left"`.
    macro ensure condition, message
    jp condition, .holds
    fail message
.holds:
    endm

; Print a line, but only the first time since power-on.
    macro _warn_once message
    push af
    ld a, (.said)
    or a
    jr nz, .done
    inc a
    ld (.said), a
    print <"warning: ", message, "\n">
.done:
    pop af
    section ram, optional
.said:  ds 1
    endsection
    endm

; Stop the machine with an exit code.
    macro exit_with code
    _load a, code
    out (PORT_EXIT), a
    endm

    section home, optional
; Print the zero-terminated text whose bus address follows the call, and return after that.
debug_print_inline:
    ex (sp), hl
    push af, bc, de
    ld e, (hl)
    inc hl
    ld d, (hl)
    inc hl
    ld c, (hl)
    inc hl
    push hl
    call window_page
    push hl
.next:
    ld hl, de
    ld a, c
    call window_open
    ld a, (hl)
    or a
    jr z, .done
    out (PORT_PRINT), a
    inc de
    ld a, d
    or e
    jr nz, .next
    inc c
    jr .next
.done:
    pop hl
    call window_restore
    pop hl
    pop de, bc, af
    ex (sp), hl
    ret

    section home, optional
; Print zero-terminated text. Keeps the flags.
; in:  hl = text
; out: hl = the byte after its zero
debug_print:
    push af
.next:
    ld a, (hl)
    inc hl
    or a
    jr z, .done
    out (PORT_PRINT), a
    jr .next
.done:
    pop af
    ret

    section home, optional
; Print four hexadecimal digits and a space. Keeps the flags.
; in:  hl = number
debug_print_word:
    push af
    ld a, h
    call .byte
    ld a, l
    call .byte
    ld a, ' '
    out (PORT_PRINT), a
    pop af
    ret
.byte:
    push af
    .4 rrca
    call .digit
    pop af
.digit:
    and $0f
    cp 10
    sbc a, $69              ; with daa, turns 0-15 into "0"-"9", "A"-"F"
    daa
    out (PORT_PRINT), a
    ret

    section home, optional
; Print hl in decimal, and a space. Keeps the flags. Uses hl.
debug_print_number:
    push af
    call debug_print_digits
    ld a, ' '
    out (PORT_PRINT), a
    pop af
    ret

    section home, optional
; Print a in decimal.
debug_print_decimal:
    push hl
    ld l, a
    ld h, 0
    call debug_print_digits
    pop hl
    ret

; Print hl in decimal. Uses hl.
debug_print_digits:
    push bc
    xor a
    ld b, 16
.bit:                       ; long division by ten, so that the math unit is left alone
    add hl, hl
    rla
    cp 10
    jr c, .next
    sub 10
    inc l
.next:
    djnz .bit
    ld c, a
    ld a, h
    or l
    call nz, debug_print_digits
    ld a, '0'
    add a, c
    out (PORT_PRINT), a
    pop bc
    ret
