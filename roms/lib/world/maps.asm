; Whole maps
;
; One line shows all of a map's layers as Tiled does, and makes it the terrain:
;
;     show_map map_caves_whole
;
; It takes layers 0 to 2. `camera_update` then scrolls each at its own parallax, and `frame_wait`
; animates the tiles. Layers that lie above the map's top layer of objects get depths 8 to 10, and
; the others 248 to 250.

MAP_PLANES  equ 3

    struct MapMotion        ; along one axis
rate        word            ; 8.8 times the camera's
scroll      word            ; while the camera is at 0
    ends

    struct MapPlane         ; what one hardware layer shows
picture     block LAYER_PICTURE_SIZE
flags       byte
depth       byte
x           MapMotion
y           MapMotion
    ends

    struct WholeMap
backdrop    d24
count       byte            ; of planes
terrain     byte            ; which of them
solid       byte            ; attribute bits, as in `Terrain`
one_way     byte
ladder      byte
width       word            ; in pixels
height      word
animations  d24
planes      block MAP_PLANES * MapPlane
    ends

    section ram, optional
whole_map:  WholeMap

; Show a map, as in `show_map map_caves_whole`, and make it the terrain, with `tile_solid` solid.
; Uses a, bc, de, hl and iy.
    macro show_map whole
    _load hl, whole
    call map_show
    endm

    section home, optional
; Show all of a map's layers, set the backdrop, start its animations, and make it the terrain.
; in:  hl = the map's record, such as map_caves_whole
; uses: bc, de, hl, iy
map_show:
    ldi de, (hl)
    ld a, (hl)
    ex de, hl
    _go_far map_show_far
    ld de, whole_map
    ld bc, WholeMap
    call bus_read
    ld a, (whole_map.count)
    dec a
    cp MAP_PLANES
    ensure c, "this is no whole map: its name ends in _whole, as in map_caves_whole"
    xor a
    ld (LAYER1_CONTROL), a
    ld (LAYER2_CONTROL), a
    ld hl, .plane
    call map_each_plane

    ld hl, (whole_map.backdrop)
    ld a, (whole_map.backdrop + 2)
    store_address VIDEO_BACKDROP
    assert (LAYER0 + 2 * Layer) >> 8 == LAYER0 >> 8 && Layer == 64
    ld a, (whole_map.terrain)
    .2 rrca
    add a, low LAYER0
    ld iy, LAYER0
    ld iyl, a
    ld a, (whole_map.solid)
    call terrain_use
    set_word terrain.one_way, (whole_map.one_way)      ; and the ladder
    set_word terrain.width, (whole_map.width)
    set_word terrain.height, (whole_map.height)
    ld hl, (whole_map.animations)
    ld a, (whole_map.animations + 2)
    call tiles_animate
    set_word camera.scroller, map_scroll
    jp map_scroll_far
.plane:
    ld hl, ix
    ld de, iy
    ld bc, (ix + MapPlane.flags)
    jp layer_show

    section home, optional
; Scroll each plane to the camera's view. Uses bc, de, hl and iy.
map_scroll:
    _go_far map_scroll_far
    ld hl, .plane
    jr map_each_plane
.plane:
    ld bc, (ix + MapPlane.x.rate)
    ld hl, (VIDEO_CAMERA_X)
    ld de, (terrain.x)
    add hl, de
    call camera_scale
    ld de, (ix + MapPlane.x.scroll)
    add hl, de
    ld (iy + Layer.scroll_x), hl
    ld bc, (ix + MapPlane.y.rate)
    ld hl, (VIDEO_CAMERA_Y)
    call camera_scale
    ld de, (ix + MapPlane.y.scroll)
    add hl, de
    ld (iy + Layer.scroll_y), hl
    ret

; Call the routine at hl with each `MapPlane` in ix, and its layer in iy. Uses bc, de, hl and iy.
map_each_plane:
    push ix
    ld ix, whole_map.planes
    ld iy, LAYER0
    ld a, (whole_map.count)
.plane:
    push af, hl
    call call_hl
    ld de, MapPlane
    add ix, de
    ld de, Layer
    add iy, de
    pop hl, af
    dec a
    jr nz, .plane
    pop ix
    ret
