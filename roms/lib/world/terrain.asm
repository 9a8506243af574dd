; Terrain
;
; The terrain is the tile map that actors stand on and run into. It can scroll sideways under the
; world, carrying `grounded` actors with it, while the camera stays where it is.

    ifndef TERRAIN_CELLS
    define TERRAIN_CELLS 16384      ; of all the maps that a scene changes; at most 32,767
    endif
    assert (TERRAIN_CELLS) < $8000, "TERRAIN_CELLS is at most 32,767"

; Bits of Actor.walls.
WALL_RIGHT  equ %0001
WALL_LEFT   equ %0010
WALL_BELOW  equ %0100
WALL_ABOVE  equ %1000
WALL_BELOW_SHIFT equ 2

MAP_COPIES  equ 4

; A bit of a tile map's `Layer.stride`: the map's own cells are not made of whole hardware cells.
LAYER_OFF_GRID_SHIFT equ 14

    struct MapCopy          ; the part of `terrain_cells` that a layer has taken
layer       word
first       word            ; in cells
past        word
    ends

; The fields of the variable `terrain`.
    struct Terrain
layer       word
solid       byte            ; the attribute bits that stop things
one_way     byte            ; those that hold up only feet that come from above
ladder      byte
width       word            ; in pixels
height      word
x_fraction  byte
x           word            ; how far it has scrolled
speed       word            ; 8.8 pixels a frame
drift       word            ; how far it carried things this frame, in whole pixels
animator    word            ; the routine that `frame_wait` calls to animate tiles, or 0
copies      block MAP_COPIES * MapCopy
    ends

    section ram
terrain:    Terrain

; view: solid layer = {terrain.layer}, mask = [terrain.solid]

    section far_ram, optional
terrain_cells: ds (TERRAIN_CELLS) * Cell

; Make a layer that shows a map the terrain. Tiles with any of these attribute bits are solid.
; Uses a, hl and iy.
    macro use_terrain layer, solid_bits
    _load a, solid_bits
    ld iy, layer
    call terrain_use
    endm

; Load hl with the terrain's layer.
    macro _terrain_layer
    ld hl, (terrain.layer)
    inc h
    dec h
    ensure nz, "there is no terrain: this scene needs use_terrain"
    endm

; Scroll the terrain at this many pixels a frame. Uses hl.
    macro scroll pixels
    _signed_fixed pixels, "use set_word on terrain.speed, in 8.8"
    set_word terrain.speed, round((pixels) * 256)
    endm

; Stop the terrain scrolling. Uses hl.
    macro scroll_stop
    scroll 0
    endm

; From now on, be carried along as the terrain scrolls.
    macro grounded
    set ACTOR_GROUNDED, (ix + Actor.state)
    endm

; From now on, be stopped by solid tiles and slide along them. `Actor.walls` says on which sides.
    macro blocked_by_terrain
    set_field Actor.mover, actor_slide
    endm

    section home, optional
; Make a layer that shows a map the terrain.
; in:  iy = layer, a = the attribute bits that are solid
; uses: de, hl
terrain_use:
    ld (terrain.solid), a
    ld (terrain.layer), iy
    ld hl, (iy + Layer.width)
    call layer_cells_to_pixels
    ld (terrain.width), hl
    ld hl, (iy + Layer.height)
    call layer_cells_to_pixels
    ld (terrain.height), hl
    ret

; hl = the pixels in hl cells of layer iy.
layer_cells_to_pixels:
    ld a, (iy + Layer.control)
    and LAYER_KIND
    cp LAYER_KIND_BITMAP
    ret z
    .3 add hl, hl
    cp LAYER_KIND_TILES_8
    ret z
    add hl, hl
    ret

    section home, optional
; Scroll the terrain for a frame. Call it before the actors' update.
; uses: de, hl
terrain_update:
    ld hl, (terrain.x)
    push hl
    ld hl, terrain.x_fraction
    ld de, (terrain.speed)
    call position_add
    pop hl
    ld de, (terrain.x)
    or a
    sbc hl, de
    ld (terrain.drift), hl
    ret

    section home, optional
; Look at the terrain at a point of the world.
; in:  de = x, hl = y
; out: nz if it is solid there, a = the tile's attributes, hl = the cell
terrain_at:
    call terrain_point
    math MATH_MAP_POINT
    call terrain_has_shapes
    jr z, .looked
    push bc, de
    farcall shape_look
    pop de, bc
.looked:
    ld hl, (MATH_ATTRIBUTE)
    ld a, (terrain.solid)
    and l
    ld a, l
    ld hl, (MATH_CELL)
    ret

    section home, optional
