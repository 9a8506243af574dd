; A perspective floor
;
; Each line of the floor is one row of a layer that is turned to the camera's heading and scaled
; for that line's distance. The math unit works out each line's registers, and the line list loads
; them. The camera circles a point that lies ORBIT in front of it.

HORIZON         equ 92
HAZE_TOP        equ HORIZON - 4
FLOOR_TOP       equ HORIZON + 8
FLOOR_LINES     equ SCREEN_HEIGHT - FLOOR_TOP
EYE_HEIGHT      equ 64
FOCAL_LENGTH    equ 192
ORBIT           equ 128
ROW_SIZE        equ Layer.line_step_x - Layer.origin_x      ; the origin and the pixel step
RING_TOPS       equ 8
RING_RADIUS     equ 48
LARGE_TOP       equ 160                 ; sizes, in 256ths
SMALL_TOP       equ 76

    section ram
floor_rows:     ds FLOOR_LINES * ROW_SIZE
floor_row:      Layer                   ; where the math unit leaves each one
heading:        ds 2                    ; 8.8

    section home
floor_lines:
    line_table 0, FLOOR_TOP, VIDEO_BACKDROP, 3, sky_colours + 3 * 56
    line_picture HAZE_TOP, LAYER0, bitmap_haze_layer
    line_value HAZE_TOP, LAYER0_DEPTH, 1, DEPTH_HILLS
    line_table FLOOR_TOP, FLOOR_LINES, LAYER2_ORIGIN_X, ROW_SIZE, bus(floor_rows)
.count equ ($ - floor_lines) / LineEntry

floor_page:
    show_layer LAYER0, bitmap_clouds_layer, LAYER_WRAP_X, DEPTH_CLOUDS
    show_layer LAYER1, bitmap_mountains_layer, LAYER_WRAP_X, DEPTH_MOUNTAINS
    show_layer LAYER2, bitmap_floor_layer, LAYER_WRAP_X | LAYER_WRAP_Y, DEPTH_FLOOR
    set_word LAYER1_SCROLL_Y, bitmap_mountains_height - FLOOR_TOP - 4
    set_word LAYER2_CLIP_TOP, FLOOR_TOP
    clear LAYER2_LINE_STEP_Y, 4
    ld hl, floor_lines
    ld b, floor_lines.count
    call lines_show
    ld hl, .frame
    ret
.frame:
    load_fixed de, 0.2
    call travelled
    ld h, l
    ld l, a
    ld (heading), hl
    ld de, -4                           ; a whole turn passes the mountains twice
    call multiply_signed
    ld l, h
    ld h, e
    ld (LAYER0_SCROLL_X), hl
    ld (LAYER1_SCROLL_X), hl
    call floor_scale_rows
    jp floor_tops

; Fill `floor_rows`. A line that is n below the horizon has scale n / EYE_HEIGHT.
; uses: bc, de, hl
floor_scale_rows:
    set_word MATH_LAYER, floor_row
    set_word MATH_ANGLE_FRACTION, (heading)
    set_word MATH_PIVOT_X, bitmap_floor_width / 2
    set_word MATH_PIVOT_Y, bitmap_floor_height / 2
    set_word MATH_X, VIEW_MIDDLE_X
    ld de, floor_rows
    ld a, FLOOR_TOP - HORIZON
.line:
    push af
    ld l, a
    ld h, 0
    add hl, hl
    assert ORBIT == 2 * EYE_HEIGHT && SCALE_ONE == 4 * EYE_HEIGHT
    ld bc, hl                           ; the orbit, at this scale
    add hl, hl
    ld (MATH_SCALE_X), hl
    ld (MATH_SCALE_Y), hl
    ld hl, FOCAL_LENGTH                 ; The row is the top line of a screen that has the camera
    sbc hl, bc                          ; this far down it. The pivot lies the orbit above that.
    ld (MATH_Y), hl
    math MATH_SET_LAYER | MATH_FINE
    ld hl, floor_row.origin_x
    ld bc, ROW_SIZE
    ldir
    pop af
    inc a
    cp SCREEN_HEIGHT - HORIZON
    jr c, .line
    ret

; Stand a large top on the pivot, and a ring of small ones round it.
; uses: bc, de, hl
floor_tops:
    ld bc, LARGE_TOP
    ld hl, 0
    call floor_top
    ld bc, SMALL_TOP
.next:
    ld hl, RING_RADIUS * 16
    call floor_top
    ld a, b
    add a, 256 / RING_TOPS
    ld b, a
    jr nc, .next
    ret

; Draw a top and its shadow.
; in:  b = angle and hl = distance (in 16ths of a pixel) from the pivot, c = size, in 256ths
; uses: de, hl
floor_top:
    ld (MATH_LENGTH), hl
    ld hl, (heading)
    ld a, h
    add a, b
    ld h, a
    ld (MATH_ANGLE_FRACTION), hl
    math MATH_FROM_POLAR | MATH_FINE
    push bc
    ld hl, .top
    call brush_load
    ld hl, ORBIT * 16
    ld de, (MATH_Y)
    sub hl, de
    ld bc, hl                           ; the distance from the camera
    .4 add hl, hl
    set_byte brush.depth, h
    ld de, FOCAL_LENGTH * 16 * SCALE_ONE >> 16
    ld hl, FOCAL_LENGTH * 16 * SCALE_ONE & $ffff
    call divide
    ld bc, hl                           ; the floor's scale there

    ld de, (MATH_X)
    .4 add hl, hl
    call multiply_signed
    ld hl, VIEW_MIDDLE_X
    add hl, de
    ld (brush.x), hl
    ld hl, bc
    .6 add hl, hl                       ; times EYE_HEIGHT
    ld l, h
    ld h, 0
    ld de, HORIZON
    add hl, de
    ld (brush.y), hl
    ld hl, bc
    pop bc
    ld e, c
    ld d, 0
    call multiply
    ld l, h
    ld h, e
    call brush_scale
    call .wobble
    call brush_draw

    set_word brush.image, img_shadow
    set_byte brush.angle, 0
    set_byte brush.flags, SPRITE_BLEND_HALF
    set_byte brush.depth, DEPTH_SHADOW
    jp brush_draw

.wobble:
    ld a, (frame_count)
    .2 rrca
    and img_top_count - 1
    ld hl, img_top
    call add_hl_a
    ld (brush.image), hl
    ld a, (frame_count)
    .2 add a, a
    .3 add a, b
    ld de, 6
    call from_polar
    set_byte brush.angle, l
    ret
.top:
    upright img_top, 0, 0, 0, 0
