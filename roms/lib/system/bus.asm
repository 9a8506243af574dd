; Banks, the window and the bus
;
; A bus address is 24 bits. Routines take one in a:hl, with its top byte in a.

; Load a register with anything that `ld` takes. Brackets round a number would read ROM, so refuse
; them.
    macro _load register, operand
    assert !ismemory(operand) || ispointer(operand) || addressof(operand) >= WINDOW_START, \
        "brackets here read a variable, and this is none: leave them off a number"
    ld register, operand
    endm

; Refuse a variable where only its address could be taken.
    macro _constant operand
    assert addressof(operand) < WINDOW_START || addressof(operand) > $ffff, \
        "this takes a constant, and cannot read a variable: call the routine behind the macro"
    endm

; Refuse a register too, where the build must know the value, and say what to do instead.
    macro _constant_or operand, remedy
    assert !isregister(operand) && !ispointer(operand) && \
        (addressof(operand) < WINDOW_START || addressof(operand) > $ffff), \
        "this takes a constant, and cannot read a variable or a register: ", remedy
    endm

; Load a with an angle. A constant one wraps round.
    macro _load_angle angle
    if isregister(angle) || ispointer(angle) || addressof(angle) >= WINDOW_START
        ld a, angle
    else
        ld a, (angle) & $ff
    endif
    endm

; Load two pairs, even if the second's operand is the first pair.
    macro _load_two first, first_operand, second, second_operand
    if isregister(second_operand, first)
        push first
        _load first, first_operand
        pop second
    else
        _load first, first_operand
        _load second, second_operand
    endif
    endm

; Load hl by a macro, such as `_load_hl`, and then de and bc, whichever pair each operand is.
    macro _load_three load_hl, hl_operand, de_operand, bc_operand
    if isregister(de_operand, hl) || isregister(bc_operand, hl)
        push hl
        load_hl hl_operand
        ex (sp), hl
        _load_two de, de_operand, bc, bc_operand
        pop hl
    else
        load_hl hl_operand
        _load_two de, de_operand, bc, bc_operand
    endif
    endm

    macro _load_hl operand
    _load hl, operand
    endm

; Refuse to build with a label that the CPU sees in no bank.
    macro _visible label
    assert cpu_bank(label) >= 0, "this label is in a data section, in bank ", bank(label), \
        ", which the CPU does not see: move it to `section home` or `section banked`"
    endm

; Refuse to build with a label in one switched bank that is to be used in another, unless that is 0.
    macro _in_bank label, used_in
    _visible label
    assert cpu_bank(label) <= 0 || (used_in) <= 0 || cpu_bank(label) == (used_in), \
        "this label is in bank ", cpu_bank(label), ", but is used in bank ", used_in, \
        ": move it home, or give both sections one `bank N`"
    endm

; Make sure that the CPU can see a label. At home, only the running game can tell. Uses a.
    macro _reach label
    _in_bank label, cpu_bank($)
    if $ < BANK_START
        ld a, cpu_bank(label)
        call bank_require
    endif
    endm

; Go on in the library's own bank, under a new label, to leave room at home. Code there cannot read
; the caller's bank, nor hand its own labels to anything that keeps them.
    macro _go_far label
    farcall label
    ret
    section banked, optional, together
label:
    endm

; Load a bus address, or a label's, into a:hl.
    macro load_address address
    _constant address
    ld a, bus(address) >> 16
    ld hl, bus(address) & $ffff
    endm

; Store a:hl in a three-byte register or variable.
    macro store_address place
    ld (place), hl
    ld (place + 2), a
    endm

; Set a three-byte register or variable to a bus address, or a label's. Uses a and hl.
    macro set_address place, address
    load_address address
    store_address place
    endm

; Set a three-byte colour, written as $rrggbb. Uses a and hl.
    macro set_colour place, rgb
    _constant rgb
    set_address place, ((rgb) >> 16) | ((rgb) & $ff00) | (((rgb) & $ff) << 16)
    endm

; Set a word in memory. Uses hl.
    macro set_word place, number
    _load hl, number
    ld (place), hl
    endm

; Set a byte in memory. Uses a.
    macro set_byte place, number
    _load a, number
    ld (place), a
    endm

; Set a byte in memory, and keep every register.
    macro _store_byte place, number
    push af
    set_byte place, number
    pop af
    endm

; Zero some bytes of work RAM. Uses a, bc and hl.
    macro clear place, size
    _load_two bc, size, hl, place
    call ram_clear
    endm

    section home, optional
