; The cameras: one view of the whole screen, or one for each player. Layer 0 is the floor, layer 1
; the sky, and layer 2 a haze that is added to the floor's far lines.

CAMERA_DISTANCE equ 80      ; where a kart's picture is life size
SKY_HORIZON     equ 84      ; the row of its picture
SKY_DEPTH       equ FLOOR_DEPTHS - 2    ; behind a view's sprites, but before its floor
HALF_LINES      equ 118     ; of each half of a split screen
LOWER_TOP       equ SCREEN_HEIGHT - HALF_LINES
HALF_HORIZON    equ 40
NEAR            equ CAMERA_DISTANCE / 2
UPPER_NEAR      equ 73      ; a kart that was nearer would reach into the lower half
WHOLE_SIGHT     equ 1100
HALF_SIGHT      equ 640     ; there is time for fewer sprites in two views
UPPER_DEPTH     equ 10
LOWER_DEPTH     equ 130

    struct View
floor       FloorView
kart        word            ; the one that it follows
sky_scroll  word
    ends

    section ram
view_1:     View
view_2:     View
is_split:   ds 1

    macro view_record height, top, horizon, bottom, depth, near, far
    FloorView 0, 0, 0, 0, 0, height, top, horizon, bottom, depth, near, far
    endm

; The line list's entries for a view's sky and haze.
    macro view_lines view, top, horizon, depth
    line_table top, 1, LAYER1_SCROLL_X, 2, view + View.sky_scroll
    line_value top, LAYER1_SCROLL_Y, 2, SKY_HORIZON - (horizon)
    line_value top, LAYER1_DEPTH, 1, (depth) + SKY_DEPTH
    line_value top, LAYER2_SCROLL_Y, 2, -(horizon)
    line_value top, LAYER2_DEPTH, 1, (depth) + SKY_DEPTH + 1
    endm

    macro island_lines
    floor_lines LAYER0
    line_table 0, 1, LINE_COLOURS + 3 * colour_glints, RING_SIZE, glints
    line_table 0, 1, LINE_COLOURS + 3 * colour_arrows, RING_SIZE, arrows
    endm

    section home
; Show the whole screen from behind one kart.
; in:  iy = the kart
; uses: bc, de, hl, ix
views_whole:
    show_lines .lines, .end
    set_byte is_split, 0
    ld hl, .view
    ld ix, view_1
    jp view_open
.view:
    view_record 64, 0, SKY_HORIZON, SCREEN_HEIGHT, UPPER_DEPTH, NEAR, WHOLE_SIGHT
.lines:
    island_lines
    view_lines view_1, 0, SKY_HORIZON, UPPER_DEPTH
.end:

; Give each player half of the screen.
; uses: bc, de, hl, ix, iy
views_split:
    show_lines .lines, .end
    set_byte is_split, 1
    ld hl, .upper : ld ix, view_1 : ld iy, (karts)
    call view_open
    ld hl, .lower : ld ix, view_2 : ld iy, (karts + 2)
    jp view_open
.upper:
    view_record 32, 0, HALF_HORIZON, HALF_LINES, UPPER_DEPTH, UPPER_NEAR, HALF_SIGHT
.lower:
    view_record 32, LOWER_TOP, LOWER_TOP + HALF_HORIZON, SCREEN_HEIGHT, LOWER_DEPTH, NEAR, HALF_SIGHT
.lines:
    island_lines
    view_lines view_1, 0, HALF_HORIZON, UPPER_DEPTH
    view_lines view_2, LOWER_TOP, LOWER_TOP + HALF_HORIZON, LOWER_DEPTH
.end:

; in:  ix = view, hl = its `FloorView` at the start, iy = the kart to follow
; uses: bc, de, hl
view_open:
    ld de, ix
    ld bc, FloorView
    ldir
    ld hl, iy
    ld (ix + View.kart), hl
    ld hl, (iy + Actor.heading)
    ld (ix + FloorView.heading), hl
    show_layer LAYER1, bitmap_sky_layer, LAYER_WRAP_X, 0
    show_layer LAYER2, bitmap_haze_layer, LAYER_WRAP_X | LAYER_BLEND_ADD, 0
    ret

; Stand this frame's sprites on the floor, and draw it.
; uses: bc, de, hl, ix, iy
views_draw:
    call floor_gather
    ld ix, view_1
    call .draw
    ld a, (is_split)
    or a
    ret z
    ld hl, .bar
    call sprite_draw
    ld ix, view_2
.draw:
    ld hl, (ix + View.kart)
    ld iy, hl
    ld hl, (iy + Actor.heading)
    ease FloorView.heading  ; the camera swings round after the kart
    assert bitmap_sky_width == 65536 >> 6
    ld de, hl
    .6 srl de
    ld (ix + View.sky_scroll), de
    ld a, CAMERA_DISTANCE
    call floor_follow
    jp floor_draw
.bar:
    Sprite 0, SCREEN_WIDTH / 2, 0, SCREEN_HEIGHT / 2, img_bar, 0, SCREEN_WIDTH / 2 * SCALE_ONE, \
        SCALE_ONE, 0, UPPER_DEPTH - 1
