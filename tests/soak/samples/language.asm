; A little of everything, for the fuzzer to damage.
    opt push --syntax=s
    define SPEED 3
    defarray STEPS 1, 2, 4
    struct Point, 2
x   byte 1
y   word 2
tag text 4, {"ab", 0}
    align 2
    ends
    struct Line
from Point
to  Point 3, 4
    ends
    macro fill count, value
.again:
    dup count, index
    db value + index
    edup
    djnz .again
    endm
    org $100
    module one
start: ld a, SPEED : ld (ix+5), STEPS[1]
1   jr nz, 1b
    jp 1f
1   ld hl, (table + 2 * Point.y)
patch+1: ld bc, 0
    push bc, de : ld de, hl : res 3, (iy-2), b
    rst 8 : im 2 : out (254), a : bit 7, h
    fill 3, <1>
    endmodule
n = 0
    while n < 4, 100
    db sin(n * 16) * 127, sqrt(n << 4), 10 / (n + 1), n % 3, low -n
n = n + 1
    endw
    if n == 4 && exist table
    dz "four\n", 'x'
    elseif n > 4
    display "n is ", /d, n
    else
    dc "end"
    endif
    ifused table
    dw $, $$, 0x10, 10h, %101, 1'000
    endif
    align 16, 0
table Line {{1, 2}, {3}}
    .3 nop
    ds 4, 255
    dd 70000
    d24 bus(table)
    dh "0102"
    dg ..##..##
    abyte 1 "abc"
    disp $8000
far: call far
    ent
    incbin "a.asm", 2, 8
    assert cycles(one.start, one.start + 2) == 7, "slow"
    section home, align 4, name first
    ld a, bank(there)
    ld (count), a
    section banked, bank 2
there: ret
    section ram
count ds 2
spots ds Point * 3
    section data, optional
    db 1
    endsection
    opt pop
    end one.start
