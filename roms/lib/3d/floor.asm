; A perspective floor
;
; A layer lies flat and runs to the horizon, and sprites stand on it. The game moves and draws its
; world as if it were seen from above. Then `floor_gather` takes those sprites back, and `floor_draw`
; shows the world from one `FloorView`. For a split screen, draw two views, one above the other.
;
; A view is 90 degrees wide. A thing FLOOR_FOCUS pixels away is life size, and its foot is the view's
; `height` lines below the horizon. A sprite's depth is its height above the floor.

    ifndef FLOOR_SPRITES
    define FLOOR_SPRITES 128
    endif
    ifndef FLOOR_SIGHT
    define FLOOR_SIGHT 1024
    endif
    ifndef FLOOR_FACINGS
    define FLOOR_FACINGS 16
    endif
    assert (FLOOR_SIGHT) <= 1400, "FLOOR_SIGHT is at most 1400"

; FLOOR_FACING is a sprite flag for a sheet of FLOOR_FACINGS pictures. The first is seen from behind,
; and each of the others is turned further to the right. The sprite's angle is then the way that it
; faces, as `face_forward` sets it.
FLOOR_FOCUS     equ SCREEN_WIDTH / 2
FLOOR_DEPTHS    equ 110
FLOOR_FACING    equ %10000000

FLOOR_NEAREST   equ FLOOR_FOCUS / 8 + 1     ; so that the zoom fits signed 4.12
FLOOR_MARGIN    equ 64                      ; pixels beside the view in which sprites are still drawn

; A camera, and the lines of the screen that it fills. In a split screen, give the lower view a
; `depth` more than FLOOR_DEPTHS beyond the upper's: the upper floor then hides its tall sprites.
    struct FloorView
x_fraction  byte
x           word
y_fraction  byte
y           word
heading     word            ; 8.8: the high byte is an angle
height      byte            ; above the floor, in pixels
top         byte            ; its first line
horizon     byte            ; its last line with no floor
bottom      byte            ; the line after its last
depth       byte            ; of its nearest sprites; the floor is FLOOR_DEPTHS behind that
near        byte            ; sprites nearer than this many pixels are left out
    ends

    section far_ram, optional, align 4096   ; so that these tables' addresses share their top byte
floor_origins_x:    ds SCREEN_HEIGHT * 3    ; 16.8
floor_origins_y:    ds SCREEN_HEIGHT * 3
floor_steps_x:      ds SCREEN_HEIGHT * 4    ; 16.16
floor_steps_y:      ds SCREEN_HEIGHT * 4
floor_depths:       ds SCREEN_HEIGHT
floor_clips:        ds SCREEN_HEIGHT        ; the layer's clip_bottom: 0 hides the line
floor_gathered:     ds (FLOOR_SPRITES) * Sprite

    section ram, optional
floor_view:         FloorView               ; the one being drawn
floor_near:         ds 2                    ; in 16ths of a pixel
floor_count:        ds 2                    ; of floor_gathered
floor_scratch:      ds (FLOOR_SPRITES) * Sprite >? SCREEN_HEIGHT * 4    ; a table, and then the sprites

; Make a layer that shows a map or bitmap the floor, as in `use_floor LAYER0`. This sets the line list.
; Uses a, bc and hl.
    macro use_floor layer
    call floor_reset
    show_lines .lines, .end
    section home
.lines:
    floor_lines layer
.end:
    endsection
    endm

; The floor's seven entries, for a game that follows `use_floor` with a line list of its own.
    macro floor_lines layer
    line_value 0, layer + Layer.line_step_y, 3, 0
    line_table 0, SCREEN_HEIGHT, layer + Layer.origin_x + 1, 3, floor_origins_x
    line_table 0, SCREEN_HEIGHT, layer + Layer.origin_y + 1, 3, floor_origins_y
    line_table 0, SCREEN_HEIGHT, layer + Layer.pixel_step_x, 4, floor_steps_x
    line_table 0, SCREEN_HEIGHT, layer + Layer.pixel_step_y, 4, floor_steps_y
    line_table 0, SCREEN_HEIGHT, layer + Layer.depth, 1, floor_depths
    line_table 0, SCREEN_HEIGHT, layer + Layer.clip_bottom, 1, floor_clips
    endm

    section home, optional
; Forget an earlier scene's views and sprites. Uses bc and hl.
floor_reset:
    push de
    ld de, 0
    ld (floor_count), de
    ld bc, SCREEN_HEIGHT
    load_address floor_clips
    call bus_fill
    pop de
    ret

    section home, optional
