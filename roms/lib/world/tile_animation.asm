; Animated tiles
;
; A tile set with animated tiles is copied to far RAM, where `frame_wait` redraws them. `show_map`
; starts this by itself. One tile set is animated at a time, until the scene ends.

    ifndef ANIMATED_TILE_BYTES
        if exist maps_off_grid && linked(terrain_set)
            define ANIMATED_TILE_BYTES 196608   ; changing such a map adds to its tiles
        else
            define ANIMATED_TILE_BYTES 131072   ; of the whole tile set
        endif
    endif

MAX_TILE_ANIMATIONS equ 128

    struct TileAnimations   ; the build follows it with the bus address of each one's first step
tiles       d24
size        d24             ; of the tile set, in bytes
count       byte
    ends

    struct TileStep         ; one frame of all the tiles that have the same timing
from        d24
to          d24             ; from the start of the tile set
size        d24
hold        word
next        d24
    ends
    assert TileStep.size == BLIT_COUNT - BLIT_FROM

    struct TileTimer
hold        word            ; frames until the next step
next        d24
    ends

    section far_ram, optional
animated_tiles: ds ANIMATED_TILE_BYTES

    section ram, optional
tile_animations:    TileAnimations
tile_step:          TileStep
tile_timers:        ds MAX_TILE_ANIMATIONS * TileTimer

; Animate a map's tiles on the layers that `show_layer` has just given them to, as in
; `animate_tiles map_caves_tiles_animation`. Uses a, bc, de, hl and iy.
    macro animate_tiles animations
    load_address animations
    call tiles_animate
    endm

    section home, optional
; Start a tile set's animations, on every layer that shows it.
; in:  a:hl = the build's record, such as map_caves_tiles_animation
; uses: bc, de, hl, iy
tiles_animate:
    _go_far tiles_animate_far
    ld de, 0
    ld (terrain.animator), de
    ld de, tile_animations
    ld bc, TileAnimations
    call .read_on
    ld iy, tile_animations.count
    inc (iy)
    dec (iy)
    ret z
    ld b, (iy)
    ld de, tile_timers
.timer:
    push bc
    ex de, hl
    ldi (hl), 1             ; so that the first step is drawn at once
    ldi (hl), 0
    ex de, hl
    ld bc, TileTimer - TileTimer.next
    call .read_on
    .(TileTimer - TileTimer.next) inc de
    pop bc
    djnz .timer

    ld hl, (tile_animations.size)
    ld a, (tile_animations.size + 2)
    store_address BLIT_COUNT
    ld de, ((ANIMATED_TILE_BYTES) + 1) & $ffff
    sub hl, de
    sbc a, ((ANIMATED_TILE_BYTES) + 1) >> 16
    ensure c, "this tile set is too large to animate: raise ANIMATED_TILE_BYTES"
    set_address BLIT_TO, animated_tiles
    ld hl, (tile_animations.tiles)
    ld a, (tile_animations.tiles + 2)
    store_address BLIT_FROM
    blit BLIT_COPY

    ld iy, LAYER0
    ld b, (LAYER3 - LAYER0) / Layer + 1
.layer:
    ld de, (iy + Layer.tiles)
    ld hl, (tile_animations.tiles)
    sub hl, de
    ld a, (tile_animations.tiles + 2)
    xor (iy + Layer.tiles + 2)
    or h
    or l
    jr nz, .other_tiles
    load_address animated_tiles
    ld (iy + Layer.tiles), hl
    ld (iy + Layer.tiles + 2), a
.other_tiles:
    ld de, Layer
    add iy, de
    djnz .layer
    set_word terrain.animator, tiles_step
    jp tiles_step_far
.read_on:                   ; as `bus_read`, and step a:hl past what was read
    push af, hl
    call bus_read
    pop hl, af
    add hl, bc
    adc a, 0
    ret

    section home, optional
; A frame of the tiles' animations. Uses bc, de and hl.
tiles_step:
    _go_far tiles_step_far
    push ix
    ld ix, tile_timers
    ld a, (tile_animations.count)
.timer:
    push af
    ld hl, (ix + TileTimer.hold)
    dec hl
    ld (ix + TileTimer.hold), hl
    ld a, h
    or l
    call z, .draw
    ld de, TileTimer
    add ix, de
    pop af
    dec a
    jr nz, .timer
    pop ix
    ret
.draw:
    ld hl, (ix + TileTimer.next)
    ld a, (ix + TileTimer.next + 2)
    ld de, tile_step
    ld bc, TileStep
    call bus_read
    load_address animated_tiles
    ld de, (tile_step.to)
    add hl, de
    ld (tile_step.to), hl
    ld hl, tile_step.to + 2
    adc a, (hl)
    ld (hl), a
    ld hl, tile_step
    ld de, BLIT_FROM
    ld bc, TileStep.hold
    ldir
    ld de, ix
    ld c, TileTimer
    ldir
    blit BLIT_COPY
    ret
