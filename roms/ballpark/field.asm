; Where the bases and the fielders are. art/field.py draws to the same measures.

BASE_PATH       equ 2404
FENCE           equ 8400    ; from home plate, in every direction
CHALK           equ 20      ; a ball this far outside the middle of a foul line still touches it

FIRST_BASE      equ 1
SECOND_BASE     equ 2
THIRD_BASE      equ 3
HOME            equ 4       ; as a runner's goal; the batter starts from base 0

    section home
bases:
home_plate:
    point   0, 0,  0
    point -17, 0, 17
    point   0, 0, 34
    point  17, 0, 17
    point   0, 0,  0

batters_box:    point 0.88, 0, 0.1
dugout:         point 13, 0, 0

; In the order of `people`.
posts:
    point   0,   0, 16.2    ; pitcher
    point  -0.34, 0, -1.8   ; catcher
    point -14.5, 0, 21      ; first baseman
    point  -6.5, 0, 32      ; second baseman
    point  14.5, 0, 21      ; third baseman
    point   6.5, 0, 32      ; shortstop
    point  28,   0, 57      ; left field
    point   3,   0, 68      ; centre field
    point -28,   0, 57      ; right field
    point   0.2, 0, -3.3    ; the umpires: at the plate, and at each base
    point -21,   0, 19
    point  -3.6, 0, 38
    point  21,   0, 19

; The foul lines are where x, either way, equals z.
; in:  ix = point
; out: hl = how far it is to the side of fair ground, and negative within it
; uses: de
foul_by:
    ld hl, (ix + Point.x)
    call absolute
    ld de, (ix + Point.z)
    sub hl, de
    ld de, -CHALK
    add hl, de
    ret

; in:  a = base
; out: iy = its `Point`
; uses: de
base_point:
    push hl
    ld hl, bases
    ld de, Point
    call record_numbered
    ex (sp), hl
    pop iy
    ret