; Put a view some way behind an actor, as measured along the view's own heading.
; in:  ix = view, iy = an actor, or any record that starts with a position, a = pixels
; uses: bc, de, hl
floor_follow:
    ld h, a
    ld l, 0
    srl hl
    ld (MATH_LENGTH), hl    ; 9.7
    set_word MATH_ANGLE_FRACTION, (ix + FloorView.heading)
    math MATH_FROM_POLAR | MATH_FINE
    ld de, (MATH_X)
    ld hl, (iy + Sprite.x_fraction)
    ld b, (iy + Sprite.x + 1)
    call .back
    ld (ix + FloorView.x_fraction), hl
    ld (ix + FloorView.x + 1), a
    ld de, (MATH_Y)
    ld hl, (iy + Sprite.y_fraction)
    ld b, (iy + Sprite.y + 1)
    call .back
    ld (ix + FloorView.y_fraction), hl
    ld (ix + FloorView.y + 1), a
    ret
.back:                      ; a:hl = b:hl - 2 * de
    sla de
    sbc a, a
    ld c, a
    ld a, b
    sub hl, de
    sbc a, c
    ret

    section home, optional
; Take back the sprites that this frame has drawn so far, for `floor_draw` to stand on the floor.
; Those that are drawn after this, such as a score, stay flat on the screen.
; uses: bc, de, hl
floor_gather:
    ld bc, (sprites_drawn)
    ld hl, FLOOR_SPRITES
    sub hl, bc
    jr nc, .fits
    _warn_once "more than FLOOR_SPRITES sprites stood on the floor, so the last were left out"
    ld bc, FLOOR_SPRITES
.fits:
    ld (floor_count), bc
    set_word sprites_drawn, 0
    call sprites_table
    store_address BLIT_FROM
    set_address BLIT_TO, floor_gathered
    ld bc, (FLOOR_SPRITES) * Sprite
    jp bus_copy

    section home, optional
; Draw a view: its lines of the floor, and the gathered sprites that it sees. A line of floor takes
; about 600 T-states, a sprite in view 1,900, and any other 350.
; in:  ix = view
; uses: bc, de, hl, iy
floor_draw:
    push ix
    ld hl, ix
    ld de, floor_view
    ld bc, FloorView
    ldir
    ld a, (ix + FloorView.horizon)
    cp (ix + FloorView.top)
    ensure nc, "a view's horizon is above its top"
    add a, 1
    sbc hl, hl
    or l                    ; 255 stays 255
    cp (ix + FloorView.bottom)
    ensure c, "a view needs a line of floor between its horizon and its bottom"
    ld a, SCREEN_HEIGHT
    cp (ix + FloorView.bottom)
    ensure nc, "a view's bottom is at most SCREEN_HEIGHT"
    call floor_cover
    call floor_cast
    call floor_stand
    pop ix
    ret

; a = how many lines of floor the view has.
floor_line_count:
    push hl
    ld a, (floor_view.bottom)
    ld hl, floor_view.horizon
    scf
    sbc a, (hl)
    pop hl
    ret

; Hide the layer down to the horizon, and show it at the view's depth below. Uses bc, de and hl.
floor_cover:
    ld a, (floor_view.bottom)
    ld hl, floor_view.top
    sub (hl)
    ld c, a
    ld a, (hl)
    ld hl, u16(floor_clips)
    ld de, 0
    call .fill
    ld hl, u16(floor_clips + 1)
    ld de, SCREEN_HEIGHT * $101
    call .floor
    ld hl, u16(floor_depths + 1)
    ld a, (floor_view.depth)
    add a, FLOOR_DEPTHS
    ensure nc, "a view's depth is at most 255 - FLOOR_DEPTHS"
    ld d, a
    ld e, a
.floor:
    call floor_line_count
    ld c, a
    ld a, (floor_view.horizon)
.fill:                      ; c bytes of e, from hl + a
    call add_hl_a
    ld b, 0
    ld a, floor_clips >> 16
    jp bus_fill

