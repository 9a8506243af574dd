; Each frame, chooses forms for 17 spheres that a test has placed, and notes their sizes.
    include "lib.asm"

CROWD   equ 17

    section ram
crowd:  ds Detail * CROWD
sizes:  ds 2 * CROWD

    section data
    irp vertices, 64, 180, 196, 230
figure_of _ vertices:       Model 0, 0, 0, 0, vertices, 0, 0, 0, 0, 120
billboard_of _ vertices:    Model 0, 0, 0, 0, 1, 0, 0, 0, 0, 90
figure_of _ vertices _ _vertices equ vertices
    endm

    section home
forms_180: detail_forms of180, of64
forms_196: detail_forms of196, of64
forms_230: detail_forms of230, of64

main:
    call frame_wait
    ld ix, crowd
    ld iy, sizes
    ld de, Detail
    ld b, CROWD
.measure:
    load_address figure_of196
    ld (ix + Instance.model), hl
    ld (ix + Instance.model + 2), a
    ld (GEOMETRY_INSTANCE), ix
    ld a, GEOMETRY_TEST
    out (PORT_GEOMETRY), a
    ld hl, (GEOMETRY_SIZE)
    ld (iy), hl
    .2 inc iy
    add ix, de
    djnz .measure
    ld ix, crowd
    ld b, CROWD
    call detail_choose
    jr main