; Change the cell at a point of the world. A layer's first change copies its map into RAM. The cell
; is the hardware's, of 8 or 16 pixels. If the map's grid is no multiple of that, as 18 x 18 is not,
; the map's own tile changes as a whole, to a named tile or to 0.
; in:  de = x, hl = y, bc = the new cell
; uses: bc, de, hl
terrain_set:
    call terrain_point
    if exist maps_off_grid
        push ix
        ld ix, (terrain.layer)
        bit LAYER_OFF_GRID_SHIFT - 8, (ix + Layer.stride + 1)
        pop ix
        jr z, .on_grid
        farcall off_grid_set
        ret
.on_grid:
    endif
    push bc, iy
    ld iy, (terrain.layer)
    ld a, (iy + Layer.map + 2)
    cp RAM_START >> 16
    call c, terrain_copy
    pop iy
    math MATH_MAP_POINT
    pop de
    ld hl, (MATH_CELL_ADDRESS)          ; outside the map this is ROM, and the write is lost
    ld a, (MATH_CELL_ADDRESS + 2)
    ld bc, Cell
    jp bus_fill

; Copy the map of layer iy into RAM, and show the copy. Uses bc, de and hl.
terrain_copy:
    ld hl, (iy + Layer.map)
    ld a, (iy + Layer.map + 2)
    store_address BLIT_FROM
    ld hl, (iy + Layer.width)
    ld de, (iy + Layer.height)
    call multiply
    ld bc, hl
    ld a, h
    and $80
    or d
    or e
    jp nz, terrain_full
    push ix
    call terrain_own_copy
    call terrain_find_room
    ld (ix + MapCopy.first), de
    ld (ix + MapCopy.past), hl
    pop ix
    assert Cell == 2
    sla de
    sla bc
    load_address terrain_cells
    add hl, de
    adc a, 0
    ld (iy + Layer.map), hl
    ld (iy + Layer.map + 2), a
    store_address BLIT_TO
    jp bus_copy

; ix = the `MapCopy` of layer iy, emptied of any map that it showed before. Uses de and hl.
terrain_own_copy:
    ld ix, terrain.copies
    ld a, MAP_COPIES
.copy:
    ld de, iy
    ld hl, (ix + MapCopy.layer)
    inc h
    dec h
    jr z, .found
    sub hl, de
    jr z, .found
    .(MapCopy) inc ix
    dec a
    jr nz, .copy
    fail "a scene can change the cells of four layers at most"
.found:
    ld (ix + MapCopy.layer), de
    set_field MapCopy.past, 0
    ret

; Find the first bc cells that no copy has taken: from de, up to hl.
terrain_find_room:
    push ix
    ld de, 0
.try:
    ld ix, terrain.copies
    ld a, MAP_COPIES
.copy:
    ld hl, (ix + MapCopy.past)
    scf
    sbc hl, de
    jr c, .apart            ; it ends before the room would begin
    ld hl, (ix + MapCopy.first)
    sbc hl, de
    jr c, .in_the_way
    sbc hl, bc
    jr nc, .apart
.in_the_way:
    ld de, (ix + MapCopy.past)
    jr .try
.apart:
    .(MapCopy) inc ix
    dec a
    jr nz, .copy
    pop ix
    ld hl, +(TERRAIN_CELLS)
    sub hl, de
    sbc hl, bc
    jr c, terrain_full
    ld hl, de
    add hl, bc
    ret

terrain_full:
    fail "no room to change this map, beside any others that have changed: raise TERRAIN_CELLS"

    section home, optional
; Give the math unit the terrain, and the world's point (de, hl) on it. Uses hl.
terrain_point:
    ld (MATH_Y), hl
    ld hl, (terrain.x)
    add hl, de
    ld (MATH_X), hl
    _terrain_layer
    ld (MATH_LAYER), hl
    set_byte MATH_ATTRIBUTE_MASK, (terrain.solid)
    ret

    section home, optional
; Ask whether an actor's box overlaps a solid tile.
; in:  ix = actor
; out: nz if so, and then a = the tile's attributes, and (de, hl) = a point of the world in it
; uses: bc, de, hl
actor_in_terrain:
    ld bc, (ix + Actor.box)
    ; falls through

; The same, for a box of half width c and half height b.
actor_box_in_terrain:
    call terrain_rectangle
    call terrain_scan
    ret z
    ld hl, (MATH_MAP_X)
    ld de, (terrain.x)
    sbc hl, de
    ex de, hl
    ld hl, (MATH_MAP_Y)
    ld a, (MATH_ATTRIBUTE)
    or a
    ret

    section home, optional
; Give the math unit the rectangle round the actor of half width c and half height b. Uses de, hl.
terrain_rectangle:
    ld d, 0
    ld e, c
    ld hl, de
    add hl, hl
    ld (MATH_WIDTH), hl
    ld hl, (ix + Actor.x)
    sbc hl, de
    push hl
    ld e, b
    ld hl, de
    add hl, hl
    ld (MATH_HEIGHT), hl
    ld hl, (ix + Actor.y)
    sbc hl, de
    pop de
    jp terrain_point

