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
    ifndef FLOOR_FACINGS
    define FLOOR_FACINGS 16
    endif
    assert (FLOOR_SPRITES) <= 255, "FLOOR_SPRITES is at most 255"

; FLOOR_FACING is a sprite flag for a sheet of FLOOR_FACINGS pictures. The first is seen from behind,
; and each of the others is turned further to the right. The sprite's angle is then the way that it
; faces, as `face_forward` sets it.
FLOOR_FOCUS     equ SCREEN_WIDTH / 2
FLOOR_DEPTHS    equ 110
FLOOR_USUAL_FAR equ 1024
FLOOR_FARTHEST  equ 1600
FLOOR_FACING    equ %10000000

FLOOR_ROW_SIZE  equ Layer.line_step_x - Layer.origin_x  ; the origin and the pixel step
FLOOR_NEAREST   equ FLOOR_FOCUS / 8 + 1     ; so that the zoom fits signed 4.12
FLOOR_REACH     equ 41                      ; steps of angle to each side in which sprites are drawn

; A camera, and the lines of the screen that it fills. In a split screen, give the lower view a
; `depth` more than FLOOR_DEPTHS beyond the upper's: the upper floor then hides its tall sprites.
; Sprites grow into sight over the 128 pixels before `far`.
    struct FloorView
x_fraction  byte
x           word
y_fraction  byte
y           word
heading     word            ; 8.8: the high byte is an angle
height      byte            ; above the floor, 2 or more pixels; a power of two gives the smoothest lines
top         byte            ; its first line
horizon     byte            ; its last line with no floor
bottom      byte            ; the line after its last
depth       byte            ; of its nearest sprites; the floor is FLOOR_DEPTHS behind that
near        byte            ; sprites nearer than this many pixels are left out
far         word            ; and those this far, up to FLOOR_FARTHEST; 0 is FLOOR_USUAL_FAR
    ends

    section far_ram, optional, align WINDOW_SIZE    ; so that the window shows all of the tables
floor_rows:         ds (SCREEN_HEIGHT + 1) * FLOOR_ROW_SIZE
floor_depths:       ds SCREEN_HEIGHT
floor_clips:        ds SCREEN_HEIGHT        ; the layer's clip_bottom: 0 hides the line
floor_gathered:     ds (FLOOR_SPRITES) * Sprite

    section ram, optional
floor_view:         FloorView               ; the one being drawn
floor_near:         ds 2                    ; in 16ths of a pixel
floor_turn:         ds 2                    ; its heading, negated
floor_spare:        ds 2                    ; pixels by which a sprite is nearer than its `far`
floor_count:        ds 2                    ; of floor_gathered
floor_projected:    ds (FLOOR_SPRITES) * Sprite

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

; The floor's four entries, for a game that follows `use_floor` with a line list of its own.
    macro floor_lines layer
    line_value 0, layer + Layer.line_step_y, 3, 0
    line_table 0, SCREEN_HEIGHT, layer + Layer.origin_x, FLOOR_ROW_SIZE, floor_rows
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
; about 380 T-states, a sprite in view up to 2,000, and any other about 150.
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
    ld hl, (floor_view.far)
    ld a, h
    or l
    jr nz, .has_far
    set_word floor_view.far, FLOOR_USUAL_FAR
.has_far:
    ld de, -(FLOOR_FARTHEST + 1)
    add hl, de
    ensure nc, "a view's far is at most FLOOR_FARTHEST"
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

; Add a fraction in a register to the 16.16 number whose second byte is at hl. Moves hl on by one.
    macro _floor_add fraction
    ld a, (hl)
    add a, fraction
    ld (hl), a
    inc l
    jr nc, .added
    inc (hl)
    jr nz, .added
    inc l
    inc (hl)
    dec l
.added:
    endm

; Fill the view's rows. The nth line below the horizon is the top line of a screen that has the camera
; FLOOR_FOCUS lines down its middle, and the layer at a scale of n / height. The math unit writes each
; row in place, as part of a `Layer`; its line steps spill into the next. Uses bc, de, hl and ix.
floor_cast:
    call window_page
    push hl
    set_word MATH_PIVOT_X, (floor_view.x)
    set_word MATH_PIVOT_Y, (floor_view.y)
    set_word MATH_X, SCREEN_WIDTH / 2
    set_word MATH_Y, FLOOR_FOCUS
    ld hl, ANGLE_UP << 8
    ld de, (floor_view.heading)
    sub hl, de
    ld (MATH_ANGLE_FRACTION), hl
    ld hl, (floor_view.height)
    ld h, 0
    ld (MATH_DIVISOR), hl
    srl l                   ; to round
    ld (MATH_PRODUCT), hl
    set_word MATH_PRODUCT + 2, 0
    load_address floor_rows
    call window_open
    ld de, (floor_view.horizon)
    ld d, 0
    inc de
    .4 sla de
    assert FLOOR_ROW_SIZE == 1 << 4
    add hl, de
    ld de, -Layer.origin_x
    add hl, de
    call floor_line_count
    ld ixl, a
    ld a, (floor_view.x_fraction)
    ld c, a
    ld a, (floor_view.y_fraction)
    ld b, a
.line:
    ld (MATH_LAYER), hl
    ex de, hl
    ld hl, MATH_PRODUCT + 1
    inc (hl)
    math MATH_DIVIDE
    ld hl, (MATH_QUOTIENT)
    ld (MATH_SCALE_X), hl
    ld (MATH_SCALE_Y), hl
    math MATH_SET_LAYER | MATH_FINE
    ld hl, Layer.origin_x + 1
    add hl, de
    _floor_add c            ; a pivot is whole pixels
    .3 inc l
    _floor_add b
    ld hl, FLOOR_ROW_SIZE
    add hl, de
    dec ixl
    jp nz, .line
    pop hl
    jp window_restore

    include "floor_sprites.asm"
