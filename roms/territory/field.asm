; The field: what has been uncovered, and how much
;
; From the back, the screen is the picture's silhouette (layer 0), mist and enemies (sprites), the
; canvas (layer 1) and the threads (layer 2). The canvas starts transparent, and claims copy the
; picture into it.

FIELD_LEFT      equ 2       ; in steps
FIELD_TOP       equ 10
FIELD_RIGHT     equ 158
FIELD_BOTTOM    equ 118
FIELD_CELLS     equ (FIELD_RIGHT - FIELD_LEFT) * (FIELD_BOTTOM - FIELD_TOP)

ISLAND_LEFT     equ 66
ISLAND_TOP      equ 54
ISLAND_RIGHT    equ 94
ISLAND_BOTTOM   equ 74

WHOLE           equ 1000    ; shares of the field are in tenths of a percent
MIST_SIZE       equ img_mist_width

    section far_ram
canvas:         ds SCREEN_WIDTH * SCREEN_HEIGHT

    section ram
claimed_pixels: ds 3
claimed_share:  ds 2        ; rounded down

    section home
field_frame:                ; clockwise, as its inside is open
    db FIELD_LEFT, FIELD_TOP,  FIELD_RIGHT, FIELD_TOP
    db FIELD_RIGHT, FIELD_BOTTOM,  FIELD_LEFT, FIELD_BOTTOM
.end:
    db FIELD_LEFT, FIELD_TOP

field_island:
    db ISLAND_RIGHT, ISLAND_TOP,  ISLAND_LEFT, ISLAND_TOP
    db ISLAND_LEFT, ISLAND_BOTTOM,  ISLAND_RIGHT, ISLAND_BOTTOM

; Set up the field for this stage and mode.
; uses: bc, de, hl, iy
field_open:
    call work_begin
    call stage_show_silhouette
    load_address canvas
    call bitmap_erase
    show_layer LAYER1, .layer, LAYER_PALETTE_1, DEPTH_CANVAS
    call threads_show
    ld hl, .view
    ld de, LAYER0_CLIP_LEFT
    ld bc, .layer - .view
    ldir
    set_colour VIDEO_BACKDROP, $0c0818
    clear claimed_pixels, 3

    ld hl, field_frame
    ld a, (outward)
    or a
    call nz, .lay_island
    ld a, (outward)
    xor 1
    ld bc, 4 * Point
    call ring_set
    ld hl, ring
    ld de, (ring_end)
    ld a, THREAD_EDGE
    call threads_draw
    jr field_measure

.lay_island:
    ld de, field_frame.end
    ld a, THREAD_WALL
    call threads_draw
    ld de, pair(ISLAND_TOP, ISLAND_LEFT)
    ld bc, pair(ISLAND_BOTTOM, ISLAND_RIGHT)
    call field_uncover
    ld hl, field_island
    ret
.view:
    dw FIELD_LEFT * STEP, FIELD_TOP * STEP, FIELD_RIGHT * STEP, FIELD_BOTTOM * STEP
.layer:
    screen_bitmap canvas

; Work out `claimed_share`.
; uses: bc, de, hl
field_measure:
    call field_cells
    ld de, WHOLE
    call multiply
    ld bc, FIELD_CELLS
    call divide
    ld (claimed_share), hl
    ret

; out: hl = the cells claimed so far
field_cells:
    ld hl, (claimed_pixels)
    ld a, (claimed_pixels + 2)
    dup 2                   ; a cell is four pixels
    srl a
    rr hl
    edup
    ret

; Copy a rectangle of the picture to the canvas, with a flash, and add its area to the total.
; in:  de, bc = opposite corners
field_uncover:
    push bc, de, hl, iy
    load_address canvas
    call bitmap_target
    call blit_between
    ld a, 1                 ; where a cut-out picture is transparent, the canvas must not be
    call blit_fill
    call stage_record
    ld hl, (iy + Stage.picture)
    .(Layer.map) inc hl
    ld de, BLIT_SOURCE
    .3 ldi
    set_word BLIT_SOURCE_STRIDE, SCREEN_WIDTH
    blit BLIT_IMAGE | BLIT_IN_PLACE | BLIT_KEYED

    ld hl, (BLIT_WIDTH)
    ld de, (BLIT_HEIGHT)
    call multiply
    ld bc, (claimed_pixels)
    add hl, bc
    ld (claimed_pixels), hl
    ld a, (claimed_pixels + 2)
    adc a, e
    ld (claimed_pixels + 2), a
    call flash_rectangle
    pop iy, hl, de, bc
    ret

; Ask whether something is on claimed ground.
; in:  ix = an actor or a bullet
; out: nz if so
; uses: hl
field_claimed_at:
    ld (MATH_SUBJECT), ix
    set_word MATH_LAYER, LAYER1
    math MATH_MAP_POINT | MATH_OF_SUBJECT
    ld a, (MATH_PIXEL)
    or a
    ret

; Draw a frame of the mist and the shimmer, and shake the layers with the sprites.
; uses: bc, de, hl, iy
field_draw:
    call threads_shimmer
    call camera_update
    irp layer, LAYER0, LAYER1, LAYER2
    set_word layer + Layer.scroll_x, (VIDEO_CAMERA_X)
    set_word layer + Layer.scroll_y, (VIDEO_CAMERA_Y)
    endm
    ld hl, .mist
    call brush_load
    ld hl, (frame_count)
    .2 srl hl
    ld h, 0
    assert MIST_SIZE == 256
    call negate_hl
    ld b, 3
.tile:
    ld (brush.x), hl
    call brush_draw
    inc h
    djnz .tile
    ret
.mist:
    upright img_mist, 0, FIELD_TOP * STEP, SPRITE_BLEND_ADD, DEPTH_MIST

; Make a bitmap of the screen's size the blitter's target.
; in:  a:hl = bitmap
; uses: hl
bitmap_target:
    store_address BLIT_TARGET
    set_word BLIT_TARGET_STRIDE, SCREEN_WIDTH
    ld (BLIT_TARGET_WIDTH), hl
    set_word BLIT_TARGET_HEIGHT, SCREEN_HEIGHT
    ret

; in:  a:hl = a bitmap of the screen's size
; uses: bc, de, hl
bitmap_erase:
    call bitmap_target
    ld de, 0
    ld bc, pair(SCREEN_HEIGHT / STEP, SCREEN_WIDTH / STEP)
    call blit_between
    xor a
    ; falls through

; in:  a = colour for the blitter's rectangle
blit_fill:
    ld (BLIT_COLOUR), a
    blit BLIT_RECTANGLE
    ret

; Set the blitter's rectangle.
; in:  de, bc = opposite corners, in either order
; uses: hl
blit_between:
    ld a, e
    ld l, c
    call .span
    ld (BLIT_X), hl
    call steps_to_pixels
    ld (BLIT_WIDTH), hl
    ld a, d
    ld l, b
    call .span
    ld (BLIT_Y), hl
    call steps_to_pixels
    ld (BLIT_HEIGHT), hl
    ret
.span:                      ; from a and l: hl = the lesser in pixels, a = their difference
    sub l
    jr nc, .ordered
    ld h, a
    add a, l
    ld l, a
    xor a
    sub h
.ordered:
    ld h, 0
    add hl, hl
    ret