; nz, and no carry, if the rectangle holds a solid tile.
terrain_scan:
    math MATH_SCAN_MAP
    ld a, (MATH_HIT)
    or a
    ret z
    call terrain_has_shapes
    jp nz, shapes_scan
    or a
    ret

    section home, optional
; A path: stand on the ground below, and be carried by it. With none there, vanish.
; in:  ix = actor
; uses: de, hl
on_floor:
    res ACTOR_MIRRORED, (ix + Actor.state)
    jr on_ceiling.land

; A path: hang upside down and mirrored from the ground above, and be carried by it.
; in:  ix = actor
; uses: de, hl
on_ceiling:
    set ACTOR_MIRRORED, (ix + Actor.state)
    set SPRITE_FLIP_Y_SHIFT, (ix + Actor.flags)
.land:
    grounded
    ld hl, SCREEN_HEIGHT
    call actor_land
    ret nz
    vanish

    section home, optional
; Stand an actor on the first solid tile below its centre; or above, if it is mirrored.
; in:  ix = actor, hl = how far to look
; out: nz if there was one
; uses: de, hl
actor_land:
    call actor_mirror
    ld (MATH_HEIGHT), hl
    set_word MATH_WIDTH, 1
    ld de, (ix + Actor.x)
    ld hl, (ix + Actor.y)
    call terrain_point
    call terrain_scan
    ret z
    ld hl, (MATH_MAP_Y)
    ld e, (ix + Actor.half_height)
    ld d, 0
    bit ACTOR_MIRRORED, (ix + Actor.state)
    jr z, .floor
    add hl, de
    inc hl
    jr .stand
.floor:
    sbc hl, de
.stand:
    ld (ix + Actor.y), hl
    or a                    ; still the scan's result
    ret

; Keep the actor's box within the terrain along one axis.
    macro _confine_along axis, half_size, size
    ld e, (ix + half_size)
    ld d, 0
    ld hl, (size)
    sub hl, de
    ld bc, hl
    ld hl, (ix + axis)
    call clamp
    ld (ix + axis), hl
    endm

; Find how far the math unit's rectangle can go along one axis. The scan covers every pixel that the
; leading edge crosses, and is cut short at each solid pixel that it finds until it finds none.
    macro _reach_along start, length, hit
    ld hl, (start)
    dec hl                              ; the first pixel outside the box, going backward
    bit 7, d
    jr nz, .scan_from
    push de
    ld de, (length)
    add hl, de
    inc hl                              ; and going forward
    pop de
.scan_from:
    ld (start), hl
    ld (length), de
    call terrain_scan
    ret z
.blocked:
    ld hl, (hit)
    ld de, (start)
    sbc hl, de
    ex de, hl
    ld (length), de
    call nz, terrain_scan
    jr nz, .blocked
    or 1
    ret
    endm

    section home, optional
; Of de pixels to the right, de = as many as the rectangle can go; nz if that is fewer. Uses hl.
terrain_reach_x:
    _reach_along MATH_X, MATH_WIDTH, MATH_MAP_X

; The same, downward.
terrain_reach_y:
    _reach_along MATH_Y, MATH_HEIGHT, MATH_MAP_Y

; Move along one axis as far as the terrain allows.
    macro _slide_along position, velocity, reach, wall_ahead, wall_behind
    ld bc, (ix + Actor.half_width)
    call terrain_rectangle
    ld de, (ix + velocity)
    ld a, (ix + position - 1)
    add a, e
    ld (ix + position - 1), a
    ld a, d
    call sign_extend_with_carry         ; hl = whole pixels to go
    ret z
    ex de, hl
    ld b, d
    call reach
    jr z, .go
    ld a, wall_behind                   ; lie right against the wall, so that the least push
    ld c, 0                             ; finds it again
    bit 7, b
    jr nz, .stopped
    ld a, wall_ahead
    dec c
.stopped:
    ld (ix + position - 1), c
    or (ix + Actor.walls)
    ld (ix + Actor.walls), a
    set_field velocity, 0
.go:
    ld hl, (ix + position)
    add hl, de
    ld (ix + position), hl
    ret
    endm

    section home, optional
; The mover of an actor that is blocked by the terrain.
actor_slide:
    call actor_apply_forces
    call actor_fit_box
    ld (ix + Actor.walls), 0
    call actor_slide_x
    jp actor_slide_y

actor_slide_x:
    _slide_along Actor.x, Actor.velocity_x, terrain_reach_x, WALL_RIGHT, WALL_LEFT

    section home, optional
actor_slide_y:
    _slide_along Actor.y, Actor.velocity_y, terrain_reach_y, WALL_BELOW, WALL_ABOVE

    section home, optional
; hl = the signed byte in a, plus the carry; z if that is 0.
sign_extend_with_carry:
    push af
    call sign_extend
    pop af
    ld de, 0
    adc hl, de
    ret