; Fill the view's lines of the tables. The nth line below the horizon is height / n times as large as
; a line at FLOOR_FOCUS, so each register is one product, divided by n. Uses bc, de, hl, ix and iy.
floor_cast:
    ld hl, (floor_view.height)
    ld h, 0
    .2 add hl, hl
    ld (MATH_A), hl         ; 4 * height, which makes 10.6 into 24.8, and 2.14 into 16.16
    set_word MATH_ANGLE_FRACTION, (floor_view.heading)
    set_word MATH_X, FLOOR_FOCUS * 64
    set_word MATH_Y, (0.5 - SCREEN_WIDTH / 2) * 64
    math MATH_ROTATE | MATH_FINE        ; the ray through the leftmost pixel
    ld hl, (MATH_X) : ld de, u16(floor_origins_x) : ld ix, floor_view.x_fraction
    call .origins
    ld hl, (MATH_Y) : ld de, u16(floor_origins_y) : ld ix, floor_view.y_fraction
    call .origins
    set_word MATH_X, 0
    set_word MATH_Y, 1 << 14
    math MATH_ROTATE | MATH_FINE        ; one pixel to the right
    ld hl, (MATH_X) : ld de, u16(floor_steps_x)
    call .steps
    ld hl, (MATH_Y) : ld de, u16(floor_steps_y)
.steps:
    ld b, 4
    call .begin
    push bc
    ld a, MATH_DIVIDE_SIGNED
.step:
    ld hl, MATH_DIVISOR
    inc (hl)
    out (PORT_MATH), a
    ld l, low MATH_QUOTIENT
    .4 ldi
    jp pe, .step
    pop bc
    jp bus_copy

.origins:
    ld b, 3
    call .begin
    push bc
    call floor_line_count
    ld iyl, a
    ld a, (ix + 2)
    ld iyh, a
    ld bc, (ix + 0)         ; iyh:bc = the camera, on this axis
.origin:
    ld hl, MATH_DIVISOR
    inc (hl)
    math MATH_DIVIDE_SIGNED
    ld l, low MATH_QUOTIENT
    ld a, (hl) : add a, c : ld (de), a : inc de : inc l
    ld a, (hl) : adc a, b : ld (de), a : inc de : inc l
    ld a, (hl) : adc a, iyh : ld (de), a : inc de
    dec iyl
    jp nz, .origin
    pop bc
    jp bus_copy

.begin:                     ; Multiply by hl, for the table at de, which has b bytes a line.
    ld (MATH_B), hl
    math MATH_MULTIPLY_SIGNED
    set_word MATH_DIVISOR, 0
    ld hl, (floor_view.horizon)
    ld h, 0
    inc hl
    ld c, b
    ex de, hl
    call .add_lines
    ld a, floor_clips >> 16
    store_address BLIT_TO
    set_address BLIT_FROM, floor_scratch
    call floor_line_count
    ld e, a
    ld hl, 0
    ld b, c
    call .add_lines
    ld bc, hl               ; the bytes to make, at de
    ld de, floor_scratch
    ret
.add_lines:
    add hl, de
    djnz .add_lines
    ret

; Draw the gathered sprites that the view sees. Uses bc, de, hl, ix and iy.
floor_stand:
    ld bc, (floor_count)
    ld a, b
    or c
    ret z
    push bc
    load_address floor_gathered
    ld de, floor_scratch
    ld bc, (FLOOR_SPRITES) * Sprite
    call bus_read
    call floor_find_near
    ld hl, (floor_view.heading)
    call negate_hl
    ld (MATH_ANGLE_FRACTION), hl
    pop bc
    ld ix, floor_scratch
    ld iy, floor_scratch    ; those that it sees move up to the front
    ld de, 0                ; how many it sees
.next:
    push bc, de
    call floor_sees
    call c, floor_project
    pop de
    ld bc, Sprite
    jr nc, .unseen
    add iy, bc
    inc de
.unseen:
    add ix, bc
    pop bc
    dec bc
    ld a, b
    or c
    jr nz, .next
    ld bc, de
    ld de, Sprite
    ld hl, floor_scratch
    jp sprites_draw

; Set floor_near. Sprites cannot be clipped, so a view that ends above the screen's last line also
; leaves out those whose feet would be below it. Uses bc, de and hl.
floor_find_near:
    ld hl, 0
    ld a, (floor_view.bottom)
    cp SCREEN_HEIGHT
    jr z, .at_least
    ld hl, (floor_view.height)
    ld h, 0
    ld de, FLOOR_FOCUS * 16
    call multiply
    call floor_line_count
    ld c, a
    ld b, 0
    call divide
    ld a, h
    and $80
    or e
    jr z, .at_least
    ld hl, $7fff
.at_least:
    ld a, (floor_view.near)
    cp FLOOR_NEAREST
    jr nc, .far_enough
    ld a, FLOOR_NEAREST