; Call a routine in another bank, and switch back. Use it through `farcall`. Every register and
; flag passes both ways; the routine finds two more words on the stack than a call would leave.
; in:  the bank and the address follow the call
; flow: calls a far address
far_call:
    ld (far_call_hl), hl
    pop hl
    .3 inc hl
    push hl                 ; where the caller goes on
    push af
    push de
    dec hl
    ld d, (hl)
    dec hl
    ld e, (hl)
    dec hl
    ld l, (hl)              ; read before the caller's bank goes away
    in a, (PORT_BANK)
    ld h, a
    ld a, l
    call bank_switch
    ld (far_call_target), de
    pop de
    pop af
    push hl                 ; h = the caller's bank
    call .enter
    ex (sp), hl
    push af
    ld a, h
    out (PORT_BANK), a
    pop af
    pop hl
    ret
.enter:
    ld hl, (far_call_target)
    push hl
    ld hl, (far_call_hl)
    ret

    section ram, optional
far_call_hl:        ds 2
far_call_target:    ds 2

    section home, optional
; Switch to bank a, unless a is 0.
bank_switch:
    or a
    ret z
    out (PORT_BANK), a
    ret

    section home, optional
; Fail unless bank a is switched in, or a is 0.
; flow: requires bank a
bank_require:
    or a
    ret z
    push bc
    ld b, a
    in a, (PORT_BANK)
    cp b
    jr nz, .out
    pop bc
    ret
.out:
    call bank_print_needed
    print ", but bank "
    call debug_print_decimal
    fail " is switched in: move the label home, or `farcall` a routine in its bank"

    section home, optional
; Begin a message about a label in bank b. Keeps a.
bank_print_needed:
    push af
    print "this needs a label in bank "
    ld a, b
    call debug_print_decimal
    pop af
    ret

    section home, optional
; Call the routine at hl, unless hl is 0.
; in:  hl = routine or 0
call_if_set:
    ld a, h
    or l
    ret z
    ; falls through

; Call the routine at hl.
; in:  hl = routine
call_hl:
    jp (hl)

    section home, optional
; Move the window at 8000-9FFF to the page that holds a bus address.
; in:  a:hl = bus address
; out: hl = where the CPU now sees it
window_open:
    out (PORT_WINDOW_HIGH), a
    ld a, h
    out (PORT_WINDOW_LOW), a
    and high (WINDOW_SIZE - 1)
    or high WINDOW_START
    ld h, a
    ret

    section home, optional
; Ask where the window is, so as to put it back with `window_restore`.
; out: hl = its page
window_page:
    in a, (PORT_WINDOW_HIGH)
    ld h, a
    in a, (PORT_WINDOW_LOW)
    ld l, a
    ret

    section home, optional
; Put the window back. Keeps the flags.
; in:  hl = what `window_page` gave
window_restore:
    ld a, h
    out (PORT_WINDOW_HIGH), a
    ld a, l
    out (PORT_WINDOW_LOW), a
    ret

    section home, optional
; Find the bus address of what the CPU sees now, through the bank and the window.
; in:  hl = CPU address
; out: a:hl = bus address
bus_address:
    ld a, h
    cp high REGISTERS_START
    jr nc, .ram
    cp high WINDOW_START
    jr nc, .window
    cp high BANK_START
    ld a, 0
    ret c
    sla h                   ; the bank's low two bits go on top of 14 bits of offset
    sla h
    in a, (PORT_BANK)
    srl a
    rr h
    srl a
    rr h
    ret
.window:
    in a, (PORT_WINDOW_LOW)
    xor h
    and high -WINDOW_SIZE
    xor h
    ld h, a
    in a, (PORT_WINDOW_HIGH)
    ret
.ram:
    ld a, RAM_START >> 16
    ret

    section home, optional
; Copy bytes from anywhere on the bus into work RAM.
; in:  a:hl = from, de = to, bc = count
; uses: hl
bus_read:                   ; check: ignore broken-contract (an address in RAM keeps its d)
    store_address BLIT_FROM
    ex de, hl
    call bus_address
    store_address BLIT_TO
    ex de, hl
    jp bus_copy

    section home, optional
; Copy bytes that the CPU sees to anywhere in RAM or save RAM.
; in:  a:hl = to, de = from, bc = count
; uses: hl
bus_write:
    store_address BLIT_TO
    ld hl, de
    call bus_address
    store_address BLIT_FROM
    jp bus_copy

    section home, optional
; Copy from BLIT_FROM to BLIT_TO.
; in:  bc = count
bus_copy:
    ld (BLIT_COUNT), bc
    set_byte BLIT_COUNT + 2, 0
    ld a, BLIT_COPY
    out (PORT_BLIT), a
    ret

    section home, optional
; Zero some work RAM.
; in:  hl = start, bc = count
ram_clear:
    push de
    ld de, 0
    ld a, RAM_START >> 16
    call bus_fill
    pop de
    ret

    section home, optional
; Fill RAM anywhere on the bus with a word.
; in:  a:hl = start, bc = count of bytes, de = word
bus_fill:
    store_address BLIT_TO
    ld (BLIT_VALUE), de
    ld (BLIT_COUNT), bc
    set_byte BLIT_COUNT + 2, 0
    ld a, BLIT_FILL_WORDS
    out (PORT_BLIT), a
    ret
