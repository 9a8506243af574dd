; The island: its map, the things that stand on it, and its glinting colours.

SCENERY_COUNT   equ map_island_scenery_count
SCENERY_SCALE   equ round(0.7 * SCALE_ONE)
TRUNK_REACH     equ 5       ; every piece of scenery is solid for this many pixels round its foot
RING_SIZE       equ 4 * 3   ; four colours

    assert SCENERY_COUNT + 1 + ACTOR_LIMIT <= FLOOR_SPRITES, "too much scenery: raise FLOOR_SPRITES"

    section ram
scenery:    ds (SCENERY_COUNT + 1) * Sprite     ; the last is the gantry, which is not solid
glints:     ds RING_SIZE
arrows:     ds RING_SIZE

    section home
; uses: bc, de, hl, iy
island_open:
    show_map map_island_whole
    ld hl, LAYER0_CONTROL
    ld a, LAYER_WRAP_X | LAYER_WRAP_Y           ; the sea has no edge
    or (hl)
    ld (hl), a
    use_floor LAYER0
    load_address palette_0 + 3 * colour_glints
    ld de, glints : ld bc, RING_SIZE : call bus_read
    load_address palette_0 + 3 * colour_arrows
    ld de, arrows : ld bc, RING_SIZE : call bus_read

    ld hl, .upright
    call brush_load
    ld iy, map_island_scenery
    ld de, scenery
    ld a, SCENERY_COUNT
.next:
    set_word brush.image, (iy + MapObject.kind)
    set_word brush.x, (iy + MapObject.x)
    set_word brush.y, (iy + MapObject.y)
    call .add
    ld bc, map_island_object_size
    add iy, bc
    dec a
    jr nz, .next
    ld iy, map_island_route_lap
    set_word brush.image, img_gantry
    set_word brush.x, (iy + RoutePoint.x)
    set_word brush.y, (iy + RoutePoint.y)
.add:
    ld hl, brush
    ld bc, Sprite
    ldir
    ret
.upright:
    Sprite 0, 0, 0, 0, 0, 0, SCENERY_SCALE, SCENERY_SCALE

; Draw the scenery from above, and turn the rings of colours.
; uses: bc, de, hl
island_update:
    ld hl, scenery : ld de, Sprite : ld bc, SCENERY_COUNT + 1
    call sprites_draw
    ld a, (frame_count)
    and 3
    ld hl, arrows
    call z, .turn
    ld a, (frame_count)
    and 15
    ret nz
    ld hl, glints
.turn:
    ld de, hl
    ldi bc, (hl)
    ldi a, (hl)
    push bc
    ld bc, RING_SIZE - 3
    ldir
    pop bc
    ex de, hl
    ldi (hl), bc
    ld (hl), a
    ret

; Find a piece of scenery that a kart is touching.
; in:  ix = kart
; out: nz if there is one, and then iy = its sprite
; uses: hl
scenery_find:
    set_word MATH_LIST, .trunks
    ld (MATH_SUBJECT), ix
    set_byte MATH_SUBJECT_BOX, Actor.box
    math MATH_FIND_BOX | MATH_OF_SUBJECT
    ld iy, (MATH_FOUND)
    ld a, (MATH_HIT)
    or a
    ret
.trunks:
    BoxList scenery, SCENERY_COUNT, Sprite, 0, 0, TRUNK_REACH, TRUNK_REACH
