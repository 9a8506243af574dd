; Threads: the edge and the line, as pixels
;
; One bitmap is both what the player sees and what enemies bump into. A point of the lattice owns
; the STEP x STEP pixels round it, so drawing or erasing one thread never harms its neighbour.
; A pixel's high bits say what it is, and its low bits pick a shade.

THREAD_WALL     equ $20     ; the border round an island: it stops everything, but is no edge
THREAD_EDGE     equ $40
THREAD_LINE     equ $80
THREAD_BURNT    equ THREAD_LINE | $20
THREAD_INKS     equ 6
THREAD_SHADES   equ $20     ; colours that each ink has
SHIMMER         equ 8       ; the bright shades, which run along a thread
THREAD_SHADOW   equ 2 * SHIMMER
SHIMMER_ROW     equ SCREEN_WIDTH + SCREEN_HEIGHT

    section far_ram
threads:    ds SCREEN_WIDTH * SCREEN_HEIGHT

    macro blend_colour from, to, part
    irp bits, 16, 8, 0
    db ((from) >> bits & $ff) * (1 - (part)) + ((to) >> bits & $ff) * (part)
    endm
    endm

; An ink's colours. The palette's address slides over them, SHIMMER places and round again.
    macro thread_ink dim, bright, shadow
    dup THREAD_SHADOW, shade
    blend_colour dim, bright, (1 + cos(shade * 256 / SHIMMER)) / 2
    edup
    .(THREAD_SHADES - THREAD_SHADOW) blend_colour shadow, shadow, 0
    endm

    section data
thread_palette:
    ds 3 * THREAD_SHADES
    thread_ink $303060, $404078, $181830    ; wall
    thread_ink $ffb030, $fff8c8, $904018    ; edge
    ds 3 * THREAD_SHADES
    thread_ink $90ffa0, $ffffff, $50f080    ; line
    thread_ink $ff4838, $ffb050, $e02838    ; burnt

; A row for each ink. Read with a stride of 1, it is a whole screen of diagonal stripes.
shimmer_rows:
    dup THREAD_INKS, ink
    dup SHIMMER_ROW / SHIMMER / 5
    dup SHIMMER, shade
    ds 5, ink * THREAD_SHADES + shade
    edup
    edup
    edup

    section home
; Erase every thread, and show the bitmap.
; uses: bc, de, hl
threads_show:
    load_address threads
    call bitmap_erase
    show_layer LAYER2, .layer, LAYER_PALETTE_2, DEPTH_THREADS
    ret
.layer:
    screen_bitmap threads

; Move the shimmer on.
; uses: de, hl
threads_shimmer:
    ld a, (frame_count)
    rrca
    rrca
    and SHIMMER - 1
    ld e, a
    add a, a
    add a, e
    ld e, a
    ld d, 0
    load_address thread_palette
    add hl, de
    adc a, d
    store_address VIDEO_PALETTE_2
    ret

; Draw a straight thread, with both its ends.
; in:  de, bc = points, a = THREAD_ ink, or 0 to erase
thread_draw:
    push bc, de, hl
    push af
    load_address threads
    call bitmap_target
    call blit_between
    ld hl, BLIT_X
    call .grow
    ld hl, BLIT_Y
    call .grow
    pop af
    or a
    jr z, .erase
    push af
    or THREAD_SHADOW
    call blit_fill
    ld hl, (BLIT_WIDTH)                     ; the bright part is a pixel thinner
    dec hl
    ld (BLIT_WIDTH), hl
    ld hl, (BLIT_HEIGHT)
    dec hl
    ld (BLIT_HEIGHT), hl
    pop af
    call .choose_shimmer
    blit BLIT_IMAGE | BLIT_IN_PLACE
    pop hl, de, bc
    ret
.erase:
    call blit_fill
    pop hl, de, bc
    ret

.grow:                                      ; the rectangle by a pixel each way, on the axis at hl
    ld de, (hl)
    dec de
    ld (hl), de
    .(BLIT_WIDTH - BLIT_X) inc hl
    ld de, (hl)
    .(STEP) inc de
    ld (hl), de
    ret

.choose_shimmer:
    assert THREAD_SHADES == $20
    .3 rlca
    ld l, a
    ld h, 0
    ld de, SHIMMER_ROW
    call multiply
    ex de, hl
    load_address shimmer_rows
    add hl, de
    adc a, 0
    store_address BLIT_SOURCE
    set_word BLIT_SOURCE_STRIDE, 1
    ret

; Draw the sides between a list of points. It is part of a claim, or of loading a stage.
; in:  hl = the first point's address, de = the last's, a = THREAD_ ink, or 0 to erase
; uses: bc, de, hl
threads_draw:
    ld (part_end), de
.side:
    push af
    spend 2000
    call side_read
    pop af
    push af
    call thread_draw
    until_hl part_end, .more
    pop af
    ret
.more:
    pop af
    jr .side

; in:  de = point
; out: a = the thread's pixel there, or 0
thread_at:
    push hl
    call point_to_math
    set_word MATH_LAYER, LAYER2
    math MATH_MAP_POINT
    ld a, (MATH_PIXEL)
    pop hl
    ret

; Put a point's pixel in MATH_X and MATH_Y.
; in:  de = point
; out: hl = its y
point_to_math:
    ld a, e
    call steps_to_pixels
    ld (MATH_X), hl
    ld a, d
    call steps_to_pixels
    ld (MATH_Y), hl
    ret

; in:  a = steps
; out: hl = pixels
steps_to_pixels:
    assert STEP == 2
    ld l, a
    ld h, 0
    add hl, hl
    ret

; Put an actor on a point.
; in:  ix = actor, de = point
; uses: hl
actor_to_point:
    call point_to_math
    ld (ix + Actor.y), hl
    ld hl, (MATH_X)
    ld (ix + Actor.x), hl
    ret
