; A terrain of 40 by 30 tiles of 16 pixels: two screens each way, open but for a pen, whose gap is on
; its far side from the top left.
;
;        4 5 6 7 8
;      2 # # # # #
;      3 # . . . .
;      4 # . . . #
;      5 # # # # #

    macro yard_row columns
    dup 10, yard_column
    dw (columns) >> yard_column & 1
    edup
    ds 30 * Cell
    endm

    section data
yard:
    ds 2 * 40 * Cell
    yard_row %111110000
    yard_row %000010000
    yard_row %100010000
    yard_row %111110000
    ds 24 * 40 * Cell
.attributes:
    db 0, 1

    section home
yard_layer:
    db LAYER_KIND_TILES_16, 0
    d24 yard, 0, yard.attributes
    dw 40, 30, 0

use_yard:
    show_layer LAYER1, yard_layer, 0, 200
    use_terrain LAYER1, 1
    ret
