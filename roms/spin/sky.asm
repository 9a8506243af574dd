; The sky, as tables of one backdrop colour a line

; Colours from one $rrggbb toward another.
    macro gradient count, from, to
    dup count, step
    irp shift, 16, 8, 0
    db (((from >> shift) & 255) * (count - step) + ((to >> shift) & 255) * step) / count
    endm
    edup
    endm

    section data
sky_colours:
    gradient 44, $14103c, $38246c
    gradient 44, $38246c, $9c3c80
    gradient 40, $9c3c80, $f87468
    gradient 44, $f87468, $ffd088
SKY_LINES equ ($ - sky_colours) / 3

; The water follows the sky, in the same table.
    gradient 20, $50386c, $d86070
    gradient 48, $d86070, $281c58
