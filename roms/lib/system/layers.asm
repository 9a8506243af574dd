; Layers and the line list
;
; The build describes each map and bitmap in a record such as `map_caves_layer`, which is all that
; a layer needs to show it. Text takes layer 3.

LAYER_PICTURE_SIZE equ Layer.scroll_x       ; the part of a `Layer` that the build describes

; Show a map or bitmap on a layer, as in `show_layer LAYER0, map_caves_layer, LAYER_WRAP_X, 200`.
; Uses a, bc, de and hl.
    macro show_layer layer, picture, flags, depth
    _constant flags
    _constant depth
    _reach picture
    ld de, layer
    ld hl, picture
    ld bc, (depth) << 8 | (flags)
    call layer_show
    endm

; A record for `show_layer`: a bitmap of the screen's size that the game draws itself, in far RAM.
    macro screen_bitmap pixels
    db LAYER_KIND_BITMAP, 0
    d24 pixels, 0, 0
    dw SCREEN_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH
    endm

; An entry of a line list: from this line on, a register of up to four bytes takes a value.
    macro line_value line, register, size, number
    _constant_or number, "use a line_table, which may be in RAM"
    assert (size) <= 4, "a value has up to four bytes: for more, use a line_table of one line"
    if (size) < 4
        LineEntry line, 0, size, register, number
    else                    ; an entry holds only three
        line_table line, 1, register, size, .value
        section data
.value: dd number
        endsection
    endif
    endm

; An entry of a line list: from this line on, a colour such as VIDEO_BACKDROP is $rrggbb.
    macro line_colour line, register, rgb
    _constant_or rgb, "use a line_table, which may be in RAM"
    line_value line, register, 3, ((rgb) >> 16) | ((rgb) & $ff00) | (((rgb) & $ff) << 16)
    endm

; An entry of a line list: for some lines, a register takes its values from a table on the bus.
    macro line_table line, lines, register, size, table
    LineEntry line, lines, size, register, table
    endm

; Use the line list that lies between two labels. Uses a, b and hl.
    macro show_lines first, end
    assert (end) - (first) <= MAX_LINE_ENTRIES * LineEntry, \
        "a line list has at most ", MAX_LINE_ENTRIES, " entries"
    _reach first
    ld hl, first
    ld b, ((end) - (first)) / LineEntry
    call lines_show
    endm

    section home, optional
; Show a map or bitmap, unscrolled, unturned and unclipped.
; in:  de = LAYER0 to LAYER3, hl = the build's record, c = LAYER_ flags to add, b = depth
; uses: bc, de, hl
layer_show:
    inc hl
    ld a, (hl)              ; a record has a kind, but no depth and no blend
    dec hl
    sub 1
    sbc a, a
    and (hl)
    and LAYER_KIND | LAYER_BLEND
    dec a
    cp LAYER_KIND
    ensure c, "this is no layer record: its name ends in _layer, as in map_caves_layer"
    ld a, (hl)
    or c
    push af
    push bc
    push de
    ld bc, LAYER_PICTURE_SIZE
    ldir
    ld hl, .plain_view
    ld bc, .end - .plain_view
    ldir
    pop hl
    pop bc
    pop af
    ld (hl), a
    inc hl
    ld (hl), b
    ret
.plain_view:
    dw 0, 0                                 ; scroll
    dd 0, 0, $10000, 0, 0, $10000           ; origin, step a pixel, step a line
    dw 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT    ; clip
.end:

    section home, optional
; Turn and zoom a layer about its middle, which appears at a `Sprite` record's position, with that
; record's angle and scale. An actor with no image can so be a whole layer.
; in:  hl = a layer that shows a bitmap, ix = record
; uses: hl
layer_pose:
    ld (MATH_LAYER), hl
    push iy
    ld iy, (MATH_LAYER)
    ld hl, (iy + Layer.width)
    srl h
    rr l
    ld (MATH_PIVOT_X), hl
    ld hl, (iy + Layer.height)
    srl h
    rr l
    ld (MATH_PIVOT_Y), hl
    pop iy
    ld hl, (ix + Sprite.scale_x)
    ld (MATH_SCALE_X), hl
    ld hl, (ix + Sprite.scale_y)
    ld (MATH_SCALE_Y), hl
    set_byte MATH_ANGLE, (ix + Sprite.angle)
    call screen_position
    math MATH_SET_LAYER
    ret

    section home, optional
; Ask whether a layer, however it is turned, shows anything at a `Sprite` record's position.
; in:  hl = layer, ix = record
; out: nz if so, a = the pixel
; uses: hl
layer_pixel:
    ld (MATH_LAYER), hl
    call screen_position
    math MATH_SCREEN_POINT
    ld a, (MATH_PIXEL)
    or a
    ret

    section home, optional
; Set MATH_X and MATH_Y to where on the screen the record at ix is. Uses hl.
screen_position:
    push de
    ld hl, (ix + Sprite.x)
    ld de, (VIDEO_CAMERA_X)
    or a
    sbc hl, de
    ld (MATH_X), hl
    ld hl, (ix + Sprite.y)
    ld de, (VIDEO_CAMERA_Y)
    or a
    sbc hl, de
    ld (MATH_Y), hl
    pop de
    ret

    section home, optional
; Use a line list. It is read as each frame is drawn, so it must stay where it is.
; in:  hl = the first `LineEntry`, b = entries
; uses: hl
lines_show:
    ld a, MAX_LINE_ENTRIES
    cp b
    ensure nc, "a line list has at most MAX_LINE_ENTRIES entries"
    call bus_address
    store_address VIDEO_LINE_LIST
    set_byte VIDEO_LINE_COUNT, b
    ret

    section home, optional
; Turn off every layer, the sprites and the line list, and zero the camera and the backdrop.
; uses: bc, hl
layers_reset:
    clear VIDEO_SPRITE_COUNT, VIDEO_FADE_COLOUR - VIDEO_SPRITE_COUNT
    xor a
    ld (LAYER0_CONTROL), a
    ld (LAYER1_CONTROL), a
    ld (LAYER2_CONTROL), a
    ld (LAYER3_CONTROL), a
    ld (text_pen.shown), a  ; so that the next text turns its layer on again
    ret
