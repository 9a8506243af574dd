; Stage 3's soft cells: a shot bursts one, and after a while it grows back. The holes wait in a
; queue, oldest first, and only one that is swelling needs an actor.

CELL_REST       equ 200     ; frames before a hole starts to close
CELL_BLAST      equ 6       ; a shot bursts the cells this far above and below it
SPARED_AHEAD    equ 112     ; no hole starts to close while it is this near the ship
SPARED_BEHIND   equ 24
CELL_POINTS     equ 10
HOLE_COUNT      equ 64      ; a power of two; with more holes than this, the oldest stay open

    struct Hole
x           word            ; on the map
y           byte
due         byte            ; the low byte of the frame on which it starts to close
    ends

    section ram
holes:          ds HOLE_COUNT * Hole
holes_queue:
holes_first:    ds 1
holes_next:     ds 1

    section home
cells_start:
    set_word holes_queue, 0
    ret

; hl and iy = hole number a.
hole_address:
    and HOLE_COUNT - 1
    assert Hole == 4
    .2 add a, a
    ld hl, holes
    call add_hl_a
    ld iy, hl
    ret

; Burst the cells that a shot has run into.
; in:  ix = shot
; uses: bc, de, hl, iy
cells_burst:
    decorate debris, in_air
    sound sfx_hit
    ld de, -CELL_BLAST
    call .burst
    ld de, CELL_BLAST
.burst:
    ld hl, (ix + Actor.y)
    add hl, de
    ld de, (ix + Actor.x)
    push hl
    call terrain_at
    pop hl
    and tile_soft
    ret z
    push de
    push hl
    ld bc, 0
    call terrain_set
    ld hl, holes_next
    ld a, (hl)
    inc (hl)
    call hole_address
    pop hl
    ld a, l
    call .middle
    ld (iy + Hole.y), a
    pop de
    ld hl, (terrain.x)
    add hl, de
    ld a, l
    call .middle
    ld l, a
    ld (iy + Hole.x), hl
    ld a, (stage_clock)
    add a, CELL_REST
    ld (iy + Hole.due), a
    ld de, CELL_POINTS
    jp award
.middle:
    and -TILE_SIZE
    or TILE_SIZE / 2
    ret

; Start to close the oldest hole, if it is due.
; uses: bc, de, hl, iy
cells_update:
    has_room_for ROOM_CHORES
    ret nc
    ld hl, (holes_queue)
    ld a, l
    cp h
    ret z
    call hole_address
    ld a, (stage_clock)
    sub (iy + Hole.due)
    cp 256 - CELL_REST
    ret nc
    ld hl, holes_first
    inc (hl)
    ld hl, (iy + Hole.x)
    ld de, (terrain.x)
    sub hl, de
    ret c                   ; it has scrolled away
    ex de, hl
    ld hl, (pool.target_x)
    ld bc, SPARED_AHEAD
    add hl, bc
    sbc hl, de
    ld bc, SPARED_AHEAD + SPARED_BEHIND
    sub hl, bc
    jr c, .later
    ld c, (iy + Hole.y)
    ld b, 0
    ld hl, swelling_cell
    jp actor_create
.later:                     ; to the back of the queue
    ld de, iy
    ld hl, holes_next
    ld a, (hl)
    inc (hl)
    call hole_address
    ex de, hl
    ld bc, Hole
    ldir
    ld a, (stage_clock)
    ld (iy + Hole.due), a
    ret

swelling_cell:
    actor TURN_EFFECT, DEPTH_TERRAIN
    picture img_cell
    scale 0
    wait 2                  ; this frame's scroll is already in its position
    grounded
    repeat 16
    ld de, SCALE_ONE / 16
    call actor_grow
    wait 2
    again
    ld de, (terrain.drift)  ; and this frame's is not yet
    ld hl, (ix + Actor.x)
    add hl, de
    ex de, hl
    ld hl, (ix + Actor.y)
    ld bc, map_stage3_tile_cell
    call terrain_set
    vanish
