    include "harness.inc"

    section banked, bank 2
outer:
    inc b
    farcall inner
    inc b
    ret
banked_word: dw $beef

    section banked, bank 7
inner:
    adc hl, de
    inc a
    scf
    ret

    section far_ram
far_buffer: ds 8

    section ram
buffer: ds 8

    section home
test_far_calls_nest_and_pass_every_register:
    ld a, 5 : ld b, 0 : ld hl, 1000 : ld de, 234
    scf
    farcall outer
    expect_flag c
    expect_byte a, 6
    expect_byte b, 2
    expect_pair hl, 1235
    expect_pair de, 234
    in a, (PORT_BANK)
    expect_byte a, 1
    call far_call
    db bank(inner) : dw inner
    expect_pair hl, 1470
    ret

test_a_null_routine_is_not_called:
    ld hl, 0 : call call_if_set
    ld hl, count_one : call call_if_set
    ld hl, count_one : call call_hl
    expect_byte (tally), 2
    ret

test_the_window_reaches_rom:
    load_address bus(banked_word)
    call window_open
    expect_byte (hl), $ef
    ret

test_every_cpu_address_has_a_bus_address:
    ld hl, $1234 : call bus_address
    expect_byte a, 0
    expect_pair hl, $1234
    ld a, 7 : out (PORT_BANK), a
    ld hl, $7001 : call bus_address
    expect_byte a, $01
    expect_pair hl, $f001
    load_address $46d123 : call window_open
    call bus_address
    expect_byte a, $46
    expect_pair hl, $d123
    ld hl, $c000 : call bus_address
    expect_byte a, $40
    ret

test_bytes_go_to_far_ram_and_back:
    load_address far_buffer + 2 : ld de, .word : ld bc, 2
    call bus_write
    load_address far_buffer : ld de, buffer : ld bc, 6
    call bus_read
    expect_word buffer + 2, $1234
    expect_word buffer + 4, 0
    set_address BLIT_FROM, bus(banked_word)
    ld bc, 2 : call bus_copy
    expect_word buffer, $beef
    ret
.word: dw $1234, $5678

test_fills_stop_at_their_count:
    load_address bus(buffer) : ld de, $aa55 : ld bc, 6
    call bus_fill
    ld hl, buffer + 1 : ld bc, 2
    call ram_clear
    expect_word buffer, $0055
    expect_word buffer + 2, $aa00
    expect_word buffer + 6, 0
    ret

test_printing_keeps_registers_and_flags:
    ld a, 9 : scf
    ld hl, .text : call debug_print
    expect_pair hl, .text + 3
    call debug_print_word
    print "\n"
    ensure c, "the carry was lost"
    expect_byte a, 9
    ret
.text: db "at", 0