.far_enough:
    ex de, hl
    ld l, a
    ld h, 0
    .4 add hl, hl
    ld bc, $7fff
    call clamp
    ld (floor_near), hl
    ret

; Carry if the sprite at ix may be in view, judged in whole pixels. Uses de and hl.
floor_sees:
    ld hl, (ix + Sprite.x)
    ld de, (floor_view.x)
    sub hl, de
    ld (MATH_X), hl
    ld hl, (ix + Sprite.y)
    ld de, (floor_view.y)
    sub hl, de
    ld (MATH_Y), hl
    math MATH_ROTATE | MATH_FINE
    ld de, (MATH_X)         ; ahead
    ld hl, -(FLOOR_SIGHT)
    add hl, de
    ccf
    ret nc
    ld hl, FLOOR_MARGIN
    add hl, de
    ex de, hl               ; de = half of the view's width there
    ld hl, (MATH_Y)
    add hl, de
    sla de
    sub hl, de
    ret nc
    ld a, (ix + Sprite.image)
    or (ix + Sprite.image + 1)
    add a, $ff
    ret

; Put in a math register how far the sprite at ix is from the view on one axis, in 16ths of a pixel.
    macro _floor_offset register, axis
    ld a, (ix + axis)
    ld hl, floor_view + axis
    sub (hl)
    ld hl, (ix + axis + 1)
    ld de, (floor_view + axis + 1)
    sbc hl, de
    dup 4
    add a, a
    adc hl, hl
    edup
    ld (register), hl
    endm

; Make the sprite at iy show the one at ix, which may be itself. No carry if that is too near.
; Uses bc, de and hl.
floor_project:
    _floor_offset MATH_X, Sprite.x_fraction
    _floor_offset MATH_Y, Sprite.y_fraction
    math MATH_ROTATE | MATH_FINE
    ld de, (MATH_X)
    ld hl, (floor_near)
    call compare_signed
    ret nc
    ld (MATH_DIVISOR), de
    srl de
    ld (MATH_PRODUCT), de
    set_word MATH_PRODUCT + 2, 0
    math MATH_SQUARE_ROOT   ; so that near things have most of the depths
    ld a, (floor_view.depth)
    ld hl, MATH_ROOT
    add a, (hl)
    ld c, (ix + Sprite.depth)
    ld (iy + Sprite.depth), a
    set_word MATH_PRODUCT, 0
    set_word MATH_PRODUCT + 2, FLOOR_FOCUS
    math MATH_DIVIDE
    set_word MATH_A, (MATH_QUOTIENT)    ; the zoom, 4.12

    ld hl, (MATH_Y)
    ld de, SCREEN_WIDTH / 2
    call .zoomed_16ths
    ld (iy + Sprite.x), hl
    ld a, (floor_view.height)
    sub c
    ld l, a
    sbc a, a
    ld h, a
    ld de, (floor_view.horizon)
    ld d, 0
    inc de                  ; the pivot lies on the lower edge of its line
    call .zoomed
    ld (iy + Sprite.y), hl
    ld de, 0
    ld hl, (ix + Sprite.scale_x)
    call .zoomed
    ld (iy + Sprite.scale_x), hl
    ld hl, (ix + Sprite.scale_y)
    call .zoomed
    ld (iy + Sprite.scale_y), hl

    ld a, (ix + Sprite.ink)
    ld (iy + Sprite.ink), a
    ld hl, (ix + Sprite.image)
    ld b, (ix + Sprite.angle)
    ld a, (ix + Sprite.flags)
    or SPRITE_ON_SCREEN
    ld (iy + Sprite.flags), a
    call m, .face
    ld (iy + Sprite.image), hl
    ld (iy + Sprite.angle), b
    scf
    ret

.zoomed:                    ; hl = de + hl * the zoom, rounded
    .4 add hl, hl
.zoomed_16ths:
    ld (MATH_B), hl
    math MATH_MULTIPLY_SIGNED
    ld a, (MATH_PRODUCT + 1)
    rla
    ld hl, (MATH_PRODUCT + 2)
    adc hl, de
    ret

.face:                      ; Move hl on to the picture for angle b, and make b upright.
    assert FLOOR_FACING == $80
    push hl
    ld a, (floor_view.heading + 1)
    neg
    add a, b
    add a, 128 / (FLOOR_FACINGS)
    ld l, a
    ld h, 0
    ld e, FLOOR_FACINGS     ; d is 0
    call multiply
    ld a, h
    pop hl
    ld b, 0
    jp add_hl_a
