; A map's objects
;
; With `spawn = "*"` on a map in cart.toml, each object placed in Tiled names a kind of actor by
; its class. Up to four of its `fields` are in `Actor.variables` when its script starts.
;
;     create_objects map_caves_things, map_caves_object_size

    struct MapObject
kind        word            ; 0 ends the table
x           word
y           word            ; its fields follow
    ends

    section ram, optional
objects_next:   ds 2        ; the first that `objects_update` has yet to make
objects_size:   ds 2

; Make an actor for every object of an object layer, at once.
    macro create_objects objects, size
    _reach objects
    ld hl, objects
    _load de, size
    call objects_create
    ensure nc, "no room for every object: raise ACTOR_LIMIT, or bring them in with use_objects"
    endm

; Choose the object layer that `objects_update` brings in: for a level with more than the pool holds.
    macro use_objects objects, size
    _reach objects
    set_word objects_next, objects
    set_word objects_size, size
    endm

    section home, optional
; Make an actor for every object of a table.
; in:  hl = table, de = bytes of one object
; out: carry if the pool was full
; uses: bc, de, hl, iy
objects_create:
    ld a, (hl)
    inc hl
    or (hl)
    dec hl
    ret z
    call object_create
    jr nc, objects_create
    ret

    section home, optional
; Make an actor for each object that the right of the view has come near, once. If the pool is
; full, they wait.
; uses: bc, de, hl, iy
objects_update:
    ld iy, (objects_next)
    ld a, iyh
    or iyl
    ret z
    ld a, (iy + MapObject.kind)
    or (iy + MapObject.kind + 1)
    ret z
    ld hl, (camera.x)
    ld de, (terrain.x)
    add hl, de
    ld de, SCREEN_WIDTH + VIEW_MARGIN / 2
    add hl, de
    ld de, (iy + MapObject.x)
    call compare_signed
    ret c
    ld hl, (objects_next)
    ld de, (objects_size)
    call object_create
    ret c
    ld (objects_next), hl
    jr objects_update

    section home, optional
; Make the object at hl, of de bytes, and step hl past it; carry if the pool is full. Keeps de.
object_create:
    push ix
    push de
    push hl
    ld ix, hl
    ld hl, (ix + MapObject.kind)
    ld bc, -FRAME_VECTOR    ; without `spawn`, kinds are numbered from 1, where no kind can lie
    add hl, bc
    ensure c, "these objects name no actors: give their map a spawn key in cart.toml"
    ld hl, (ix + MapObject.kind)
    xor a
    call actor_new
    call nc, .start
    pop hl
    pop de
    pop ix
    ret c
    add hl, de
    ret
.start:
    ld a, e
    ld hl, (ix + MapObject.x)
    ld de, (terrain.x)
    or a
    sbc hl, de
    ld (iy + Actor.x), hl
    ld hl, (ix + MapObject.y)
    ld (iy + Actor.y), hl
    sub MapObject
    jr z, .go
    cp ACTOR_VARIABLES
    jr c, .fields
    ld a, ACTOR_VARIABLES
.fields:
    ld hl, iy
    ld bc, Actor.variables
    add hl, bc
    ex de, hl
    ld hl, ix
    ld c, MapObject
    add hl, bc
    ld c, a
    ldir
.go:
    ld de, in_air
    jp actor_start
